// @ts-check
// Which frame a picture shows. The screencast does not say, and its times are off by several frames.
// So a frame that changes gets a new number, which is drawn in the top left corner of the viewport.
// film/stamp.rs reads it and paints it out.
//
// It is drawn by animations of pseudo-elements, which need no node and which no CSP forbids. They and
// their style sheet are left out of what the page is told.

/**
 * @typedef {object} Sheets The adopted style sheets of a document.
 * @property {Document} document
 * @property {CSSStyleSheet} ours
 * @property {CSSStyleSheet[]} theirs What the page takes for the whole list.
 * @property {string[]} [free] The pseudo-elements of the root that the page does not use.
 *
 * @typedef {{pictured: number | null} | "missing"} Cue A picture has come, with this stamp if that
 *   could be read, or that of the last stamp has not.
 */

/** In pixels of the picture. */
const [CELL_WIDTH, CELL_HEIGHT, CELLS] = [3, 2, 24];
/** Makes a box with nothing in it, and is not what a page would write. */
const STAMP_CONTENT = "no-close-quote";
const STAMP_RULE = `all: initial; content: ${STAMP_CONTENT}; position: fixed; z-index: 2147483647;
  pointer-events: none; will-change: transform; forced-color-adjust: none`;
const STAMP_REQUEST = "loop-probe-stamp";
const PICTURE_WAIT_MS = 3000;

const { KeyframeEffect: NativeEffect, Animation: NativeAnimation } = window;
const { replaceSync: replaceRules } = CSSStyleSheet.prototype;
const nativeAdopted = /** @type {any} */ (Object.getOwnPropertyDescriptor(Document.prototype, "adoptedStyleSheets"));

let isStamping = false;
/** The last number, which follows the time so that no two documents share one, and its frame. */
let [stampCount, stampedFrame] = [0, -1];
/** @type {number | undefined} What is drawn of it, if the page leaves room. */
let stamp;
let isStampAsked = false;
/** Whether the virtual clock stepped in the frame being read, and in the one that has the stamp. */
let [hasStepped, isStampOfStep] = [false, false];
/** Of what is too faint to see. It flips to have the viewport painted again. */
let faintRed = 0;
/** @type {Sheets | undefined} */
let documentSheets;
/** @type {Map<Element, Record<string, Animation>>} By element and pseudo-element. */
const stampAnimations = new native.Map();
/** @type {WeakSet<Animation>} */
const hiddenAnimations = new WeakSet();
/** @type {Set<Element>} Those that may be modal. */
const openedDialogs = new native.Set();
/** @type {Set<Element>} The canvases that have been drawn on since the last frame. */
const touchedCanvases = new native.Set();
/** @type {number | undefined} The stamp of the virtual clock's last step, until its picture has come. */
let awaitedStamp;
/** When a picture last came or was first waited for, and whether they have stopped coming. */
let [picturedAt, arePicturesLost] = [0, false];

/** @type {(canvas: any, surface: Surface) => void} */
function noteTouched(canvas, surface) {
  surface.touched = frameNumber;
  isRedrawn ||= canvas.isConnected;
  if (isStamping && isTop && canvas.isConnected) touchedCanvases.add(canvas);
}

/**
 * Holds a pseudo-element in a style.
 * @type {(element: Element, pseudoElement: string, style: Keyframe) => void}
 */
function holdPseudo(element, pseudoElement, style) {
  const animations = stampAnimations.get(element) ?? {};
  stampAnimations.set(element, animations);
  if (!animations[pseudoElement]) {
    const animation = new NativeAnimation(new NativeEffect(element, null, { pseudoElement, fill: "both" }));
    hiddenAnimations.add((animations[pseudoElement] = animation));
    animation.finish();
  }
  /** @type {KeyframeEffect} */ (animations[pseudoElement].effect).setKeyframes([style, style]);
}

/** @param {Element} element */
function releasePseudos(element) {
  for (const animation of Object.values(stampAnimations.get(element) ?? {})) animation.cancel();
  stampAnimations.delete(element);
}

