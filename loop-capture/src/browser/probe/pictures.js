// @ts-check
// A small picture of each frame of a canvas game. For other pages, what the recorder needs to know
// to take the pictures from the screencast.

const [PICTURE_WIDTH, PICTURE_HEIGHT] = [480, 270];
/** The largest picture whose text is read. */
const [READING_WIDTH, READING_HEIGHT] = [1280, 800];
/** While the same things are drawn, the text in them is read again after so many frames. */
const REREAD_FRAMES = 15;
/** A PNG that is longer than this as text gives way to JPEG, which is not exact. */
const MAX_PNG = 40_000;
/** An unchanged picture is sent again after so many frames, since another tab may have had a turn. */
const RESEND_FRAMES = 60;
/** How long a canvas that has not been drawn on is waited for. */
const FIRST_DRAW_MS = 3000;
/** The share of the viewport from which a canvas is the picture: on a bare page, and in any game. */
const [BARE_SHARE, GAME_SHARE] = [0.02, 0.1];
/** A bare page has at most so many nodes, and no field. */
const BARE_NODES = 60;
/** The share of the picture from which an element's colour is a part of the backdrop. */
const BACKDROP_SHARE = 0.2;

/** @type {{getContext: Function, toDataURL: Function}} */
const { getContext: nativeContext, toDataURL } = HTMLCanvasElement.prototype;
const createElement = document.createElementNS.bind(document);

let [wantsPictures, wantsThings, wantsReading] = [false, false, false];
let [isGame, isFilmed, isRedrawn] = [false, false, false];
/** The digest of what was drawn when text was last read, and that frame. */
let [readDrawing, readFrameNumber] = [0, 0];
/** @type {{canvas: Node, area: number[]} | null} The canvas that is the picture, and where it last was. */
let subject = null;
/** @type {WeakSet<Node>} */
const tainted = new WeakSet();
/** @type {CanvasRenderingContext2D | null} */
let easel = null;
let pictureType = "image/png";
let [lastPicture, lastPictureFrame] = ["", 0];

/** @type {(box: Box) => number} */
const areaOf = (box) => (hasSize(box) ? (box.right - box.left) * (box.bottom - box.top) : 0);

/** @param {Twin} twin */
function exposedNow(twin) {
  const { box, reach } = sightOf(twin);
  return overlap(box, reach.clip);
}

/** The largest canvas, if the page is about it. One that lets the pointer through is decoration. */
function mainCanvas() {
  const all = [...polled];
  const canvases = all.filter((twin) => twin.tag === "canvas" && twin.shown);
  const size = (/** @type {Twin} */ twin) => areaOf(exposedNow(twin));
  const counts = (/** @type {Twin} */ twin) => twin.style.pointerEvents !== "none" || (isGame && mirrored.size <= BARE_NODES);
  const drawn = (/** @type {Twin} */ twin) => +surfaceOf(twin.node).drawn;
  const [largest] = canvases.filter(counts).sort((a, b) => size(b) - size(a) || drawn(b) - drawn(a));
  if (!largest || largest.node === subject?.canvas) return largest;
  const isBare = mirrored.size <= BARE_NODES && (isGame || !all.some((twin) => FIELDS.test(twin.tag)));
  const least = isBare ? BARE_SHARE : isGame ? GAME_SHARE : Infinity;
  return size(largest) >= least * areaOf(view().port) ? largest : undefined;
}

/**
 * What is painted where the main canvas is, bottom first: the elements around it, then canvases and
 * floating elements.
 * @type {(main: Twin, area: Box) => Twin[]}
 */
function layersOf(main, area) {
  const around = lineOf(main).slice(0, -1);
  const layers = [];
  for (const twin of mirrored) {
    const floats = /fixed|absolute/.test(twin.sight?.position ?? "");
    if ((floats || twin.tag === "canvas") && !around.includes(twin) && hasSize(overlap(exposedNow(twin), area))) {
      layers.push(twin);
    }
  }
  return [...around, ...layers.sort((a, b) => (paintsAbove(a, b) ? 1 : -1))];
}

