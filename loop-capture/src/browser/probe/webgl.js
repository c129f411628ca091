// @ts-check
// Notes when WebGL draws, and keeps that readable. Left alone, the browser empties a drawing buffer once
// it has been shown, so a frame with no draw would read as black while the screen still shows the last one.

const WEBGL_DRAWS = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced", "drawRangeElements"];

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
 * @param {any} prototype
 */
function watchDraws(prototype) {
  if (watchedInterfaces.has(prototype)) return;
  watchedInterfaces.add(prototype);
  for (const name of ["clear", ...WEBGL_DRAWS].filter((name) => name in prototype)) {
    const original = prototype[name];
    /** @type {(this: WebGLRenderingContext, ...args: any[]) => void} */
    prototype[name] = function (...args) {
      emptyKeptBuffer(this, name === "clear" ? args[0] : 0);
      const surface = surfaceOf(this);
      surface.drawn = true;
      noteTouched(this.canvas, surface);
      native.apply(original, this, args);
    };
  }
}
