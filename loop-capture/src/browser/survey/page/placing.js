// @ts-check
// Tells where the flow put an element from where its author moved it, and which of its edges show.

/** @typedef {"left" | "right" | "top" | "bottom"} Side */

/** @type {[Side, "x" | "y"][]} */
const SIDES = [["left", "x"], ["right", "x"], ["top", "y"], ["bottom", "y"]];
const PICTURES = "img, svg, video, canvas, iframe";
/** Fills that differ by less than this, of 255, make no edge. One that backs most of the screen takes more. */
const [LEAST_STEP, LEAST_STEP_OF_GROUND] = [4, 16];

/** Works a thing out once for each element in a measurement. @type {<T>(work: (element: Element) => T) => (element: Element) => T} */
function remembered(work) {
  const known = new WeakMap();
  return (element) => {
    const key = settingOf(element);
    if (!known.has(key)) known.set(key, work(element));
    return known.get(key);
  };
}

/** @type {(element: Element) => boolean} */
const isRoot = (element) => /^(html|body)$/.test(element.localName);

/** An element and those around it that are inside another. @type {(element: Element, outer: Element) => Element[]} */
function pathWithin(element, outer) {
  const chain = lineage(element);
  return chain.slice(0, chain.indexOf(outer));
}

/** The sum of some of an element's lengths. @type {(element: Element, ...properties: string[]) => number} */
const sumOf = (element, ...properties) => properties.reduce((sum, it) => sum + (parseFloat(settingOf(element).style.getPropertyValue(it)) || 0), 0);

/** @type {(box: Box) => number} */
const areaOf = (box) => (hasSize(box) ? (box.right - box.left) * (box.bottom - box.top) : 0);

/** How far a box reaches past a side of another. @type {(box: Box, frame: Box, side: Side) => number} */
const excessOf = (box, frame, side) => (side === "left" || side === "top" ? frame[side] - box[side] : box[side] - frame[side]);

/** How far an element may have been moved from its place in the flow, along each axis. */
const shiftOf = remembered((element) => {
  const { style, moving, tilted } = settingOf(element);
  const matrix = new DOMMatrix(style.transform);
  const isWarped = tilted || !matrix.is2D || matrix.a !== 1 || matrix.d !== 1 || !/^(none|1)$/.test(style.scale);
  // A box that is given no size is a peg to hang things on.
  const isPeg = ["width", "height"].some((it) => style.getPropertyValue(it) === "0px" && `${element.computedStyleMap().get(it)}` === "0px");
  if (moving || isWarped || isPeg || /absolute|fixed/.test(style.position) || /[1-9]/.test(style.translate)) return { x: Infinity, y: Infinity };
  const offset = (/** @type {string} */ length) => (style.position === "relative" && Math.abs(parseFloat(length))) || 0;
  const pull = (/** @type {string[]} */ ...lengths) => Math.max(0, ...lengths.map((it) => -parseFloat(it) || 0));
  const [sticksAcross, sticksDown] = [style.left + style.right, style.top + style.bottom].map((it) => style.position === "sticky" && it !== "autoauto");
  return {
    x: sticksAcross ? Infinity : Math.abs(matrix.e) + offset(style.left) + pull(style.marginLeft, style.marginRight, style.textIndent),
    y: sticksDown ? Infinity : Math.abs(matrix.f) + offset(style.top) + pull(style.marginTop, style.marginBottom),
  };
});

/** @type {(path: Element[], axis: "x" | "y") => number} */
const shiftAlong = (path, axis) => path.reduce((sum, it) => sum + shiftOf(it)[axis], 0);

/** The colour that an element's fill and those behind it come to. @type {(element: Element) => number[]} */
const fillOf = remembered((element) => {
  const parent = parentOf(element);
  const [own, behind] = [rgba(settingOf(element).style.backgroundColor), parent ? fillOf(parent) : [255, 255, 255]];
  return behind.map((channel, index) => channel + ((own[index] - channel) * own[3]) / 255);
});

