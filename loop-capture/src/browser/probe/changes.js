// @ts-check
// Which parts of the page to read in a frame.
//
// What is known to have changed is read at once. A selector can tie any element to any other, so
// the rest is read as well: at once where that is cheap, and otherwise a little in each frame.

/** A page of so few nodes is read whole whenever anything happens. */
const TINY_PAGE = 60;
/** One up to this size is read whole after a mutation or an event, within a share of the time. */
const SMALL_PAGE = 2000;
const WHOLE_READ_SHARE = 0.04;
const MAX_CREDIT_MS = 250;
/** The most that a node is reckoned to cost. More is the machine's load, on which what is seen must not depend. */
const MAX_NODE_MS = 0.03;
/** Elements that the sweep reads in a frame: while the page is busy, and once it is still. */
const SWEEP_BUSY = 4;
const SWEEP_STILL = 40;
/** Once all has been read since the last change, the sweep moves only in one of so many frames. */
const SWEEP_IDLE_EVERY = 4;
/** Endless animations that are looked at in one frame. */
const MAX_ENDLESS = 24;
const MAX_SIBLINGS = 8;

/** @type {Map<Node, boolean>} Changed nodes, and whether their descendants may have changed too. */
let changedNodes = new native.Map();
/** Whether something happened that selectors can depend on. */
let restructured = false;
/** Whether anything may look different. */
let restyled = true;
let credit = MAX_CREDIT_MS;
let creditedAt = 0;
let wholeReadCost = 0;
/** How many more nodes the sweep must pass to have seen them all since the last change. */
let unswept = 0;
/** Whether nothing is known to have changed since the last whole read. */
let isReadWhole = false;
let sweeper = mirrored.values();
/** @type {Set<Element>} */
let endlesslyAnimated = new native.Set();
/** @type {Set<Element>} */
let brieflyAnimated = new native.Set();
/** @type {Map<Animation, {target: Element, time: string}>} Those that time does not move: a script or scrolling does. */
let heldAnimations = new native.Map();
/** @type {Element | null} */
let focusedElement = null;
/** @type {WeakMap<Twin, string>} */
const polledStates = new WeakMap();
/** @type {WeakSet<Node>} */
const watchedTrees = new WeakSet();
const mutations = new MutationObserver((records) => {
  noteMutations(records);
  noteUnpainted();
});

/** @type {(node: Node, deep?: boolean) => void} */
function markChanged(node, deep = false) {
  if (deep || !changedNodes.has(node)) changedNodes.set(node, deep);
}

function markRestyled() {
  restyled = true;
}

/**
 * Marks an element whose state selectors can see, with the neighbours that they most often reach.
 * @type {(element: Element, deep: boolean) => void}
 */
function markRestructured(element, deep) {
  restructured = true;
  markChanged(element, deep);
  if (element.parentNode) markChanged(element.parentNode);
  let next = element.nextElementSibling;
  for (let n = 0; next && n < MAX_SIBLINGS; n++, next = next.nextElementSibling) markChanged(next);
}

/** For a change that names no element. It may come in every frame, so this asks for no more than a mutation does. */
function markRootRestructured() {
  if (document.documentElement) markRestructured(document.documentElement, false);
}

/** @param {Node | null} node */
const holdsStyles = (node) => /^(style|link)$/i.test(node?.nodeName ?? "");

/** @param {MutationRecord} record */
function noteMutation({ type, target, attributeName, addedNodes, removedNodes }) {
  const element = /** @type {Element} */ (target);
  if (holdsStyles(target) || holdsStyles(target.parentNode)) return markRestyled();
  if (attributeName === "style") return markChanged(target, !!element.getAttribute("style")?.includes("--"));
  if (type === "attributes") return markRestructured(element, true);
  markChanged(target);
  for (const node of [...addedNodes, ...removedNodes]) {
    if (node.nodeType === 1) restructured = true;
    if (holdsStyles(node)) markRestyled();
  }
  // A node that is put back may have changed while it was out of the document.
  for (const node of addedNodes) if (twins.has(node)) markChanged(node, true);
}

