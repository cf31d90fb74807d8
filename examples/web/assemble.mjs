// node assemble.mjs MODULE.mjs FOLDER: fills the folder with the whole site.
// The catalog is written out here, so that the gallery shows before the WebAssembly has arrived.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const [moduleFile, site] = process.argv.slice(2);
const here = path.dirname(fileURLToPath(import.meta.url));
const root = path.join(here, '../..');
const scenes = path.join(root, 'examples/scenes');

function filesUnder(base, folder = '') {
  return fs.readdirSync(path.join(base, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = path.posix.join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(base, name) : [name];
  });
}

function ship(file, name) {
  fs.mkdirSync(path.dirname(path.join(site, name)), { recursive: true });
  fs.copyFileSync(file, path.join(site, name));
}

const sceneFiles = filesUnder(scenes).sort();

/** The file that defines the demo. If it is in a folder of the demo's name, the rest of that folder follows. */
function sourcesOf({ name }) {
  const definition = new RegExp(`\\b${name.replaceAll('-', '_')}_demo\\(\\) \\{`);
  const main = sceneFiles.find((file) => definition.test(fs.readFileSync(path.join(scenes, file), 'utf8')));
  if (!main) throw new Error(`no file in ${scenes} matches ${definition}`);
  const folder = path.posix.dirname(main);
  if (path.posix.basename(folder) !== name) return [main];
  return [main, ...sceneFiles.filter((file) => file !== main && file.startsWith(`${folder}/`))];
}

const wasmFile = moduleFile.replace(/\.mjs$/, '.wasm');
const wasmBinary = fs.readFileSync(wasmFile);
const { default: createModule } = await import(pathToFileURL(moduleFile));
const catalog = JSON.parse((await createModule({ wasmBinary })).ccall('pliant_catalog', 'string'));
catalog.wasmSize = wasmBinary.length;

fs.rmSync(site, { recursive: true, force: true });
for (const file of filesUnder(path.join(here, 'site'))) ship(path.join(here, 'site', file), file);
// Every host knows the types of .js and .txt, but not those of .mjs and .cpp.
ship(moduleFile, 'pliant.js');
ship(wasmFile, 'pliant.wasm');
ship(path.join(root, 'LICENSE'), 'LICENSE.txt');
for (const demo of catalog.demos) {
  demo.sources = sourcesOf(demo);
  demo.group = demo.sources[0].split('/')[0];
  for (const file of demo.sources) ship(path.join(scenes, file), `source/${file}.txt`);

  const picture = path.join(root, `docs/images/gallery/${demo.name}.png`);
  if (fs.existsSync(picture)) {
    demo.picture = `pictures/${demo.name}.png`;
    ship(picture, demo.picture);
  } else {
    console.warn(`pliant: ${demo.name} has no picture for the gallery; add it to docs/pictures`);
  }
}
fs.writeFileSync(path.join(site, 'catalog.json'), JSON.stringify(catalog));
