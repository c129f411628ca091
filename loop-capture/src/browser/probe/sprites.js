// @ts-check
// What is drawn on a 2D canvas in each frame, thing by thing. `gldraws.js` tells the same of WebGL.

/**
 * @typedef {object} Sprite
 * @property {Box} box In the canvas's pixels.
 * @property {number} sheet Stands for the image or the mesh that it is drawn from.
 * @property {number} look Stands for its part of that, and its colour.
 *
 * @typedef {object} Drawing The latest frame that drew on a canvas.
 * @property {number} frame
 * @property {Sprite[]} sprites
 * @property {number} covered The area that it painted or cleared. Unless that is all, earlier sprites still show.
 * @property {boolean} isWhole Whether all of its calls could be followed.
 * @property {number} run How many small pictures or dots in a row it has just drawn, as a font does.
 */

const MAX_SPRITES = 2000;
/** The largest glyph of a bitmap font, and how many glyphs or dots in a row may be writing. */
const [GLYPH_SIZE, GLYPH_RUN, DOT_RUN] = [96, 3, 12];

let followsDraws = false;
/** @type {WeakMap<object, number>} */
const sheets = new WeakMap();

/** @param {object} source */
function sheetOf(source) {
  if (!sheets.has(source)) sheets.set(source, freshId());
  return sheets.get(source) ?? 0;
}

/**
 * FNV-1a, a word at a time.
 * @param {ArrayLike<number>} numbers
 */
function digest(numbers, hash = 0x811c9dc5) {
  for (let i = 0; i < numbers.length; i++) hash = Math.imul(hash ^ (numbers[i] | 0), 0x01000193);
  return hash >>> 0;
}

/** @param {Surface} surface */
function latestDrawing(surface) {
  if (surface.drawing?.frame !== frameNumber) {
    surface.drawing = { frame: frameNumber, sprites: [], covered: 0, isWhole: true, run: 0 };
  }
  return surface.drawing;
}

/** @type {(drawing: Drawing, sprite: Sprite) => void} */
function addSprite(drawing, sprite) {
  if (drawing.sprites.length < MAX_SPRITES) drawing.sprites.push(sprite);
  else drawing.isWhole = false;
}

/** @type {(surface: Surface, context: Context, box: Box) => Drawing} */
function notePainted(surface, { canvas }, box) {
  const drawing = latestDrawing(surface);
  drawing.covered += areaOf(overlap(box, boxAt(0, 0, canvas.width, canvas.height)));
  return drawing;
}

/** @type {(surface: Surface, context: Context, own: Box, style: string | object, shape: number) => Box} */
function noteShape(surface, context, own, style, shape) {
  const box = transformed(context.getTransform(), own);
  const look = digest(typeof style === "string" ? rgba(style).slice(0, 3) : [], shape);
  if (paintAlpha(context, style) > FAINT) addSprite(notePainted(surface, context, box), { box, sheet: shape, look });
  return box;
}

/**
 * Counts a box towards a row of glyphs, before it is added.
 * @type {(surface: Surface, before: Box | undefined, box: Box, enough: number) => void}
 */
function noteGlyph(surface, before, box, enough) {
  const [drawing, size] = [latestDrawing(surface), Math.max(...sidesOf(box))];
  const follows = before && size <= GLYPH_SIZE && Math.abs(box.left - before.left) + Math.abs(box.top - before.top) <= 6 * size;
  drawing.run = follows ? drawing.run + 1 : 1;
  surface.mayHaveGlyphs ||= drawing.run >= enough;
}

/** @type {(surface: Surface, context: Context, args: any[]) => void} */
function noteImage(surface, context, args) {
  if (context.globalAlpha <= FAINT) return;
  const { image, part, place, placing } = imagePlacing(context, args);
  const box = transformed(context.getTransform(), place);
  const [drawing, source] = [notePainted(surface, context, box), surfaces.get(image)];
  const width = part.right - part.left;
  if (source?.letterings.some((it) => isWriting(it, overlap(it.box, part), width))) return;
  noteGlyph(surface, drawing.sprites.at(-1)?.box, box, GLYPH_RUN);
  // A buffer that the game draws into first.
  if (source?.drawing?.frame === frameNumber && source !== surface && areaOf(box) * 2 > context.canvas.width * context.canvas.height) {
    for (const it of source.drawing.sprites) addSprite(drawing, { ...it, box: transformed(placing, it.box) });
    drawing.isWhole &&= source.drawing.isWhole;
    surface.mayHaveGlyphs ||= source.mayHaveGlyphs;
  } else {
    addSprite(drawing, { box, sheet: sheetOf(image), look: digest([part.left, part.top], sheetOf(image)) });
  }
}

/**
 * Whether a picture of this width is little but some words, of which it shows a part.
 * @type {(lettering: {text: string}, shown: Box, width: number) => boolean}
 */
