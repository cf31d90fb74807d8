import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { catalog, folder } from './site.js';
import { browserTest, difference, shareOf, until } from './visit.js';

const isInk = (red, green, blue) => Math.max(red, green, blue) > 110;

for (const { name, variants, pads } of catalog.demos) {
  browserTest(`${name} draws and moves`, async (visit, page) => {
    await visit.play(name);
    await visit.rewind();
    const start = await visit.scene();
    await page.keyboard.press('p');
    // Some wait for the player.
    if (pads.length > 0) await page.keyboard.press('Space');
    if (name === 'dig') {
      const { x, y } = await visit.pointInScene(0.3, 0.35);
      await page.mouse.click(x, y);
    }
    await visit.simulates(0.6);
    await until('it moves', async () => difference(start, await visit.scene()) > 0.001);
    assert.ok(shareOf(await visit.scene(), isInk) > 0.001, 'the scene is blank');
    assert.match(await page.locator('#step-time').textContent(), /^\d+\.\d\d ms$/);
    await visit.screenshot(name);

    for (const variant of variants.slice(1)) {
      await page.getByLabel('Variant').selectOption(variant);
      await page.waitForURL(/variant=/);
      await visit.simulates(0.05);
      assert.ok(shareOf(await visit.scene(), isInk) > 0, `${variant} is blank`);
    }
  });
}

test('the whole folder is under 2 MB compressed', (context) => {
  const sizeOf = (file) => fs.statSync(file).isDirectory()
    ? fs.readdirSync(file).reduce((sum, name) => sum + sizeOf(path.join(file, name)), 0)
    : gzipSync(fs.readFileSync(file)).length;
  const size = sizeOf(folder);
  context.diagnostic(`${size} bytes with gzip, of which pliant.wasm has ${sizeOf(path.join(folder, 'pliant.wasm'))}`);
  assert.ok(size < 2_000_000);
});
