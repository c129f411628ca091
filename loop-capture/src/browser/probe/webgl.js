// @ts-check
// Notes when WebGL draws, and keeps that readable. Left alone, the browser empties a drawing buffer once
// it has been shown, so a frame with no draw would read as black while the screen still shows the last one.

/** @type {Record<string, (...args: number[]) => GlCall>} */
const WEBGL_DRAWS = {
  drawArrays: (mode, first, count) => ({ mode, first, count }),
  drawElements: (mode, count, type, first) => ({ mode, first, count, type }),
  drawArraysInstanced: (mode, first, count, instances) => ({ mode, first, count, instances }),
  drawElementsInstanced: (mode, count, type, first, instances) => ({ mode, first, count, type, instances }),
  drawRangeElements: (mode, _, __, count, type, first) => ({ mode, first, count, type }),
};

/** @type {WeakSet<object>} */
const watchedInterfaces = new WeakSet();
/** @type {WeakMap<object, number>} The frame in which each buffer that we keep was last emptied. */
const emptiedIn = new WeakMap();

/**
 * Empties a buffer before a frame's first draw, as the browser would have.
 * @param {WebGLRenderingContext} gl
 * @param {number} cleared The buffers that the page is about to clear itself.
 */
function emptyKeptBuffer(gl, cleared) {
  if ((emptiedIn.get(gl) ?? frameNumber) === frameNumber || gl.getParameter(gl.FRAMEBUFFER_BINDING)) return;
  emptiedIn.set(gl, frameNumber);
  const isScissored = gl.isEnabled(gl.SCISSOR_TEST);
  const depth = gl.getContextAttributes()?.depth ? gl.DEPTH_BUFFER_BIT : 0;
  const left = (gl.COLOR_BUFFER_BIT | depth) & ~(isScissored ? 0 : cleared);
  if (!left) return;
  /** @type {[number, number, number, number]} */
  const colour = gl.getParameter(gl.COLOR_CLEAR_VALUE);
  gl.disable(gl.SCISSOR_TEST);
  gl.clearColor(0, 0, 0, 0);
  gl.clear(left);
  gl.clearColor(...colour);
  if (isScissored) gl.enable(gl.SCISSOR_TEST);
}

function keepDrawingBuffers() {
  /** @type {Function} */
  const getContext = HTMLCanvasElement.prototype.getContext;
  /** @type {(this: HTMLCanvasElement, ...args: any[]) => any} */
  HTMLCanvasElement.prototype.getContext = function (...[kind, options]) {
    const forces = /webgl/.test(kind) && !options?.preserveDrawingBuffer && !surfaces.get(this)?.context;
    const context = native.apply(getContext, this, [kind, forces ? { ...options, preserveDrawingBuffer: true } : options]);
    if (forces && context) emptiedIn.set(context, frameNumber);
    return context;
  };
}

/**
 * This waits for a page to use WebGL, since its interfaces take milliseconds to make.
 * @param {Gl} context
 */
function watchDraws(context) {
  const prototype = Object.getPrototypeOf(context);
  // On a page that is about something else, a globe or a map is not worth following.
  if (isGame || (followsDraws && mirrored.size <= BARE_NODES)) glStates.set(context, { unit: 0, units: [], blocks: [], pending: [] });
  if (watchedInterfaces.has(prototype)) return;
  watchedInterfaces.add(prototype);
  if (isGame || followsDraws) watchGlState(prototype);
  for (const name of ["clear", ...Object.keys(WEBGL_DRAWS)].filter((name) => name in prototype)) precede(prototype, name);
  afterCall(prototype, "getExtension", (gl, [name], extension) => {
    if (name !== "ANGLE_instanced_arrays" || !extension || watchedInterfaces.has(extension)) return;
    watchedInterfaces.add(extension);
    for (const draw of ["drawArraysInstanced", "drawElementsInstanced"]) precede(extension, `${draw}ANGLE`, gl);
  });
}

/**
 * Notes each call of a method that draws or clears, before it is made.
 * @type {(owner: any, name: string, context?: Gl) => void}
 */
function precede(owner, name, context) {
  const original = owner[name];
  const read = /** @type {(typeof WEBGL_DRAWS)[string] | undefined} */ (WEBGL_DRAWS[name.replace("ANGLE", "")]);
  /** @type {(this: Gl, ...args: any[]) => void} */
  owner[name] = function (...args) {
    const gl = context ?? this;
    const surface = surfaces.get(gl);
    if (surface) {
      emptyKeptBuffer(gl, read ? 0 : args[0]);
      [surface.changed, surface.drawn] = [surface.changed || !surface.drawn, true];
      noteTouched(gl.canvas, surface);
      if (read || args[0] & gl.COLOR_BUFFER_BIT) followDraw(gl, read?.(...args));
    }
    native.apply(original, this, args);
  };
}
