// @ts-check
// Scrolls from screen to screen, and repaints the text so that pictures can tell it from what is behind it.

/** Screens overlap, so that a sticky header hides nothing in all of them. */
const STRIDE = 0.8;
/** The most screens that are added, at one stop of a tour, for the boxes that scroll sideways. */
const MAX_TURNS = 4;
const SOLO = "data-loop-solo";
const EVERYTHING = "*, *::before, *::after, *::marker, *::placeholder, *::first-letter";
const NO_CARET = "* { caret-color: transparent !important }";
const BARE = `${EVERYTHING} { -webkit-text-fill-color: transparent !important; -webkit-text-stroke-width: 0 !important;
  text-decoration-color: transparent !important } text, tspan { fill-opacity: 0 !important; stroke-opacity: 0 !important }
  [data-loop-inked] { background: none !important } ${NO_CARET}`;
/** @type {Record<string, string>} */
const INKS = {
  plain: NO_CARET,
  bare: BARE,
  // The thin strokes of glyphs never fill a pixel, and so never show their true colour. These do.
  bold: `${BARE} ${EVERYTHING} { -webkit-text-stroke: 3px currentcolor !important }`,
  only: `${BARE} [${SOLO}] { -webkit-text-fill-color: currentcolor !important; fill-opacity: 1 !important }`,
};

const sheet = new CSSStyleSheet();
/** @typedef {{scroller: Element, top: number, lefts?: Map<Element, number>}} Stop */
/** @type {Stop[]} */
let itinerary = [];
/** @type {Map<Element, {top: number, left: number}>} Where each scroller was before the tour. */
const scrolledTo = new native.Map();
/** @type {(Animation | HTMLVideoElement)[]} */
let paused = [];
/** @type {[Element, string][]} */
let marked = [];

/** Restyles the whole page, or with no rules puts it back. @param {string} rules */
function restyle(rules) {
  const trees = allTrees();
  sheet.replaceSync(rules);
  for (const tree of trees) {
    const others = tree.adoptedStyleSheets.filter((it) => it !== sheet);
    tree.adoptedStyleSheets = rules ? [...others, sheet] : others;
  }
  return finishAnimations(trees);
}

/** @type {(elements: Element[], attribute: string) => void} */
function mark(elements, attribute) {
  for (const element of elements) {
    element.setAttribute(attribute, "");
    marked.push([element, attribute]);
  }
}

function unmark() {
  for (const [element, attribute] of marked.splice(0)) element.removeAttribute(attribute);
}

/** Holds the page still, with its text painted in one of the ways. @param {{ink: string, ids?: number[]}} request */
function paint({ ink, ids = [] }) {
  unmark();
  mark(ids.map((id) => measured[id]), SOLO);
  const inked = measured.flatMap(lineage).filter((it) => settingOf(it).style.backgroundClip === "text");
  if (ink !== "plain") mark(inked, "data-loop-inked");
  const running = restyle(INKS[ink]).filter((it) => it.playState === "running" && it.timeline === document.timeline);
  for (const it of [...running, ...[...document.querySelectorAll("video")].filter((video) => !video.paused)]) {
    it.pause();
    paused.push(it);
  }
}

/** Lets the page go on. Gives the ids of the texts that changed meanwhile. */
function resume() {
  unmark();
  restyle("");
  for (const it of paused.splice(0)) Promise.resolve(it.play()).catch(() => {});
  return changedTexts();
}

/** @type {(scroller: Element, height: number) => Stop[]} */
function stopsOf(scroller, height) {
  const spare = scroller.scrollHeight - scroller.clientHeight;
  const count = spare > 1 ? Math.ceil(spare / (STRIDE * height)) : 0;
  return Array.from({ length: count + 1 }, (_, n) => ({ scroller, top: Math.min(spare, Math.round(n * STRIDE * height)) }));
}

