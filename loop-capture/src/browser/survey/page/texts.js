// @ts-check
// Measures the text that is on screen.

const MAX_LINES = 200;
const TEXT_FIELDS = "input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file], [type=image]), select, textarea";

/** @type {Element[]} The elements of the last measurement's texts, by their ids. */
let measured = [];
/** @type {string[]} */
let measuredStates = [];
/** @type {Box[][]} The lines of each, from the top of the glyphs to their bottom. A field has none. */
let measuredLines = [];

/** @type {(element: Element) => Text[]} */
const ownText = (element) =>
  /** @type {Text[]} */ (childrenOf(element).filter((node) => node instanceof Text && /\S/.test(node.data)));

/** The boxes of a text's lines, without the white space at its ends. @param {Text} node */
function lineBoxes(node) {
  const range = new Range();
  range.setStart(node, node.data.search(/\S/));
  range.setEnd(node, node.data.trimEnd().length);
  return [...range.getClientRects()].map(boxOf).filter((box) => hasSize(box, 1));
}

/** The parts of a line's height that are above and below its glyphs. @type {(style: CSSStyleDeclaration, text: string) => number[]} */
function blankShares(style, text) {
  const context = scratchContext();
  context.font = `${style.fontStyle} ${style.fontWeight} 100px ${style.fontFamily}`;
  const sample = text.slice(0, 300);
  const metrics = context.measureText(style.textTransform === "uppercase" ? sample.toUpperCase() : sample);
  const height = metrics.fontBoundingBoxAscent + metrics.fontBoundingBoxDescent || 1;
  const above = metrics.fontBoundingBoxAscent - metrics.actualBoundingBoxAscent;
  return [above / height, (metrics.fontBoundingBoxDescent - metrics.actualBoundingBoxDescent) / height];
}

/** The text of an element itself, and the boxes of its lines. @param {any} element */
function writingOf(element) {
  if (!element.matches(TEXT_FIELDS)) {
    const nodes = ownText(element);
    return { text: nodes.map((node) => node.data).join(" "), lines: nodes.flatMap(lineBoxes) };
  }
  const value = element.localName === "select" ? element.selectedOptions[0]?.label : element.value;
  const { left, top, right, bottom } = boundsOf(element);
  const inside = { left: left + 3, top: top + 3, right: right - 3, bottom: bottom - 3 };
  return { text: element.type === "password" ? "" : (value ?? ""), lines: [inside], field: true };
}

/** Whether text is an icon, or a symbol that stands for a name. @type {(element: Element, text: string) => boolean} */
function isSymbol(element, text) {
  const isIconFont = /icon|symbols|awesome/i.test(settingOf(element).style.fontFamily.split(",")[0]);
  const standsIn = /^\p{L}$/u.test(text) && !!within(element, CONTROLS)?.matches("[aria-label], [title]");
  return isIconFont || standsIn || !/[\p{L}\p{N}]/u.test(text);
}

/** The edges of a porthole that some of the boxes are beyond. @type {(port: Porthole, boxes: Box[]) => {side: Side, axis: "x" | "y", at: number, frame: Element}[]} */
function crossings(port, boxes) {
  const limits = { left: port.x.from, right: port.x.to, top: port.y.from, bottom: port.y.to };
  const frames = { left: port.x.start, right: port.x.end, top: port.y.start, bottom: port.y.end };
  return SIDES.flatMap(([side, axis]) => {
    const frame = frames[side];
    return frame && boxes.some((box) => excessOf(box, limits, side) > 1) ? { side, axis, at: limits[side], frame } : [];
  });
}

/** The boxes that cut some of an element's lines. @type {(element: Element, lines: Box[]) => object[]} */
function cutsOf(element, lines) {
  return crossings(settingOf(element).inner, lines).map(({ side, axis, at, frame }) => {
    const isPlaced = (/** @type {Element} */ it) => shiftOf(it)[axis] === Infinity || settingOf(it).style.transform !== "none";
    const flows = !pathWithin(element, frame).some(isPlaced);
    const stranded = !!within(element, CONTROLS) && isPushedOut(element, frame, side);
    return { by: partOf(frame), side, at, flows, stranded, reason: reasonToCut(frame, element, axis) };
  });
}

