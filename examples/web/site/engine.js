// The scenes and the solver, compiled to WebAssembly. The other side is ../module/exports.cpp.
import { downloadBytes } from './download.js';

/** A module whose one function splats a number into a vector and counts its bits. */
const simdProbe = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11,
]);

/** `onProgress` gets the share that has arrived. The message of an error is meant for the user. */
export async function loadEngine(catalog, onProgress) {
  if (!globalThis.WebAssembly?.validate(simdProbe)) {
    throw new Error('The demos need WebAssembly with SIMD, which this browser lacks or has turned off. ' +
      'Chrome 91, Firefox 89, Safari 16.4 and all that are newer have it.');
  }
  try {
    const [{ default: createModule }, wasmBinary] = await Promise.all([
      import('./pliant.js'),
      downloadBytes('pliant.wasm', (bytes) => onProgress(bytes / catalog.wasmSize)),
    ]);
    if (!WebAssembly.validate(wasmBinary)) throw new Error('pliant.wasm is damaged or cut short');
    return engineOf(await createModule({ wasmBinary }));
  } catch (error) {
    throw new Error(`The demos could not be downloaded: ${error.message}.`);
  }
}

function engineOf(module) {
  const call = (name, returnType, ...values) =>
    module.ccall(`pliant_${name}`, returnType, values.map((value) => typeof value), values);
  const command = (name) => (...values) => call(name, null, ...values);
  const query = (name) => (...values) => JSON.parse(call(name, 'string', ...values));

  return {
    open: command('open'),
    choose: command('choose'),
    scene: query('scene'),
    progress: query('progress'),
    setSlider: command('set_slider'),
    restart: command('restart'),
    setPaused: command('set_paused'),
    setSpeed: command('set_speed'),
    pauseAndStep: command('pause_and_step'),
    advance: command('advance'),
    playScript: command('play_script'),
    setKey: command('set_key'),
    moveCursor: command('move_cursor'),
    press: command('press'),
    release: command('release'),
    cancelPress: command('cancel_press'),
    pan: command('pan'),
    zoom: command('zoom'),
    turnWheel: command('turn_wheel'),
    fitView: command('fit_view'),
    paint: query('paint'),

    /** A view of part of a picture. The next call may grow the memory, which ends it. */
    bytesOf: ({ address, size }) => module.HEAPU8.subarray(address, address + size),

    /** Returns why the picture makes no jelly. If that is empty, the next demo to be opened gets it. */
    offerImage({ width, height, data }) {
      const address = call('begin_image', 'number', width, height);
      module.HEAPU8.set(data, address);
      return call('finish_image', 'string');
    },
  };
}
