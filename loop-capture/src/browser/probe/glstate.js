// @ts-check
// A copy of what a page has given to WebGL, as far as it decides where things are drawn and what they say.

/**
 * @typedef {WebGL2RenderingContext} Gl
 *
 * @typedef {object} Texture Its boxes are in pixels, from the first row in memory.
 * @property {number} width
 * @property {number} height
 * @property {number} version Counts its uploads.
 * @property {Lettering[]} letterings
 * @property {Sprite[] | null} sprites What was drawn into it, if it is a target.
 * @property {any} source The image that fills it.
 *
 * @typedef {object} Program
 * @property {string} source That of its vertex shader.
 * @property {Map<string, [string, any[]]>} uniforms The last call that set each.
 * @property {Map<string, number>} blocks The binding of each uniform block.
 * @property {Plan | null} [plan] Null if it cannot be followed.
 *
 * @typedef {object} GlState
 * @property {number} unit
 * @property {(WebGLTexture | null)[]} units
 * @property {[WebGLBuffer, number][]} blocks The buffer at each binding, and the offset in it.
 * @property {(() => void)[]} pending What has happened since the last frame was read, in order.
 */

/** A larger buffer is not copied, and what is drawn from it is not followed. */
const MAX_BUFFER = 16 << 20;

/** @type {WeakMap<object, GlState>} */
const glStates = new WeakMap();
/** @type {WeakMap<object, Uint8Array<ArrayBuffer>>} */
const bufferBytes = new WeakMap();
/** @type {WeakMap<object, Texture>} By texture, and by the framebuffer that draws into it. */
const textures = new WeakMap();
/** @type {WeakMap<object, Program>} */
const programs = new WeakMap();
/** @type {WeakMap<object, [Program, string]>} */
const uniformPlaces = new WeakMap();

/** @param {object} key */
function textureOf(key) {
  const texture = textures.get(key) ?? { width: 1, height: 1, version: 0, letterings: [], sprites: null, source: null };
  textures.set(key, texture);
  return texture;
}

/** @type {(gl: Gl, target: number) => WebGLBuffer | null} */
function boundBuffer(gl, target) {
  if (target === gl.ARRAY_BUFFER) return gl.getParameter(gl.ARRAY_BUFFER_BINDING);
  if (target === gl.ELEMENT_ARRAY_BUFFER) return gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING);
  // PixiJS writes its indexes through this one, which leaves its vertex arrays as they are.
  if (target === gl.COPY_WRITE_BUFFER) return gl.getParameter(gl.COPY_WRITE_BUFFER_BINDING);
  if (target === gl.COPY_READ_BUFFER) return gl.getParameter(gl.COPY_READ_BUFFER_BINDING);
  return target === gl.UNIFORM_BUFFER ? gl.getParameter(gl.UNIFORM_BUFFER_BINDING) : null;
}

/** @type {(data: any, from?: number, length?: number) => Uint8Array} */
function bytesOf(data, from = 0, length = 0) {
  const size = data.BYTES_PER_ELEMENT ?? 1;
  return new Uint8Array(data.buffer ?? data, (data.byteOffset ?? 0) + from * size, length * size || data.byteLength - from * size);
}

/**
 * Takes pixels that go into a texture. With no place, they replace it.
 * @type {(gl: Gl, state: GlState, args: any[], place?: number[]) => void}
 */