/** Whether a plate is painted over an element's text at a point. @type {(plate: Element, element: Element, x: number, y: number) => boolean} */
function liesOver(plate, element, x, y) {
  const stack = stackAt(element, x, y);
  const [over, own] = [stack.findIndex((it) => holds(it, plate) && !holds(it, element)), stack.indexOf(element)];
  if (over < 0 || own >= 0) return over >= 0 && over < own;
  // Text that has run out of its element's box is not in the stack, and is hit only if it is on top.
  const top = /** @type {Document} */ (element.getRootNode()).elementFromPoint(x, y);
  return !!top && top !== element && (top === stack[over] || holds(plate, top));
}

/**
 * The painted boxes that lie over an element's lines, and whether any lie under them.
 * @type {(element: Element, lines: Box[], plates: [Element, Box][]) => {covers: object[], backed: boolean}}
 */
function layersAround(element, lines, plates) {
  const covers = [];
  let backed = false;
  for (const [plate, bounds] of plates) {
    const touched = lines.filter((it) => hasSize(overlap(it, bounds), 1));
    if (!touched.length || holds(plate, element) || (holds(element, plate) && !floats(plate))) continue;
    const line = touched.reduce((a, b) => (areaOf(overlap(b, bounds)) > areaOf(overlap(a, bounds)) ? b : a));
    const { left, top, right, bottom } = overlap(line, bounds);
    if (liesOver(plate, element, (left + right) / 2, (top + bottom) / 2)) covers.push(coverOf(element, line, plate));
    else backed = true;
  }
  return { covers, backed };
}

/** The opaque boxes that an element's `::before` and `::after` place on it. @type {(owner: Element) => [Element, Box][]} */
function markersOf(owner) {
  const { style, scale, tilted } = settingOf(owner);
  if (style.position === "static" || scale !== 1 || tilted || !isShown(owner)) return [];
  return ["::before", "::after"].flatMap((part) => {
    const marker = native.style(owner, part);
    const isOpaque = marker.content !== "none" && marker.position === "absolute" && marker.opacity === "1" && rgba(marker.backgroundColor)[3] >= 240;
    if (!isOpaque || marker.display === "none" || marker.visibility !== "visible") return [];
    const [{ a, d, e, f }, { left, top }] = [new DOMMatrix(marker.transform), boundsOf(owner)];
    const [x, y, width, height] = [marker.left, marker.top, marker.width, marker.height].map(parseFloat);
    const box = boxAt(left + owner.clientLeft + x + e + parseFloat(marker.marginLeft), top + owner.clientTop + y + f + parseFloat(marker.marginTop), width, height);
    return a === 1 && d === 1 && marker.translate === "none" ? [/** @type {[Element, Box]} */ ([owner, box])] : [];
  });
}

/** The markers that lie over an element's lines. A hit on one is a hit on its owner. @type {(element: Element, lines: Box[], markers: [Element, Box][]) => object[]} */
function markersOver(element, lines, markers) {
  return markers.flatMap(([owner, bounds]) => {
    const line = lines.find((it) => hasSize(overlap(it, bounds), 1));
    if (!line || holds(element, owner)) return [];
    const area = overlap(line, bounds);
    const top = /** @type {Document} */ (element.getRootNode()).elementFromPoint((area.left + area.right) / 2, (area.top + area.bottom) / 2);
    const by = { ...partOf(owner, ""), selector: `a marker of ${selectorOf(owner)}`, rect: rectOf(bounds) };
    return top === owner ? { ...coverOf(element, line, owner), by, area: rectOf(area), flows: false, visible: true, opaque: true } : [];
  });
}

/** Whatever, if it changed while the pictures were taken, would make them tell nothing of a text. */
function stateOf(/** @type {Element} */ element) {
  const opacities = lineage(element).map((it) => native.style(it).opacity);
  const { text, lines } = writingOf(element);
  return `${text} ${lines.slice(0, 2).map(wireBox)} ${opacities} ${native.style(element).color}`;
}

