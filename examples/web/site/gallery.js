import { byId, element } from './dom.js';
import { linkTo } from './route.js';

/** By their folders in examples/scenes. Any others follow under the folder's name. */
const titles = new Map([
  ['games', 'Games'],
  ['art', 'Art and destruction'],
  ['contacts', 'Contacts'],
  ['classics', 'Classics'],
]);

export class Gallery {
  /** In the order of their cards. */
  demos;
  #cards = new Map();
  #scroll = 0;

  constructor(catalog) {
    const groups = [...new Set([...titles.keys(), ...catalog.demos.map((demo) => demo.group)])];
    const membersOf = (group) => catalog.demos.filter((demo) => demo.group === group);
    this.demos = groups.flatMap(membersOf);
    for (const demo of this.demos) this.#cards.set(demo, cardOf(demo, linkTo(catalog, { demo })));
    for (const group of groups) {
      const items = membersOf(group).map((demo) => element('li', {}, this.#cards.get(demo)));
      const title = element('h2', {}, titles.get(group) ?? group);
      byId('groups').append(element('section', {}, title, element('ul', {}, ...items)));
    }
  }

  /** Puts the user back where they were, with the focus on the demo that they come from. */
  show(lastDemo) {
    byId('gallery').hidden = false;
    scrollTo(0, this.#scroll);
    this.#cards.get(lastDemo)?.focus({ preventScroll: true });
  }

  hide() {
    if (!byId('gallery').hidden) this.#scroll = scrollY;
    byId('gallery').hidden = true;
  }
}

function cardOf(demo, href) {
  const picture = element('img', { src: demo.picture ?? 'icon.svg', alt: '' });
  const words = [element('h3', {}, demo.name), element('p', {}, demo.summary)];
  return element('a', { className: 'card', href }, picture, ...words);
}
