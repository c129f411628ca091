// @ts-check
// Measures how far the page scrolls sideways, and finds what makes it.

/** @type {(element: Element) => number} */
const insetsOf = (element) => sumOf(element, "padding-left", "padding-right", "border-left-width", "border-right-width");

/** The width of the longest run of an element's text that cannot wrap. @param {Element} element */
function unbrokenWidth(element) {
  const range = new Range();
  if (settingOf(element).style.getPropertyValue("text-wrap-mode") === "nowrap") {
    range.selectNodeContents(element);
    const isLine = [...element.children].every((it) => /^inline/.test(settingOf(it).style.display));
    return isLine ? range.getBoundingClientRect().width : 0;
  }
  const widths = ownText(element).flatMap((node) =>
    [...node.data.matchAll(/\S{8,}/g)].flatMap(({ index, 0: word }) => {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      return [...range.getClientRects()].map((it) => it.width);
    }),
  );
  return Math.max(0, ...widths);
}

/** The width that an element keeps however narrow the screen is, for a reason of its own. @param {Element} element */
function rigidWidth(element) {
  const [width] = sidesOf(boundsOf(element));
  const [declared, least] = ["width", "min-width"].map((it) => `${element.computedStyleMap().get(it)}`);
  const isSet = /^[\d.]+px$/.test(declared) || (least.endsWith("px") && parseFloat(least) >= width - insetsOf(element) - 1);
  if (isSet || (element.matches(`${PICTURES}, ${TEXT_FIELDS}`) && declared === "auto")) return width;
  const text = unbrokenWidth(element);
  return text && (settingOf(element).style.overflowX === "visible" || text <= width + 1) ? text + insetsOf(element) : 0;
}

/** The width of a table, of a grid of fixed columns, or of a row whose items neither wrap nor stretch. @param {Element} element */
function rowWidth(element) {
  const { display, flexDirection, flexWrap, gridTemplateColumns } = settingOf(element).style;
  if (display === "table") return sidesOf(boundsOf(element))[0];
  const gaps = (/** @type {number} */ count) => insetsOf(element) + (count - 1) * sumOf(element, "column-gap");
  if (/grid/.test(display) && !/fr|auto|none|%|content/.test(`${element.computedStyleMap().get("grid-template-columns")}`)) {
    const columns = gridTemplateColumns.split(" ").map(parseFloat).filter(Boolean);
    return columns.reduce((sum, it) => sum + it, gaps(columns.length));
  }
  const items = [...element.children].filter((it) => isShown(it) && !floats(it));
  if (!/flex/.test(display) || !/^row/.test(flexDirection) || flexWrap !== "nowrap" || items.length < 2) return 0;
  const isFull = element.scrollWidth > element.clientWidth + 1;
  const own = (/** @type {Element} */ it) => (isFull || settingOf(it).style.flexGrow === "0" ? sidesOf(boundsOf(it))[0] : rigidWidth(it));
  return items.reduce((sum, it) => sum + own(it), gaps(items.length));
}

/**
 * The element that cannot fit on the screen. What reaches furthest has often only been stretched or pushed by it.
 * @type {(elements: Element[], screen: number, isFurthest: (box: Box) => boolean) => Element | undefined}
 */
function tooWide(elements, screen, isFurthest) {
  const widest = (/** @type {Element[]} */ among, /** @type {(element: Element) => number} */ widthOf, /** @type {number} */ least) => {
    let found;
    for (const element of among) {
      const [width, around] = [widthOf(element), lineage(parentOf(element))];
      const needs = width && around.reduce((sum, it) => sum + insetsOf(it), width + (document.body ? sumOf(document.body, "margin-left") : 0));
      const isCut = (/** @type {Element} */ it) => settingOf(it).inner !== settingOf(it).outer && it.clientWidth < width - 1;
      if (needs > least + 0.5 && !around.some(isCut)) [found, least] = [element, needs];
    }
    return found;
  };
  const isLarge = (/** @type {Element} */ it) => Math.max(sidesOf(boundsOf(it))[0], it.scrollWidth) > screen / 2;
  const isFree = (/** @type {Element} */ it) => isShown(it) && !lineage(it).some(floats);
  const large = elements.filter((it) => isLarge(it) && isFree(it));
  const leads = (/** @type {Element} */ it) => {
    const { left, right, top, bottom } = boundsOf(it);
    const content = { left: right - it.scrollWidth, right: left + it.scrollWidth, top, bottom };
    return lineage(it).map(boundsOf).some(isFurthest) || (settingOf(it).style.overflowX === "visible" && isFurthest(content));
  };
  const leading = large.filter(leads);
  const alone = widest(leading, rigidWidth, screen);
  const row = alone ? undefined : widest(leading, rowWidth, screen);
  if (!row) return alone;
  const [inside, most] = [large.filter((it) => it !== row && holds(row, it)), 0.6 * rowWidth(row)];
  return widest(inside, rigidWidth, most) ?? widest(inside.filter(leads), rowWidth, most) ?? row;
}

/** @param {Element[]} elements */
function measureOverflow(elements) {
  const page = document.scrollingElement ?? document.documentElement;
  const excess = page.scrollWidth - page.clientWidth;
  const { overflowX, direction } = native.style(overflowOwner());
  if (excess < 1 || /hidden|clip/.test(overflowX)) return undefined;
  const reach = (/** @type {Box} */ box) => (direction === "rtl" ? -box.left - scrollX : box.right + scrollX - page.clientWidth);
  let [outermost, furthest, loses] = [/** @type {Element} */ (document.body ?? page), 0, false];
  for (const element of elements) {
    const [own, lines] = [reach(boundsOf(element)), Math.max(...ownText(element).flatMap(lineBoxes).map(reach))];
    const [beyond, says] = [Math.max(own, lines), lines > 1 || (own > 1 && isContent(element))];
    if (beyond <= furthest + 0.5 && (loses || !says)) continue;
    const isHeld = (/** @type {Element} */ it) =>
      settingOf(it).style.position === "fixed" || (it !== element && settingOf(it).inner !== settingOf(it).outer);
    if (lineage(element).some(isHeld)) continue;
    const cutsItself = settingOf(element).inner !== settingOf(element).outer;
    const reached = cutsItself ? own : beyond;
    loses ||= says && reached > 1 && isShown(element);
    if (reached > furthest + 0.5) [outermost, furthest] = [element, reached];
  }
  return { part: partOf(tooWide(elements, page.clientWidth, (box) => reach(box) >= furthest - 2) ?? outermost), excess, loses };
}
