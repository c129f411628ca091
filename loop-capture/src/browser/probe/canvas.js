// @ts-check
// The text that is on each canvas, worked out from the calls that draw and erase it.

/**
 * @typedef {object} Lettering One string on a canvas.
 * @property {string} text
 * @property {Box} box In the canvas's pixels.
 * @property {number[]} ink How much is left of it, from 0 to 1, at points along its middle.
 * @property {number} frame The frame that it was drawn in.
 * @property {string | undefined} stack
 *
 * @typedef {object} Surface What is known of a canvas, or of a bitmap taken from one.
 * @property {Lettering[]} letterings
 * @property {any} context The context that the page draws with.
 * @property {boolean} drawn
 * @property {number} touched The last frame before it was last drawn on or emptied.
 * @property {boolean} changed Whether the mirror has yet to read it.
 * @property {string | undefined} unread Why its text cannot be known.
 * @property {Box[]} path The rectangles in the current path, before the transform.
 * @property {Box | null} clip Where drawing is known to land, if it is clipped.
 * @property {(Box | null)[]} saved
 * @property {Box | null} [extent] That of the current path, where sprites are followed.
 * @property {Drawing} [drawing]
 * @property {boolean} [mayHaveGlyphs] Whether it has been drawn on as by a bitmap font.
 *
 * @typedef {{a: number, b: number, c: number, d: number, e: number, f: number}} Placing An affine transform.
 * @typedef {CanvasRenderingContext2D} Context
 */

const MAX_LETTERINGS = 5000;
const INK_POINTS = [0.1, 0.3, 0.5, 0.7, 0.9];
const FAINT = 0.04;
/** @type {Record<string, number>} */
const ALIGNMENTS = { center: 0.5, right: 1, end: 1 };

/** @type {WeakMap<object, Surface>} By canvas, and by context. */
const surfaces = new WeakMap();
/** @type {WeakMap<object, number>} */
const gradientAlphas = new WeakMap();
/** @type {WeakMap<object, Map<string, {opaque: boolean, until: number}>>} */
const opaqueParts = new WeakMap();

/** @param {object} canvas */
function surfaceOf(canvas) {
  let surface = surfaces.get(canvas);
  if (!surface) {
    surface = {
      letterings: [],
      context: null,
      drawn: false,
      touched: -1,
      changed: true,
      unread: undefined,
      path: [],
      clip: null,
      saved: [],
    };
    surfaces.set(canvas, surface);
  }
  return surface;
}

/** @type {(m: Placing, box: Box) => Box} */
function transformed({ a, b, c, d, e, f }, { left, top, right, bottom }) {
  return {
    left: Math.min(a * left, a * right) + Math.min(c * top, c * bottom) + e,
    top: Math.min(b * left, b * right) + Math.min(d * top, d * bottom) + f,
    right: Math.max(a * left, a * right) + Math.max(c * top, c * bottom) + e,
    bottom: Math.max(b * left, b * right) + Math.max(d * top, d * bottom) + f,
  };
}

/** @type {(context: Context, style: string | object) => number} */
function paintAlpha(context, style) {
  const alpha = typeof style === "string" ? rgba(style)[3] / 255 : (gradientAlphas.get(style) ?? 1);
  return alpha * context.globalAlpha;
}

/** @param {Context} context */
function paintsOver(context) {
  return /^(source-over|copy|destination-out)$/.test(context.globalCompositeOperation);
}

/**
 * Paints over an area. A string is gone once most of it is.
 * @param {Surface} surface
 * @param {Box} area In the canvas's pixels.
 * @param {() => number} strength How much of what is under it goes; asked only if text is.
 */
function erase(surface, area, strength) {
  const { left, top, right, bottom } = surface.clip ? overlap(area, surface.clip) : area;
  let keep = -1;
  for (const { box, ink } of surface.letterings) {
    const y = (box.top + box.bottom) / 2;
    if (y < top || y >= bottom) continue;
    for (let i = 0; i < ink.length; i++) {
      const x = box.left + (box.right - box.left) * INK_POINTS[i];
      if (x < left || x >= right) continue;
      if (keep < 0) keep = 1 - strength();
      ink[i] *= keep;
    }
  }
  if (keep < 0) return;
  surface.letterings = surface.letterings.filter(({ ink }) => ink.filter((n) => n > FAINT).length > 2);
  surface.changed = true;
}

