// @ts-check
// Whether text that has a place on screen can be read there, and how much of it.

/**
 * @typedef {object} Ink How an element's text is painted.
 * @property {boolean} marks Whether it leaves a mark of its own.
 * @property {number} blur That of its shadow, if nothing else shows it.
 * @property {boolean} isMasked Whether it is drawn as bullets.
 */

/** The blur, as a share of the font's size, from which on words cannot be made out. */
const ILLEGIBLE_BLUR = 0.22;
/** Lines that are lower than this, in pixels, are specks. */
const LEAST_LINE = 4;
/** How much of a line's height must show. Less is the edge of a neighbour, as in a rolling counter. */
const LEAST_SHARE = 0.35;
const LIGATURE = /^ ?[a-z0-9][\w-]{1,60} ?$/i;
const ICON_FONT = /^[^,]*(icon|symbols|awesome)/i;

/** @type {Map<string, boolean>} Whether a font draws a word as one glyph. */
const ligatures = new native.Map();

/** @type {(node: Node, style: CSSStyleDeclaration) => Ink} */
function inkOf(node, style) {
  /** @type {(paint: string) => boolean} */
  const shows = (paint) => paint !== "none" && (paint.startsWith("url") || rgba(paint)[3] > 255 * TRANSPARENT);
  if (node instanceof SVGTextContentElement) {
    return { marks: (shows(style.fill) && +style.fillOpacity > TRANSPARENT) || shows(style.stroke), blur: 0, isMasked: false };
  }
  const isMasked = /disc|circle|square/.test(/** @type {any} */ (style).webkitTextSecurity);
  const isStroked = () => parseFloat(style.webkitTextStrokeWidth) > 0 && shows(style.webkitTextStrokeColor);
  if (shows(style.webkitTextFillColor) || isStroked()) return { marks: true, blur: 0, isMasked };
  const radii = [...style.textShadow.matchAll(/([\d.]+)px(?:,|$)/g)].map(([, radius]) => radius);
  return { marks: radii.length > 0, blur: radii.length ? Math.min(...radii.map(Number)) / 2 : 0, isMasked };
}

/** @type {(twin: Twin) => Ink} */
const ownInk = (twin) => (stylesOf(twin).ink ??= inkOf(twin.node, twin.style));

/** @type {(ink: Ink, fontSize: number, setting: Setting) => boolean} */
function isLegible({ marks, blur }, fontSize, setting) {
  const spread = setting.blur + (setting.inked ? 0 : blur);
  return (marks || setting.inked) && (!spread || spread < ILLEGIBLE_BLUR * fontSize);
}

/**
 * Whether enough of a text's height is left by clipping.
 * @type {(box: Box, clip: Box, fontSize: number) => boolean}
 */
function showsLine(box, clip, fontSize) {
  const height = box.bottom - box.top;
  const left = Math.min(box.bottom, clip.bottom) - Math.max(box.top, clip.top);
  return height >= LEAST_LINE && left >= LEAST_SHARE * Math.min(height, 1.2 * fontSize);
}

/**
 * Whether a word is drawn as an icon: its font has one glyph for it, or is about to.
 * @type {(text: string, style: CSSStyleDeclaration) => boolean}
 */
function isLigature(text, style) {
  const family = style.fontFamily;
  if (document.fonts.status === "loading" && ICON_FONT.test(family)) return true;
  const [word, context] = [text.trim(), scratchContext()];
  let isOne = ligatures.get(`${family} ${word}`);
  if (isOne === undefined) {
    context.font = `100px ${family}`;
    const whole = context.measureText(word).width;
    const apart = [...word].reduce((sum, letter) => sum + context.measureText(letter).width, 0);
    const isSquare = ICON_FONT.test(family) && Math.abs(whole - 100) < 0.5;
    isOne = isSquare || (whole > 40 && whole <= 150 && Math.abs(whole - apart) > 0.3 * Math.max(whole, apart));
    if (ligatures.size > 4096) ligatures.clear();
    ligatures.set(`${family} ${word}`, isOne);
  }
  return isOne;
}

/** @type {(text: string, box: Box, parent: Twin) => boolean} */
function isIconText(text, box, parent) {
  if (!view().hasFonts || !LIGATURE.test(text)) return false;
  const mayBeOne = box.right - box.left <= 2 * stylesOf(parent).fontSize || document.fonts.status === "loading";
  return mayBeOne && isLigature(text, parent.style);
}

/**
 * The characters of a text that its box lets through, from the first to the one after the last, if
 * that is not all of them: an ellipsis, a line clamp or an edge cuts off the rest.
 * @type {(node: Text, box: Box, parent: Twin, setting: Setting) => [number, number] | null}
 */
function uncutPart(node, box, parent, { frame, ellipsis }) {
  if (frame === EVERYWHERE || encloses(frame, box)) return null;
  const { fontSize } = stylesOf(parent);
  const { data } = node;
  textRange.selectNodeContents(node);
  const lines = [...textRange.getClientRects()];
  const isOneLine = lines.every((line) => Math.abs(line.top - lines[0].top) < fontSize / 2);
  const isBackwards = parent.style.direction === "rtl";
  // Glyphs do not fill their boxes, whereas an ellipsis takes the place of the last that fit.
  const [side, above] = [isOneLine ? 0.3 * fontSize : Infinity, 0.55 * fontSize];
  const room = { left: frame.left - side, top: frame.top - above, right: frame.right + side, bottom: frame.bottom + above };
  if (isOneLine && ellipsis && isBackwards && box.left < frame.left - 1) room.left = frame.left + ellipsis;
  if (isOneLine && ellipsis && !isBackwards && box.right > frame.right + 1) room.right = frame.right - ellipsis;
  const onwards = { ...room, bottom: Infinity, ...(isBackwards ? { left: -Infinity } : { right: Infinity }) };
  /** @type {(from: number, to: number, within: Box) => boolean} */
  const fits = (from, to, within) => {
    textRange.setStart(node, from);
    textRange.setEnd(node, to);
    return !data.slice(from, to).trim() || encloses(within, boxOf(textRange.getBoundingClientRect()), 0);
  };
  /** The first place at which a test holds, given that it does from there on. @type {(low: number, test: (at: number) => boolean) => number} */
  const firstWhere = (low, test) => {
    let high = end;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (test(middle)) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  const end = data.trimEnd().length;
  if (fits(0, end, room)) return null;
  const from = fits(0, end, onwards) ? 0 : firstWhere(0, (at) => fits(at, end, onwards));
  const to = firstWhere(from, (at) => !fits(from, at + 1, room));
  const count = (/** @type {number} */ at) => [...collapsed(data.slice(0, at))].length;
  return [count(from), count(to === end ? data.length : to)];
}
