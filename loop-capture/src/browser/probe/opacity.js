// @ts-check
// Where a background, an image, a video or a canvas lets nothing through.

/**
 * @typedef {boolean | undefined} Hiding Whether something is hidden. Nothing if that cannot be read.
 * @typedef {(x: number, y: number) => Hiding} Stencil What is hidden at each point of the viewport.
 * @typedef {{columns: number, rows: number, cells: string}} Grid A picture in cells: `1` where it is opaque.
 */

const OPAQUE = 0.97;
/** The blur of a backdrop through which no text can be read, in pixels. */
const FROSTED = 8;
/** The side of a grid's cell on screen. A finer pattern, such as confetti or ruled lines, hides no letter. */
const CELL = 16;
const MAX_CELLS = 128;
/** The address of a picture in a format that has no transparency. */
const PHOTO = /\.jpe?g\b|image\/jpeg/i;
/** @type {Record<string, string>} Each `object-fit` as a `background-size`. */
const FITS = { fill: "100% 100%", none: "auto", "scale-down": "contain" };

/** @type {Stencil} */
const SOLID = () => true;
/** @type {Stencil} */
const UNREAD = () => undefined;

/** @type {Map<string, Grid | undefined>} By a picture's address and size. */
const grids = new native.Map();
/** @type {Map<string, HTMLImageElement>} Background images, by their addresses. */
const backgrounds = new native.Map();
/** @type {WeakMap<Twin, {frame: number, grid: Grid | undefined}>} Each canvas as it was last read. */
const canvasGrids = new WeakMap();
/** @type {Set<Twin>} The canvases that lie over text. */
const glazes = new native.Set();

/**
 * Reads a picture that is drawn over a box. Nothing if it is from another origin.
 * @type {(picture: CanvasImageSource, box: Box) => Grid | undefined}
 */
function gridOf(picture, box) {
  const [columns, rows] = sidesOf(box).map((it) => Math.min(Math.ceil(it / CELL) || 1, MAX_CELLS));
  // A picture from another origin spoils the canvas that it is drawn on, so each has its own.
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new native.OffscreenCanvas(columns, rows).getContext("2d"));
  context.imageSmoothingQuality = "medium";
  try {
    native.apply(native.drawImage, context, [picture, 0, 0, columns, rows]);
    const { data } = context.getImageData(0, 0, columns, rows);
    let cells = "";
    for (let i = 3; i < data.length; i += 4) cells += +(data[i] >= 255 * OPAQUE);
    return { columns, rows, cells };
  } catch {
    return undefined;
  }
}

/** Whether a tile is repeated across, and down. @param {string} repeat */
const repeatsOf = (repeat) => ["repeat-y", "repeat-x"].map((other) => repeat !== other && repeat !== "no-repeat");

/**
 * How far across and down a tile a point is. Nothing if it is beside the tile.
 * @type {(tile: Box, repeats: boolean[], x: number, y: number) => number[] | undefined}
 */
function sharesIn({ left, top, right, bottom }, repeats, x, y) {
  const shares = [(x - left) / (right - left), (y - top) / (bottom - top)].map((it, axis) => (repeats[axis] ? it - Math.floor(it) : it));
  return shares.some((it) => it < 0 || it >= 1) ? undefined : shares;
}

/** @type {(grid: Grid | boolean | undefined, tile: Box, repeats: boolean[]) => Stencil} */
const tiled = (grid, tile, repeats) => (x, y) => {
  const shares = sharesIn(tile, repeats, x, y);
  if (!shares || typeof grid !== "object") return shares ? /** @type {Hiding} */ (grid) : false;
  const cell = grid.cells[Math.floor(shares[1] * grid.rows) * grid.columns + Math.floor(shares[0] * grid.columns)];
  return cell === undefined ? undefined : cell === "1";
};

/**
 * Where in a box a picture of some size is put.
 * @type {(box: Box, natural: number[], size: string, position: string) => Box}
 */
function tileIn(box, natural, size, position) {
  const whole = sidesOf(box);
  const [sizes, places] = [partsOf(size, " "), partsOf(position, " ")];
  const given = whole.map((all, axis) => lengthIn(sizes[axis] ?? "", all));
  const scales = (/^co/.test(size) ? whole : given).map((it, axis) => it / natural[axis]).filter((it) => !Number.isNaN(it));
  const scale = size === "cover" ? Math.max(...scales) : scales.length ? Math.min(...scales) : 1;
  const [width, height] = given.map((it, axis) => (Number.isNaN(it) ? scale * natural[axis] : it));
  return boxAt(box.left + lengthIn(places[0], whole[0] - width), box.top + lengthIn(places[1] ?? "", whole[1] - height), width, height);
}

/**
 * An image or a video that has loaded.
 * @type {(picture: any, box: Box, size: string, position: string, repeats: boolean[]) => Stencil | null}
 */
function pictureStencil(picture, box, size, position, repeats) {
  const isVideo = picture.localName === "video";
  const natural = isVideo ? [picture.videoWidth, picture.videoHeight] : [picture.naturalWidth, picture.naturalHeight];
  if (!natural[0] || !(isVideo ? picture.readyState >= 2 : picture.complete)) return null;
  const tile = tileIn(box, natural, size, position);
  const key = `${picture.currentSrc} ${sidesOf(tile).map((it) => Math.ceil(it / CELL))}`;
  if (grids.size > 1024) grids.clear();
  if (!grids.has(key)) grids.set(key, gridOf(picture, tile));
  return tiled(grids.get(key) ?? (isVideo || PHOTO.test(picture.currentSrc) || undefined), tile, repeats);
}