/**
 * Whether the layers can be painted here as the browser paints them.
 * @param {Twin[]} layers
 */
function canPaint(layers) {
  let showsImage = false;
  for (const { tag, node, style } of layers) {
    if (style.backgroundImage !== "none" || tag === "img" || tag === "video") showsImage = true;
    else if (rgba(style.backgroundColor)[3] === 255 && tag !== "canvas") showsImage = false;
    if (tag !== "canvas") continue;
    const canvas = /** @type {HTMLCanvasElement} */ (node);
    const { context, drawn } = surfaceOf(canvas);
    const isElsewhere = drawn && (!context || "getCurrentTexture" in context);
    if (isElsewhere || tainted.has(canvas)) return false;
    if (showsImage && !isOpaquePart(canvas, [0, 0, canvas.width, canvas.height])) return false;
    showsImage = false;
  }
  return true;
}

/** @type {(context: CanvasRenderingContext2D, twin: Twin, area: Box) => void} */
function paintLayer(context, twin, area) {
  const { painted, box, setting } = sightOf(twin);
  if (!painted) return;
  // The background of these two fills the window.
  const { left, top, right, bottom } = twin.tag === "html" || twin.tag === "body" ? area : box;
  context.globalAlpha = setting.opacity;
  context.filter = twin.style.filter;
  context.fillStyle = twin.style.backgroundColor;
  context.fillRect(left, top, right - left, bottom - top);
  const canvas = /** @type {HTMLCanvasElement} */ (twin.node);
  if (twin.tag === "canvas" && canvas.width && canvas.height) context.drawImage(canvas, left, top, right - left, bottom - top);
}

/**
 * The layers as a data URL, or nothing if the browser forbids reading them.
 * @type {(layers: Twin[], area: Box, isForReading: boolean) => string | undefined}
 */
function paint(layers, area, isForReading) {
  const [width, height] = [area.right - area.left, area.bottom - area.top];
  const [widest, tallest] = isForReading ? [READING_WIDTH, READING_HEIGHT] : [PICTURE_WIDTH, PICTURE_HEIGHT];
  const scale = Math.min(1, widest / width, tallest / height);
  const options = { alpha: false, willReadFrequently: true };
  easel ??= native.apply(nativeContext, createElement("http://www.w3.org/1999/xhtml", "canvas"), ["2d", options]);
  const context = /** @type {CanvasRenderingContext2D} */ (easel);
  const { canvas } = context;
  [canvas.width, canvas.height] = [Math.ceil(width * scale - 0.01), Math.ceil(height * scale - 0.01)];
  context.imageSmoothingQuality = "medium";
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(canvas.width / width, canvas.height / height);
  context.translate(-area.left, -area.top);
  for (const twin of layers) paintLayer(context, twin, area);
  try {
    const picture = native.apply(toDataURL, canvas, [isForReading ? "image/jpeg" : pictureType, 0.9]);
    if (!isForReading && picture.length > MAX_PNG) pictureType = "image/jpeg";
    return picture;
  } catch {
    easel = null;
    for (const { node } of layers) tainted.add(node);
    return undefined;
  }
}

/**
 * The large colours of the page, roughly. If they differ in a frame whose picture is lost, that
 * picture may have mattered.
 */
function backdrop() {
  const least = BACKDROP_SHARE * areaOf(view().port);
  let colours = "";
  for (const twin of mirrored) {
    if (!twin.tag || !twin.shown || (twin.depth > 1 && areaOf(twin.box) < least)) continue;
    const [red, green, blue, alpha] = rgba(twin.style.backgroundColor);
    const strength = Math.round((twin.sight?.setting.opacity ?? 1) * (twin.tag === "canvas" ? 2 : alpha / 128));
    if (strength) colours += `${red >> 6}${green >> 6}${blue >> 6}${strength}`;
  }
  return colours.slice(0, 400);
}

/**
 * Whether text may have come that only pixels show. Other words take other glyphs, so it has not
 * while the same things are drawn.
 * @type {(layers: Twin[], sprites: Sprite[] | undefined) => boolean}
 */
