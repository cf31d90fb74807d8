// The mouse and fingers on the scene. The left button or one finger plays; other buttons or two fingers move the view.

/** Wheel events count in pixels, lines or pages. */
const unitsPerNotch = [100, 3, 1];

export class Pointers {
  #canvas;
  #engine;
  /** Where each one that is down was last, by its id. */
  #places = new Map();
  #isPressing = false;

  constructor(canvas, engine) {
    this.#canvas = canvas;
    this.#engine = engine;
    canvas.addEventListener('pointerdown', (event) => this.#down(event));
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    canvas.addEventListener('pointerup', (event) => this.#up(event));
    canvas.addEventListener('pointercancel', () => this.cancel());
    canvas.addEventListener('pointerleave', (event) => engine.moveCursor(...this.#placeOf(event), false));
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      engine.turnWheel(...this.#placeOf(event), -event.deltaY / unitsPerNotch[event.deltaMode]);
    }, { passive: false });
    addEventListener('blur', () => this.cancel());
  }

  cancel() {
    this.#cancelPress();
    this.#places.clear();
  }

  #down(event) {
    const place = this.#placeOf(event);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#places.set(event.pointerId, place);
    this.#cancelPress();
    if (this.#places.size > 1 || event.button !== 0) return;
    this.#isPressing = true;
    this.#engine.moveCursor(...place, true);
    this.#engine.press(event.pointerType === 'touch');
  }

  #move(event) {
    const place = this.#placeOf(event);
    if (this.#places.has(event.pointerId) && !this.#isPressing) {
      const before = gripOf(this.#places);
      const now = gripOf(this.#places.set(event.pointerId, place));
      this.#engine.pan(...before.middle, ...now.middle);
      if (before.spread > 0 && now.spread > 0) this.#engine.zoom(...now.middle, now.spread / before.spread);
    } else {
      if (this.#places.has(event.pointerId)) this.#places.set(event.pointerId, place);
      this.#engine.moveCursor(...place, true);
    }
  }

  #up(event) {
    if (!this.#places.delete(event.pointerId) || !this.#isPressing) return;
    this.#isPressing = false;
    this.#engine.moveCursor(...this.#placeOf(event), true);
    this.#engine.release();
  }

  #cancelPress() {
    if (this.#isPressing) this.#engine.cancelPress();
    this.#isPressing = false;
  }

  #placeOf({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
}

function gripOf(places) {
  const [[x1, y1], [x2, y2] = [x1, y1]] = places.values();
  return { middle: [(x1 + x2) / 2, (y1 + y2) / 2], spread: Math.hypot(x2 - x1, y2 - y1) };
}
