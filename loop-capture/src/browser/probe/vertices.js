// @ts-check
// Where the vertices of a draw call land. The page's own vertex shader is run again in a context of
// ours, with transform feedback, so this holds for any engine.

/**
 * @typedef {object} Attribute
 * @property {string} name
 * @property {number} place Its location. A matrix has one of these for each column.
 * @property {boolean} isInteger
 *
 * @typedef {object} Plan How to run a program again.
 * @property {WebGLProgram} twin
 * @property {Attribute[]} attributes
 * @property {[string, WebGLUniformLocation][]} uniforms
 * @property {string[]} blocks
 * @property {string | undefined} sampler The uniform of the texture that gives its colours.
 */

/** The most vertices that are followed in a frame. */
const MAX_VERTICES = 65_536;
/** Textures that do not give a surface its colours. */
const OTHER_MAPS = /shadow|env|lut|normal|bump|light|ao|rough|metal|depth|bone|morph|ltc|gradient|spec/i;

/** @type {Gl | null | undefined} */
let shadowGl;
/** @type {WebGLBuffer[]} */
const shadowBuffers = [];
let verticesFed = 0;

function shadowContext() {
  if (shadowGl !== undefined) return shadowGl;
  const canvas = Object.assign(createElement("http://www.w3.org/1999/xhtml", "canvas"), { width: 1, height: 1 });
  const gl = (shadowGl = /** @type {Gl | null} */ (native.apply(nativeContext, canvas, ["webgl2", { antialias: false }])));
  if (!gl) return null;
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, (shadowBuffers[0] = gl.createBuffer()));
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, 16 * MAX_VERTICES, gl.DYNAMIC_COPY);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  return gl;
}

/** @type {(gl: Gl, program: WebGLProgram, count: number, read: "getActiveAttrib" | "getActiveUniform") => WebGLActiveInfo[]} */
const activeIn = (gl, program, count, read) => Array.from({ length: gl.getProgramParameter(program, count) }, (_, i) => gl[read](program, i) ?? []).flat();

/** @type {(gl: Gl, program: WebGLProgram, source: string) => Plan | null} */
function planOf(gl, program, source) {
  const own = shadowContext();
  if (!own) return null;
  const twin = own.createProgram();
  const version = /^\s*#version 300/.test(source) ? "#version 300 es\n" : "";
  for (const [type, text] of /** @type {[number, string][]} */ ([[own.VERTEX_SHADER, source], [own.FRAGMENT_SHADER, `${version}void main() {}`]])) {
    const shader = /** @type {WebGLShader} */ (own.createShader(type));
    own.shaderSource(shader, text);
    own.compileShader(shader);
    own.attachShader(twin, shader);
  }
  const attributes = activeIn(gl, program, gl.ACTIVE_ATTRIBUTES, "getActiveAttrib").flatMap(({ name, type }) => {
    const first = gl.getAttribLocation(program, name);
    if (first < 0) return [];
    own.bindAttribLocation(twin, first, name);
    const columns = /** @type {number[]} */ ([own.FLOAT_MAT2, own.FLOAT_MAT3, own.FLOAT_MAT4]).indexOf(type) + 2;
    const isInteger = columns < 2 && !(/** @type {number[]} */ ([own.FLOAT, own.FLOAT_VEC2, own.FLOAT_VEC3, own.FLOAT_VEC4]).includes(type));
    return Array.from({ length: columns }, (_, column) => ({ name, place: first + column, isInteger }));
  });
  own.transformFeedbackVaryings(twin, ["gl_Position"], own.INTERLEAVED_ATTRIBS);
  own.linkProgram(twin);
  if (!own.getProgramParameter(twin, own.LINK_STATUS) || attributes.some((it) => it.isInteger)) return null;
  /** @type {(within: Gl, of: WebGLProgram) => WebGLActiveInfo[]} */
  const uniformsOf = (within, of) => activeIn(within, of, gl.ACTIVE_UNIFORMS, "getActiveUniform");
  /** @type {Plan["uniforms"]} */
  const uniforms = [];
  for (const { name, type } of uniformsOf(own, twin)) {
    const place = own.getUniformLocation(twin, name);
    if (place && type !== own.SAMPLER_2D) uniforms.push([name.replace("[0]", ""), place]);
    // Its vertices are placed by a texture, as a skeleton's are.
    else if (place && /bone|batch|morph|displace/i.test(name)) return null;
  }
  const blocks = Array.from({ length: own.getProgramParameter(twin, own.ACTIVE_UNIFORM_BLOCKS) }, (_, index) => {
    own.uniformBlockBinding(twin, index, index);
    return own.getActiveUniformBlockName(twin, index) ?? "";
  });
  const sampler = uniformsOf(gl, program).find(({ name, type }) => type === gl.SAMPLER_2D && !OTHER_MAPS.test(name));
  return { twin, attributes, uniforms, blocks, sampler: sampler?.name.replace("[0]", "") };
}

