// @ts-check
// The frame loop, and the messages that it sends. They go out through the console, which reaches
// the recorder in order from every frame and tab, from their first script on, under any CSP.

const MESSAGE_MARK = "\u0001loop";
const MAX_MESSAGE = 256 * 1024;
/** Frames with no change are sent one by one for so long after something happened, then in batches. */
const ALERT_S = 0.25;
const BATCH_S = 0.05;
const HEARTBEAT_MS = 200;
/** From so many nodes on, reading a page can take as long as a hang. */
const LARGE_PAGE = 10_000;
/** How long a slow image may hold up `load`, and a canvas its first draw, before we go on without. */
const LOAD_GRACE_MS = 3000;
const DRAW_GRACE_MS = 1000;
const MEDIA = /^(img|svg|video|input|textarea|select|button|iframe|frame|object|embed)$/;

const documentId = [...crypto.getRandomValues(new Uint32Array(2))].join("-");
const isTop = window.parent === window;

let frameNumber = 0;
let messageNumber = 0;
/** @type {string[]} */
let outbox = [];
let [sentAt, stirredAt, changedAt, framedAt, frameBegan] = [0, 0, 0, 0, 0];
let isReadingMuch = false;
let [parsedAt, loadedAt] = [Infinity, Infinity];
let isReady = false;
let [lastLocation, lastViewport] = ["", ""];
/** @type {Set<string>} */
const cuts = new native.Set();
/** @type {string[]} */
let newCuts = [];
/** @type {Element | null | undefined} */
let watchedRoot;
let frameRequest = 0;

/**
 * Says, once, that something is left out of the scene.
 * @param {string} reason
 */
function noteCut(reason) {
  if (!cuts.has(reason) && cuts.size < 20) newCuts.push(reason);
  cuts.add(reason);
}

function flushOutbox() {
  sentAt = pageTime();
  const activity = {
    loaded: loadedAt < Infinity,
    framed: framedAt,
    changed: changedAt,
    animating: brieflyAnimated.size > 0,
    reading: isReadingMuch,
    ...pendingWork(),
  };
  const head = encode({ document: documentId, top: isTop, number: messageNumber++, sent: sentAt, activity });
  native.debug(`${MESSAGE_MARK}${head.slice(0, -1)},"events":[${outbox.join(",")}]}`);
  outbox = [];
}

/** @param {object} event */
function report(event) {
  outbox.push(encode(event));
  flushOutbox();
}

/** @param {Twin} twin */
function isContent({ visible, tag, text, node, style }) {
  if (!visible) return false;
  if (tag === "canvas") return surfaceOf(node).drawn;
  if (!tag) return text !== " ";
  const filled = rgba(style.backgroundColor)[3] > 0 || style.backgroundImage !== "none";
  return MEDIA.test(tag) || (filled && tag !== "html" && tag !== "body");
}

function updateReadiness() {
  const now = native.now();
  if (document.readyState !== "loading") parsedAt = Math.min(parsedAt, now);
  if (document.readyState === "complete" || now - parsedAt > LOAD_GRACE_MS) loadedAt = Math.min(loadedAt, now);
  if (isReady || now < loadedAt) return;
  const canvases = [...polled].flatMap(({ visible, node }) => {
    const surface = surfaces.get(node);
    return visible && surface?.context ? [surface] : [];
  });
  // Once one layer has been drawn, another that is empty and transparent holds nothing up.
  const hasBegun = canvases.some(({ drawn }) => drawn);
  const awaitsDraw = canvases.some(({ drawn, context }) => !drawn && (!hasBegun || lacksAlpha(context)));
  isReady = (!awaitsDraw || now - loadedAt > DRAW_GRACE_MS) && [...mirrored].some(isContent);
}

/** The address, title and viewport, where they have changed. */
function surroundings() {
  const place = { url: location.href.slice(0, MAX_TEXT), title: document.title.slice(0, MAX_TEXT) };
  const viewport = wireBox(shifted(view().port, view().x, view().y));
  const [oldLocation, oldViewport] = [lastLocation, lastViewport];
  [lastLocation, lastViewport] = [`${place.url} ${place.title}`, `${viewport}`];
  return {
    location: lastLocation === oldLocation ? undefined : place,
    viewport: lastViewport === oldViewport ? undefined : viewport,
  };
}

/**
 * Sends nodes ahead of the frame that they belong to, in messages of a bounded size.
 * @param {string[]} nodes
 */
function sendNodes(nodes) {
  for (let from = 0, to = 0; from < nodes.length; from = to) {
    for (let size = 0; to < nodes.length && size < MAX_MESSAGE; to++) size += nodes[to].length;
    outbox.push(`{"type":"nodes","put":[${nodes.slice(from, to).join(",")}]}`);
    if (to < nodes.length) flushOutbox();
  }
}

