// What the panel beside the scene shows. play.js has what its buttons do.
import { byId, element, setText } from './dom.js';

const sliderNotches = 100;

/** All that is known before the demo is built. */
export function showDemo(catalog, { demo, variant, integrator }) {
  byId('summary').textContent = demo.summary;
  byId('own-picture').hidden = demo.name !== 'sprite';
  showChoices(byId('variant'), demo.variants, variant);
  showChoices(byId('integrator'), catalog.integrators.map(({ title }) => title), integrator);
  showControls(demo.controls);
}

export function showScene(engine, demo) {
  const { sliders, speed, takesIntegrator, handlesDragging } = engine.scene();
  byId('integrator').parentElement.hidden = !takesIntegrator;
  byId('sliders').replaceChildren(...sliders.map((slider, index) =>
    sliderRow(`slider-${index}`, slider, (value) => engine.setSlider(index, value), () => engine.restart())));
  byId('speed').replaceChildren(sliderRow('speed-slider', speed, engine.setSpeed));
  showControls(handlesDragging ? demo.controls : [...demo.controls, { keys: 'Drag', effect: 'Pull a body' }]);
}

export function showProgress({ stepMilliseconds, seconds, bodies, masses, isPaused }) {
  setText(byId('step-time'), `${stepMilliseconds.toFixed(2)} ms`);
  setText(byId('seconds'), `${seconds.toFixed(2)} s`);
  setText(byId('census'), `${bodies}, with ${masses} masses`);
  setText(byId('pause'), isPaused ? 'Play' : 'Pause');
}

function showChoices(select, names, chosen) {
  select.replaceChildren(...names.map((name) => new Option(name)));
  select.selectedIndex = chosen;
  select.parentElement.hidden = names.length === 0;
}

function showControls(controls) {
  const rows = controls.flatMap(({ keys, effect }) => [element('dt', {}, keys), element('dd', {}, effect)]);
  byId('controls').replaceChildren(...rows);
}

function sliderRow(id, { name, value, low, high, isLogarithmic, decimals }, onMove, onLetGo) {
  const [warp, unwarp] = isLogarithmic ? [Math.log, Math.exp] : [Number, Number];
  const perNotch = (warp(high) - warp(low)) / sliderNotches;
  const notch = (warp(value) - warp(low)) / perNotch;
  const input = element('input', { id, type: 'range', max: sliderNotches, value: notch });
  const reading = element('span');
  const show = (number) => {
    reading.textContent = number.toFixed(decimals);
    input.setAttribute('aria-valuetext', reading.textContent);
  };
  show(value);
  input.addEventListener('input', () => {
    // Rounded, so that a demo gets the very number that is shown.
    const number = Number(unwarp(warp(low) + perNotch * input.valueAsNumber).toFixed(decimals));
    show(number);
    onMove(Math.min(Math.max(number, low), high));
  });
  if (onLetGo) input.addEventListener('change', onLetGo);
  return element('div', { className: 'row' }, element('label', { htmlFor: id }, name), input, reading);
}
