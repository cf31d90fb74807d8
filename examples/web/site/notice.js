// A message over the page. It stays until it is dismissed or the user moves on.
import { byId } from './dom.js';

export function showNotice(text) {
  byId('notice').hidden = false;
  byId('notice-text').textContent = text;
}

export function hideNotice() {
  byId('notice').hidden = true;
}

/** Quotes a user's text, cut to a length that leaves room for the rest of a message. */
export function quoted(text) {
  const letters = [...text];
  return `“${letters.length > 60 ? `${letters.slice(0, 59).join('')}…` : text}”`;
}

byId('notice-close').addEventListener('click', hideNotice);
