// Shows the page that the address names: the gallery, a demo or its source.
import { byId } from './dom.js';
import { download } from './download.js';
import { listenForFiles } from './files.js';
import { Gallery } from './gallery.js';
import { hideNotice, quoted, showNotice } from './notice.js';
import { Play } from './play.js';
import { readPng } from './png.js';
import { linkTo, readRoute } from './route.js';
import { hideSource, showSource } from './source.js';

function start(catalog) {
  const gallery = new Gallery(catalog);
  const play = new Play(catalog, gallery.demos);
  let lastDemo;

  function showRoute() {
    const route = readRoute(catalog);
    const { demo, source, problems } = route;
    document.title = demo ? `${demo.name} · pliant` : 'pliant · 2D soft-body physics';
    if (demo) gallery.hide();
    if (!demo || source) play.hide();
    if (!source) hideSource();

    if (source) {
      showSource(catalog, route);
    } else if (demo) {
      play.show(route);
    } else {
      play.forget();
      gallery.show(lastDemo);
    }
    lastDemo = demo;
    if (problems.length > 0) showNotice(problems.join(' '));
    else hideNotice();
  }

  async function makeJelly([file, ...others]) {
    try {
      await play.offerImage(await readPng(file, catalog.longestPictureSide));
    } catch (error) {
      showNotice(`Can’t make jelly of ${quoted(file.name)}: ${error.message}.`);
      return;
    }
    const sprite = catalog.demos.find(({ name }) => name === 'sprite');
    const link = linkTo(catalog, { demo: sprite, integrator: readRoute(catalog).integrator });
    if (link !== location.hash) history.pushState(null, '', link);
    showRoute();
    if (others.length > 0) showNotice(`One picture at a time: this is ${quoted(file.name)}.`);
  }

  history.scrollRestoration = 'manual'; // The browser would do it before the gallery is back.
  addEventListener('hashchange', showRoute);
  listenForFiles(makeJelly);
  byId('starting').hidden = true;
  showRoute();
}

download('catalog.json')
  .then((response) => response.json())
  .then(start, (error) => {
    byId('starting').textContent = `The list of demos could not be downloaded: ${error.message}. Please reload.`;
  });