/** @type {(surface: Surface, context: Context, box: Box) => void} */
function fillOver(surface, context, box) {
  erase(surface, transformed(context.getTransform(), box), () =>
    paintsOver(context) ? paintAlpha(context, context.fillStyle) : 0,
  );
}

/**
 * Adds a string, in place of its own outline or shadow and of an older one that it overprints.
 * @type {(surface: Surface, context: Context | Gl, text: string, box: Box, stack: string | undefined) => void}
 */
function addLettering(surface, context, text, box, stack) {
  if (!hasSize(overlap(box, boxAt(0, 0, context.canvas.width, context.canvas.height)))) return;
  const near = Math.max(3, (box.bottom - box.top) / 4);
  const place = surface.letterings.findIndex(
    (old) =>
      Math.abs(old.box.top - box.top) <= near &&
      Math.abs(old.box.left - box.left) <= near &&
      (old.text === text ? hasSize(overlap(old.box, box), isLetter(old) ? (box.right - box.left) / 4 : 0) : old.frame !== frameNumber),
  );
  if (place >= 0) surface.letterings.splice(place, 1);
  if (surface.letterings.length >= MAX_LETTERINGS) {
    surface.letterings.shift();
    noteCut(`a canvas holds more than ${MAX_LETTERINGS} strings`);
  }
  surface.letterings.push({ text, box, ink: INK_POINTS.map(() => 1), frame: frameNumber, stack });
  surface.changed = true;
}

/** @type {(surface: Surface, context: Context, args: any[], style: string | object) => void} */
function drawText(surface, context, [value, x, y, maxWidth], style) {
  const text = `${value}`;
  const alpha = typeof style === "string" ? paintAlpha(context, style) : context.globalAlpha;
  if (alpha <= FAINT || !text.trim()) return;
  const size = context.measureText(text);
  const squeeze = maxWidth < size.width ? maxWidth / size.width : 1;
  // A single letter takes the room that it would have in a word.
  const before = text.length > 1 ? size.actualBoundingBoxLeft : size.width * (ALIGNMENTS[context.textAlign] ?? 0);
  const after = text.length > 1 ? size.actualBoundingBoxRight : size.width - before;
  const box = transformed(context.getTransform(), {
    left: +x - before * squeeze,
    top: +y - size.fontBoundingBoxAscent,
    right: +x + after * squeeze,
    bottom: +y + size.fontBoundingBoxDescent,
  });
  addLettering(surface, context, text, box, GARBAGE.test(text) ? currentStack() : undefined);
}

/**
 * Whether a part of an image hides what it is drawn over. One that may not be read is taken to.
 * @type {(image: any, part: number[]) => boolean}
 */
function isOpaquePart(image, part) {
  const known = opaqueParts.get(image) ?? new native.Map();
  opaqueParts.set(image, known);
  const key = `${image.currentSrc} ${part}`;
  const old = known.get(key);
  if (old && old.until > native.now()) return old.opaque;
  let opaque = true;
  try {
    const context = scratchContext();
    context.clearRect(0, 0, 8, 8);
    native.apply(native.drawImage, context, [image, ...part, 0, 0, 8, 8]);
    opaque = context.getImageData(0, 0, 8, 8).data.every((n, i) => i % 4 < 3 || n > 240);
  } catch {
    scratch = null; // It is tainted for good.
  }
  if (known.size > 256) known.clear();
  known.set(key, { opaque, until: native.now() + 1000 });
  return opaque;
}

/** @type {(image: any) => number[]} */
const sizeOf = (image) => [image.naturalWidth ?? image.videoWidth ?? image.width, image.naturalHeight ?? image.videoHeight ?? image.height];

