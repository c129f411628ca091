// @ts-check
// What an element's ancestors do to it: how they cut, move, fade and back it.

/**
 * @typedef {object} Span How far content can be seen along one axis, if need be by scrolling.
 * @property {number} from
 * @property {number} to
 * @property {Element} [start] What cuts it at `from`.
 * @property {Element} [end] What cuts it at `to`.
 *
 * @typedef {object} Porthole What can be seen of the content of an element.
 * @property {Box} shown The part that is on screen now.
 * @property {Span} x
 * @property {Span} y
 *
 * @typedef {object} Surroundings
 * @property {CSSStyleDeclaration} style
 * @property {Porthole} outer For the element's own box.
 * @property {Porthole} inner For what is in it.
 * @property {Element | null} pin The nearest element, from it upwards, that is fixed or sticky.
 * @property {number} scale
 * @property {boolean} tilted
 * @property {boolean} moving Whether an animation that never ends, or follows scrolling, acts on it.
 * @property {boolean} faded Whether a mask or a blur takes it away on purpose.
 * @property {boolean} patterned Whether there is an image or a gradient behind it.
 * @property {string} backdrop The colours and effects that it is painted on and through.
 */

/** @type {Span} */
const ENDLESS = { from: -Infinity, to: Infinity };
const RESTLESS_PROPERTY = /^(opacity|color|transform|translate|scale|rotate|left|right|top|margin|width|visibility)/;

/** @type {Map<Element, Surroundings>} Valid until the page is next scrolled or changed. */
const settings = new native.Map();
/** @type {Set<Element>} */
const restless = new native.Set();

const screenBox = () => boxAt(0, 0, document.documentElement.clientWidth || innerWidth, innerHeight);

/** The porthole of the box that an element is laid out in. @type {(element: Element, position: string) => Porthole} */
function outerPorthole(element, position) {
  const floats = position === "fixed" || position === "absolute";
  const above = floats && element.matches(":modal, :popover-open") ? [] : floats ? lineage(parentOf(element)) : null;
  const holder = above
    ? above.find((it) => sightOf(it).styles.holdsFixed || (position === "absolute" && settingOf(it).style.position !== "static"))
    : parentOf(element);
  if (holder) return settingOf(holder).inner;
  const [shown, root] = [screenBox(), document.documentElement];
  const edges = { start: root, end: root };
  if (position === "fixed") {
    return { shown, x: { from: 0, to: shown.right, ...edges }, y: { from: 0, to: shown.bottom, ...edges } };
  }
  const { overflowX, direction } = native.style(overflowOwner());
  const isLocked = /hidden|clip/.test(overflowX);
  const from = isLocked || direction !== "rtl" ? -scrollX : -Infinity;
  const to = isLocked || direction === "rtl" ? shown.right - scrollX : Infinity;
  return { shown, x: { from, to, ...edges }, y: ENDLESS };
}

/** @type {(outer: Span, overflow: string, from: number, to: number, by: Element) => Span} */
function narrowed(outer, overflow, from, to, by) {
  if (overflow === "visible") return outer;
  if (overflow === "auto" || overflow === "scroll") return ENDLESS;
  const span = { ...outer };
  if (from >= outer.from) Object.assign(span, { from, start: by });
  if (to <= outer.to) Object.assign(span, { to, end: by });
  return span;
}

/** @type {(element: Element, style: CSSStyleDeclaration, outer: Porthole) => Porthole} */
function innerPorthole(element, style, outer) {
  const { cut, styles } = sightOf(element);
  if (!hasSize(cut, 1)) return { ...outer, shown: NOWHERE };
  if (!styles.hidesOverflow || element === overflowOwner() || element === document.documentElement) return outer;
  const [overflowX, overflowY] = [style.overflowX, style.overflowY].map((it) => (it === "visible" && styles.isContained ? "clip" : it));
  const box = boundsOf(element);
  const [left, right] = [box.left + element.clientLeft, box.right - parseFloat(style.borderRightWidth)];
  const [top, bottom] = [box.top + element.clientTop, box.bottom - parseFloat(style.borderBottomWidth)];
  const port = { ...outer.shown, ...(overflowX !== "visible" && { left, right }) };
  if (overflowY !== "visible") Object.assign(port, { top, bottom });
  const shown = overlap(outer.shown, port);
  // No scrolling reaches what is before the start of a box.
  const hasStart = /auto|scroll/.test(overflowX) && style.direction === "ltr" && style.flexDirection !== "row-reverse" && style.writingMode === "horizontal-tb";
  return {
    shown: hasSize(shown, 2) ? shown : NOWHERE,
    x: hasStart ? { from: left - element.scrollLeft, to: Infinity, start: element } : narrowed(outer.x, overflowX, left, right, element),
    y: narrowed(outer.y, overflowY, top, bottom, element),
  };
}

/** @type {(element: Element) => Surroundings} */
function settingOf(element) {
  const known = settings.get(element);
  if (known) return known;
  const style = native.style(element);
  const parent = parentOf(element);
  const above = parent ? settingOf(parent) : undefined;
  const { position, filter, opacity, backgroundColor, mixBlendMode } = style;
  const matrix = style.transform === "none" ? undefined : new DOMMatrix(style.transform);
  const isTilted = !!matrix && (Math.abs(matrix.b) > 0.01 || Math.abs(matrix.c) > 0.01);
  const alpha = rgba(backgroundColor)[3];
  const effects = opacity === "1" && filter === "none" && mixBlendMode === "normal" ? "" : opacity + filter + mixBlendMode;
  const outer = outerPorthole(element, position);
  const setting = {
    style,
    outer,
    inner: innerPorthole(element, style, outer),
    pin: position === "fixed" || position === "sticky" ? element : (above?.pin ?? null),
    scale: (above?.scale ?? 1) * (matrix ? Math.hypot(matrix.c, matrix.d) : 1) * (parseFloat(style.scale) || 1),
    tilted: !!above?.tilted || isTilted || style.rotate !== "none" || style.writingMode !== "horizontal-tb",
    moving: !!above?.moving || restless.has(element) || element.localName === "marquee",
    faded: !!above?.faded || style.maskImage !== "none" || /blur\([1-9]/.test(filter),
    patterned: style.backgroundImage !== "none" || (alpha < 255 && !!above?.patterned),
    backdrop: (above?.backdrop ?? "") + (alpha ? backgroundColor : "") + effects,
  };
  settings.set(element, setting);
  return setting;
}

/** @type {(trees: (Document | ShadowRoot)[]) => Animation[]} */
const animationsIn = (trees) => trees.flatMap((tree) => tree.getAnimations());

/** Brings every transition and animation that has an end to it. Gives the others. */
function finishAnimations(trees = allTrees()) {
  forget();
  return animationsIn(trees).filter((animation) => {
    const hasEnd = Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate !== 0;
    if (hasEnd && animation.playState === "running") animation.finish();
    return !hasEnd;
  });
}

/** Forgets what was measured, since the page may have changed. */
function beginMeasuring() {
  settings.clear();
  restless.clear();
  for (const { effect } of finishAnimations()) {
    if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) continue;
    const properties = effect.getKeyframes().flatMap(Object.keys);
    if (properties.some((name) => RESTLESS_PROPERTY.test(name))) restless.add(effect.target);
  }
}
