// @ts-check
// What `clip`, `clip-path` and a mask leave of a box.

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
 * What is left of an element's box. A cut that is not understood leaves everything.
 * @type {(style: CSSStyleDeclaration, floats: boolean, box: Box) => Box}
 */
function cutOut(style, floats, box) {
  const cuts = [floats ? clipOf(style.clip, box) : null, pathOf(style.clipPath, box), maskOf(style, box)];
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

/** @type {(path: string, box: Box) => Box | null} */
function pathOf(path, box) {
  const [, shape, inside] = /^(\w+)\((.*)\)/.exec(path) ?? [];
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  if (shape === "circle" || shape === "ellipse") {
    const [size, centre] = inside.split(/(?:^| )at /);
    const [rx, ry = rx] = partsOf(size, " ");
    const diagonal = Math.hypot(width, height) / Math.SQRT2;
    const radii = shape === "circle" ? [lengthIn(rx, diagonal), lengthIn(rx, diagonal)] : [lengthIn(rx, width), lengthIn(ry, height)];
    return around(centre, radii, box);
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
  const points = partsOf(inside, ",").map((point) => partsOf(point, " ")).filter((point) => point.length === 2);
  const xs = points.map(([x]) => box.left + lengthIn(x, width));
  const ys = points.map(([, y]) => box.top + lengthIn(y, height));
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/**
 * A gradient's direction, and its stops with whether each is transparent.
 * @param {string} image
 */
function gradientIn(image) {
  const [, kind, inside] = /^([a-z-]+)-gradient\((.*)\)$/.exec(image) ?? [];
  if (!kind) return undefined;
  const parts = partsOf(inside, ",").map((part) => partsOf(part, " "));
  const isStop = (/** @type {string[]} */ [colour]) => /^(rgba?|color|(ok)?l(ab|ch))\(/.test(colour);
  const stops = parts.filter(isStop).map(([colour, ...places]) => ({ isClear: rgba(colour)[3] <= 255 * TRANSPARENT, places }));
  const heading = isStop(parts[0]) ? "" : parts[0].join(" ").replace(/ ?in \w+.*/, "");
  return stops.length ? { kind, heading, stops } : undefined;
}

/** @type {Record<string, [keyof Box, keyof Box]>} The sides from which and to which a gradient runs. */
const HEADINGS = {
  "to bottom": ["top", "bottom"],
  "180deg": ["top", "bottom"],
  "to top": ["bottom", "top"],
  "0deg": ["bottom", "top"],
  "to right": ["left", "right"],
  "90deg": ["left", "right"],
  "to left": ["right", "left"],
  "270deg": ["right", "left"],
};

/**
 * The box around what a radial gradient leaves of a tile, or more.
 * @type {(gradient: NonNullable<ReturnType<typeof gradientIn>>, tile: Box) => Box}
 */
function spotOf({ heading, stops }, tile) {
  const last = stops.findLastIndex((it) => !it.isClear);
  if (last === stops.length - 1) return tile;
  const [size, centre] = heading.split(/(?:^| )at /);
  const [width, height] = [tile.right - tile.left, tile.bottom - tile.top];
  const given = partsOf(size, " ").filter((it) => /\d/.test(it));
  const ray = given.length ? Math.max(...given.map((it) => lengthIn(it, Math.max(width, height)))) : Math.SQRT2 * Math.hypot(width, height);
  const places = [...stops.slice(0, last + 1).flatMap((it) => it.places), stops[last + 1].places[0] ?? "100%"];
  const radius = Math.max(...places.map((it) => lengthIn(it, ray)));
  // Lengths along the ray of an ellipse say nothing of its height.
  const spot = around(centre, [radius, /circle/.test(size) || given.length === 1 || !radius ? radius : Math.max(radius, ray)], tile);
  return Object.values(spot).some(Number.isNaN) ? tile : overlap(spot, tile);
}

/** @type {(style: CSSStyleDeclaration, box: Box) => Box | null} */
function maskOf(style, box) {
  if (style.maskImage === "none" || style.maskClip.includes("no-clip")) return null;
  const gradients = partsOf(style.maskImage, ",").map(gradientIn);
  if (gradients.every((it) => it?.stops.every((stop) => stop.isClear))) return NOWHERE;
  if (gradients.length > 1) return box;
  const whole = [box.right - box.left, box.bottom - box.top];
  const [sizes, places] = [partsOf(style.maskSize, " "), partsOf(style.getPropertyValue("mask-position"), " ")];
  const size = whole.map((all, axis) => (/\d/.test(sizes[axis] ?? "") ? lengthIn(sizes[axis], all) : all));
  if (size.includes(0)) return NOWHERE;
  const [x, y] = whole.map((all, axis) => lengthIn(places[axis] ?? "", all - size[axis]));
  const tile = boxAt(box.left + x, box.top + y, size[0], size[1]);
  const [gradient] = gradients;
  if (!gradient || Number.isNaN(x + y) || (style.maskRepeat !== "no-repeat" && !encloses(tile, box))) return box;
  if (gradient.kind === "radial") return overlap(spotOf(gradient, tile), box);
  const [start, end] = (gradient.kind === "linear" && HEADINGS[gradient.heading || "to bottom"]) || [];
  if (!start || !end) return overlap(tile, box);
  const [length, way] = [Math.abs(tile[end] - tile[start]), Math.sign(tile[end] - tile[start])];
  const { stops } = gradient;
  /** No stop comes before an earlier one. @type {(count: number, more: string[]) => number} */
  const reached = (count, more) =>
    Math.max(0, ...[...stops.slice(0, count).flatMap((stop) => stop.places), ...more].map((it) => lengthIn(it, length) || 0));
  const [first, last] = [stops.findIndex((it) => !it.isClear), stops.findLastIndex((it) => !it.isClear)];
  const fadedAt = stops[last + 1]?.places[0];
  const to = fadedAt && !Number.isNaN(lengthIn(fadedAt, length)) ? reached(last + 1, [fadedAt]) : length;
  return overlap({ ...tile, [start]: tile[start] + way * reached(first, []), [end]: tile[start] + way * to }, box);
}