/** @type {Record<number, [number, number, "getInt8" | "getUint8" | "getInt16" | "getUint16" | "getFloat32"]>} Size, range and getter. */
const NUMBER_TYPES = {
  0x1400: [1, 127, "getInt8"],
  0x1401: [1, 255, "getUint8"],
  0x1402: [2, 32767, "getInt16"],
  0x1403: [2, 65535, "getUint16"],
  0x1406: [4, 1, "getFloat32"],
};

/**
 * Copies an attribute of some vertices, for each instance, as four floats each. Gives its buffer.
 * @type {(gl: Gl, place: number, indices: ArrayLike<number>, instances: number | undefined, out: Float32Array) => object | undefined}
 */
function gather(gl, place, indices, instances, out) {
  const ask = (/** @type {number} */ what) => gl.getVertexAttrib(place, what);
  if (!ask(gl.VERTEX_ATTRIB_ARRAY_ENABLED)) {
    const constant = ask(gl.CURRENT_VERTEX_ATTRIB);
    for (let at = 0; at < out.length; at += 4) out.set(constant, at);
    return undefined;
  }
  const [buffer, size] = [ask(gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING), ask(gl.VERTEX_ATTRIB_ARRAY_SIZE)];
  const [width, range, getter] = NUMBER_TYPES[ask(gl.VERTEX_ATTRIB_ARRAY_TYPE)];
  const view = new DataView(/** @type {Uint8Array<ArrayBuffer>} */ (bufferBytes.get(buffer)).buffer);
  const [stride, offset] = [ask(gl.VERTEX_ATTRIB_ARRAY_STRIDE) || width * size, gl.getVertexAttribOffset(place, gl.VERTEX_ATTRIB_ARRAY_POINTER)];
  const scale = ask(gl.VERTEX_ATTRIB_ARRAY_NORMALIZED) ? 1 / range : 1;
  const divisor = instances === undefined ? 0 : ask(WebGL2RenderingContext.VERTEX_ATTRIB_ARRAY_DIVISOR);
  for (let vertex = 0; 4 * vertex < out.length; vertex++) {
    const index = divisor ? Math.floor(Math.floor(vertex / indices.length) / divisor) : indices[vertex % indices.length];
    out[4 * vertex + 3] = 1;
    for (let i = 0; i < size; i++) out[4 * vertex + i] = view[getter](offset + index * stride + i * width, true) * scale;
  }
  return buffer;
}

/**
 * Has the shader place some vertices, whose attributes follow one another in `data`. Gives the
 * number of the first among those of the frame.
 * @type {(plan: Plan, program: Program, state: GlState, data: Float32Array, count: number) => number}
 */
function feed({ twin, attributes, uniforms, blocks }, program, state, data, count) {
  const gl = /** @type {Gl} */ (shadowGl);
  gl.useProgram(twin);
  for (const [name, place] of uniforms) {
    const [call, values] = program.uniforms.get(name) ?? [];
    if (call) /** @type {any} */ (gl)[call](place, ...(values ?? []));
  }
  blocks.forEach((name, index) => {
    const [buffer, offset] = state.blocks[program.blocks.get(name) ?? 0];
    gl.bindBufferBase(gl.UNIFORM_BUFFER, index, (shadowBuffers[index + 1] ??= gl.createBuffer()));
    gl.bufferData(gl.UNIFORM_BUFFER, bufferBytes.get(buffer)?.subarray(offset, offset + 65_536) ?? null, gl.STREAM_DRAW);
  });
  gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW);
  attributes.forEach(({ place }, index) => {
    gl.enableVertexAttribArray(place);
    gl.vertexAttribPointer(place, 4, gl.FLOAT, false, 0, 16 * count * index);
  });
  gl.bindBufferRange(gl.TRANSFORM_FEEDBACK_BUFFER, 0, shadowBuffers[0], 16 * verticesFed, 16 * count);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, count);
  gl.endTransformFeedback();
  for (const { place } of attributes) gl.disableVertexAttribArray(place);
  return (verticesFed += count) - count;
}

/** The clip coordinates of all that has been fed since it was last asked. */
function takePositions() {
  const positions = new Float32Array(4 * verticesFed);
  if (verticesFed) shadowGl?.getBufferSubData(shadowGl.TRANSFORM_FEEDBACK_BUFFER, 0, positions);
  verticesFed = 0;
  return positions;
}
