// @ts-check
// Notices what a click does, and holds back what would leave the page or change data.

/**
 * @typedef {object} Trial
 * @property {Element} control
 * @property {Set<string>} effects
 * @property {Set<unknown>} timers Those that the click set, and that have yet to fire.
 * @property {object[]} withheld What the click was kept from doing.
 * @property {string} layout
 * @property {string} looks
 * @property {string} stored
 * @property {boolean} restyled Whether an attribute changed that shows only if a style depends on it.
 * @property {boolean} [submitted] Whether a form was submitted.
 * @property {boolean} ambient Whether the page changed for reasons of its own.
 */

const PRESSES = /^(click|pointerdown|pointerup|mousedown|mouseup)$/;
const STYLING_ATTRIBUTE = /^(class|style|id|tabindex|data-.*|aria-.*)$/;
const LOOKS = ["color", "background", "border", "box-shadow", "opacity", "transform", "rotate", "scale", "translate", "filter",
  "font", "text-decoration", "fill", "stroke", "content", "clip-path", "width", "height", "left", "z-index", "animation-play-state"];
const MAX_DELAY_MS = 3000;

/** @type {Trial | undefined} */
let trial;
/** Once set it stays so, as a page sends what it has gathered when it is left. */
let isHolding = false;
let isLeaving = false;
/** What was stored when the holding began. */
let storedAtFirst = "";
/** Whether the code that is running was set going before the click. */
let isAmbient = false;
/** @type {WeakSet<object>} */
const listening = new WeakSet();
const changes = new MutationObserver(noteChanges);

/** @param {string} effect */
function noteEffect(effect) {
  if (trial && isAmbient) trial.ambient = true;
  else trial?.effects.add(effect);
}

/** @param {MutationRecord[]} records */
function noteChanges(records) {
  /** @type {(nodes: NodeList) => string} */
  const markup = (nodes) => [...nodes].map((it) => (it instanceof Element ? it.outerHTML : it.textContent)).join("");
  for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of records) {
    if (type === "childList") {
      if (markup(addedNodes) !== markup(removedNodes)) noteEffect("content");
    } else if (!attributeName || !(target instanceof Element)) {
      if (target.textContent !== oldValue) noteEffect("content");
    } else if (trial && target.getAttribute(attributeName) !== oldValue) {
      if (isAmbient || !STYLING_ATTRIBUTE.test(attributeName)) noteEffect("content");
      else trial.restyled = true;
    }
  }
}

/** Where everything is, and what state it is in. */
function layoutNow() {
  const describe = (/** @type {any} */ it) =>
    settingOf(it).moving || !isShown(it) ? "" : `${wireBox(boundsOf(it))} ${it.value} ${it.checked} ${it.scrollTop}`;
  beginMeasuring();
  return allElements().map(describe).join();
}

/** What the page has stored, which it may do by plain assignment. */
function storedNow() {
  try {
    return native.quote([{ ...localStorage }, { ...sessionStorage }]);
  } catch {
    return "";
  }
}

/** How everything on screen is painted. */
function looksNow() {
  /** @type {(style: CSSStyleDeclaration) => string[]} */
  const values = (style) => (style.content === "none" ? [] : LOOKS.map((name) => style.getPropertyValue(name)));
  return allElements()
    .filter((it) => hasSize(overlap(boundsOf(it), screenBox())) && isShown(it) && !settingOf(it).moving)
    .map((it) => [null, "::before", "::after"].map((part) => values(native.style(it, part))))
    .join();
}

/** Follows whose doing each timer's callback is. @param {"setTimeout" | "setInterval" | "requestAnimationFrame"} name */
function watchScheduler(name) {
  const original = window[name];
  /** @type {any} */ (window)[name] = (/** @type {any} */ callback, /** @type {any[]} */ ...rest) => {
    if (typeof callback !== "function") return native.apply(original, window, [callback, ...rest]);
    const cause = isAmbient ? undefined : trial;
    const run = (/** @type {any[]} */ ...args) => {
      noteChanges(changes.takeRecords());
      cause?.timers.delete(id);
      isAmbient = !!trial && cause !== trial;
      try {
        native.apply(callback, window, args);
      } finally {
        noteChanges(changes.takeRecords());
        isAmbient = false;
      }
    };
    /** @type {number} */
    const id = native.apply(original, window, [run, ...rest]);
    if (name === "setInterval" || rest[0] > MAX_DELAY_MS) noteEffect("timer");
    else if (name === "setTimeout") cause?.timers.add(id);
    return id;
  };
}

