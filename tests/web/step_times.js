// Prints what a step takes in Chromium, while each demo plays its own script.
// The browser's clock ticks in 0.1 ms, so a figure may be low by that much.
import { catalog, openSite } from './site.js';

/** Runs in the page. Each step counts with the least of its times, which leaves out what else the computer does. */
async function measure({ name, variant, steps }) {
  const { loadEngine } = await import('./engine.js');
  globalThis.engine ??= await loadEngine({}, () => {});
  const times = Array(steps).fill(Infinity);
  for (let round = 0; round < 3; ++round) {
    engine.open(name, variant, 0);
    for (let step = 0; step < steps; ++step) {
      const start = performance.now();
      engine.playScript(1);
      times[step] = Math.min(times[step], performance.now() - start);
    }
  }
  return times;
}

const mean = (times) => times.reduce((sum, time) => sum + time) / times.length;

const { browser, url, close } = await openSite();
const page = await browser.newPage();
await page.goto(url);
console.log('| Demo | Mean, ms | Slowest 60 steps, ms each | Slowest step, ms |\n|---|---|---|---|');
for (const { name, variants, group } of catalog.demos) {
  for (let variant = 0; variant < Math.max(variants.length, 1); ++variant) {
    const times = await page.evaluate(measure, { name, variant, steps: group === 'games' ? 1800 : 600 });
    const slowestRun = Math.max(...times.slice(59).map((_, first) => mean(times.slice(first, first + 60))));
    const figures = [mean(times), slowestRun, Math.max(...times)].map((time) => time.toFixed(1));
    console.log(`| ${[name, variants[variant]].join(' ').trim()} | ${figures.join(' | ')} |`);
  }
}
await close();
