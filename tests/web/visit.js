// What the tests share: a visit to the site, as a user makes it.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { folder, openSite } from './site.js';

/** Only ends a test that would hang. Nothing is expected to be quick. */
const patience = 120_000;
export const phone = { viewport: { width: 320, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const site = await openSite();
after(site.close);

/** A test with a page of its own. It fails on a request beyond the site, and on console errors unless `mayLog`. */
export function browserTest(name, body, { mayLog = false, ...device } = {}) {
  test(name, async () => {
    const context = await site.browser.newContext({ viewport: { width: 960, height: 600 }, ...device });
    context.setDefaultTimeout(patience);
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('request', (request) => request.url().startsWith(site.url) || errors.push(`asked for ${request.url()}`));
    page.on('console', (message) => {
      // WebGL reports its errors as warnings.
      const isError = message.type() === 'error' || /INVALID_/.test(message.text());
      if (isError && !mayLog) errors.push(message.text());
    });
    try {
      await body(new Visit(page), page);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });
}

export async function until(what, condition) {
  for (const deadline = Date.now() + patience; !(await condition()); await sleep(30)) {
    assert.ok(Date.now() < deadline, `gave up waiting until ${what}`);
  }
}

/** The share of pixels that differ plainly. */
export function difference(a, b) {
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[i + channel] - b.data[i + channel]) > 16)) ++count;
  }
  return count / (a.width * a.height);
}

/** The share of pixels for which `matches(red, green, blue)`. */
export function shareOf({ data, width, height }, matches) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) if (matches(data[i], data[i + 1], data[i + 2])) ++count;
  return count / (width * height);
}

class Visit {
  constructor(page) {
    this.page = page;
  }

  goTo(fragment = '') {
    return this.page.goto(site.url + fragment);
  }

  async play(fragment) {
    await this.goTo(`#${fragment}`);
    await this.runs(fragment.split('?')[0]);
  }

  async runs(name) {
    await this.sees('#title', new RegExp(`^${name}$`));
    await this.page.locator('#cover').waitFor({ state: 'hidden' });
    await this.nextFrame();
  }

  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  nextFrame() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** The number that the panel shows as `seconds` or `census`. */
  async reading(id) {
    await this.nextFrame();
    return parseFloat(await this.page.locator(`#${id}`).textContent());
  }

  async simulates(seconds) {
    const end = (await this.reading('seconds')) + seconds;
    await until(`${end} s are simulated`, async () => (await this.reading('seconds')) >= end);
  }

  /** Pauses at the start of the demo. */
  async rewind() {
    if (await this.page.locator('#paused').isHidden()) await this.page.keyboard.press('p');
    await this.page.keyboard.press('r');
    await this.nextFrame();
  }

  async step(count) {
    await this.page.evaluate((steps) => {
      for (let i = 0; i < steps; ++i) document.getElementById('step').click();
    }, count);
  }

  /** The pixels of the canvas alone. It is read within a frame, before the browser clears it. */
  async scene() {
    const url = await this.page.evaluate(() =>
      new Promise((done) => requestAnimationFrame(() => done(document.getElementById('canvas').toDataURL()))));
    return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
  }

  /** The point that is these shares of the way across an element and down it. */
  async pointIn(locator, across = 0.5, down = 0.5) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + across * width, y: y + down * height };
  }

  pointInScene(across, down) {
    return this.pointIn(this.page.locator('#canvas'), across, down);
  }

  /** Playwright itself only taps. `points` are all the fingers that are down. */
  async touch(type, ...points) {
    this.protocol ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    await this.protocol.send('Input.dispatchTouchEvent', { type, touchPoints });
  }

  screenshot(name, options) {
    return this.page.screenshot({ path: path.join(folder, '../screenshots', `${name}.png`), ...options });
  }
}
