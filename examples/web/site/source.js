import { byId, element } from './dom.js';
import { download } from './download.js';
import { fileName, linkTo } from './route.js';

let shownUrl;

export async function showSource(catalog, route) {
  const url = (shownUrl = `source/${route.source}.txt`);
  byId('source').hidden = false;
  byId('source-title').textContent = `examples/scenes/${route.source}`;
  byId('source-back').href = linkTo(catalog, { ...route, source: undefined });
  byId('source-plain').href = url;
  byId('source-files').replaceChildren(...route.demo.sources.map((source) => {
    const href = linkTo(catalog, { ...route, source });
    const tab = element('a', { className: 'button quiet', href }, fileName(source));
    if (source === route.source) tab.setAttribute('aria-current', 'page');
    return tab;
  }));
  byId('source-title').focus();

  list('Loading…');
  const text = await download(url)
    .then((response) => response.text())
    .catch((error) => `The file could not be downloaded: ${error.message}.`);
  if (url === shownUrl) list(text);
}

export function hideSource() {
  byId('source').hidden = true;
}

function list(text) {
  const lines = text.trimEnd().split('\n');
  byId('listing').replaceChildren(...lines.map((line) => element('span', { className: 'line' }, `${line}\n`)));
}
