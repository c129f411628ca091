// @ts-check
// What the survey can ask of a page. These files are joined into one function body with the
// probe's `base.js` and `geometry.js`, and run after the probe and before the page's own scripts.

/** @type {string[]} What scripts have asked of `matchMedia`. */
const mediaQueries = [];

function measureScreen() {
  // Hit tests are to find what is painted on top, whether or not it takes clicks.
  restyle("* { pointer-events: auto !important }");
  beginMeasuring();
  const screen = screenBox();
  const everything = allElements();
  const isNear = (/** @type {Element} */ element) => {
    const { top, bottom, left, right } = boundsOf(element);
    const isBoxless = top === bottom && left === right;
    return isBoxless ? ownText(element).length > 0 : bottom > -100 && top < screen.bottom + 100;
  };
  const near = everything.filter(isNear);
  let texts;
  try {
    texts = measureTexts(near);
  } finally {
    restyle("");
  }
  const isFrame = (/** @type {Element} */ it) => it.matches("iframe") && isShown(it) && hasSize(boundsOf(it), 40);
  return {
    screen: rectOf(screen),
    texts,
    controls: measureControls(near),
    broken_images: brokenImages(near),
    groups: measureGroups(near),
    strays: measureStrays(near),
    doors: listDoors(everything, near),
    overflow: measureOverflow(everything),
    frames: near.filter(isFrame).map(selectorOf),
  };
}

/** Whether something has opened that scrolling or resizing might close. */
function hasOpenPopup() {
  beginMeasuring();
  const isNew = (/** @type {Element} */ it) => !atFirst?.has(it) && isShown(it) && floats(it);
  return allElements().some((it) => isNew(it) && isPopupOver(it, parentOf(it)) && !it.matches("[role=alert], [role=status]"));
}

/** @type {Record<string, (argument: any) => unknown>} */
const commands = {
  measureScreen,
  hasOpenPopup,
  planTour,
  visit,
  endTour,
  paint,
  resume,
  listControls,
  prepareControl,
  aimAtControl,
  readTrial,
  rewind,
  reveal,
  originOf,
  beforeHover: () => (shownBeforeHover = countShown()),
  beginTrial: () => chosen && beginTrial(chosen),
  mediaQueries: () => mediaQueries,
  address: () => location.href,
  rememberState: () => void (atFirst = new WeakSet(allElements().filter(isShown))),
  /** @type {(selectors: string[]) => string[]} */
  invalidSelectors: (selectors) => selectors.filter((it) => !CSS.supports(`selector(:not(${it}))`)),
};

/** @param {string[]} ignored */
function startSurvey(ignored) {
  const key = Symbol.for("loop.survey");
  if (key in window) return;
  const run = (/** @type {string} */ name, /** @type {unknown} */ argument) => {
    forget();
    return encode(commands[name](argument) ?? "");
  };
  Object.defineProperty(window, key, { value: run });
  ignoredSelectors = ignored;
  afterCall(window, "matchMedia", (_, [query]) => mediaQueries.length < 100 && mediaQueries.push(`${query}`));
  watchEffects();
  watchDoors();
}
//# sourceURL=loop-probe.js