/** @param {MutationRecord[]} records */
function noteMutations(records) {
  // The parser tells of every node. Those inside a new element are read with it.
  const isParsing = records.length > SMALL_PAGE && !isReady;
  for (const record of records) {
    const { target } = record;
    const isInNew = isParsing && !twins.has(target) && record.type === "childList" && !/^(#.*|HEAD|STYLE)$/.test(target.nodeName);
    if (!isInNew) noteMutation(record);
  }
}

/** @param {Event} event */
function noteEvent(event) {
  const path = /** @type {Element[]} */ (event.composedPath().filter((at) => at instanceof Element));
  if (!path.length) return;
  noteTyped(event.type === "paste" ? (path.find(isEditor) ?? path[0]) : path[0], event.type);
  if (event.type === "beforeinput" || event.type === "paste") return;
  if (event.type === "contentvisibilityautostatechange") return markChanged(path[0], true);
  if (holdsStyles(path[0])) markRestyled();
  markRestructured(path[0], event.type === "slotchange" || event.type === "toggle");
  for (const element of path) markChanged(element);
}

const STATE_EVENTS = [
  ...["input", "change", "invalid", "submit", "reset", "toggle", "slotchange", "load", "error"],
  ...["focusin", "focusout", "pointerover", "pointerout", "pointerdown", "pointerup"],
  ...["beforeinput", "paste", "contentvisibilityautostatechange"],
];

/**
 * Hears of changes in a document or a shadow root.
 * @param {Document | ShadowRoot} tree
 */
function watchTree(tree) {
  if (tree !== document && watchedTrees.has(tree)) return;
  watchedTrees.add(tree);
  mutations.observe(tree, { subtree: true, childList: true, attributes: true, characterData: true });
  listen(tree, STATE_EVENTS, noteEvent);
  listen(tree, ["invalid"], noteInvalid);
  listen(tree, ["scroll"], noteScroll);
}

function noteScroll() {
  unswept = mirrored.size;
  for (const list of partialLists) markChanged(list.node);
  if (followGeometry) markRestyled();
}

function watchChanges() {
  afterCall(Element.prototype, "attachShadow", (host, _, root) => {
    shadowRoots.set(host, root);
    watchTree(root);
    markChanged(host, true);
  });
  for (const name of ["add", "delete", "clear"]) {
    afterCall(window.CustomStateSet?.prototype, name, markRootRestructured);
  }
  for (const name of ["showPopover", "hidePopover", "togglePopover"]) {
    afterCall(HTMLElement.prototype, name, (element) => markRestructured(element, true));
  }
}

/** Marks what has changed with no mutation and no event. */
function pollElements() {
  pollGlazes();
  for (const twin of polled) {
    const element = /** @type {HTMLInputElement & HTMLSelectElement} */ (twin.node);
    if (FRAMES.test(twin.tag) || (twin.tag === "canvas" && surfaceOf(element).changed)) markChanged(element);
    if (!FIELDS.test(twin.tag) && !element.isContentEditable) continue;
    const state = `${element.checked} ${element.selectedIndex} ${editedText(element)}`;
    if (polledStates.has(twin) && polledStates.get(twin) !== state) markRestructured(element, false);
    polledStates.set(twin, state);
  }
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? null) {
    focused = inner;
  }
  if (focused === focusedElement) return;
  for (const element of [focused, focusedElement]) if (element) markChanged(element);
  focusedElement = focused;
}

