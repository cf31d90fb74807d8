// Reads a user's PNG. The browser decodes it, but would take other formats too, and doesn't say what is wrong.

const signature = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const headerEnd = 33;
const mostMegabytes = 200;
/** Phones refuse a larger canvas. The demo scales the picture down much further anyway. */
const longestCanvasSide = 4096;

/** Returns ImageData, or throws an error that gives the cause. */
export async function readPng(file, longestSide) {
  const start = await bytesOf(file.slice(0, headerEnd));
  if (start.byteLength === 0) throw new Error('it is empty');
  if (start.byteLength < signature.length || signature.some((byte, i) => start.getUint8(i) !== byte)) {
    throw new Error('it is not a PNG');
  }
  if (start.byteLength < headerEnd || typeAt(start, signature.length) !== 'IHDR') throw damaged();
  const [width, height] = [start.getUint32(16), start.getUint32(20)];
  if (Math.max(width, height) > longestSide) {
    throw new Error(`it is ${width} × ${height} pixels, and the most is ${longestSide} a side`);
  }
  if (file.size > mostMegabytes * 1e6) throw new Error(`it is over ${mostMegabytes} MB`);

  const bytes = await bytesOf(file);
  if (!reachesItsEnd(bytes)) throw damaged();
  const bitmap = await createImageBitmap(new Blob([bytes], { type: 'image/png' })).catch(() => {
    throw damaged();
  });
  return pixelsOf(bitmap);
}

const damaged = () => new Error('it is damaged or cut short');

async function bytesOf(blob) {
  try {
    return new DataView(await blob.arrayBuffer());
  } catch {
    throw new Error('it is a folder, or can’t be read');
  }
}

/** A chunk is its length, its type, its data and a checksum. */
function typeAt(bytes, chunk) {
  return String.fromCharCode(...new Uint8Array(bytes.buffer, chunk + 4, 4));
}

/** Some browsers decode half a file to half a picture. */
function reachesItsEnd(bytes) {
  const frameSize = 12;
  for (let at = signature.length; at + frameSize <= bytes.byteLength; at += frameSize + bytes.getUint32(at)) {
    if (typeAt(bytes, at) === 'IEND') return true;
  }
  return false;
}

function pixelsOf(bitmap) {
  const scale = Math.min(1, longestCanvasSide / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}