/** @param {Element} element */
function fontSizeOf(element) {
  const { style, scale } = settingOf(element);
  const matrix = element instanceof SVGGraphicsElement ? element.getScreenCTM() : null;
  return parseFloat(style.fontSize) * (matrix ? Math.hypot(matrix.c, matrix.d) : scale * element.currentCSSZoom);
}

/**
 * @param {Element[]} elements Those that are near the screen.
 * @returns {object[]}
 */
function measureTexts(elements) {
  const modal = [...document.querySelectorAll(":modal")].at(-1);
  const disabledLabels = [...document.querySelectorAll("[aria-labelledby]")]
    .filter(isDisabled)
    .flatMap((it) => tidy(it.getAttribute("aria-labelledby")).split(" "));
  /** @type {[Element, Box][]} */
  const plates = elements.filter(paints).map((it) => [it, overlap(boundsOf(it), settingOf(it).outer.shown)]);
  const markers = elements.flatMap(markersOf);
  [measured, measuredStates, measuredLines] = [[], [], []];
  return elements.flatMap((element) => {
    if (!ownText(element).length && !element.matches(TEXT_FIELDS)) return [];
    const boxed = lineage(element).find((it) => settingOf(it).style.display !== "contents");
    const { style, inner, pin, tilted, moving, faded, patterned, backdrop } = settingOf(element);
    if (!boxed || !isShown(boxed) || !hasSize(inner.shown) || (modal && !holds(modal, element))) return [];
    const writing = writingOf(element);
    const text = tidy(writing.text);
    const [above, below] = writing.field || tilted ? [0, 0] : blankShares(style, text);
    const lines = writing.lines
      .filter((line) => line.bottom > -innerHeight && line.top < 2 * innerHeight)
      .slice(0, MAX_LINES)
      .map(({ left, top, right, bottom }) => ({ left, right, top: top + above * (bottom - top), bottom: bottom - below * (bottom - top) }));
    if (!text || !lines.length) return [];
    const visible = lines.map((line) => overlap(line, inner.shown)).filter((line) => hasSize(line));
    const { covers, backed } = layersAround(element, visible, plates);
    covers.push(...markersOver(element, visible, markers));
    const isPlain = style.webkitTextFillColor === style.color && !lineage(element).some((it) => settingOf(it).style.backgroundClip === "text");
    const isOverlaid = lineage(element).some((it) => /absolute|fixed/.test(native.style(it, "::before").position + native.style(it, "::after").position));
    const layer = lineage(element).find((it) => floats(it) && isPopupOver(it, parentOf(it))) ?? pin;
    measuredStates.push(stateOf(element));
    measuredLines.push(writing.field ? [] : lines);
    return {
      id: measured.push(element) - 1,
      part: partOf(element, text),
      lines: lines.map(rectOf),
      shown: rectOf(inner.shown),
      size: fontSizeOf(element),
      weight: parseFloat(style.fontWeight),
      colour: isPlain ? rgba(style.color) : undefined,
      backdrop: patterned || backed || isOverlaid || !isPlain || covers.length ? undefined : backdrop + style.textShadow,
      layer: layer ? selectorOf(layer) : undefined,
      cuts: writing.field ? [] : cutsOf(element, lines),
      covers,
      field: !!writing.field,
      drawn: element instanceof SVGElement,
      symbol: isSymbol(element, text),
      emoji: /\p{Emoji_Presentation}|\uFE0F/u.test(text),
      script: !!within(element, "sub, sup, rt, math") || /^(sub|super)$/.test(style.verticalAlign),
      code: !!within(element, "code, pre, samp, kbd"),
      decorative: !!within(element, "[aria-hidden=true], [inert]"),
      logo: lineage(element).slice(0, 3).some((it) => /\b(logo|logotype|wordmark)\b/.test(wordsOf(it))),
      disabled: isDisabled(element) || lineage(element).some((it) => disabledLabels.includes(it.id)),
      faded: faded || (!!inner.y.end && fadesOut(inner.y.end)),
      tilted,
      moving,
    };
  });
}

/** The ids of the texts that have changed since they were measured. */
function changedTexts() {
  return measured.flatMap((element, id) => (stateOf(element) === measuredStates[id] ? [] : id));
}
