import assert from 'node:assert/strict';
import { browserTest, difference } from './visit.js';

browserTest('an indicator shows until the physics has arrived', async (visit, page) => {
  const request = new Promise((hold) => page.route('**/pliant.wasm', hold));
  await visit.goTo('#blob');
  await page.getByRole('progressbar').waitFor();
  await visit.screenshot('loading');
  await page.keyboard.press('r');
  await page.getByRole('link', { name: 'Next demo' }).click();
  await (await request).continue();
  await visit.runs('string');
});

for (const [name, file, answer, message] of [
  ['a missing module', 'pliant.wasm', (route) => route.fulfill({ status: 404 }), 'the server answered 404'],
  ['a damaged module', 'pliant.wasm', (route) => route.fulfill({ body: 'Please log in' }), 'damaged or cut short'],
  ['a broken connection', 'pliant.js', (route) => route.abort(), 'The demos could not be downloaded'],
  ['a missing catalog', 'catalog.json', (route) => route.abort(), 'The list of demos could not be downloaded'],
  ['a missing script', 'play.js', (route) => route.abort(), 'The page could not be downloaded'],
]) {
  browserTest(`${name} gets a message`, async (visit, page) => {
    await page.route(`**/${file}`, answer);
    await visit.goTo('#blob');
    await visit.sees('.cover:visible', message);
  }, { mayLog: true });
}

for (const [lack, takeAway] of [
  ['WebGL 2', () => (HTMLCanvasElement.prototype.getContext = () => null)],
  ['WebAssembly with SIMD', () => (WebAssembly.validate = () => false)],
]) {
  browserTest(`a browser without ${lack} is told so`, async (visit, page) => {
    await page.addInitScript(takeAway);
    await visit.goTo('#blob');
    await visit.sees('#cover', `The demos need ${lack}`);
    await visit.screenshot(`without-${lack.split(' ')[0]}`);
  });
}

browserTest('the scene comes back after a lost context, images and all', async (visit, page) => {
  await visit.play('sprite');
  await visit.rewind();
  const before = await visit.scene();
  const graphics = await page.evaluateHandle(() =>
    document.getElementById('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'));
  await graphics.evaluate((extension) => extension.loseContext());
  await visit.sees('#cover', 'has taken the graphics away');
  await graphics.evaluate((extension) => extension.restoreContext());
  await visit.runs('sprite');
  assert.equal(difference(before, await visit.scene()), 0);
});

browserTest('the time that a tab spends hidden is not made up for', async (visit, page) => {
  // A hidden tab gets no frames, and then one whose time is much later.
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    globalThis.skipped = 0;
    globalThis.requestAnimationFrame = (callback) => request((time) => callback(time + globalThis.skipped));
  });
  await visit.play('sphere');
  const leap = await page.evaluate(async () => {
    const secondsAfterFrame = async () => {
      await new Promise(requestAnimationFrame);
      return parseFloat(document.getElementById('seconds').textContent);
    };
    const before = await secondsAfterFrame();
    globalThis.skipped = 3_600_000;
    return (await secondsAfterFrame()) - before;
  });
  assert.ok(leap > 0 && leap < 0.1, `it leapt by ${leap} s`);
});