function isWorthReading(layers, sprites) {
  const drawn = digest(sprites?.map(({ look }) => look) ?? []);
  const isTouched = layers.some(({ tag, node }) => tag === "canvas" && surfaceOf(node).touched >= readFrameNumber);
  const isAlike = sprites && sprites.length > 2 && drawn === readDrawing && frameNumber - readFrameNumber < REREAD_FRAMES;
  if (readFrameNumber && (isAlike || !isTouched)) return false;
  [readDrawing, readFrameNumber] = [drawn, frameNumber];
  return true;
}

/**
 * What the probe can paint of some layers, if the browser lets it.
 * @type {(layers: Twin[], area: Box, sprites: Sprite[] | undefined, reads: boolean) => {data?: string, large?: string} | undefined}
 */
function paintings(layers, area, sprites, reads) {
  const picture = wantsPictures ? paint(layers, area, false) : "";
  const large = reads && isWorthReading(layers, sprites) ? paint(layers, area, true) : "";
  if (picture === undefined || large === undefined) return undefined;
  const isKnown = picture === lastPicture && frameNumber - lastPictureFrame < RESEND_FRAMES;
  if (!isKnown) [lastPicture, lastPictureFrame] = [picture, frameNumber];
  return { data: (!isKnown && picture) || undefined, large: large || undefined };
}

/** The frame's picture, or the part of the page to take from the screencast, or nothing yet. */
function takePicture() {
  const main = mainCanvas();
  const { x, y, port } = view();
  let [reads, sprites] = [false, /** @type {number[][] | undefined} */ (undefined)];
  isFilmed = false;
  if (main) {
    const area = exposedNow(main);
    const layers = layersOf(main, area);
    if (layers.some(({ tag, node }) => tag === "canvas" && surfaceOf(node).drawn)) {
      subject = { canvas: main.node, area: wireBox(shifted(area, x, y)) };
      reads = wantsReading && layers.some(({ node }) => surfaces.get(node)?.unread || surfaces.get(node)?.mayHaveGlyphs);
      if (!reads && !wantsPictures) return undefined;
      const drawn = spritesOf(layers);
      if (wantsThings) sprites = drawn?.map(({ box, sheet, look }) => [...wireBox(shifted(box, x, y)), sheet >>> 0, look]);
      const painted = canPaint(layers) && paintings(layers, area, drawn, reads);
      if (painted) return { source: "canvas", area: subject.area, reads, sprites, ...painted };
    } else if ((isGame || surfaceOf(main.node).context) && native.now() - loadedAt < FIRST_DRAW_MS) {
      return undefined;
    }
  }
  if (!reads && !wantsPictures) return undefined;
  [isFilmed, lastPicture] = [true, ""];
  const area = subject?.canvas.isConnected ? subject.area : wireBox(shifted(port, x, y));
  return { source: "screencast", area, reads, sprites, backdrop: backdrop() };
}

/** @param {number} steps How far the virtual clock moved in the frame. */
function pictureOf(steps) {
  if (!(wantsPictures || wantsReading) || !isReady || (isVirtual && !steps)) return undefined;
  try {
    return takePicture();
  } catch (error) {
    return { source: "lost", reason: `${error}` };
  }
}

/**
 * What a frame looks like, how far the virtual clock moved in it, and how its picture is known.
 * @param {boolean} hasChanged Whether its scene differs from the one before.
 */
function look(hasChanged) {
  if (!(isStamping || wantsPictures || wantsReading || isVirtual)) return undefined;
  const steps = isTop ? takeSteps() : 0;
  const redrawn = isGame && !isVirtual ? isRedrawn : undefined;
  isRedrawn = false;
  return { steps, redrawn, view: pictureOf(steps), ...stampOf(hasChanged, steps) };
}

/** @param {{pixels: boolean, things: boolean, ocr: boolean, game?: GameRules | null}} needs */
function watchPictures({ pixels, things, ocr, game }) {
  [wantsPictures, wantsThings, wantsReading, isGame] = [pixels && isTop, things && isTop, ocr && isTop, !!game];
  if (wantsPictures || wantsReading) keepDrawingBuffers();
}
