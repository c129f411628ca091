// @ts-check
// Lists that draw only the rows in view, and scrolling through a page and its panes.

const [MIN_ROWS, MAX_ROWS] = [3, 400];
/** How far above its rows a list may keep room for the others. */
const ROOM_LEVELS = 4;
/** The widest space between two rows in which no third fits. */
const ROW_GAP = 16;
/** The most frames that one move through such a list takes. */
const MAX_STRIDES = 24;
const PAGER = "[aria-label*='page' i], [aria-label*='pagina' i], [class*='pagina' i], [class*='pager' i], [class*='paging' i]";

/** @type {Set<Twin>} Those whose rows have others that are not drawn. */
const partialLists = new native.Set();
/** @type {WeakMap<Twin, {input: number, reach: number, length?: number}>} How far down each has been drawn with no row left out, since an input. */
const passages = new WeakMap();

/** @type {(twin: Twin) => boolean} */
const hasWords = (twin) => (twin.tag ? twin.children.some(hasWords) : !!twin.text.trim());

/** @type {(extent: {top: number, bottom: number}) => number} */
const heightOf = ({ top, bottom }) => bottom - top;

/** @type {(twins: Twin[]) => {top: number, bottom: number}} */
function extentOf(twins) {
  const boxes = twins.map((twin) => sightOf(twin).box);
  return { top: Math.min(...boxes.map((box) => box.top)), bottom: Math.max(...boxes.map((box) => box.bottom)) };
}

/** Whether an element is given its height in pixels, and does not get it from its content or its neighbours. @param {Twin} twin */
function hasSetHeight(twin) {
  const styles = /** @type {Element} */ (twin.node).computedStyleMap();
  const heights = ["height", "min-height"].map((name) => `${styles.get(name)}`);
  return heights.some((height) => height.endsWith("px") && parseFloat(height) >= 0.95 * heightOf(sightOf(twin).box));
}

/**
 * The room that an element keeps above and below what it holds: by its height, its padding or empty children.
 * @type {(twin: Twin, port: Box, least: number) => number[]}
 */
function roomIn(twin, port, least) {
  const elements = twin.children.filter((child) => child.tag);
  if (elements.length > MAX_ROWS) return [0, 0];
  const isBlank = (/** @type {Twin} */ it) => {
    const { background, backgroundImage } = stylesOf(it);
    return !CHILDLESS.test(it.tag) && it.tag !== "svg" && !background[3] && backgroundImage === "none";
  };
  const isSpacer = (/** @type {Twin} */ it) =>
    !hasWords(it) && it.children.length <= 1 && heightOf(sightOf(it).box) >= least && isBlank(it) && [it, ...it.children].some((part) => part.tag && hasSetHeight(part));
  const keepers = elements.filter(isSpacer);
  const { box, setting } = sightOf(twin);
  const { style } = /** @type {HTMLElement} */ (twin.node);
  const isPadded = [style?.paddingTop, style?.paddingBottom].some((it) => it?.endsWith("px") && parseFloat(it) >= 2 * least);
  if (setting.flow.scroller?.owner !== twin && heightOf(box) > heightOf(port) && (isPadded || hasSetHeight(twin))) keepers.push(twin);
  const filled = keepers.length ? elements.filter((child) => hasWords(child) && hasSize(sightOf(child).box)) : [];
  if (!filled.length) return [0, 0];
  const [kept, used] = [extentOf(keepers), extentOf(filled)];
  return [used.top - kept.top, kept.bottom - used.bottom];
}

/**
 * Whether the markup of some rows counts more of them, which no pager leads to.
 * @type {(twin: Twin, rows: Twin[]) => boolean}
 */
function countsMore(twin, rows) {
  const row = /** @type {Element} */ (rows[rows.length >> 1].node);
  const table = row.matches("tr, [role=row]") ? row.closest("[aria-rowcount]") : null;
  const count = +(table?.getAttribute("aria-rowcount") ?? row.getAttribute("aria-setsize") ?? 0);
  const list = table ?? /** @type {Element} */ (twin.node);
  if (!count || (count > 0 && count <= (table?.querySelectorAll("tr, [role=row]").length ?? rows.length))) return false;
  const around = list.parentElement?.parentElement ?? list;
  const buttons = [...around.querySelectorAll("button, a")];
  return !around.querySelector(PAGER) && !buttons.some((it) => /^\W*(next|previous|prev)\b/i.test(it.textContent ?? ""));
}

/**
 * Notes which rows a list has drawn, and tells whether all of them have been since the last input.
 * @type {(twin: Twin, drawn: {top: number, bottom: number}, sides: string[], scroller: Scroller) => boolean}
 */
function isGoneThrough(twin, drawn, sides, { port, travel }) {
  const known = passages.get(twin);
  const passage = known?.input === inputCount ? known : { input: inputCount, reach: -Infinity };
  passages.set(twin, passage);
  const [offset, length] = [travel.bottom - port.top, Math.round(travel.bottom - travel.top)];
  if (!sides.includes("before") || drawn.top + offset <= passage.reach + ROW_GAP) {
    passage.reach = Math.max(passage.reach, drawn.bottom + offset);
    if (!sides.includes("after")) passage.length = length;
  }
  return passage.length === length;
}

