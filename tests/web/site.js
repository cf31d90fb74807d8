// Serves the built folder and opens a browser.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { chromium } from 'playwright-core';

export const folder = process.env.PLIANT_SITE;
export const catalog = JSON.parse(fs.readFileSync(path.join(folder, 'catalog.json')));

/** The site is served below the root, as on GitHub Pages, where an absolute URL would fail. */
async function serve() {
  const options = ['-u', '-m', 'http.server', '--bind', '127.0.0.1', '--directory', path.dirname(folder), '0'];
  const server = spawn('python3', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  process.on('exit', () => server.kill());
  for await (const line of readline.createInterface(server.stdout)) {
    const port = line.match(/port (\d+)/)?.[1];
    if (port) return { server, url: `http://127.0.0.1:${port}/${path.basename(folder)}/` };
  }
  throw new Error('the server did not start');
}

export async function openSite() {
  const { server, url } = await serve();
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
  const close = async () => {
    await browser.close();
    server.kill();
  };
  return { browser, url, close };
}
