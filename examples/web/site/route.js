// The address says what is shown: #volley?variant=two-players&integrator=xpbd, or #roll?source=level.cpp.
// It is all in the fragment, so a host needs no rules.
import { quoted } from './notice.js';

export const fileName = (path) => path.split('/').at(-1);

/** `variant` and `integrator` are indices. What the address gets wrong is left at its default, and is in `problems`. */
export function readRoute(catalog) {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const problems = [];
  const demo = catalog.demos.find((known) => known.name === name);
  if (!demo) {
    if (name) problems.push(`There is no demo named ${quoted(decoded(name))}. Here are all of them.`);
    return { problems };
  }

  const parameters = new URLSearchParams(query);
  const choose = (kind, names) => {
    if (!parameters.has(kind)) return 0;
    const index = names.indexOf(parameters.get(kind));
    if (index < 0) problems.push(`${name} has no ${kind} named ${quoted(parameters.get(kind))}.`);
    return Math.max(index, 0);
  };
  return {
    demo,
    variant: choose('variant', demo.variants),
    integrator: choose('integrator', catalog.integrators.map((known) => known.name)),
    source: parameters.has('source') ? demo.sources[choose('source', demo.sources.map(fileName))] : undefined,
    problems,
  };
}

export function linkTo(catalog, { demo, variant, integrator, source }) {
  const parameters = new URLSearchParams();
  if (variant) parameters.set('variant', demo.variants[variant]);
  if (integrator) parameters.set('integrator', catalog.integrators[integrator].name);
  if (source) parameters.set('source', fileName(source));
  return [`#${demo.name}`, String(parameters)].filter(Boolean).join('?');
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