/** The sides at which one sees an element end: by its fill, its border, its outline or its shadow. */
const edgesOf = remembered((element) => {
  const [{ style }, parent] = [settingOf(element), parentOf(element)];
  if (!parent || isRoot(element) || /^(contents|table-.*(row|group|column))$/.test(style.display)) return [];
  const [width, height] = sidesOf(boundsOf(element));
  const isGround = width >= screenBox().right / 2 && height >= 0.8 * innerHeight;
  const step = Math.max(...fillOf(element).map((channel, index) => Math.abs(channel - fillOf(parent)[index])));
  const hidesPattern = settingOf(parent).patterned && rgba(style.backgroundColor)[3] > 128;
  const isFilled = step >= (isGround ? LEAST_STEP_OF_GROUND : LEAST_STEP) || style.backgroundImage !== "none" || hidesPattern;
  const hasShadow = (style.boxShadow.match(/\w+\([^)]*\)/g) ?? []).some((colour) => rgba(colour)[3] > 8);
  const hasOutline = !/none|auto/.test(style.outlineStyle) && parseFloat(style.outlineWidth) > 0 && rgba(style.outlineColor)[3] > 8;
  const hasBorder = (/** @type {Side} */ side) =>
    parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0 && rgba(style.getPropertyValue(`border-${side}-color`))[3] > 8;
  return SIDES.map(([side]) => side).filter((side) => (isFilled && style.backgroundClip !== "text") || hasShadow || hasOutline || hasBorder(side));
});

/** Whether an element is seen as a box: a picture, a field, or one with edges all round. @param {Element} element */
function isSolid(element) {
  if (element instanceof SVGElement && element.ownerSVGElement) return false;
  return isShown(element) && hasSize(boundsOf(element), 8) && (element.matches(PICTURES) || edgesOf(element).length >= (element.matches(TEXT_FIELDS) ? 1 : 4));
}

/** Whether an element is a disc, as a portrait or an action button is. @param {Element} element */
function isDisc(element) {
  const [[width, height], radius] = [sidesOf(boundsOf(element)), settingOf(element).style.borderTopLeftRadius];
  return Math.abs(width - height) < 2 && parseFloat(radius) >= 0.4 * (radius.endsWith("%") ? 100 : width);
}

/** Whether the innermost box around two elements lays them out side by side, and so did not mean them to meet. */
function flowApart(/** @type {Element} */ a, /** @type {Element} */ b, /** @type {Box} */ shared) {
  const around = lineage(a).find((it) => holds(it, b));
  if (!around || around === a || around === b) return false;
  const paths = [pathWithin(a, around), pathWithin(b, around)];
  const [width, height] = sidesOf(shared);
  if (shiftAlong(paths.flat(), "x") >= width - 2 || shiftAlong(paths.flat(), "y") >= height - 2) return false;
  if (paths.every((path) => path.some(isDisc))) return false;
  const branches = paths.map((path) => settingOf(path[path.length - 1]).style);
  const isGrid = /grid/.test(settingOf(around).style.display);
  if (isGrid && branches.every((it) => /^(?!auto|span)/.test(it.gridRowStart))) {
    const [first, second] = paths.map((path) => boundsOf(path[path.length - 1]));
    if (branches[0].gridColumnStart === branches[1].gridColumnStart || hasSize(overlap(first, second), 1)) return false;
  }
  // A float lies over the blocks that follow it, and a neighbour's margin pulls a block without any of its own.
  const escapes = paths.flat().some((it) => !/^(inline|contents)$/.test(settingOf(it).style.display) && !encloses(boundsOf(it), shared));
  const isFloated = paths.flat().some((it) => settingOf(it).style.float !== "none");
  return isFloated ? escapes && [a, b].every((it) => it.matches(`${PICTURES}, ${CONTROLS}`) || !isSolid(it)) : escapes || isGrid || branches.every((it) => it.display === "inline");
}
