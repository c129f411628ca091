// @ts-check
// A twin for each rendered node, and the difference that a frame makes to them.

/**
 * @typedef {object} Twin
 * @property {number} id
 * @property {Node} node For generated and canvas text, the element that holds it.
 * @property {string} tag Empty for text.
 * @property {"" | "::before" | "::after" | "canvas"} origin Where text without a node comes from.
 * @property {CSSStyleDeclaration} style Live. For text, its parent's.
 * @property {Twin | null} parent
 * @property {Twin[]} children
 * @property {number} depth
 * @property {number} read The frame in which it was last measured.
 * @property {number} listed The frame in which its children were last listed.
 * @property {Sight | null} sight
 * @property {string} legacy
 * @property {string} text
 * @property {string | undefined} stack
 * @property {Box} box In the document.
 * @property {Box} exposed What clipping leaves of it: in the document or, if fixed, the viewport.
 * @property {Scroller | null} scroller
 * @property {boolean} shown Whether it could be seen, covers aside.
 * @property {Twin | null} cover
 * @property {boolean} visible
 * @property {string} sent What was last said of it.
 */

const MAX_NODES = 100_000;
const NEVER_RENDERED =
  /^(head|script|style|template|noscript|title|desc|metadata|defs|symbol|clippath|mask|marker|pattern|filter|\w+gradient)$/;
const CHILDLESS = /^(input|textarea|progress|meter|img|video|audio|iframe|frame|embed|canvas|br)$/;

/** @type {Set<Twin>} */
const mirrored = new native.Set();
/** @type {WeakMap<Node, Twin>} */
const twins = new WeakMap();
/** @type {WeakMap<Node, number>} Kept while a node is hidden, so that it comes back as itself. */
const nodeIds = new WeakMap();
/** @type {WeakMap<Element, ShadowRoot>} Closed ones too. */
const shadowRoots = new WeakMap();
/** @type {Set<Twin>} Elements that change without a mutation: fields, canvases, frames and shadow hosts. */
const polled = new native.Set();
const textRange = document.createRange();

/** @type {Twin | null} */
let rootTwin = null;
/** @type {Set<Twin>} */
let justRead = new native.Set();
/** @type {number[]} */
let removedIds = [];
/** Whether a node that has only moved is sent again. */
let followGeometry = false;

/** @type {(node: Node, parent: Twin | null, origin: Twin["origin"]) => Twin} */
function newTwin(node, parent, origin) {
  const element = !origin && node.nodeType === 1 ? /** @type {Element} */ (node) : null;
  /** @type {Twin} */
  const twin = {
    id: (!origin && nodeIds.get(node)) || freshId(),
    node,
    tag: element?.localName.toLowerCase() ?? "",
    origin,
    style: element ? native.style(element) : /** @type {Twin} */ (parent).style,
    parent,
    children: [],
    depth: parent ? parent.depth + 1 : 0,
    read: -1,
    listed: -1,
    sight: null,
    legacy: "",
    text: "",
    stack: undefined,
    box: NOWHERE,
    exposed: NOWHERE,
    scroller: null,
    shown: false,
    cover: null,
    visible: false,
    sent: "",
  };
  mirrored.add(twin);
  if (origin) return twin;
  nodeIds.set(node, twin.id);
  twins.set(node, twin);
  if (FIELDS.test(twin.tag) || FRAMES.test(twin.tag) || twin.tag === "canvas") polled.add(twin);
  return twin;
}

/** @param {Twin} twin */
function dropTwin(twin) {
  if (!mirrored.delete(twin)) return;
  for (const set of [polled, covers, covered, justRead]) set.delete(twin);
  if (twins.get(twin.node) === twin) twins.delete(twin.node);
  if (twin.sent) removedIds.push(twin.id);
  twin.children.forEach(dropTwin);
}

/**
 * Makes a text node count as a new one.
 * @param {Node | null} node
 */
function renewText(node) {
  if (node?.nodeType === 3 && nodeIds.delete(node)) markChanged(node);
}

/** @type {(node: Node, parent: Twin) => Twin | null} */
function twinUnder(node, parent) {
  const twin = twins.get(node);
  if (twin?.parent === parent && twin.id === nodeIds.get(node)) return twin;
  if (twin) dropTwin(twin);
  if (mirrored.size < MAX_NODES) return newTwin(node, parent, "");
  noteCut(`the page has more than ${MAX_NODES} nodes`);
  return null;
}

/**
 * The nodes that are rendered inside an element, through its shadow root or slot.
 * @param {Twin} twin
 * @returns {Iterable<Node>}
 */
