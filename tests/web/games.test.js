import assert from 'node:assert/strict';
import { browserTest, difference, phone, until } from './visit.js';

browserTest('roll is played by keys', async (visit, page) => {
  await visit.play('roll');
  await visit.simulates(1);
  await visit.sees('#labels', 'Fruit 0 of');
  await page.keyboard.down('ArrowRight');
  await visit.sees('#labels', /Fruit [1-9] of/);
  await page.keyboard.up('ArrowRight');
  await page.keyboard.press('d');
  await visit.sees('#labels', /\d pieces/);
  await visit.screenshot('roll-played');
});

browserTest('tetris is played by keys to its end, and again', async (visit, page) => {
  await visit.play('tetris');
  await visit.rewind();
  await until('the pile is too high', async () => {
    await page.keyboard.press('Space');
    await visit.step(40);
    await visit.nextFrame();
    return visit.button('Play again').isVisible();
  });
  const piled = await visit.reading('census');
  await visit.screenshot('tetris-ended');
  await page.keyboard.press('p');
  await page.keyboard.press('Enter');
  await visit.button('Play again').waitFor({ state: 'hidden' });
  assert.ok((await visit.reading('census')) < piled);
});

browserTest('roll is played by two thumbs on a phone', async (visit, page) => {
  await visit.play('roll');
  const right = await visit.pointIn(visit.button('Right'));
  await visit.touch('touchStart', right);
  await visit.sees('#labels', /Fruit [1-9] of/);
  await visit.touch('touchStart', right, await visit.pointIn(visit.button('Divide')));
  await visit.sees('#labels', /\d pieces/);
  assert.equal(await page.locator('#pad .held').count(), 2);
  await visit.screenshot('phone-roll');
  await visit.touch('touchEnd');
  await until('both are let go', async () => (await page.locator('#pad .held').count()) === 0);
}, phone);

browserTest('every button fits a phone, upright and on its side', async (visit, page) => {
  for (const [width, height] of [[320, 568], [568, 320]]) {
    await page.setViewportSize({ width, height });
    for (const fragment of ['roll', 'tetris', 'volley?variant=two-players', 'bridge', 'fruit', 'materials']) {
      await visit.play(fragment);
      for (const part of await page.locator('#canvas, #pad button, #play .bar > :visible').all()) {
        const box = await part.boundingBox();
        const fits = box.x >= 0 && box.x + box.width <= width && box.y >= 0 && box.y + box.height <= height;
        assert.ok(fits, `${fragment} at ${width} x ${height}: ${JSON.stringify(box)}`);
      }
      await visit.screenshot(`phone-${width}-${fragment.split('?')[0]}`);
    }
  }
  await visit.button('Controls').tap();
  await visit.button('Pause').tap();
  await visit.sees('#paused', 'Paused');
  await visit.screenshot('phone-controls');
  assert.equal((await visit.scene()).width, 2 * (await page.locator('#canvas').boundingBox()).width);
}, phone);

browserTest('a finger cuts, and two fingers zoom without cutting', async (visit) => {
  await visit.play('slice');
  await visit.rewind();
  const whole = await visit.reading('census');
  const start = await visit.scene();
  const [left, right] = [await visit.pointInScene(0.01, 0.68), await visit.pointInScene(0.99, 0.68)];

  await visit.touch('touchStart', left);
  await visit.touch('touchMove', right);
  await visit.touch('touchStart', right, left);
  await visit.touch('touchMove', await visit.pointInScene(0.7, 0.68), await visit.pointInScene(0.3, 0.68));
  await visit.touch('touchEnd');
  assert.ok(difference(start, await visit.scene()) > 0.02);
  await visit.step(2);
  assert.equal(await visit.reading('census'), whole);

  await visit.button('Fit the view').tap();
  await visit.touch('touchStart', left);
  await visit.touch('touchMove', right);
  await visit.touch('touchEnd');
  await visit.step(2);
  assert.ok((await visit.reading('census')) > whole);
}, phone);