/** The stops that show the rest of the strips which scroll sideways, all those on one screen at once. @type {(stops: Stop[], strips: Element[]) => Stop[]} */
function turnsOf(stops, strips) {
  let waiting = strips.map((strip) => {
    const scroller = stops.some((it) => it.scroller === strip) ? strip : scrollerOf(strip);
    const origin = (scroller === document.scrollingElement ? 0 : boundsOf(scroller).top) - scroller.scrollTop;
    const from = scroller === strip ? 0 : boundsOf(strip).top - origin;
    return { strip, scroller, from, to: from + strip.scrollHeight };
  });
  return stops.flatMap(({ scroller, top }) => {
    const foot = top + Math.min(scroller.clientHeight, innerHeight);
    const here = waiting.filter((it) => it.scroller === scroller && it.from < foot && (it.to <= foot + 1 || it.from < top + STRIDE * (foot - top)));
    waiting = waiting.filter((it) => !here.includes(it) || it.to > foot + 1);
    const spareOf = (/** @type {Element} */ it) => it.scrollWidth - it.clientWidth;
    const turns = Math.min(MAX_TURNS, Math.max(0, ...here.map(({ strip }) => Math.ceil(spareOf(strip) / (STRIDE * strip.clientWidth)))));
    const leftOf = (/** @type {Element} */ it, /** @type {number} */ turn) => ((settingOf(it).style.direction === "rtl" ? -turn : turn) * spareOf(it)) / turns;
    return Array.from({ length: turns }, (_, n) => ({ scroller, top, lefts: new native.Map(here.map(({ strip }) => [strip, leftOf(strip, n + 1)])) }));
  });
}

/** Plans a tour of the page and of the boxes that scroll in it. Gives its number of screens. */
function planTour() {
  beginMeasuring();
  const page = document.scrollingElement ?? document.documentElement;
  const modal = [...document.querySelectorAll(":modal, [aria-modal=true]")].filter(isShown).at(-1);
  const isToured = (/** @type {Element} */ it) =>
    ![page, overflowOwner()].includes(it) &&
    !it.matches("textarea, select") &&
    isShown(it) &&
    boundsOf(it).right > 1 &&
    boundsOf(it).left < innerWidth - 1 &&
    (!modal || holds(modal, it) || holds(it, modal));
  const everything = allElements();
  const boxes = everything.filter(
    (it) => it.scrollHeight > it.clientHeight + 20 && it.clientHeight >= 100 && /auto|scroll/.test(native.style(it).overflowY) && isToured(it),
  );
  const strips = everything.filter((it) => it.scrollWidth > it.clientWidth + 20 && it.clientWidth >= 100 && scrollsSideways(it) && isToured(it));
  const outside = modal ? [{ scroller: page, top: page.scrollTop }] : stopsOf(page, innerHeight);
  const inside = boxes.map((box) => stopsOf(box, Math.min(box.clientHeight, innerHeight)));
  itinerary = [...outside, ...inside.flatMap((stops) => stops.slice(1)), ...turnsOf([...outside, ...inside.flat()], strips)];
  scrolledTo.clear();
  for (const it of [page, ...boxes, ...strips]) scrolledTo.set(it, { top: it.scrollTop, left: it.scrollLeft });
  return itinerary.length;
}

/** Scrolls to a screen of the tour, and tells whether anything moved. @param {number} screen From 0. */
function visit(screen) {
  const { scroller, top, lefts } = itinerary[screen];
  const places = () => `${[...scrolledTo.keys()].map((it) => [it.scrollTop, it.scrollLeft])}`;
  const before = places();
  const isPage = scroller === itinerary[0].scroller;
  for (const [box, { left }] of scrolledTo) {
    if (box !== itinerary[0].scroller) box.scrollTo({ top: 0, left: lefts?.get(box) ?? left, behavior: "instant" });
  }
  if (!isPage) scroller.scrollIntoView({ block: "nearest", behavior: "instant" });
  scroller.scrollTo({ top, behavior: "instant" });
  return before !== places();
}

function endTour() {
  for (const [scroller, place] of scrolledTo) scroller.scrollTo({ ...place, behavior: "instant" });
}

/** Scrolls a place into view. Gives the screen's size, and how far the page moved. @param {{y: number, height: number} | null} place */
function reveal(place) {
  const [before, { right, bottom }] = [scrollY, screenBox()];
  if (place && (place.y < 0 || place.y + Math.min(place.height, 100) > bottom)) {
    scrollBy({ top: place.y - bottom / 3, behavior: "instant" });
  }
  return [right, bottom, scrollY - before];
}