function upload(gl, state, args, place) {
  const bound = state.units[state.unit];
  if (args[0] !== gl.TEXTURE_2D || args[1] !== 0 || !bound) return;
  const [texture, last] = [textureOf(bound), args[args.length - 1]];
  const source = last?.width === undefined ? null : last;
  const size = source ? sizeOf(source) : args.slice(place ? 4 : 3);
  const [[x, y], [width, height]] = [place ?? [0, 0], size];
  const isFlipped = gl.getParameter(gl.UNPACK_FLIP_Y_WEBGL) && !(source instanceof ImageBitmap);
  const placing = { a: 1, b: 0, c: 0, d: isFlipped ? -1 : 1, e: x, f: isFlipped ? y + height : y };
  const written = (surfaces.get(source ?? last?.buffer)?.letterings ?? []).map((it) => ({ ...it, box: transformed(placing, it.box) }));
  state.pending.push(() => {
    if (!place) Object.assign(texture, { width, height });
    const kept = texture.letterings.filter(({ box }) => place && !encloses(boxAt(x, y, width, height), middleOf(box), 0));
    const isAll = width === texture.width && height === texture.height && !isFlipped;
    Object.assign(texture, { letterings: [...kept, ...written], sprites: null, source: isAll ? source : null, version: texture.version + 1 });
  });
}

/** @type {Record<string, (gl: Gl, state: GlState, args: any[], result: any) => void>} */
const STATE_CALLS = {
  bufferData(gl, _, [target, data, , from, length]) {
    const buffer = boundBuffer(gl, target);
    if (!buffer) return;
    if ((data.byteLength ?? data) > MAX_BUFFER) bufferBytes.delete(buffer);
    else bufferBytes.set(buffer, typeof data === "number" ? new Uint8Array(data) : bytesOf(data, from, length).slice());
  },
  bufferSubData(gl, _, [target, offset, data, from, length]) {
    bufferBytes.get(boundBuffer(gl, target) ?? gl)?.set(bytesOf(data, from, length), offset);
  },
  // Its bytes are then unknown, and what is drawn from it is left to the pixels.
  copyBufferSubData: (gl, _, [, target]) => bufferBytes.delete(boundBuffer(gl, target) ?? gl),
  bindBufferBase: (_, state, [, index, buffer]) => (state.blocks[index] = [buffer, 0]),
  bindBufferRange: (_, state, [, index, buffer, offset]) => (state.blocks[index] = [buffer, offset]),
  activeTexture: (gl, state, [unit]) => (state.unit = unit - gl.TEXTURE0),
  bindTexture: (gl, state, [target, texture]) => target === gl.TEXTURE_2D && (state.units[state.unit] = texture),
  texImage2D: (gl, state, args) => upload(gl, state, args),
  texSubImage2D: (gl, state, args) => upload(gl, state, args, args.slice(2, 4)),
  texStorage2D: (gl, state, [target, , , width, height]) => upload(gl, state, [target, 0, 0, width, height, null]),
  framebufferTexture2D(gl, _, [, attachment, , texture]) {
    if (attachment === gl.COLOR_ATTACHMENT0 && texture) textures.set(gl.getParameter(gl.FRAMEBUFFER_BINDING), textureOf(texture));
  },
  linkProgram(gl, _, [program]) {
    const sources = (gl.getAttachedShaders(program) ?? []).map((shader) => gl.getShaderSource(shader) ?? "");
    const source = sources.find((it) => it.includes("gl_Position")) ?? "";
    programs.set(program, { source, uniforms: new native.Map(), blocks: new native.Map() });
  },
  getUniformLocation(_, __, [program, name], place) {
    const known = programs.get(program);
    if (known && place) uniformPlaces.set(place, [known, name]);
  },
  uniformBlockBinding(gl, _, [program, index, binding]) {
    programs.get(program)?.blocks.set(gl.getActiveUniformBlockName(program, index) ?? "", binding);
  },
};

/** @param {any} prototype */
function watchGlState(prototype) {
  for (const [name, follow] of Object.entries(STATE_CALLS)) {
    afterCall(prototype, name, (gl, args, result) => {
      const state = glStates.get(gl);
      if (state) follow(gl, state, args, result);
    });
  }
  for (const name of Object.keys(prototype).filter((it) => /^uniform(\d|Matrix)/.test(it))) {
    afterCall(prototype, name, (_, [place, ...values]) => {
      const [program, uniform] = uniformPlaces.get(place) ?? [];
      program?.uniforms.set(`${uniform}`.replace("[0]", ""), [name, values.map((it) => it?.slice?.() ?? it)]);
    });
  }
}