/**
 * Where an element's rows have others that are not drawn: "before", "after", or both. They are also "astray" if their
 * pane shows only the room for the others, so that scrolling to them would replace them, and "seen" once each has been drawn.
 * @param {Twin} twin
 */
function undrawnRows(twin) {
  const { children } = twin;
  if (children.length < MIN_ROWS || children.length > 2 * MAX_ROWS || twin.tag === "tr" || !twin.shown) return undefined;
  const elements = children.filter((child) => child.tag);
  const rows = elements.filter((child) => child.tag === elements[elements.length >> 1].tag && hasWords(child));
  if (rows.length < MIN_ROWS || rows.length < elements.length - 4) return undefined;
  if (countsMore(twin, rows)) return "before after";
  const { scroller } = sightOf(twin).setting.flow;
  if (!scroller || scroller.travel.bottom - scroller.travel.top < 1) return undefined;
  const { port } = scroller;
  const least = Math.max(8, 0.9 * heightOf(sightOf(rows[rows.length >> 1]).box));
  for (let at = twin, level = 0; at.parent && level < ROOM_LEVELS; at = at.parent, level++) {
    // A page has room to spare for many reasons, and a pane for few.
    const enough = scroller.owner ? least : Math.max(3 * least, heightOf(port) / 2);
    const sides = roomIn(at, port, least).flatMap((room, side) => (room >= enough ? ["before", "after"][side] : []));
    if (sides.length) {
      const [drawn, room] = [extentOf(rows), sightOf(at).box];
      const filled = rows.reduce((sum, row) => sum + heightOf(sightOf(row).box), 0);
      const fillsView = heightOf(drawn) >= heightOf(port) / 2 && filled >= heightOf(drawn) / 2;
      if (!fillsView) return undefined;
      const isAstray = scroller.owner && (drawn.bottom <= port.top || drawn.top >= port.bottom) && room.top <= port.top && room.bottom >= port.bottom;
      const isSeen = isGoneThrough(twin, drawn, sides, scroller);
      return [...sides, ...(isAstray ? ["astray"] : isSeen ? ["seen"] : [])].join(" ");
    }
    if (at === scroller.owner) break;
  }
  return undefined;
}

/** @type {Map<Element, {left: number, top: number}>} Where each thing was before `browseTo` first moved it. */
const unbrowsed = new native.Map();
/** @type {Map<Element, {goal: number, stride: number}>} Where each thing is being scrolled down to. */
const descents = new native.Map();

/** @type {(element: Element, to: ScrollToOptions) => void} */
function browseIn(element, to) {
  if (!unbrowsed.has(element)) unbrowsed.set(element, { left: element.scrollLeft, top: element.scrollTop });
  element.scrollTo({ ...to, behavior: "instant" });
}

/** Scrolls by one stride in each frame, however many goals come in it, so that no row is skipped. @param {Element} element */
function descend(element) {
  const { goal = 0, stride = 0 } = descents.get(element) ?? {};
  const from = element.scrollTop;
  if (from < goal) browseIn(element, { top: Math.min(goal, from + stride) });
  if (element.scrollTop > from) native.requestAnimationFrame(() => descend(element));
  else descents.delete(element);
}

/** @type {(twin: Twin) => any} The probe in an iframe of the same origin. */
const probeIn = ({ tag, node }) => (tag === "iframe" ? /** @type {any} */ (node).contentDocument?.defaultView?.[Symbol.for("loop.probe")] : undefined);

/** Undoes `browseTo`, so that what is in view is what the page itself put there. */
function browseBack() {
  for (const twin of polled) probeIn(twin)?.browseBack();
  for (const [element, place] of unbrowsed) element.scrollTo({ ...place, behavior: "instant" });
  descents.clear();
}

/**
 * Scrolls the page, its panes and its frames part of the way down and across. A list that draws only what is in
 * view is taken a screen at a time. No wheel event is sent, which a game would take for input.
 * @param {number} share From 0 for the top to 1 for the end.
 */
function browseTo(share) {
  const page = document.scrollingElement;
  /** @type {Map<Element, boolean>} Whether each must be gone through. */
  const scrollers = new native.Map(page ? [[page, false]] : []);
  for (const twin of mirrored) {
    const scroller = twin.visible ? twin.sight?.setting.flow.scroller : null;
    const element = /** @type {Element | null} */ (scroller?.owner?.node ?? page);
    if (scroller && element && !FIELDS.test(element.localName)) scrollers.set(element, scrollers.get(element) || partialLists.has(twin));
    if (twin.visible) probeIn(twin)?.browseTo(share);
  }
  for (const [element, goesThrough] of scrollers) {
    // Content that starts at the far end scrolls through negative offsets.
    const way = native.style(element).direction === "rtl" ? -1 : 1;
    const aside = share * (element.scrollWidth - element.clientWidth);
    if (aside > way * element.scrollLeft) browseIn(element, { left: way * aside });
    const goal = share * (element.scrollHeight - element.clientHeight);
    const stride = goesThrough ? Math.max(0.9 * element.clientHeight, (goal - element.scrollTop) / MAX_STRIDES) : Infinity;
    const isUnderway = descents.has(element);
    descents.set(element, { goal, stride });
    if (!isUnderway) descend(element);
  }
}
