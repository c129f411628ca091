// @ts-check
// What steps ask of a document: the element that a node of the scene is, and whether one that is
// missing may still come.

/** The protocols and addresses of the sockets by which dev servers reload a page. */
const RELOADING = /hmr|livereload|browser-sync|vite-ping|\/ws$|\/sockjs-node/;

/** Whether the scene says what only looks clickable. */
let marksPointers = false;
/** @type {Map<string, {element: Element, path: number[], words: string}>} The elements that steps have asked for. */
const held = new native.Map();
/** @type {Set<WebSocket | Worker>} What can bring news unasked. */
const informants = new native.Set();

/** Whether an element is where the pointer turns into a hand, or is made to be clicked. @param {Twin} twin */
function looksClickable(twin) {
  const element = /** @type {HTMLElement} */ (twin.node);
  if (!marksPointers || /^(a|button|label|html|body)$/.test(twin.tag)) return false;
  return (twin.style.cursor === "pointer" && twin.parent?.style.cursor !== "pointer") || element.hasAttribute("onclick");
}

/** @type {(element: Element) => string} */
const selectorOf = (element) => `loop=${documentId}:${nodeIds.get(element)}`;

/** Whether clipping leaves anything of an element. @param {Element} element */
function isExposed(element) {
  const twin = twins.get(element);
  return !twin || hasSize(twin.exposed, 1);
}

/** The words of an element, with those of the item around it. @param {Element} element */
function wordsAround(element) {
  const own = element.textContent;
  let around = element;
  while (around.parentElement && around.textContent === own) around = around.parentElement;
  return `${element.localName} ${around.textContent}`;
}

/** @param {string} name A document's id and a node's. */
function elementsOf(name) {
  const known = held.get(name);
  if (known?.element.isConnected) return [known.element];
  if (known) {
    // A page that draws itself anew puts another in the same place.
    const heir = known.path.reduce((parent, place) => parent?.children[place], /** @type {Element} */ (document.documentElement));
    return heir && wordsAround(heir) === known.words ? [heir] : [];
  }
  const [owner, id] = name.split(":");
  const node = owner === documentId && [...mirrored].find((twin) => twin.id === +id)?.node;
  const element = node && (node instanceof Element ? node : node.parentElement);
  if (!element) return [];
  const path = [];
  for (let part = element; part.parentElement; part = part.parentElement) path.unshift([...part.parentElement.children].indexOf(part));
  held.set(name, { element, path, words: wordsAround(element) });
  return [element];
}

function mayChange() {
  /** @param {WebSocket | Worker} it */
  const isLive = (it) => !("url" in it) || (it.readyState < 2 && !RELOADING.test(`${it.protocol} ${it.url}`));
  const willEnd = (/** @type {Animation} */ it) => it.playState === "running" && it.effect?.getComputedTiming().endTime !== Infinity;
  return (
    [...informants].some(isLive) ||
    document.getAnimations().some(willEnd) ||
    [...document.querySelectorAll("video, audio")].some((it) => !(/** @type {HTMLMediaElement} */ (it).paused)) ||
    !!document.querySelector("meta[http-equiv=refresh i]")
  );
}

function watchInformants() {
  for (const { prototype } of [WebSocket, EventSource, Worker]) {
    /** @param {any} informant */
    const note = (informant) => informants.size < 100 && informants.add(informant);
    afterSet(prototype, "onmessage", note);
    afterCall(prototype, "addEventListener", note);
  }
  afterCall(Worker.prototype, "terminate", (worker) => informants.delete(worker));
}