function renderedNodes(twin) {
  const element = /** @type {HTMLSlotElement & HTMLDetailsElement & HTMLSelectElement} */ (twin.node);
  if (CHILDLESS.test(twin.tag) || twin.style.contentVisibility === "hidden") return [];
  if (twin.tag === "select") return [...element.options];
  if (twin.tag === "details" && !element.open) {
    return [...element.children].filter((child) => child.localName === "summary").slice(0, 1);
  }
  const assigned = twin.tag === "slot" ? element.assignedNodes?.() : undefined;
  if (assigned?.length) return assigned;
  const shadow = element.shadowRoot ?? shadowRoots.get(element);
  if (shadow) {
    watchTree(shadow);
    polled.add(twin);
  }
  const nodes = [];
  for (let node = (shadow ?? element).firstChild; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** @type {(twin: Twin, box: Box, reach: Reach, painted: boolean) => void} */
function place(twin, box, reach, painted) {
  const { x, y } = view();
  const exposed = overlap(box, reach.clip);
  // One pixel square is how text is kept for screen readers alone; a rule is as thin, but long.
  const thin = !!twin.tag && hasSize(exposed) && exposed.right - exposed.left + exposed.bottom - exposed.top > 4;
  twin.shown = painted && (hasSize(exposed, 1) || thin);
  twin.box = shifted(box, x, y);
  twin.exposed = reach.scroller ? shifted(exposed, x, y) : exposed;
  twin.scroller = reach.scroller;
  twin.read = frameNumber;
}

/** @param {Twin} twin */
function placeElement(twin) {
  const { box, reach, painted } = sightOf(twin);
  place(twin, box, reach, painted && twin.parent?.tag !== "select");
}

/** @type {(twin: Twin, text: string, box: Box, inked: boolean) => Twin} */
function placeText(twin, text, box, inked) {
  const { setting } = sightOf(/** @type {Twin} */ (twin.parent));
  twin.text = text;
  place(twin, box, setting.flow, inked);
  justRead.add(twin);
  return twin;
}

/** @type {(node: Text, parent: Twin, previous: Twin | undefined) => Twin | null} */
function readText(node, parent, previous) {
  const text = collapsed(node.data);
  const { painted, box, display } = sightOf(parent);
  // White space matters only where it can part two runs of a line.
  const inLine = previous ? !previous.tag || /^(inline|contents)/.test(previous.style.display) : display === "inline";
  const twin = text && (text !== " " || inLine) ? twinUnder(node, parent) : null;
  if (!twin) return null;
  if (text !== twin.text) twin.stack = authorOf(node, text);
  const inked = painted && parent.tag !== "option" && leavesInk(parent, parent.style);
  textRange.selectNodeContents(node);
  const own = boxOf(textRange.getBoundingClientRect());
  // A space at the end of a line has no width, and still parts two words.
  return placeText(twin, text, text === " " && !hasSize(own, 1) ? box : own, inked);
}

/** @type {(parent: Twin, origin: "::before" | "::after") => Twin[]} */
function readGenerated(parent, origin) {
  const style = native.style(/** @type {Element} */ (parent.node), origin);
  const content = style.content;
  const words = content.includes('"') && style.display !== "none" ? collapsed(generatedText(content)) : "";
  if (!words.trim()) return [];
  const text = style.display.startsWith("inline") ? words : collapsed(` ${words} `);
  const twin = parent.children.find((child) => child.origin === origin) ?? newTwin(parent.node, parent, origin);
  const { box, setting } = sightOf(parent);
  const painted = setting.opacity * +style.opacity > TRANSPARENT && style.visibility === "visible";
  const sized = parseFloat(style.fontSize) > 0 && !style.transform.startsWith("matrix(0, 0, 0, 0");
  // Generated content has no box to ask for. Out of the flow, it shows even in an empty element.
  const own = /absolute|fixed/.test(style.position) && !hasSize(box) ? boxAt(box.left, box.top, 16, 16) : box;
  return [placeText(twin, text, own, painted && sized && leavesInk(parent, style))];
}

/**
 * A canvas's strings. One that is drawn again keeps its twin.
 * @param {Twin} parent
 */
function readLetterings(parent) {
  const canvas = /** @type {HTMLCanvasElement} */ (parent.node);
  const surface = surfaceOf(canvas);
  const { box, painted } = sightOf(parent);
  const [sx, sy] = [(box.right - box.left) / canvas.width, (box.bottom - box.top) / canvas.height];
  /** @type {Map<string, Twin[]>} */
  const spare = new native.Map();
  for (const old of parent.children) spare.get(old.text)?.push(old) ?? spare.set(old.text, [old]);
  surface.changed = false;
  // In reading order, so that the order of drawing makes no difference.
  const sorted = surface.letterings.toSorted((a, b) => a.box.top - b.box.top || a.box.left - b.box.left);
  return sorted.map(({ text: raw, box: { left, top, right, bottom }, stack }) => {
    const text = collapsed(raw);
    const twin = spare.get(text)?.shift() ?? newTwin(canvas, parent, "canvas");
    const own = { left: left * sx, top: top * sy, right: right * sx, bottom: bottom * sy };
    twin.stack ??= stack;
    return placeText(twin, text, shifted(own, box.left, box.top), painted);
  });
}

/**
 * @param {Element} element
 * @param {Twin} parent
 * @param {boolean} deep Whether to read it even if it is already mirrored.
 */
function readChild(element, parent, deep) {
  const known = twins.get(element);
  if (known?.parent === parent && !deep) return known;
  if (NEVER_RENDERED.test(element.localName.toLowerCase())) return null;
  if ((known?.style ?? native.style(element)).display === "none") return null;
  const twin = twinUnder(element, parent);
  if (twin) readElement(twin, true);
  return twin;
}

/**
 * Reads an element and lists its children. Those already mirrored are read too if `deep`, or if
 * what they inherit has changed.
 * @type {(twin: Twin, deep: boolean) => void}
 */
function readElement(twin, deep) {
  const legacy = legacyOf(twin);
  const descend = deep || legacy !== twin.legacy;
  twin.legacy = legacy;
  twin.listed = frameNumber;
  placeElement(twin);
  justRead.add(twin);

  const generates = !CHILDLESS.test(twin.tag);
  const children = generates ? readGenerated(twin, "::before") : twin.tag === "canvas" ? readLetterings(twin) : [];
  for (const node of renderedNodes(twin)) {
    const child =
      node.nodeType === 1
        ? readChild(/** @type {Element} */ (node), twin, descend)
        : node.nodeType === 3 && readText(/** @type {Text} */ (node), twin, children[children.length - 1]);
    if (child) children.push(child);
  }
  if (generates) children.push(...readGenerated(twin, "::after"));
  if (twin.children.some((child, i) => child !== children[i])) {
    const kept = new native.Set(children);
    for (const child of twin.children) if (!kept.has(child)) dropTwin(child);
  }
  twin.children = children;
}

/**
 * Reads an element that may have changed, or left the rendered tree.
 * @type {(twin: Twin, deep: boolean) => void}
 */
function refresh(twin, deep) {
  if (!mirrored.has(twin)) return;
  const { parent } = twin;
  if (!parent || (twin.node.isConnected && twin.style.display !== "none")) return readElement(twin, deep);
  dropTwin(twin);
  refresh(parent, false);
}

/** Reads the whole document. */
function refreshAll() {
  const root = document.documentElement;
  if (rootTwin && rootTwin.node !== root) dropTwin(rootTwin);
  if (rootTwin?.node !== root) rootTwin = newTwin(root, null, "");
  readElement(rootTwin, true);
}

/**
 * Settles whether a node is visible. An element with no box of its own, such as the wrapper of a
 * floating toast, is as visible as what it holds.
 * @param {Twin} twin
 */
function decideVisible(twin) {
  twin.cover = twin.shown ? coverOver(twin) : null;
  if (twin.cover) covered.add(twin);
  else covered.delete(twin);
  const was = twin.visible;
  twin.visible = hasSize(twin.box)
    ? twin.shown && !twin.cover
    : twin.children.some((child) => child.visible && child.text !== " ");
  const { parent } = twin;
  if (was !== twin.visible && parent && !hasSize(parent.box) && !justRead.has(parent)) {
    justRead.add(parent);
    decideVisible(parent);
  }
}

/**
 * A node as it is sent, or null if that has been said already.
 * @param {Twin} twin
 */
function news(twin) {
  const element = twin.tag ? describeElement(twin) : undefined;
  const host = FRAMES.test(twin.tag) ? hostOf(twin) : undefined;
  const facts = encode({
    id: twin.id,
    parent: twin.parent?.id,
    visible: twin.visible,
    element,
    host,
    text: element ? undefined : twin.text,
    canvas: twin.origin === "canvas" || undefined,
    stack: element?.value ? authorOf(twin.node, element.value) : twin.stack,
  });
  const placed = () => `${facts.slice(0, -1)},"rect":${encode(wireBox(twin.box))}}`;
  const said = followGeometry || host || twin.origin === "canvas" ? placed() : facts;
  if (said === twin.sent) return null;
  twin.sent = said;
  return placed();
}

/** What has changed since the last call: nodes as JSON, and the ids of those that went. */
function takeDifference() {
  const put = [];
  if (justRead.size) {
    for (const twin of disturbedByCovers(justRead)) {
      const element = twin.tag ? twin : /** @type {Twin} */ (twin.parent);
      if (element.listed !== frameNumber) refresh(element, false);
    }
    for (const twin of [...justRead].sort((a, b) => b.depth - a.depth)) decideVisible(twin);
    for (const twin of justRead) {
      const node = news(twin);
      if (node) put.push(node);
    }
    justRead = new native.Set();
  }
  const remove = removedIds;
  removedIds = [];
  return { put, remove };
}