function isWriting({ text }, shown, width) {
  return hasSize(shown) && (shown.right - shown.left) * 2 > width && /[\p{L}\p{N}]/u.test(text);
}

/** @type {(surface: Surface, x: number, y: number, across?: number, down?: number) => void} */
function extendPath(surface, x, y, across = 0, down = across) {
  const box = { left: x - across, top: y - down, right: +x + across, bottom: +y + down };
  surface.extent = surface.extent ? spanning(surface.extent, box) : box;
}

/** @type {(a: Box, b: Box) => Box} */
const spanning = (a, b) => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
});

/** @type {(style: "fillStyle" | "strokeStyle", shape: number) => (surface: Surface, context: Context, args: any[]) => void} */
const pathPainter = (style, shape) => (surface, context, args) => {
  if (typeof args[0] === "object") latestDrawing(surface).isWhole = false;
  else if (surface.extent) noteShape(surface, context, surface.extent, context[style], shape);
};

/** @type {(surface: Surface, context: Context, args: any[]) => void} */
const rectInPath = (surface, _, [x, y, width, height]) => (extendPath(surface, x, y), extendPath(surface, +x + width, +y + height));

/** @type {Record<string, (surface: Surface, context: Context, args: any[]) => void>} */
const SPRITE_CALLS = {
  drawImage: noteImage,
  fillRect(surface, context, a) {
    const before = latestDrawing(surface).sprites.at(-1)?.box;
    noteGlyph(surface, before, noteShape(surface, context, boxAt(+a[0], +a[1], +a[2], +a[3]), context.fillStyle, -1), DOT_RUN);
  },
  strokeRect: (surface, context, a) => noteShape(surface, context, boxAt(+a[0], +a[1], +a[2], +a[3]), context.strokeStyle, -2),
  fill: pathPainter("fillStyle", -3),
  stroke: pathPainter("strokeStyle", -4),
  fillText(surface, context, [text]) {
    const { box } = surface.letterings.at(-1) ?? {};
    if (!box || !/^\p{Extended_Pictographic}/u.test(text) || /[\p{L}\p{N}]/u.test(text)) return;
    addSprite(latestDrawing(surface), { box, sheet: -5, look: digest([`${text}`.codePointAt(0) ?? 0]) });
  },
  clearRect: (surface, context, a) => notePainted(surface, context, transformed(context.getTransform(), boxAt(+a[0], +a[1], +a[2], +a[3]))),
  reset: (surface, context) => notePainted(surface, context, EVERYWHERE),
  putImageData: (surface) => ((latestDrawing(surface).isWhole = false), (surface.mayHaveGlyphs = true)),
  beginPath: (surface) => (surface.extent = null),
  moveTo: (surface, _, a) => extendPath(surface, a[0], a[1]),
  lineTo: (surface, _, a) => extendPath(surface, a[0], a[1]),
  arcTo: (surface, _, a) => extendPath(surface, a[0], a[1]),
  quadraticCurveTo: (surface, _, a) => extendPath(surface, a[2], a[3]),
  bezierCurveTo: (surface, _, a) => extendPath(surface, a[4], a[5]),
  arc: (surface, _, a) => extendPath(surface, a[0], a[1], a[2]),
  ellipse: (surface, _, a) => extendPath(surface, a[0], a[1], a[2], a[3]),
  rect: rectInPath,
  roundRect: rectInPath,
};

function watchSprites() {
  followsDraws = true;
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const [name, follow] of Object.entries(SPRITE_CALLS)) {
      afterCall(prototype, name, (context, args) => {
        const surface = surfaces.get(context);
        if (surface && context !== scratch && (surface.drawing?.isWhole !== false || surface.drawing.frame !== frameNumber)) follow(surface, context, args);
      });
    }
  }
}

/**
 * All that some layers show, in the coordinates of the viewport, if that is known.
 * @param {Twin[]} layers
 */
function spritesOf(layers) {
  const all = [];
  for (const twin of layers.filter(({ tag, node }) => tag === "canvas" && surfaceOf(node).drawn)) {
    const canvas = /** @type {HTMLCanvasElement} */ (twin.node);
    const [{ drawing }, { box, painted }] = [surfaceOf(canvas), sightOf(twin)];
    if (!drawing?.isWhole || drawing.covered < 0.9 * canvas.width * canvas.height) return undefined;
    const [width, height] = sidesOf(box);
    const placing = { a: width / canvas.width, b: 0, c: 0, d: height / canvas.height, e: box.left, f: box.top };
    for (const sprite of painted ? drawing.sprites : []) {
      const placed = transformed(placing, sprite.box);
      if (hasSize(overlap(placed, box))) all.push({ ...sprite, box: placed });
    }
  }
  return all;
}
