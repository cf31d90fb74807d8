// Shows a frame: its triangles on the canvas, and its labels as text over that.
import { byId, element, setText } from './dom.js';
import { Renderer } from './renderer.js';

export class Stage {
  #engine;
  #canvas = byId('canvas');
  #renderer;

  constructor(engine, onLostOrRestored) {
    this.#engine = engine;
    this.#renderer = new Renderer(this.#canvas, onLostOrRestored);
  }

  get isLost() {
    return this.#renderer.isLost;
  }

  draw(debugView) {
    // Measuring at each frame also catches a move to a screen of another density.
    const canvas = this.#canvas;
    const { width, height } = canvas.getBoundingClientRect();
    if (width < 1 || height < 1) return;
    const [columns, rows] = [width, height].map((side) => Math.ceil(side * devicePixelRatio));
    if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });

    const picture = this.#engine.paint(width, height, devicePixelRatio, debugView);
    this.#renderer.draw(picture, this.#engine.bytesOf, width, height);
    showLabels(picture.labels);
  }
}

function showLabels(labels) {
  const layer = byId('labels');
  while (layer.children.length < labels.length) layer.append(element('span'));
  while (layer.children.length > labels.length) layer.lastChild.remove();
  labels.forEach(({ text, x, y, color: [red, green, blue, alpha], isLarge }, index) => {
    const span = layer.children[index];
    setText(span, text);
    span.classList.toggle('large', isLarge);
    span.style.color = `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
    span.style.transform = `translate(${x}px, ${y}px) translate(-50%, -50%)`;
  });
}
