import assert from 'node:assert/strict';
import { browserTest, difference } from './visit.js';

/** The scene after some steps from its start, during which the user does `act`. */
async function outcomeOf(visit, act = () => {}) {
  await visit.rewind();
  await act();
  await visit.step(40);
  return visit.scene();
}

browserTest('pause, step, reset and the debug view', async (visit, page) => {
  await visit.play('torus');
  await visit.simulates(0.2);
  await visit.button('Pause').click();
  await visit.button('Reset').click();
  assert.equal(await visit.reading('seconds'), 0);
  const start = await visit.scene();
  await visit.button('Step').click();
  await page.keyboard.press('n');
  await page.keyboard.press('Space'); // Goes to the demo, not to the button that was clicked.
  assert.equal(await visit.reading('seconds'), 0.03);

  await page.keyboard.press('r');
  await page.getByLabel('Debug view').check();
  assert.ok(difference(start, await visit.scene()) > 0.005);
  await visit.screenshot('debug-view');
  await page.keyboard.press('v');
  assert.equal(difference(start, await visit.scene()), 0);
});

browserTest('a slider rebuilds the demo, and the integrator takes over a running one', async (visit, page) => {
  await visit.play('pinned-torus');
  const plain = await outcomeOf(visit);
  assert.equal(difference(plain, await outcomeOf(visit)), 0);

  const seconds = await visit.reading('seconds');
  await page.getByLabel('Integrator').selectOption('XPBD');
  await page.waitForURL(/integrator=xpbd/);
  assert.equal(await visit.reading('seconds'), seconds);
  const withXpbd = await outcomeOf(visit);
  assert.ok(difference(plain, withXpbd) > 0);

  await page.getByRole('slider').first().press('End');
  assert.equal(await visit.reading('seconds'), 0);
  assert.ok(difference(withXpbd, await outcomeOf(visit)) > 0.005);
});

browserTest('slow motion takes a step only every few frames', async (visit, page) => {
  await visit.play('sphere');
  await visit.rewind();
  await page.getByLabel('Speed').press('Home');
  await page.keyboard.press('p');
  // A frame counts as at most 1/15 s, however long it takes. At full speed, 30 of them are at least 0.5 s.
  const seconds = await page.evaluate(async () => {
    document.getElementById('reset').click();
    for (let frame = 0; frame < 30; ++frame) await new Promise(requestAnimationFrame);
    return parseFloat(document.getElementById('seconds').textContent);
  });
  assert.ok(seconds < 0.1);
  await visit.simulates(0.01);
});

browserTest('the mouse pulls a body, pans and zooms', async (visit, page) => {
  await visit.play('drum');
  const plain = await outcomeOf(visit);
  const { x, y } = await visit.pointInScene(0.45, 0.45);
  const drag = async (button) => {
    await page.mouse.move(x, y);
    await page.mouse.down({ button });
    await page.mouse.move(x + 90, y + 60);
    await visit.nextFrame();
  };
  assert.ok(difference(plain, await outcomeOf(visit, () => drag('left'))) > 0.005);
  await page.mouse.up();

  await outcomeOf(visit);
  const pan = () => drag('right').then(() => page.mouse.up({ button: 'right' }));
  const zoom = () => page.mouse.wheel(0, -300);
  for (const move of [pan, zoom]) {
    await move();
    await visit.nextFrame();
    assert.ok(difference(plain, await visit.scene()) > 0.02);
    await page.keyboard.press('Home');
    assert.equal(difference(plain, await visit.scene()), 0);
  }
});

browserTest('a held key is let go when the window loses the focus', async (visit, page) => {
  await visit.play('blob');
  const plain = await outcomeOf(visit);
  assert.ok(difference(plain, await outcomeOf(visit, () => page.keyboard.down('ArrowRight'))) > 0.005);
  const blur = () => page.evaluate(() => dispatchEvent(new Event('blur')));
  assert.equal(difference(plain, await outcomeOf(visit, blur)), 0);
});