/**
 * Takes the root's pseudo-elements, and gives back one that the page has begun to use.
 * @param {Element} root
 */
function claimPseudos(root) {
  const sheets = currentSheets();
  const expected = sheets.free ? STAMP_CONTENT : "none";
  const free = (sheets.free ?? ["::after", "::before"]).filter((it) => native.style(root, it).content === expected);
  if (free.length !== sheets.free?.length) {
    releasePseudos(root);
    native.apply(replaceRules, sheets.ours, [free.map((it) => `:where(:root)${it} { ${STAMP_RULE} }`).join("")]);
  }
  return (sheets.free = free);
}

/**
 * A black cell, a white one, then the 16 bits of the number and 6 that check it, as a top border.
 * @type {(number: number, pixel: number) => Keyframe}
 */
function cellsOf(number, pixel) {
  const bits = (1 << 22) | (number << 6) | (number + 21) % 61;
  let stops = "";
  for (let cell = 0; cell < CELLS; cell++) {
    stops += `${(bits >> (CELLS - 1 - cell)) & 1 ? "#fff" : "#000"} 0 ${(cell + 1) * CELL_WIDTH * pixel}px,`;
  }
  return {
    borderImageSource: `linear-gradient(90deg, ${stops} rgb(${faintRed} 0 0 / 0) 0)`,
    borderImageSlice: "1 0 0",
    borderImageWidth: `${CELL_HEIGHT * pixel}px 0 0`,
  };
}

/** Gives the frame that is about to be painted a number of its own, unless it has one. */
function stampFrame() {
  if (stampedFrame === frameNumber) return stamp;
  [stampCount, stampedFrame] = [Math.max(stampCount + 1, Math.floor(pageTime() * 1000)), frameNumber];
  stamp = drawStamp(stampCount % 65536);
  isStampOfStep = hasStepped;
  if (hasStepped && stamp !== undefined) [awaitedStamp, picturedAt] = [stamp, native.now()];
  return stamp;
}

/**
 * Gives the number back, unless it cannot be drawn.
 * @param {number} number
 */
function drawStamp(number) {
  const root = document.documentElement;
  if (!root) return undefined;
  faintRed ^= 255;
  listen(window, ["message"], noteStampRequest);
  listen(window, ["beforetoggle"], noteDialogToggle);
  for (const dialog of openedDialogs) if (!dialog.matches(":modal")) openedDialogs.delete(dialog);
  for (const element of stampAnimations.keys()) if (element !== root && !openedDialogs.has(element)) releasePseudos(element);
  const [near, far] = claimPseudos(root);
  if (!near) return undefined;
  const { scale, offsetLeft, offsetTop } = /** @type {VisualViewport} */ (window.visualViewport);
  const zoom = root.currentCSSZoom || 1;
  const pixel = 1 / scale / zoom;
  const cells = cellsOf(number, pixel);
  const [left, top] = [`${offsetLeft / zoom}px`, `${offsetTop / zoom}px`];
  holdPseudo(root, near, { ...cells, left, top, width: `${CELLS * CELL_WIDTH * pixel}px`, height: `${CELL_HEIGHT * pixel}px` });
  for (const dialog of openedDialogs) holdPseudo(dialog, "::backdrop", cells);
  // While one area keeps changing, the screencast drops each frame that changes another, which is
  // just what a glitch does. With a change in the far corner, too faint to see, all frames are alike.
  const backgroundColor = `rgb(${faintRed} 0 0 / 0.004)`;
  if (far) holdPseudo(root, far, { right: "0", bottom: "0", width: "1px", height: "1px", backgroundColor });
  return number;
}

/** @param {Event} event */
function noteDialogToggle({ target }) {
  if (target instanceof HTMLDialogElement) openedDialogs.add(target);
}

/** @param {MessageEvent} event */
function noteStampRequest(event) {
  if (event.data !== STAMP_REQUEST) return;
  event.stopImmediatePropagation();
  isStampAsked = true;
}