/** The browser has the image already, and asks no server for it again. @param {string} address */
function backgroundImage(address) {
  let image = backgrounds.get(address);
  if (!image) {
    if (backgrounds.size > 256) backgrounds.clear();
    backgrounds.set(address, (image = new native.Image()));
    image.src = address;
    if (!image.complete) listen(image, ["load", "error"], markRestyled);
  }
  return image;
}

/** Whether a background may hide anything, by its style alone. @param {CSSStyleDeclaration} style */
function mayBeOpaque(style) {
  if (style.mixBlendMode !== "normal" || style.backgroundClip === "text") return false;
  return isSolid(style) || partsOf(style.backgroundImage, ",").some((it) => it.startsWith("url(") || isSolidGradient(it));
}

/** @type {(style: CSSStyleDeclaration) => boolean} */
const isSolid = (style) => rgba(style.backgroundColor)[3] >= 255 * OPAQUE || blurIn(style.backdropFilter) >= FROSTED;

/** @type {(image: string) => boolean} */
const isSolidGradient = (image) => /^[a-z-]+gradient\(/.test(image) && !/rgba|\/|transparent/.test(image);

/**
 * What any of some stencils hides.
 * @type {(stencils: (Stencil | null)[]) => Stencil}
 */
const joined = (stencils) => (x, y) => {
  const all = stencils.map((stencil) => !!stencil && stencil(x, y));
  return all.includes(true) || (all.includes(undefined) ? undefined : false);
};

/** @type {(style: CSSStyleDeclaration, box: Box) => Stencil | null} */
function groundStencil(style, box) {
  if (!mayBeOpaque(style)) return null;
  if (isSolid(style)) return SOLID;
  const settings = [style.backgroundSize, style.backgroundPosition, style.backgroundRepeat].map((it) => partsOf(it, ","));
  /** @type {(image: string, layer: number) => Stencil | null} */
  const layerOf = (image, layer) => {
    const [size, position, repeat] = settings.map((it) => it[layer % it.length]);
    const repeats = repeatsOf(repeat);
    if (isSolidGradient(image)) {
      const tile = tileIn(box, sidesOf(box), size, position);
      return repeat === "repeat" || encloses(tile, box) ? SOLID : tiled(true, tile, repeats);
    }
    const address = /^url\("(.*)"\)$/.exec(image)?.[1];
    const picture = address && backgroundImage(address.replace(/\\(["\\])/g, "$1"));
    return !picture ? null : picture.complete ? pictureStencil(picture, box, size, position, repeats) : UNREAD;
  };
  const layers = partsOf(style.backgroundImage, ",").map(layerOf);
  return layers.includes(SOLID) ? SOLID : joined(layers);
}

/** @type {(context: any) => boolean} */
const lacksAlpha = (context) => context?.getContextAttributes?.()?.alpha === false;

/** A canvas as it is now. @param {Twin} twin */
function canvasGrid(twin) {
  const canvas = /** @type {HTMLCanvasElement} */ (twin.node);
  const [{ context, touched }, known] = [surfaceOf(canvas), canvasGrids.get(twin)];
  // Only calls on a 2D or a WebGL context are followed.
  const isFollowed = !!context?.fillRect || !!context?.drawArrays;
  if (known && (known.frame === frameNumber || (isFollowed && known.frame > touched))) return known.grid;
  // What WebGL has drawn is gone once it has been shown.
  const isGone = context?.drawArrays && touched < frameNumber - 1 && !context.getContextAttributes()?.preserveDrawingBuffer;
  const grid = isGone ? undefined : gridOf(canvas, sightOf(twin).box);
  canvasGrids.set(twin, { frame: frameNumber, grid });
  return grid;
}

/** Marks the canvases over text that now hide something else. */
function pollGlazes() {
  for (const twin of glazes) {
    const { context, drawn } = surfaceOf(twin.node);
    if (!drawn || lacksAlpha(context)) continue;
    if (canvasGrids.get(twin)?.grid?.cells !== canvasGrid(twin)?.cells) markChanged(twin.node);
  }
}

/** Where in its box an element is opaque. @type {(twin: Twin) => Stencil} */
function opacityStencil(twin) {
  const [{ box }, { style }] = [sightOf(twin), twin];
  if (twin.node instanceof SVGGeometryElement) {
    const [shape, inverse] = [twin.node, DOMMatrix.fromMatrix(twin.node.getScreenCTM() ?? undefined).inverse()];
    return (x, y) => shape.isPointInFill(inverse.transformPoint({ x, y }));
  }
  const ground = groundStencil(style, box);
  if (ground === SOLID || !PICTURES.test(twin.tag) || style.mixBlendMode !== "normal") return joined([ground]);
  if (twin.tag !== "canvas") {
    return joined([ground, pictureStencil(twin.node, box, FITS[style.objectFit] ?? style.objectFit, style.objectPosition, [])]);
  }
  const { context, drawn } = surfaceOf(twin.node);
  if (drawn && lacksAlpha(context)) return SOLID;
  return joined([ground, drawn ? tiled(canvasGrid(twin), box, []) : null]);
}
