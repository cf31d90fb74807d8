import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { browserTest, phone, shareOf } from './visit.js';

/** A picture that is pure green where `isSolid(x, y)`, and clear elsewhere. */
function pngOf(width, height, isSolid) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; ++i) {
    png.data.set([0, 255, 0, isSolid(i % width, Math.floor(i / width)) ? 255 : 0], 4 * i);
  }
  return PNG.sync.write(png);
}

const twoDiscs = pngOf(200, 100, (x, y) => Math.hypot((x % 100) - 50, y - 50) < 40);

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(([fileName, values]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(values)], fileName));
    return transfer;
  }, [name, [...bytes]]);
  for (const type of ['dragenter', 'dragover', 'drop']) await page.dispatchEvent('body', type, { dataTransfer });
}

async function seesTwoGreenJellies(visit) {
  await visit.sees('#census', /^2, with/);
  await visit.runs('sprite');
  assert.ok(shareOf(await visit.scene(), (red, green, blue) => red < 30 && green > 225 && blue < 30) > 0.05);
}

browserTest('a dropped PNG becomes jelly, whatever its name', async (visit, page) => {
  await visit.goTo();
  await visit.sees('.card', 'roll');
  await drop(page, 'discs.txt', twoDiscs);
  await seesTwoGreenJellies(visit);
  await visit.simulates(1);
  await visit.screenshot('dropped');
  await page.goBack();
  await visit.sees('.card', 'roll');
});

browserTest('a phone picks a PNG', async (visit, page) => {
  await visit.play('sprite');
  const chooser = page.waitForEvent('filechooser');
  await visit.button('Choose a PNG, or drop one').tap();
  await (await chooser).setFiles({ name: 'discs.png', mimeType: 'image/png', buffer: twoDiscs });
  await seesTwoGreenJellies(visit);
}, phone);

browserTest('any other file gets a message with the cause, and the demo goes on', async (visit, page) => {
  await visit.play('sphere');
  const refusals = [
    ['<img src=x>.png', Buffer.from('Dear diary'), 'it is not a PNG'],
    ['drawing.svg', Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'), 'it is not a PNG'],
    ['empty.png', [], 'it is empty'],
    ['stub.png', twoDiscs.subarray(0, 12), 'it is damaged or cut short'],
    ['half.png', twoDiscs.subarray(0, twoDiscs.length / 2), 'it is damaged or cut short'],
    ['garbled.png', Buffer.from(twoDiscs).fill(255, 60, 120), 'it is damaged or cut short'],
    ['clear.png', pngOf(50, 50, () => false), 'every pixel is transparent'],
    ['specks.png', pngOf(800, 800, (x, y) => x % 790 < 2 && y % 790 < 2), 'its shapes are too thin or too small'],
    ['wide.png', pngOf(8193, 1, () => true), 'it is 8193 × 1 pixels, and the most is 8192 a side'],
  ];
  for (const [name, bytes, cause] of refusals) {
    await drop(page, name, bytes);
    await visit.sees('#notice', `“${name}”: ${cause}`);
  }
  await visit.screenshot('refused');
  await visit.runs('sphere');
  await visit.simulates(0.1);
});