/** @type {(box: Box) => Box} */
const middleOf = (box) => boxAt((box.left + box.right) / 2, (box.top + box.bottom) / 2, 0, 0);

/**
 * What a call of `drawImage` takes of its image, where it puts that, and the transform from one to the canvas.
 * @type {(context: Context, args: any[]) => {image: any, part: Box, place: Box, placing: Placing}}
 */
function imagePlacing(context, args) {
  const [sx, sy, sw, sh] = args.length > 5 ? args.slice(1, 5) : [0, 0, ...sizeOf(args[0])];
  const [dx, dy, dw = sw, dh = sh] = args.slice(args.length > 5 ? 5 : 1);
  const placing = context.getTransform().translateSelf(dx, dy).scaleSelf(dw / sw, dh / sh).translateSelf(-sx, -sy);
  return { image: args[0], part: boxAt(sx, sy, sw, sh), place: boxAt(dx, dy, dw, dh), placing };
}

/**
 * Whether a part of an image shows a string. One that it only cuts into is left to be read from pixels.
 * @type {(part: Box, lettering: Lettering) => boolean}
 */
function showsLettering(part, { box }) {
  const [shown, whole] = [sidesOf(overlap(part, box))[0], box.right - box.left];
  return encloses(part, middleOf(box), 0) && shown >= 0.6 * whole;
}

/** @type {(surface: Surface, context: Context, args: any[]) => void} */
function drawImage(surface, context, args) {
  const image = args[0];
  const source = surfaces.get(image);
  if (source?.unread && !surface.unread) markUnread(surface, source.unread);
  const copied = source?.letterings.slice() ?? [];
  if (!surface.letterings.length && !copied.length) return;
  const { part, place, placing } = imagePlacing(context, args);
  erase(surface, transformed(context.getTransform(), place), () =>
    paintsOver(context) && isOpaquePart(image, wireBox(part)) ? context.globalAlpha : 0,
  );
  if (context.globalAlpha <= FAINT) return;
  for (const { text, box, stack } of copied.filter((it) => showsLettering(part, it))) {
    addLettering(surface, context, text, transformed(placing, box), stack);
  }
}

/** @type {(surface: Surface, reason: string) => void} */
function markUnread(surface, reason) {
  surface.unread = reason;
  surface.changed = true;
}

/** @param {Surface} surface */
function wipe(surface) {
  Object.assign(surface, { letterings: [], path: [], clip: null, saved: [], changed: true });
}

/** @type {(surface: Surface, context: Context, args: any[]) => void} */
function clipTo(surface, context, args) {
  // Under a clip of another shape nothing counts as erased, so no text is lost by mistake.
  const simple = surface.path.length === 1 && typeof args[0] !== "object";
  const box = simple ? transformed(context.getTransform(), surface.path[0]) : NOWHERE;
  surface.clip = surface.clip ? overlap(surface.clip, box) : box;
}

/** @type {(surface: Surface, box: Box) => void} */
function addToPath(surface, box) {
  if (surface.path.length < 16) surface.path.push(box);
}

/** @type {Record<string, (surface: Surface, context: Context, args: any[]) => void>} */
const PAINTING_CALLS = {
  fillText: (surface, context, args) => drawText(surface, context, args, context.fillStyle),
  strokeText: (surface, context, args) => drawText(surface, context, args, context.strokeStyle),
  drawImage,
  stroke() {},
  strokeRect() {},
  fillRect(surface, context, a) {
    if (surface.letterings.length) fillOver(surface, context, boxAt(+a[0], +a[1], +a[2], +a[3]));
  },
  fill(surface, context, args) {
    if (!surface.letterings.length || args.length) return;
    for (const box of surface.path) fillOver(surface, context, box);
  },
  putImageData(surface, _, [data, x, y, left = 0, top = 0, width = data.width, height = data.height]) {
    erase(surface, boxAt(x + left, y + top, width, height), () => 1);
  },
};

