import assert from 'node:assert/strict';
import fs from 'node:fs';
import { catalog } from './site.js';
import { browserTest, phone } from './visit.js';

for (const [name, device] of [['desktop', { viewport: { width: 1440, height: 900 } }], ['phone', phone]]) {
  browserTest(`the gallery has a picture for every demo, on a ${name}`, async (visit, page) => {
    await visit.goTo();
    await visit.sees('.card', 'roll');
    const widths = await page.locator('.card img[src$=".png"]').evaluateAll((images) =>
      Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth))));
    assert.equal(widths.filter((width) => width > 0).length, catalog.demos.length);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), device.viewport.width);
    await visit.screenshot(`gallery-${name}`);
  }, device);
}

browserTest('a link survives reloading, and Back returns to the same place', async (visit, page) => {
  await visit.goTo();
  const card = page.locator('.card[href="#blocks"]');
  await card.focus();
  const scroll = await page.evaluate(() => scrollY);
  assert.ok(scroll > 0);
  await page.keyboard.press('Enter');
  await visit.runs('blocks');
  await page.goBack();
  await card.and(page.locator(':focus')).waitFor();
  assert.equal(await page.evaluate(() => scrollY), scroll);

  await page.goForward();
  await visit.runs('blocks');
  await page.getByLabel('Variant').selectOption('rigid');
  await page.waitForURL(/variant=rigid/);
  await page.reload();
  await visit.runs('blocks');
  assert.equal(await page.getByLabel('Variant').inputValue(), 'rigid');
  await page.keyboard.press('PageDown');
  await visit.runs('orbs');
});

browserTest('the source is the very file, and the demo waits meanwhile', async (visit, page) => {
  await visit.play('roll');
  await visit.rewind();
  await visit.step(30);
  await page.getByRole('link', { name: 'Source' }).click();
  await visit.sees('#listing', 'roll_demo()');
  await visit.screenshot('source');
  await page.getByRole('link', { name: 'level.hpp' }).click();
  await visit.sees('#listing', '#pragma once');
  const file = new URL('../../examples/scenes/games/roll/level.hpp', import.meta.url);
  assert.equal(await page.locator('#listing').textContent(), fs.readFileSync(file, 'utf8'));
  await page.getByRole('link', { name: 'Demo', exact: true }).click();
  await visit.runs('roll');
  assert.equal(await visit.reading('seconds'), 0.5);
});

browserTest('a wrong address gets a message, in which it stays text', async (visit) => {
  await visit.goTo('#<b>jam</b>');
  await visit.sees('#notice', 'There is no demo named “<b>jam</b>”');
  await visit.sees('.card', 'roll');
  await visit.goTo('#100%');
  await visit.sees('#notice', 'There is no demo named “100%”');
  await visit.play('blocks?variant=<i>&integrator=magic');
  await visit.sees('#notice', 'blocks has no variant named “<i>”. blocks has no integrator named “magic”.');
});
