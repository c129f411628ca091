// @ts-check
// Boxes and colours.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** @type {Box} */
const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
/** @type {Box} */
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @type {(left: number, top: number, width: number, height: number) => Box} */
const boxAt = (left, top, width, height) => ({ left, top, right: left + width, bottom: top + height });

/** @type {(rect: DOMRect) => Box} */
const boxOf = (rect) => boxAt(rect.x, rect.y, rect.width, rect.height);

/** @type {(box: Box, x: number, y: number) => Box} */
const shifted = (box, x, y) => ({
  left: box.left + x,
  top: box.top + y,
  right: box.right + x,
  bottom: box.bottom + y,
});

/** @type {(a: Box, b: Box) => Box} */
const overlap = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** @type {(box: Box) => number[]} */
const sidesOf = ({ left, top, right, bottom }) => [right - left, bottom - top];

/** @type {(box: Box, least?: number) => boolean} */
const hasSize = (box, least = 0) => box.right - box.left > least && box.bottom - box.top > least;

/** @type {(outer: Box, inner: Box, slack?: number) => boolean} */
const encloses = (outer, inner, slack = 1) =>
  outer.left <= inner.left + slack &&
  outer.top <= inner.top + slack &&
  outer.right >= inner.right - slack &&
  outer.bottom >= inner.bottom - slack;

/** @type {(box: Box) => number[]} */
const wireBox = (box) => [tenths(box.left), tenths(box.top), tenths(box.right - box.left), tenths(box.bottom - box.top)];

/** @type {(n: number) => number} */
const tenths = (n) => (n - n === 0 ? Math.round(n * 10) / 10 : 0);

/** @type {Map<string, number[]>} */
const colours = new native.Map();
/** @type {OffscreenCanvasRenderingContext2D | null} */
let scratch = null;

/** A small canvas of our own. */
function scratchContext() {
  scratch ??= new native.OffscreenCanvas(8, 8).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (scratch);
}

/**
 * Red, green, blue and alpha from 0 to 255, for a colour in any CSS notation.
 * @param {string} css
 */
function rgba(css) {
  let colour = colours.get(css);
  if (!colour) {
    if (colours.size > 4096) colours.clear();
    colours.set(css, (colour = parseColour(css)));
  }
  return colour;
}

/** @param {string} css */
function parseColour(css) {
  if (/^#[0-9a-f]{6}$/.test(css)) {
    const n = parseInt(css.slice(1), 16);
    return [n >> 16, (n >> 8) & 255, n & 255, 255];
  }
  const parts = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(css);
  if (parts) return [+parts[1], +parts[2], +parts[3], Math.round(255 * +(parts[4] ?? 1))];
  const context = scratchContext();
  context.clearRect(0, 0, 1, 1);
  context.fillStyle = "#000";
  context.fillStyle = css;
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data];
}