/** @param {object} what */
function noteWithheld(what) {
  if (!isAmbient) trial?.withheld.push(what);
}

/** @type {(method: string, address: any) => object} */
const unsent = (method, address) => ({ kind: "request", method: `${method}`.toUpperCase(), url: (address && URL.parse(address, document.baseURI)?.href) || "" });

/**
 * Once requests are held, makes a method do nothing but count as an effect.
 * @type {(owner: any, name: string, effect: string, result?: () => unknown, what?: (...args: any[]) => object) => void}
 */
function withhold(owner, name, effect, result, what) {
  const original = owner?.[name];
  if (typeof original !== "function") return;
  owner[name] = function (/** @type {any[]} */ ...args) {
    if (!isHolding) return native.apply(original, this, args);
    noteEffect(effect);
    if (what) noteWithheld(what(...args));
    return result?.();
  };
}

function watchCalls() {
  const global = /** @type {any} */ (window);
  /** @type {[string, string, string][]} An effect, an interface and its methods. */
  const calls = [
    ["request", "", "fetch"],
    ["request", "XMLHttpRequest", "send"],
    ["storage", "Storage", "setItem removeItem clear"],
    ["storage", "IDBObjectStore", "add put delete clear"],
    ["storage", "CookieStore", "set delete"],
    ["history", "History", "pushState replaceState"],
    ["sound", "HTMLMediaElement", "play pause load"],
    ["sound", "AudioScheduledSourceNode", "start stop"],
    ["sound", "AudioBufferSourceNode", "start"],
    ["sound", "SpeechSynthesis", "speak cancel"],
    ["drawing", "CanvasRenderingContext2D", "fill stroke fillRect clearRect fillText drawImage putImageData"],
    ["drawing", "WebGLRenderingContext", "drawArrays drawElements"],
    ["drawing", "WebGL2RenderingContext", "drawArrays drawElements"],
    ["animation", "Element", "animate requestFullscreen requestPointerLock"],
    ["timer", "", "clearInterval cancelAnimationFrame"],
    ["message", "Worker", "postMessage"],
    ["message", "BroadcastChannel", "postMessage"],
    ["clipboard", "Document", "execCommand"],
    ["permission", "Geolocation", "getCurrentPosition watchPosition"],
    ["permission", "MediaDevices", "getUserMedia getDisplayMedia"],
  ];
  for (const [effect, owner, names] of calls) {
    for (const name of names.split(" ")) afterCall(owner ? global[owner]?.prototype : window, name, () => noteEffect(effect));
  }
  afterSet(Document.prototype, "cookie", () => noteEffect("storage"));
  for (const name of ["muted", "volume", "currentTime", "playbackRate"]) afterSet(HTMLMediaElement.prototype, name, () => noteEffect("sound"));
  afterCall(global.Notification, "requestPermission", () => noteEffect("permission"));
  afterCall(window, "clearTimeout", (_, [id]) => trial?.timers.delete(id));
  afterCall(EventTarget.prototype, "addEventListener", (target, [type]) => PRESSES.test(type) && listening.add(target ?? window));
  for (const type of [HTMLAnchorElement, HTMLInputElement]) afterCall(type.prototype, "click", () => noteEffect("file"));

  const never = () => new Promise(() => {});
  withhold(WebSocket.prototype, "send", "held", undefined, () => ({ kind: "message" }));
  withhold(global.RTCDataChannel?.prototype, "send", "held", undefined, () => ({ kind: "message" }));
  withhold(Navigator.prototype, "sendBeacon", "held", () => true, (url) => unsent("POST", url));
  withhold(window, "open", "tab", () => null, (url) => unsent("GET", url));
  for (const name of ["alert", "print"]) withhold(window, name, "dialog");
  withhold(window, "confirm", "dialog", () => false, () => ({ kind: "consent" }));
  withhold(window, "prompt", "dialog", () => null, () => ({ kind: "consent" }));
  withhold(HTMLInputElement.prototype, "showPicker", "file");
  for (const name of ["showOpenFilePicker", "showSaveFilePicker", "showDirectoryPicker"]) withhold(window, name, "file", never);
  for (const name of ["write", "writeText", "read", "readText"]) withhold(global.Clipboard?.prototype, name, "clipboard", never);
  for (const name of ["back", "forward", "go"]) withhold(History.prototype, name, "history");
  // A request with `keepalive` outlives its page, and with it the gate that would stop it.
  const send = window.fetch;
  window.fetch = (...args) => {
    const outlives = args[1]?.keepalive || (args[0] instanceof Request && args[0].keepalive);
    if (!isHolding || !(outlives || isLeaving)) return native.apply(send, window, args);
    noteEffect("held");
    const request = args[0] instanceof Request ? args[0] : { method: "GET", url: args[0] };
    noteWithheld(unsent(args[1]?.method ?? request.method, request.url));
    return never();
  };
}

