// @ts-check
// How much a mask lets through at a point.

/** @typedef {(x: number, y: number) => number} Alpha From 0 to 1, or NaN where it cannot be read. */

/** @type {Record<string, (upper: number, lower: number) => number>} */
const COMPOSITES = {
  add: (upper, lower) => (upper === 1 || lower === 1 ? 1 : upper + lower - upper * lower),
  subtract: (upper, lower) => upper * (1 - lower),
  intersect: (upper, lower) => upper * lower,
  exclude: (upper, lower) => upper + lower - 2 * upper * lower,
};
/** @type {Record<string, string>} The names that `-webkit-mask-composite` has for them. */
const OLD_COMPOSITES = { "source-over": "add", "source-out": "subtract", "source-in": "intersect", "destination-in": "intersect", xor: "exclude" };

/** A gradient's kind, what comes before its stops, and those. @param {string} image */
function gradientIn(image) {
  const [, kind, inside] = /^([a-z-]+)-gradient\((.*)\)$/.exec(image) ?? [];
  if (!kind) return undefined;
  const parts = partsOf(inside, ",").map((part) => partsOf(part, " "));
  const isStop = (/** @type {string[]} */ [colour]) => /^(rgba?|color|(ok)?l(ab|ch))\(/.test(colour);
  const stops = parts
    .filter(isStop)
    .flatMap(([colour, ...places]) => (places.length ? places : [""]).map((place) => ({ alpha: rgba(colour)[3] / 255, place })));
  const heading = isStop(parts[0]) ? "" : parts[0].join(" ").replace(/ ?in \w+.*/, "");
  return stops.length ? { kind, heading, stops } : undefined;
}

/**
 * The alpha at each distance along a gradient's line.
 * @type {(stops: {alpha: number, place: string}[], length: number, repeats: boolean) => (at: number) => number}
 */
function alongStops(stops, length, repeats) {
  const last = stops.length - 1;
  const given = stops.map(({ place }, i) => (place ? lengthIn(place, length) : i === 0 ? 0 : i === last ? length : undefined));
  /** @type {number[]} */
  const places = [];
  for (const [i, place] of given.entries()) {
    const [before, next] = [places[i - 1] ?? -Infinity, given.findIndex((it, j) => j > i && it !== undefined)];
    places.push(Math.max(before, place ?? before + ((given[next] ?? 0) - before) / (next - i + 1)));
  }
  const period = places[last] - places[0];
  return (distance) => {
    const at = repeats ? distance - period * Math.floor((distance - places[0]) / period) : distance;
    if (Number.isNaN(at + period)) return NaN;
    const next = places.findIndex((place) => place > at);
    if (next <= 0) return stops[next ? last : 0].alpha;
    const share = (at - places[next - 1]) / (places[next] - places[next - 1]);
    return stops[next - 1].alpha + share * (stops[next].alpha - stops[next - 1].alpha);
  };
}

/** The radii of a radial gradient. @type {(size: string, centre: number[], sides: number[]) => number[]} */
function radiiOf(size, centre, sides) {
  const given = partsOf(size, " ").filter((it) => /\d/.test(it));
  if (given.length) return sides.map((side, axis) => lengthIn(given[axis] ?? given[0], side));
  const choose = size.includes("closest") ? Math.min : Math.max;
  const reach = sides.map((side, axis) => choose(Math.abs(centre[axis]), Math.abs(side - centre[axis])));
  const [isCircle, isToSide] = [size.includes("circle"), size.includes("side")];
  return reach.map((it) => (isCircle ? (isToSide ? choose(...reach) : Math.hypot(...reach)) : isToSide ? it : it * Math.SQRT2));
}

/** Its points are in a tile of this size. @type {(gradient: NonNullable<ReturnType<typeof gradientIn>>, sides: number[]) => Alpha} */
function gradientAlpha({ kind, heading, stops }, [width, height]) {
  if (stops.every((it) => it.alpha === stops[0].alpha)) return () => stops[0].alpha;
  const repeats = kind.startsWith("repeating");
  if (/^(repeating-)?linear$/.test(kind)) {
    const toward = (/** @type {string} */ less, /** @type {string} */ more) => +heading.includes(more) - +heading.includes(less);
    const angle = heading.startsWith("to ")
      ? Math.atan2(toward("left", "right") * height, toward("bottom", "top") * width)
      : (+(heading || "180deg").replace(/deg$/, "") * Math.PI) / 180;
    const [dx, dy] = [Math.sin(angle), -Math.cos(angle)];
    const length = Math.abs(width * dx) + Math.abs(height * dy);
    const along = alongStops(stops, length, repeats);
    return (x, y) => along((x - width / 2) * dx + (y - height / 2) * dy + length / 2);
  }
  if (!/^(repeating-)?radial$/.test(kind)) return () => (stops.every((it) => it.alpha > TRANSPARENT) ? 1 : NaN);
  const [size, place = "50% 50%"] = heading.split(/(?:^| )at /);
  const [cx, cy] = [width, height].map((side, axis) => lengthIn(partsOf(place, " ")[axis] ?? "", side));
  const [rx, ry] = radiiOf(size, [cx, cy], [width, height]).map((radius) => Math.max(radius, 0.001));
  const along = alongStops(stops, rx, repeats);
  return (x, y) => along(Math.hypot(x - cx, ((y - cy) * rx) / ry));
}

/** @type {(style: CSSStyleDeclaration, box: Box) => Stencil} */
function maskStencil(style, box) {
  if (style.maskMode.includes("luminance")) return UNREAD;
  const names = ["size", "position", "repeat", "composite"];
  const settings = names.map((name) => partsOf(style.getPropertyValue(`mask-${name}`), ","));
  const layers = partsOf(style.maskImage, ",").map((image, layer) => {
    const [size, position, repeat, composite] = settings.map((it) => it[layer % it.length]);
    const gradient = gradientIn(image);
    const tile = tileIn(box, sidesOf(box), size, position);
    const inTile = gradient ? gradientAlpha(gradient, sidesOf(tile)) : () => (image === "none" ? 0 : NaN);
    /** @type {Alpha} */
    const alpha = (x, y) => {
      const shares = gradient ? sharesIn(tile, repeatsOf(repeat), x, y) : [0, 0];
      return shares ? inTile(shares[0] * (tile.right - tile.left), shares[1] * (tile.bottom - tile.top)) : 0;
    };
    return { alpha, combine: COMPOSITES[OLD_COMPOSITES[composite] ?? composite] ?? (() => NaN) };
  });
  return (x, y) => {
    const lowest = layers[layers.length - 1].alpha(x, y);
    const alpha = layers.slice(0, -1).reduceRight((lower, it) => it.combine(it.alpha(x, y), lower), lowest);
    return Number.isNaN(alpha) ? undefined : alpha <= TRANSPARENT;
  };
}

/** @type {(style: CSSStyleDeclaration, box: Box) => Box | null} */
function maskBox(style, box) {
  if (style.maskImage === "none" || style.maskClip.includes("no-clip")) return null;
  const isClear = (/** @type {string} */ image) => gradientIn(image)?.stops.every((it) => it.alpha <= TRANSPARENT);
  const isEmpty = (/** @type {string} */ size) => partsOf(size, " ").some((it) => lengthIn(it, 1) === 0);
  return partsOf(style.maskImage, ",").every(isClear) || partsOf(style.maskSize, ",").every(isEmpty) ? NOWHERE : box;
}
