// @ts-check
// The box around what `clip`, `clip-path` and a mask leave of an element.

/**
 * A computed length, percentage or sum of them, in pixels.
 * @type {(text: string, whole: number) => number}
 */
function lengthIn(text, whole) {
  const terms = [...text.matchAll(/(- )?(-?[\d.]+(?:e[-+]?\d+)?)(px|%)/g)];
  const pixels = terms.map(([, minus, n, unit]) => (minus ? -n : +n) * (unit === "%" ? whole / 100 : 1));
  return pixels.length && !/(min|max|clamp)\(/.test(text) ? pixels.reduce((a, b) => a + b) : NaN;
}

/**
 * The parts of a value between separators that are in no brackets.
 * @type {(value: string, separator: string) => string[]}
 */
function partsOf(value, separator) {
  const parts = [""];
  let depth = 0;
  for (const letter of value) {
    depth += letter === "(" ? 1 : letter === ")" ? -1 : 0;
    if (letter === separator && !depth) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts.map((part) => part.trim());
}

/**
 * What is left of an element's box. A cut that is not understood leaves everything, and stencils.js doubts that.
 * @type {(style: CSSStyleDeclaration, floats: boolean, box: Box) => Box}
 */
function cutOut(style, floats, box) {
  const cuts = [floats ? clipOf(style.clip, box) : null, pathOf(style.clipPath, box), maskBox(style, box)];
  const known = cuts.filter((cut) => !!cut).filter((cut) => !Object.values(cut).some(Number.isNaN));
  return known.reduce(overlap, EVERYWHERE);
}

/** @type {(clip: string, box: Box) => Box | null} */
function clipOf(clip, box) {
  const rect = /^rect\((.*)\)/.exec(clip);
  if (!rect) return null;
  const whole = [0, box.right - box.left, box.bottom - box.top, 0];
  const [top, right, bottom, left] = rect[1].split(",").map((n, i) => (/auto/.test(n) ? whole[i] : parseFloat(n)));
  return shifted({ left, top, right, bottom }, box.left, box.top);
}

/**
 * The box around an ellipse.
 * @type {(centre: string | undefined, radii: number[], box: Box) => Box}
 */
function around(centre, [rx, ry], box) {
  const [x, y] = partsOf(centre ?? "50% 50%", " ");
  const [left, top] = [lengthIn(x, box.right - box.left) - rx, lengthIn(y ?? "", box.bottom - box.top) - ry];
  return boxAt(box.left + left, box.top + top, 2 * rx, 2 * ry);
}

/** @type {(polygon: string, box: Box) => number[][]} */
function cornersOf(polygon, { left, top, right, bottom }) {
  const points = partsOf(polygon, ",").map((point) => partsOf(point, " ")).filter((point) => point.length === 2);
  return points.map(([x, y]) => [left + lengthIn(x, right - left), top + lengthIn(y, bottom - top)]);
}

/** @type {(path: string, box: Box) => Box | null} */
function pathOf(path, box) {
  const [, shape, inside] = /^(\w+)\((.*)\)/.exec(path) ?? [];
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  if (shape === "circle" || shape === "ellipse") {
    const [size, centre] = inside.split(/(?:^| )at /);
    const [rx, ry = rx] = partsOf(size, " ");
    const diagonal = Math.hypot(width, height) / Math.SQRT2;
    const radii = shape === "circle" ? [lengthIn(rx, diagonal), lengthIn(rx, diagonal)] : [lengthIn(rx, width), lengthIn(ry, height)];
    const nearest = shape === "circle" ? [Math.min(width, height) / 2, Math.min(width, height) / 2] : [width / 2, height / 2];
    return around(centre, size || (centre ?? "50% 50%") !== "50% 50%" ? radii : nearest, box);
  }
  if (shape === "inset") {
    const [top, right = top, bottom = top, left = right] = partsOf(inside.split(" round")[0], " ");
    return {
      left: box.left + lengthIn(left, width),
      top: box.top + lengthIn(top, height),
      right: box.right - lengthIn(right, width),
      bottom: box.bottom - lengthIn(bottom, height),
    };
  }
  if (shape !== "polygon") return null;
  const corners = cornersOf(inside, box);
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}
