// @ts-check
// What lies behind an opaque cover. Hit testing cannot tell: it ends at the viewport's edge, and
// passes through `pointer-events: none`.

const OPAQUE = 0.97;
/** A cover is a floating element, or one this many levels inside it. */
const COVER_DEPTH = 2;
/** The blur of a backdrop through which no text can be read, in pixels. */
const FROSTED = 8;
const PICTURES = /^(img|video|canvas)$/;
/** The address of a picture in a format that has no transparency. */
const PHOTO = /\.jpe?g\b|image\/jpeg/i;
/** Covers are looked up by the bands of the screen that they reach into, which are so high. */
const BAND = 256;

/** @type {Map<string, boolean>} By their addresses. */
const opaquePictures = new native.Map();

/** @type {Set<Twin>} */
const covers = new native.Set();
/** @type {Set<Twin>} Nodes that a cover hides, wholly or at one end. */
const covered = new native.Set();

/** @type {(style: CSSStyleDeclaration) => boolean} */
function hasOpaqueGround(style) {
  if (style.mixBlendMode !== "normal" || style.backgroundClip === "text") return false;
  if (rgba(style.backgroundColor)[3] >= 255 * OPAQUE || blurIn(style.backdropFilter) >= FROSTED) return true;
  const image = style.backgroundImage;
  if (image === "none") return false;
  const size = style.backgroundSize;
  if (/^url\("[^"]*"\)$/.test(image)) return PHOTO.test(image) && (style.backgroundRepeat === "repeat" || /^(cover|100% 100%)$/.test(size));
  return /^[a-z-]+gradient\(/.test(image) && !/rgba|url|\/|transparent/.test(image) && (size === "auto" || style.backgroundRepeat === "repeat");
}

/** Whether an image or a video fills its box, and nothing shows through it. @param {Twin} twin */
function isOpaquePicture({ node, style }) {
  const picture = /** @type {HTMLImageElement & HTMLVideoElement} */ (node);
  const isLoaded = picture.localName === "img" ? picture.complete && picture.naturalWidth > 0 : picture.readyState >= 2;
  if (!isLoaded || !/^(fill|cover)$/.test(style.objectFit) || style.mixBlendMode !== "normal") return false;
  let isOpaque = opaquePictures.get(picture.currentSrc);
  if (isOpaque === undefined) {
    // A picture from another origin spoils the canvas that it is drawn on, so each has its own.
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new native.OffscreenCanvas(8, 8).getContext("2d"));
    try {
      native.apply(native.drawImage, context, [picture, 0, 0, 8, 8]);
      isOpaque = context.getImageData(0, 0, 8, 8).data.every((value, i) => i % 4 < 3 || value >= 255 * OPAQUE);
    } catch {
      isOpaque = picture.localName === "video" || PHOTO.test(picture.currentSrc);
    }
    opaquePictures.set(picture.currentSrc, isOpaque);
  }
  return isOpaque;
}

/**
 * Whether an element would hide what is behind it. A picture is looked into only once something is.
 * @param {Twin} twin
 */
function isCover(twin) {
  const { painted, setting, box, styles } = sightOf(twin);
  if (!painted || setting.opacity < OPAQUE || setting.inked || setting.blur || setting.deferred || !hasSize(box, 8)) return false;
  if (PICTURES.test(twin.tag)) return true;
  if (!styles.floats && styles.background[3] < 255 * OPAQUE && styles.backgroundImage === "none") return false;
  let floats = styles.zIndex !== "auto" || (!!twin.parent?.styles?.display.endsWith("grid") && twin.style.gridRowStart !== "auto");
  for (let at = twin, depth = 0; at.parent && depth <= COVER_DEPTH && !floats; at = at.parent, depth++) {
    floats = stylesOf(at).floats;
  }
  return floats && hasOpaqueGround(twin.style) && twin.style.maskImage === "none";
}

/**
 * The level of an opaque `::before` or `::after` that lies over all of an element, if it has one.
 * @type {(twin: Twin, styles: Styles) => number | null}
 */
function veilOf(twin, { hasBefore, hasAfter, position }) {
  if (position === "static" || !(hasBefore || hasAfter)) return null;
  const element = /** @type {Element} */ (twin.node);
  for (const origin of ["::after", "::before"]) {
    if (!(origin === "::after" ? hasAfter : hasBefore)) continue;
    const style = native.style(element, origin);
    if (style.position !== "absolute" || style.display === "none" || style.visibility !== "visible") continue;
    const level = parseInt(style.zIndex) || 0;
    if (level < 0 || +style.opacity < OPAQUE || !hasOpaqueGround(style)) continue;
    const isPlain = [style.transform, style.translate, style.scale, style.clipPath, style.maskImage].every((it) => it === "none");
    const [left, top, width, height] = [style.left, style.top, style.width, style.height].map(parseFloat);
    const { width: wide, height: high } = element.getBoundingClientRect();
    const inside = boxAt(0, 0, element.clientWidth || wide, element.clientHeight || high);
    // What is positioned, and has no level, is painted after a `::before` and before an `::after`.
    if (isPlain && encloses(boxAt(left, top, width, height), inside)) return origin === "::after" ? level + 0.5 : level;
  }
  return null;
}

/** Whether an element is painted over a veil, or may be beside it. @type {(styles: Styles, veil: number) => boolean} */
function risesAbove({ position, zIndex, isMoved, opacity, floats }, veil) {
  const isLayered = position !== "static" || zIndex !== "auto" || isMoved || opacity < 1;
  return floats || (isLayered && (parseInt(zIndex) || 0) >= veil);
}

/**
 * Where a node's exposed part was when it was last read, allowing for scrolling since.
 * @param {Twin} twin
 */
function onScreen(twin) {
  return twin.scroller ? shifted(twin.exposed, -view().x, -view().y) : twin.exposed;
}

/**
 * Whether a cover spans a node wherever scrolling can take the node.
 * @type {(cover: Twin, twin: Twin) => boolean}
 */
function spans(cover, twin) {
  const { scroller } = twin;
  if (!scroller ? !cover.scroller : scroller.owner === cover.scroller?.owner) {
    return encloses(cover.exposed, twin.exposed);
  }
  const box = onScreen(twin);
  const inView = scroller ? sweptBy(box, scroller) : box;
  const isInPort = !cover.scroller?.owner || encloses(cover.scroller.port, inView);
  return hasSize(inView) && isInPort && encloses(onScreen(cover), inView);
}

/**
 * Where in its port scrolling can take a box.
 * @type {(box: Box, scroller: Scroller) => Box}
 */
function sweptBy(box, { travel, port }) {
  const swept = {
    left: box.left + travel.left,
    top: box.top + travel.top,
    right: box.right + travel.right,
    bottom: box.bottom + travel.bottom,
  };
  return overlap(swept, port);
}

/**
 * Gives, for a node, those of some covers that may span it.
 * @type {(all: Twin[]) => (twin: Twin) => Twin[]}
 */
function coverIndex(all) {
  if (all.length <= 16) return () => all;
  const bandOf = (/** @type {Box} */ box) => Math.floor((box.top + box.bottom) / 2 / BAND);
  /** @type {Map<number, Twin[]>} */
  const bands = new native.Map();
  /** @type {Twin[]} */
  const tall = [];
  for (const cover of all) {
    const { top, bottom } = onScreen(cover);
    if (bottom - top > 64 * BAND) tall.push(cover);
    else for (let band = Math.floor(top / BAND); band <= bottom / BAND; band++) bands.get(band)?.push(cover) ?? bands.set(band, [cover]);
  }
  return (twin) => {
    const box = onScreen(twin);
    const [own, swept] = [bandOf(box), bandOf(twin.scroller ? sweptBy(box, twin.scroller) : box)];
    return tall.concat(bands.get(own) ?? [], (own !== swept && bands.get(swept)) || []);
  };
}

/** @param {Twin} twin */
function lineOf(twin) {
  const line = [];
  for (let at = /** @type {Twin | null} */ (twin); at; at = at.parent) line.push(at);
  return line.reverse();
}

/**
 * The level at which a branch is painted among its siblings: that of its outermost stacking context.
 * @param {Twin[]} branch
 */
function levelOf(branch) {
  const elements = branch.filter((twin) => twin.tag);
  if (elements.some((twin) => sightOf(twin).topLayer)) return Infinity;
  let level = -0.5;
  for (const twin of elements) {
    const { position, zIndex, opacity, transform, isolation } = twin.style;
    const ordered = position !== "static" || /flex|grid/.test(twin.parent?.style.display ?? "");
    if (ordered && zIndex !== "auto") return +zIndex;
    if (/fixed|sticky/.test(position) || +opacity < 1 || transform !== "none" || isolation !== "auto") return 0;
    if (position !== "static") level = 0;
  }
  return level;
}

/** @type {(cover: Twin, twin: Twin) => boolean} */
function paintsAbove(cover, twin) {
  const [upper, lower] = [lineOf(cover), lineOf(twin)];
  let fork = 0;
  while (fork < upper.length && upper[fork] === lower[fork]) fork++;
  if (fork === upper.length || fork === lower.length) return false;
  // Scrolling takes things out from under what is sticky.
  const pin = upper.slice(fork).findLast((it) => /sticky|fixed/.test(it.styles?.position ?? ""));
  if (pin?.styles?.position === "sticky") return false;
  const [above, below] = [levelOf(upper.slice(fork)), levelOf(lower.slice(fork))];
  if (above !== below) return above > below;
  // In the flow, text is painted over every background but that of an item of a grid.
  const isLayered = above !== -0.5 || PICTURES.test(cover.tag) || !!upper[fork - 1].styles?.display.endsWith("grid");
  return isLayered && (upper[fork].order - lower[fork].order || upper[fork].rank - lower[fork].rank) > 0;
}

/** @type {(twin: Twin) => Twin[]} */
let coversNear = () => [];

/** @param {Twin} twin */
function coverOver(twin) {
  if (!covers.size || (twin.tag ? twin : twin.parent)?.sight?.setting.deferred) return null;
  for (const cover of coversNear(twin)) {
    if (!covers.has(cover)) continue;
    if (cover === twin || !spans(cover, twin)) continue;
    // The layout may have moved it since it was read.
    if (cover.read !== frameNumber) placeElement(cover);
    if (!spans(cover, twin) || !paintsAbove(cover, twin)) continue;
    if (hides(cover, twin)) return cover;
  }
  return null;
}

/** Whether nothing of a node shows through a cover. @type {(cover: Twin, twin: Twin) => boolean} */
function hides(cover, twin) {
  if (!PICTURES.test(cover.tag) || hasOpaqueGround(cover.style)) return true;
  if (cover.tag !== "canvas") return isOpaquePicture(cover);
  const canvas = /** @type {HTMLCanvasElement} */ (cover.node);
  const { context, drawn } = surfaceOf(canvas);
  if (!drawn || !context) return false;
  // What WebGL has drawn cannot be read back between frames.
  if (!(context instanceof CanvasRenderingContext2D)) return /** @type {any} */ (context).getContextAttributes?.()?.alpha === false;
  const { left, top, right, bottom } = shifted(overlap(twin.box, cover.box), -cover.box.left, -cover.box.top);
  const [sx, sy] = [canvas.width / (cover.box.right - cover.box.left), canvas.height / (cover.box.bottom - cover.box.top)];
  return showsNothingThrough(canvas, [left * sx, top * sy, (right - left) * sx, (bottom - top) * sy]);
}

/**
 * What a cover that scrolls with a text leaves of it, if it lies across one of its ends.
 * @type {(cover: Twin, twin: Twin) => Box | undefined}
 */
function leftBy({ exposed, scroller }, twin) {
  const [own, under] = [twin.exposed, overlap(exposed, twin.exposed)];
  if (twin.tag || !hasSize(under, 4) || !scroller !== !twin.scroller || scroller?.owner !== twin.scroller?.owner) return undefined;
  const [left, top] = [under.left <= own.left + 1, under.top <= own.top + 1];
  const [right, bottom] = [under.right >= own.right - 1, under.bottom >= own.bottom - 1];
  if (top && bottom && left !== right) return { ...EVERYWHERE, ...(left ? { left: under.right } : { right: under.left }) };
  if (left && right && top !== bottom) return { ...EVERYWHERE, ...(top ? { top: under.bottom } : { bottom: under.top }) };
  return undefined;
}

/**
 * Cuts off the end of a text that a cover lies over.
 * @param {Twin} twin
 */
function readShade(twin) {
  const parent = /** @type {Twin} */ (twin.parent);
  const isShade = (/** @type {Twin} */ it) => covers.has(it) && !!leftBy(it, twin) && paintsAbove(it, twin) && hides(it, twin);
  twin.shade = (covers.size && twin.shown && !twin.cover && twin.text !== " " && coversNear(twin).find(isShade)) || null;
  const rest = twin.shade && leftBy(twin.shade, twin);
  if (!rest) return;
  const [x, y] = twin.scroller ? [-view().x, -view().y] : [0, 0];
  const { frame, ellipsis } = sightOf(parent).setting;
  const edges = { frame: overlap(frame, shifted(rest, x, y)), ellipsis: rest.right < Infinity ? 0 : ellipsis };
  twin.uncut = uncutPart(/** @type {Text} */ (twin.node), shifted(twin.box, -view().x, -view().y), parent, edges);
}

/**
 * Brings the covers up to date with the nodes just read, and gives the other nodes that may have
 * been covered or uncovered.
 * @param {Set<Twin>} read
 */
function disturbedByCovers(read) {
  /** @type {(cover: Twin, twin: Twin) => boolean} */
  const liesOver = (cover, twin) => spans(cover, twin) || !!leftBy(cover, twin);
  const placed = [];
  for (const twin of read) {
    if (twin.tag && twin.shown && isCover(twin)) {
      covers.add(twin);
      placed.push(twin);
    } else {
      covers.delete(twin);
    }
  }
  const disturbed = [];
  for (const twin of covered) {
    const cover = twin.cover ?? twin.shade;
    if (cover && covers.has(cover) && cover.read !== frameNumber) placeElement(cover);
    if (!cover || !covers.has(cover) || !liesOver(cover, twin) || read.has(cover)) disturbed.push(twin);
  }
  if (placed.length && read.size < mirrored.size) {
    const near = coverIndex(placed);
    for (const twin of mirrored) {
      if (twin.shown && !twin.cover && near(twin).some((cover) => liesOver(cover, twin))) disturbed.push(twin);
    }
  }
  coversNear = coverIndex([...covers]);
  return disturbed.filter((twin) => !read.has(twin));
}
