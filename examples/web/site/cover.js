// What hides the scene while it loads, or says why it can't run.
import { byId } from './dom.js';

export function coverWithProgress(share) {
  cover('Loading the physics…', false);
  byId('download').value = share;
}

export function coverWithFailure(text) {
  cover(text, true);
}

export function uncover() {
  byId('cover').hidden = true;
  byId('settings').disabled = false;
}

function cover(text, hasFailed) {
  byId('cover').hidden = false;
  byId('cover').classList.toggle('failed', hasFailed);
  byId('cover-text').textContent = text;
  byId('download').hidden = hasFailed;
  byId('reload').hidden = !hasFailed;
  byId('settings').disabled = true;
}

byId('reload').addEventListener('click', () => location.reload());