/** Whether the frame is painted anew although its scene is the same. */
function isRepainted() {
  const isDrawn = [...touchedCanvases].some((canvas) => hasSize(overlap(boxOf(canvas.getBoundingClientRect()), view().port)));
  // These need not repaint anything, and a picture is costly.
  const mayDiffer = mutatedInFrame === frameNumber - 1 || brieflyAnimated.size + endlesslyAnimated.size > 0;
  return isDrawn || (isVirtual ? hasStepped && (mayDiffer || isFilmed || !isStampOfStep) : mayDiffer && wantsPictures);
}

/**
 * The stamp that the frame being read is painted with, or that it changed without getting one.
 * @type {(hasChanged: boolean, steps: number) => {stamp?: number, unstamped?: boolean}}
 */
function stampOf(hasChanged, steps) {
  if (!isStamping) return {};
  hasStepped = steps > 0;
  try {
    if (isTop && !(hasChanged || isStampAsked || isRepainted())) return { stamp };
    const drawn = /** @type {any} */ (window.top)[Symbol.for("loop.probe")].stampFrame();
    return drawn === undefined ? { unstamped: true } : { stamp: drawn };
  } catch {
    // An iframe of another origin is not painted in step with its tab.
    if (!isTop) window.top?.postMessage(STAMP_REQUEST, "*");
    return { unstamped: true };
  } finally {
    isStampAsked = false;
    touchedCanvases.clear();
  }
}

/** @param {Cue} cue */
function takeCue(cue) {
  if (cue === "missing") return void (stamp !== undefined && drawStamp(stamp));
  const { pictured } = cue;
  // Stamps wrap around, and one that is earlier than this has come too or never will.
  if (pictured === null || ((awaitedStamp ?? 0) - pictured) << 16 <= 0) awaitedStamp = undefined;
  [picturedAt, arePicturesLost] = [native.now(), false];
}

/**
 * Whether the virtual clock must wait for the screencast. It waits for every picture: a busy browser
 * drops one now and then if the clock is even a step ahead.
 */
function awaitsPicture() {
  if (awaitedStamp === undefined) return false;
  arePicturesLost ||= native.now() - picturedAt > PICTURE_WAIT_MS;
  if (arePicturesLost) awaitedStamp = undefined;
  return !arePicturesLost;
}

/** Those of the window's document, which for a popup is not its first. */
function currentSheets() {
  if (documentSheets?.document === document) return documentSheets;
  const ours = new CSSStyleSheet();
  const adopt = (/** @type {CSSStyleSheet[]} */ theirs) => native.apply(nativeAdopted.set, document, [[ours, ...theirs.filter(Boolean)]]);
  const theirs = new Proxy(/** @type {CSSStyleSheet[]} */ ([]), {
    set(list, key, value) {
      adopt(Object.assign([...list], { [key]: value }));
      return Reflect.set(list, key, value);
    },
  });
  adopt([]);
  return (documentSheets = /** @type {Sheets} */ ({ document, ours, theirs }));
}

function hideStampSheet() {
  Object.defineProperty(Document.prototype, "adoptedStyleSheets", {
    get() {
      return this === document ? currentSheets().theirs : native.apply(nativeAdopted.get, this, []);
    },
    set(sheets) {
      if (this !== document) return void native.apply(nativeAdopted.set, this, [sheets]);
      const { theirs } = currentSheets();
      theirs.splice(0, theirs.length, ...sheets);
    },
  });
}

/** Called once the probe has started, in a page that is filmed. */
function startStamps() {
  const probe = /** @type {any} */ (window)[Symbol.for("loop.probe")];
  if (probe.stampFrame) return;
  Object.assign(probe, { stampFrame, takeCue });
  isStamping = true;
  if (!isTop) return;
  hideStampSheet();
  listen(window, ["message"], noteStampRequest);
  afterCall(HTMLDialogElement.prototype, "showModal", (dialog) => openedDialogs.add(dialog));
  for (const { prototype } of [Document, Element, ShadowRoot]) {
    afterCall(prototype, "getAnimations", (_self, _args, animations) => {
      for (let i = animations.length; i--; ) if (hiddenAnimations.has(animations[i])) animations.splice(i, 1);
    });
  }
}