function watchEffects() {
  for (const name of /** @type {const} */ (["setTimeout", "setInterval", "requestAnimationFrame"])) watchScheduler(name);
  watchCalls();
  listen(window, ["invalid", "toggle", "copy", "change", "reset"], () => noteEffect("form"));
  listen(window, ["submit"], () => trial && (trial.submitted = true));
  listen(window, ["focusin"], (/** @type {Event} */ event) => {
    const [target] = /** @type {Element[]} */ (event.composedPath());
    if (trial && !holds(trial.control, target) && !holds(target, trial.control)) noteEffect("focus");
  });
  /** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
    if (!isHolding || isLeaving || event.destination.sameDocument) return;
    noteEffect("navigation");
    noteWithheld(unsent(event.formData ? "POST" : "GET", event.destination.url));
    event.preventDefault();
  });
}

/** How many elements showed before the pointer came. A menu may open by hover or by focus alone. */
let shownBeforeHover = 0;

function countShown() {
  finishAnimations();
  return allElements().filter(isShown).length;
}

/** From now on, whatever happens is taken for the doing of a control. @param {Element} control */
function beginTrial(control) {
  /** @type {HTMLElement} */ (control).focus({ preventScroll: true });
  const [layout, opens] = [layoutNow(), countShown() > shownBeforeHover];
  noteDialogs();
  changes.takeRecords();
  for (const tree of allTrees()) {
    changes.observe(tree, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
  }
  trial = { control, effects: new native.Set(opens ? ["hover"] : []), timers: new native.Set(), withheld: [], layout, looks: looksNow(), stored: storedNow(), restyled: false, ambient: false };
}

/** What the click has done so far, and whether more is to come. */
function readTrial() {
  if (!trial) return { effects: ["left"], pending: false };
  noteChanges(changes.takeRecords());
  const { control, effects, restyled, ambient } = trial;
  if (effects.has("content") && hasMadeDialog()) effects.add("new_dialog");
  if (storedNow() !== (effects.size ? storedAtFirst : trial.stored)) effects.add("storage");
  if (!effects.size && !ambient && layoutNow() !== trial.layout) effects.add("layout");
  if (!effects.size && restyled && (beginMeasuring(), looksNow()) !== trial.looks) effects.add("style");
  // On a page that changes by itself, a handler may well act through the page's own timers.
  const isHandled = listening.has(control) || !!(/** @type {HTMLElement} */ (control).onclick);
  if (!effects.size && ambient && (isHandled || restyled || control.matches("summary, [popovertarget]"))) effects.add("unclear");
  return { effects: [...effects], pending: trial.timers.size > 0, restyled, submitted: trial.submitted, withheld: trial.withheld };
}