/** @type {Record<string, (surface: Surface, context: Context, args: any[]) => void>} */
const OTHER_CALLS = {
  clearRect(surface, context, a) {
    if (!surface.letterings.length) return;
    erase(surface, transformed(context.getTransform(), boxAt(+a[0], +a[1], +a[2], +a[3])), () => 1);
  },
  reset: wipe,
  clip: clipTo,
  save: (surface) => surface.saved.push(surface.clip),
  restore: (surface) => (surface.clip = surface.saved.pop() ?? null),
  beginPath: (surface) => surface.path.length && (surface.path = []),
  rect: (surface, _, a) => addToPath(surface, boxAt(+a[0], +a[1], +a[2], +a[3])),
  roundRect: (surface, _, a) => addToPath(surface, boxAt(+a[0], +a[1], +a[2], +a[3])),
  arc(surface, _, [x, y, radius, from, to]) {
    // The square that fits in a whole circle.
    const half = radius * Math.SQRT1_2;
    if (Math.abs(to - from) > 6.28) addToPath(surface, boxAt(x - half, y - half, 2 * half, 2 * half));
  },
};

/** @type {(canvas: object, args: any[], context: object | null) => void} */
function noteContext(canvas, [kind], context) {
  if (!context || surfaces.has(context)) return;
  const surface = surfaceOf(canvas);
  surfaces.set(context, surface);
  surface.context = context;
  if (kind === "2d") return;
  markUnread(surface, `the canvas is drawn with ${/webgl/.test(kind) ? "WebGL" : kind}`);
  surface.drawn = !/webgl/.test(kind);
  if (!surface.drawn) watchDraws(/** @type {Gl} */ (context));
}

/** @type {(bitmap: object, canvas: object, x?: number, y?: number) => void} */
function noteBitmap(bitmap, canvas, x = 0, y = 0) {
  const source = surfaces.get(canvas);
  if (!source) return;
  const letterings = source.letterings.map((old) => ({ ...old, box: shifted(old.box, -x, -y), ink: [...old.ink] }));
  Object.assign(surfaceOf(bitmap), { letterings, unread: source.unread });
}

function watchCanvases() {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const [name, follow] of Object.entries({ ...PAINTING_CALLS, ...OTHER_CALLS })) {
      const paints = name in PAINTING_CALLS;
      afterCall(prototype, name, (context, args) => {
        const surface = context === scratch ? undefined : surfaces.get(context);
        if (!surface) return;
        if (paints) surface.drawn = true;
        if (paints || name === "clearRect" || name === "reset") noteTouched(context.canvas, surface);
        follow(surface, context, args);
      });
    }
    afterCall(prototype, "getImageData", (context, [x, y], pixels) => {
      if (!surfaces.get(context)?.letterings.length) return;
      noteBitmap(pixels, context, x, y);
      surfaces.set(pixels.data.buffer, surfaceOf(pixels));
    });
  }
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    afterCall(prototype, "getContext", noteContext);
    for (const side of ["width", "height"]) {
      afterSet(prototype, side, (canvas) => {
        wipe(surfaceOf(canvas));
        if (followsDraws) latestDrawing(surfaceOf(canvas)).covered = Infinity;
        noteTouched(canvas, surfaceOf(canvas));
      });
    }
  }
  afterCall(CanvasGradient.prototype, "addColorStop", (gradient, [, colour]) =>
    gradientAlphas.set(gradient, Math.min(gradientAlphas.get(gradient) ?? 1, rgba(colour)[3] / 255)),
  );
  afterCall(HTMLCanvasElement.prototype, "transferControlToOffscreen", (canvas) => {
    markUnread(surfaceOf(canvas), "the canvas was handed to a worker");
    surfaceOf(canvas).drawn = true;
  });
  afterCall(OffscreenCanvas.prototype, "transferToImageBitmap", (canvas, _, bitmap) => {
    noteBitmap(bitmap, canvas);
    surfaceOf(canvas).letterings = [];
  });
  afterCall(window, "createImageBitmap", (_, args, promise) => {
    if (args.length < 3 && surfaces.has(args[0])) {
      promise.then((/** @type {object} */ bitmap) => noteBitmap(bitmap, args[0]), () => {});
    }
  });
}
