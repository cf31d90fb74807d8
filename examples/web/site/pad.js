// The buttons on the screen that stand in for a demo's keys.
import { byId, element } from './dom.js';

const keyCaps = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };

/** `pad` may be missing. */
export function showPad(pad, heldKeys) {
  const clusterOf = (buttons) => element('div', {}, ...buttons.map((button) => buttonOf(button, heldKeys)));
  byId('pad').replaceChildren(...(pad ? [pad.left, pad.right].map(clusterOf) : []));
}

export function markHeld(key, isDown) {
  for (const button of byId('pad').querySelectorAll('button')) {
    if (button.value === key) button.classList.toggle('held', isDown);
  }
}

function buttonOf({ key, label }, heldKeys) {
  const isArrow = label === 'Left' || label === 'Right';
  const face = isArrow ? element('i', { className: `chevron ${label.toLowerCase()}` }) : label;
  const cap = key === `Arrow${label}` ? '' : element('kbd', {}, keyCaps[key] ?? key.toUpperCase());
  // Tab skips them, since a keyboard has the keys themselves.
  const button = element('button', { type: 'button', value: key, tabIndex: -1 }, face, cap);
  button.setAttribute('aria-label', label);

  button.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    heldKeys.hold(event.pointerId, key);
  });
  for (const type of ['pointerup', 'pointercancel']) {
    button.addEventListener(type, (event) => heldKeys.release(event.pointerId));
  }
  button.addEventListener('contextmenu', (event) => event.preventDefault());
  // A screen reader clicks without a pointer.
  button.addEventListener('click', (event) => event.detail === 0 && heldKeys.tap(key));
  return button;
}
