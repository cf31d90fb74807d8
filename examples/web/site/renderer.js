// Draws the triangles of a demos::Picture with WebGL 2.

const vertexShader = `#version 300 es
uniform vec2 screen;
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 place;
out vec4 tint;
out vec2 texel;
void main() {
  gl_Position = vec4((position / screen - 0.5) * vec2(2, -2), 0, 1);
  tint = color;
  texel = place;
}`;

// Images are premultiplied, so that filtering doesn't darken their edges.
const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D image;
in vec4 tint;
in vec2 texel;
out vec4 result;
void main() { result = texture(image, texel) * vec4(tint.rgb * tint.a, tint.a); }`;

const vertexSize = 20;
const indexSize = 4;
const night = [27 / 255, 30 / 255, 48 / 255, 1];

export class Renderer {
  #gl;
  #screenUniform;
  #white;
  /** By the address of their pixels, which names an image for as long as it is in every picture. */
  #textures;

  /** `onLostOrRestored` is called when `isLost` changes. */
  constructor(canvas, onLostOrRestored) {
    // The scenes smooth their own edges.
    this.#gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    if (!this.#gl) {
      throw new Error('The demos need WebGL 2, which this browser lacks or has turned off. ' +
        'Look for graphics acceleration in its settings, or try another browser.');
    }
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Or it would never be restored.
      onLostOrRestored();
    });
    canvas.addEventListener('webglcontextrestored', () => {
      this.#prepare();
      onLostOrRestored();
    });
    this.#prepare();
  }

  get isLost() {
    return this.#gl.isContextLost();
  }

  /** `width` and `height` are in the picture's units, CSS pixels. */
  draw(picture, bytesOf, width, height) {
    const gl = this.#gl;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform2f(this.#screenUniform, width, height);
    gl.bufferData(gl.ARRAY_BUFFER, bytesOf(picture.vertices), gl.STREAM_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytesOf(picture.indices), gl.STREAM_DRAW);

    const unused = new Set(this.#textures.keys());
    let done = 0;
    for (const run of picture.runs) {
      const { address } = run.pixels;
      if (!this.#textures.has(address)) {
        this.#textures.set(address, this.#upload(run.width, run.height, bytesOf(run.pixels)));
      }
      unused.delete(address);
      this.#drawRun(done, run.begin, this.#white);
      this.#drawRun(run.begin, run.end, this.#textures.get(address));
      done = run.end;
    }
    this.#drawRun(done, picture.indices.size / indexSize, this.#white);

    for (const address of unused) {
      gl.deleteTexture(this.#textures.get(address));
      this.#textures.delete(address);
    }
  }

  #prepare() {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, vertexShader], [gl.FRAGMENT_SHADER, fragmentShader]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !this.isLost) {
      throw new Error(`WebGL refused the demos' shaders: ${gl.getProgramInfoLog(program)}`);
    }
    gl.useProgram(program);
    this.#screenUniform = gl.getUniformLocation(program, 'screen');

    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, vertexSize, 0);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, vertexSize, 8);
    gl.vertexAttribPointer(2, 2, gl.FLOAT, false, vertexSize, 12);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);

    gl.clearColor(...night);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    this.#white = this.#upload(1, 1, new Uint8Array([255, 255, 255, 255]));
    this.#textures = new Map();
  }

  #upload(width, height, pixels) {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

  #drawRun(begin, end, texture) {
    if (begin === end) return;
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, texture);
    this.#gl.drawElements(this.#gl.TRIANGLES, end - begin, this.#gl.UNSIGNED_INT, begin * indexSize);
  }
}