/** Tells the recorder that the silence which may follow is not the page's doing. */
function announceLongRead() {
  if (!restyled && !restructured) return;
  if (Math.max(mirrored.size, document.getElementsByTagName("*").length) < LARGE_PAGE) return;
  isReadingMuch = true;
  flushOutbox();
  isReadingMuch = false;
}

/** @param {number} tick The time that the browser gave the frame, which its iframes share. */
function readFrame(tick) {
  const t = pageTime();
  frameNumber++;
  announceLongRead();
  let lost;
  /** @type {<T>(read: () => T) => T | undefined} */
  const attempt = (read) => {
    try {
      return read();
    } catch (error) {
      lost = `the page could not be read: ${error}`;
      markRestyled();
      return undefined;
    }
  };
  attempt(readDraws);
  attempt(readChanges);
  const { put, remove } = attempt(takeDifference) ?? { put: [], remove: [] };
  updateReadiness();
  const { location, viewport } = surroundings();
  const cut = lost ? [...newCuts, lost] : newCuts;
  newCuts = [];
  put.push(...bubbleNodes());
  sendNodes(put);
  const eventful = put.length || remove.length || cut.length || location || viewport;
  if (isTop || eventful) {
    const frame = { type: "frame", t, tick: (native.origin + tick) / 1000, ready: isReady, location, viewport, look: look(!!eventful) };
    outbox.push(encode({ ...frame, remove: remove.length ? remove : undefined, cut: cut.length ? cut : undefined }));
  }
  framedAt = t;
  if (eventful) stirredAt = changedAt = t;
  if (t - stirredAt < ALERT_S || (isTop && t - sentAt > BATCH_S)) flushOutbox();
}

/** Reads the next frame after every script of the page has had its turn in it. */
function awaitFrame() {
  const request = ++frameRequest;
  native.requestAnimationFrame((tick) => {
    if (request !== frameRequest) return;
    isFrameAsked = false;
    frameBegan = pageTime();
    awaitFrame();
    watchDocument();
    if (!watchedRoot) return;
    // Resize observers run after animation callbacks and layout, in the order of their making.
    const observer = new native.ResizeObserver(() => {
      observer.disconnect();
      readFrame(tick);
    });
    observer.observe(watchedRoot);
  });
}

/** Listens afresh when the window gets another document, or `document.open` drops its listeners. */
function watchDocument() {
  if (watchedRoot === document.documentElement) return;
  watchedRoot = document.documentElement;
  watchTree(document);
  listen(window, Object.keys(INPUT_KINDS), noteInput);
  listen(window, ["message"], noteIntroduction);
  listen(window, ["resize", "hashchange"], markRestyled);
  listen(window, ["pagehide"], flushOutbox);
  // An iframe's first document can inherit the blank one's window and probe, but not its frame request.
  listen(window, ["pagereveal"], awaitFrame);
  listen(document.fonts, ["loadingdone", "loadingerror"], () => (ligatures.clear(), markRestyled()));
  // A window's first blocking touch listener can have the page repainted, and so filmed again.
  // Playwright adds one at the first step, whereas before the first paint it costs nothing.
  if (isTop) native.apply(native.listen, window, ["touchstart", () => {}, { passive: false }]);
  [parsedAt, loadedAt, isReady] = [Infinity, Infinity, false];
}

/** Shows that the page is alive, and reads an iframe that is out of view, which the browser does not paint. */
function heartbeat() {
  watchDocument();
  const unpainted = pageTime() - framedAt > HEARTBEAT_MS / 1000;
  if (unpainted) awaitFrame();
  if (unpainted && !isTop && watchedRoot) readFrame(native.now());
  if (pageTime() - sentAt > HEARTBEAT_MS / 2000) flushOutbox();
}

/** @param {{selectors: string[], geometry: boolean, pixels: boolean, things: boolean, ocr: boolean, game: GameRules | null, pointers: boolean, now: {time: string, since: number} | null}} needs */
function startProbe(needs) {
  const key = Symbol.for("loop.probe");
  if (key in window) return;
  const forSteps = { labelOf, selectorOf, elementsOf, isExposed, mayChange };
  Object.defineProperty(window, key, { value: { ...forSteps, domReader, browseTo, browseBack, readAll, advance, followers } });
  wantedSelectors = needs.selectors;
  followGeometry = needs.geometry;
  marksPointers = needs.pointers;
  if (needs.now) tellDate(needs.now, !!needs.game?.virtual);
  if (needs.game) startGame(needs.game);
  watchPictures(needs);
  watchAuthors();
  watchCanvases();
  if (wantsThings || wantsReading) watchSprites();
  watchChanges();
  watchValidation();
  watchSheets();
  watchActivity();
  watchInformants();
  if (isTop && !needs.game) watchStalls();
  watchDocument();
  introduce();
  awaitFrame();
  framedAt = pageTime();
  native.setInterval(heartbeat, HEARTBEAT_MS);
}
//# sourceURL=loop-probe.js
