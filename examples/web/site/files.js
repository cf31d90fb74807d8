// Files that the user drops anywhere on the page, or picks.
import { byId } from './dom.js';

export function listenForFiles(onFiles) {
  const picker = byId('picker');
  for (const button of document.querySelectorAll('.pick-picture')) {
    button.addEventListener('click', () => picker.click());
  }
  picker.addEventListener('change', () => {
    const files = [...picker.files];
    picker.value = ''; // So that the same file can be picked again.
    if (files.length > 0) onFiles(files);
  });

  // A drag enters each element before it leaves the last.
  let depth = 0;
  const setDepth = (value) => {
    depth = Math.max(value, 0);
    byId('drop-hint').hidden = depth === 0;
  };
  const onFileDrag = (type, act) => addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault(); // Or the browser would leave the page for the file.
    act?.(event);
  });
  onFileDrag('dragenter', () => setDepth(depth + 1));
  onFileDrag('dragover');
  onFileDrag('dragleave', () => setDepth(depth - 1));
  onFileDrag('drop', ({ dataTransfer: { files } }) => {
    setDepth(0);
    if (files.length > 0) onFiles([...files]);
  });
}
