// The keyboard, and the keys that are held on it or on the screen.
import { byId } from './dom.js';

/** A key stays down until the last of its holders lets go: a key of the keyboard, or a finger on a button. */
export class HeldKeys {
  #holders = new Map();
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    // The page won't hear of a key that goes up while it is out of focus.
    addEventListener('blur', () => this.releaseAll());
    document.addEventListener('visibilitychange', () => this.releaseAll());
  }

  hold(holder, key) {
    if (this.#holders.get(holder) === key) return;
    this.release(holder);
    this.#holders.set(holder, key);
    this.#onChange(key, true);
  }

  release(holder) {
    const key = this.#holders.get(holder);
    if (this.#holders.delete(holder) && ![...this.#holders.values()].includes(key)) this.#onChange(key, false);
  }

  releaseAll() {
    for (const holder of this.#holders.keys()) this.release(holder);
  }

  tap(key) {
    this.hold('tap', key);
    this.release('tap');
  }
}

/** `demoKeys` go to `heldKeys`, and `shortcuts` maps others to functions. Tab stays the browser's. */
export function listenToKeyboard({ isActive, demoKeys, heldKeys, shortcuts }) {
  addEventListener('keydown', (event) => {
    // macOS sends no keyup for other keys while Command is down.
    if (event.metaKey) heldKeys.releaseAll();
    const key = nameOf(event);
    if (!isActive() || event.ctrlKey || event.metaKey || event.altKey || isForControl(event.target, key)) return;
    if (demoKeys.includes(key)) {
      event.preventDefault();
      heldKeys.hold(event.code, key);
    } else if (Object.hasOwn(shortcuts, key)) {
      event.preventDefault();
      if (!event.repeat || key === 'n') shortcuts[key]();
    }
  });
  addEventListener('keyup', (event) => heldKeys.release(event.code));
  returnFocusAfterClicks();
}

function nameOf({ key, code }) {
  if (key.length > 1) return key;
  // On a layout without Latin letters, a key counts as the letter in its place.
  return (key > '~' && code.startsWith('Key') ? code.at(-1) : key).toLowerCase();
}

function isForControl(target, key) {
  if (target.matches('select')) return true;
  if (target.matches('[type=range]')) return key.length > 1;
  return target.matches('a, button, input') && (key === ' ' || key === 'Enter');
}

/** Or Space would press the button that was clicked last. Whoever came to it by Tab keeps their place. */
function returnFocusAfterClicks() {
  let usesPointer = false;
  addEventListener('pointerdown', () => (usesPointer = true), true);
  addEventListener('keydown', () => (usesPointer = false), true);
  const returnFocus = () => usesPointer && byId('stage').focus({ preventScroll: true });
  byId('play').addEventListener('change', returnFocus);
  byId('play').addEventListener('click', ({ target }) => target.closest('select, label') || returnFocus());
}
