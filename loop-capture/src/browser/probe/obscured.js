// @ts-check
// Which characters of a text are behind a cover, outside a shape or lost in their ground, and which may be.

/** A longer text is looked at a few characters at a time, and no text in more pieces than `MAX_PIECES`. */
const SHORT_TEXT = 200;
const MAX_PIECES = 2000;
/** Where anything else is looked at, as shares of its width and its height. */
const SAMPLES = [0.1, 0.5, 0.9];

/** @typedef {{from: number, to: number, x: number, y: number}} Piece Some characters, and their middle in the text's box. */

/** @type {WeakMap<Twin, {key: string, pieces: Piece[]}>} */
const laidPieces = new WeakMap();

/** @type {(twin: Twin, box: Box) => Piece[]} */
function piecesOf(twin, box) {
  const node = /** @type {Text} */ (twin.node);
  const key = `${wireBox(box).slice(2)} ${node.data}`;
  const known = laidPieces.get(twin);
  if (known?.key === key) return known.pieces;
  /** @type {Piece[]} */
  const pieces = [];
  let [end, count] = [0, 0];
  for (const { 0: letters, index } of node.data.matchAll(node.length > SHORT_TEXT ? /\S{1,12}/gu : /\S/gu)) {
    const from = count + collapsed(node.data.slice(end, index)).length;
    [end, count] = [index + letters.length, from + [...letters].length];
    if (pieces.length === MAX_PIECES) {
      pieces.push({ from, to: twin.text.length, x: NaN, y: NaN });
      break;
    }
    textRange.setStart(node, index);
    textRange.setEnd(node, end);
    const { x, y, width, height } = textRange.getClientRects()[0] ?? textRange.getBoundingClientRect();
    pieces.push({ from, to: count, x: x + width / 2 - box.left, y: y + height / 2 - box.top });
  }
  laidPieces.set(twin, { key, pieces });
  return pieces;
}

/**
 * Settles what lies over a node that could be seen otherwise, and tells whether all of it is hidden.
 * @param {Twin} twin
 */
function readObscured(twin) {
  const holder = twin.tag ? (twin.parent ?? twin) : /** @type {Twin} */ (twin.parent);
  const isText = !twin.tag && !twin.origin && twin.text !== " ";
  const shapes = twin.tag && twin.sight?.topLayer ? NO_STENCILS : (holder.sight?.setting.stencils ?? NO_STENCILS);
  twin.covers = coversOver(twin, isText);
  if (isText && isCamouflaged(twin)) twin.obscured = `0-${twin.text.length}`;
  if (!twin.covers.length && !shapes.length) return false;

  const hides = joined([...twin.covers.map((cover) => hiddenBy(cover, twin)), ...(shapes.length ? sightOf(holder).setting.stencils : [])]);
  const { left, top, right, bottom } = onScreen(twin);
  const samples = SAMPLES.flatMap((u) => SAMPLES.map((v) => hides(left + u * (right - left), top + v * (bottom - top))));
  if (samples.every((it) => it) && (!isText || twin.covers.some((cover) => spans(cover, twin) && isSolid(cover.style)))) return true;
  if (!isText) {
    twin.isDoubted = !samples.includes(false);
    return false;
  }

  const box = shifted(twin.box, -view().x, -view().y);
  /** @type {{from: number, to: number, hiding: Hiding}[]} */
  const runs = [];
  for (const { from, to, x, y } of piecesOf(twin, box)) {
    const hiding = Number.isNaN(x) ? undefined : hides(box.left + x, box.top + y);
    const last = runs[runs.length - 1];
    if (last && last.hiding === hiding) last.to = to;
    else runs.push({ from, to, hiding });
  }
  twin.obscured ||= runs.flatMap(({ from, to, hiding }) => (hiding === false ? [] : `${from}-${to}${hiding ? "" : "?"}`)).join();
  return runs.length === 1 && runs[0].hiding === true;
}