/** Marks what is animated, or was in the frame before. */
function pollAnimations() {
  let animations = document.getAnimations();
  for (const { node } of polled) {
    const inner = shadowOf(/** @type {Element} */ (node))?.getAnimations();
    if (inner?.length) animations = animations.concat(inner);
  }
  /** @type {Set<Element>[]} */
  const [endless, brief] = [new native.Set(), new native.Set()];
  /** @type {typeof heldAnimations} */
  const held = new native.Map();
  longAnimation = undefined;
  for (const animation of animations) {
    const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
    if (!effect?.target) continue;
    if (animation.playState === "running" && animation.timeline === document.timeline) {
      const isEndless = effect.getTiming().iterations === Infinity;
      (isEndless ? endless : brief).add(effect.target);
      if (!isEndless) noteAnimation(animation);
      continue;
    }
    const time = `${animation.currentTime}`;
    held.set(animation, { target: effect.target, time });
    if (heldAnimations.get(animation)?.time !== time) markChanged(effect.target);
  }
  for (const [animation, { target }] of heldAnimations) if (!held.has(animation)) markChanged(target);
  heldAnimations = held;
  for (const element of [...brief, ...brieflyAnimated]) markChanged(element);
  for (const element of endlesslyAnimated) if (!endless.has(element)) markChanged(element);
  const turns = followGeometry ? 1 : Math.ceil(endless.size / MAX_ENDLESS);
  let place = frameNumber;
  for (const element of endless) {
    if (place++ % turns === 0 || !endlesslyAnimated.has(element)) markChanged(element);
  }
  [endlesslyAnimated, brieflyAnimated] = [endless, brief];
}

/**
 * The mirrored element that a node is rendered in, or would be.
 * @param {Node} node
 */
function enclosingTwin(node) {
  for (let at = /** @type {any} */ (node); at; at = at.assignedSlot ?? at.parentNode ?? (at.nodeType === 11 && at.host)) {
    const twin = twins.get(at);
    if (twin?.tag) return twin;
    // A closed shadow root does not say which slot a node is in, so its whole host is read.
    const host = at.parentNode && shadowRoots.get(at.parentNode)?.mode === "closed" && twins.get(at.parentNode);
    if (host) return (changedNodes.set(host.node, true), host);
  }
  return undefined;
}

function readChanged() {
  /** @type {Map<Twin, boolean>} */
  const due = new native.Map();
  for (const [node, deep] of changedNodes) {
    const twin = enclosingTwin(node);
    if (twin) due.set(twin, due.get(twin) || (deep && twin.node === node));
  }
  for (const [twin, deep] of [...due].sort(([a], [b]) => a.depth - b.depth)) {
    const readDeeply = twin.children.every((child) => child.read === frameNumber);
    if (twin.listed !== frameNumber || (deep && !readDeeply)) refresh(twin, deep);
  }
}

/** @param {number} elements How many to read. */
function sweep(elements) {
  for (let left = elements, passed = 0; left > 0 && passed < mirrored.size; passed++, unswept--) {
    const { value: twin } = sweeper.next();
    if (!twin) sweeper = mirrored.values();
    if (!twin?.tag || twin.listed === frameNumber) continue;
    refresh(twin, false);
    left -= 1 + twin.children.length / 32;
  }
}

/** Has the next frame read whole, unless the page is large and has been still since that was last done. */
function readAll() {
  if (mirrored.size < LARGE_PAGE || !isReadWhole) markRestyled();
}

/** Brings the mirror up to date with the frame that is about to be painted. */
function readChanges() {
  noteMutations(mutations.takeRecords());
  pollElements();
  pollValidation();
  pollSheets();
  pollAnimations();
  const started = native.now();
  credit = Math.min(MAX_CREDIT_MS, credit + (started - creditedAt) * WHOLE_READ_SHARE);
  creditedAt = started;
  const busy = changedNodes.size > 0;
  const affordable = restructured && mirrored.size <= SMALL_PAGE && credit >= wholeReadCost;
  const replaced = rootTwin?.node !== document.documentElement;
  if (restyled || replaced || affordable || (busy && (followGeometry || mirrored.size <= TINY_PAGE))) {
    refreshAll();
    wholeReadCost = Math.min(native.now() - started, mirrored.size * MAX_NODE_MS);
    if (affordable) credit -= wholeReadCost;
    [unswept, isReadWhole] = [0, true];
  } else {
    readChanged();
    if (busy) [unswept, isReadWhole] = [mirrored.size, false];
    if (unswept > 0) sweep(busy ? SWEEP_BUSY : SWEEP_STILL);
    else if (frameNumber % SWEEP_IDLE_EVERY === 0) sweep(SWEEP_BUSY);
  }
  changedNodes = new native.Map();
  restyled = restructured = false;
}
