// @ts-check
// A twin for each rendered node, and the difference that a frame makes to them.

class Twin {
  /**
   * @param {number} id 0 outside the mirror.
   * @param {Node} node For generated and canvas text, the element that holds it.
   * @param {Twin | null} parent
   * @param {"" | "::before" | "::after" | "canvas" | "use"} origin Where text without a node comes from.
   */
  constructor(id, node, parent, origin) {
    this.id = id;
    this.node = node;
    /** Empty for text. */
    this.tag = !origin && node.nodeType === 1 ? /** @type {Element} */ (node).localName.toLowerCase() : "";
    this.origin = origin;
    this.parent = parent;
    /** @type {Twin[]} */
    this.children = NO_TWINS;
    this.depth = depthUnder(parent);
    /** Its index among its parent's children as they are drawn and in the markup, and its CSS `order`. */
    this.place = 0;
    this.rank = 0;
    this.order = 0;
    /** Whether a shadow tree's rules may style it. */
    this.inShadow = !!this.tag && isInShadow(node, parent);
    /** The frames in which it was last measured, its children were last listed, and its styles last read. */
    this.read = -1;
    this.listed = -1;
    this.styled = -1;
    /** @type {CSSStyleDeclaration | null} */
    this.liveStyle = null;
    /** @type {Styles | null} */
    this.styles = null;
    /** @type {Sight | null} */
    this.sight = null;
    this.legacy = "";
    this.text = "";
    /** @type {[number, number] | null} The characters of its text that are not cut off, if some are. */
    this.uncut = null;
    /** The characters of its text that are hidden by a cover or a shape, with a `?` where they only may be. */
    this.obscured = "";
    /** Whether it may be hidden, all of it, by something that cannot be read. */
    this.isDoubted = false;
    /** Whether its text is drawn as an icon. */
    this.isIcon = false;
    /** @type {string | undefined} */
    this.stack = undefined;
    /** In the document. */
    this.box = NOWHERE;
    /** What clipping leaves of it: in the document or, if fixed, the viewport. */
    this.exposed = NOWHERE;
    /** @type {Scroller | null} */
    this.scroller = null;
    /** Whether it could be seen, covers aside. */
    this.shown = false;
    /** @type {Twin[]} */
    this.covers = NO_TWINS;
    this.visible = false;
    /** What was last said of it. */
    this.sent = "";
    this.sentVisible = false;
    this.sentPlace = "";
  }

  /** Live. For text, its parent's. @returns {CSSStyleDeclaration} */
  get style() {
    return this.tag ? (this.liveStyle ??= native.style(/** @type {Element} */ (this.node))) : /** @type {Twin} */ (this.parent).style;
  }
}

/** @type {Twin[]} */
const NO_TWINS = [];

/** @type {(parent: Twin | null) => number} */
const depthUnder = (parent) => (parent ? parent.depth + 1 : 0);

/** @type {(node: Node, parent: Twin | null) => boolean} */
const isInShadow = (node, parent) => !!parent && (parent.inShadow || node.parentNode !== parent.node);
const MAX_NODES = 100_000;
/** Elements that are not drawn whatever their `display` is. */
const NEVER_RENDERED =
  /^(head|style|template|noscript|title|desc|metadata|defs|symbol|clippath|mask|marker|pattern|filter|\w+gradient)$/;
/** The button that Next.js's dev server puts on every page. Until it tells of an error, it is none of the app's. */
const DEV_BADGE = "[data-nextjs-toast]:not(:has([data-error=true]))";
const CHILDLESS = /^(input|textarea|progress|meter|img|video|audio|iframe|frame|embed|canvas|br)$/;

/** @type {Set<Twin>} */
const mirrored = new native.Set();
/** @type {WeakMap<Node, Twin>} */
const twins = new WeakMap();
/** @type {WeakMap<Node, number>} Kept while a node is hidden, so that it comes back as itself. */
const nodeIds = new WeakMap();
/** @type {Set<Twin>} Elements that change without a mutation: fields, editors, canvases, frames and shadow hosts. */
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
  const twin = new Twin((!origin && nodeIds.get(node)) || freshId(), node, parent, origin);
  mirrored.add(twin);
  if (origin) return twin;
  nodeIds.set(node, twin.id);
  twins.set(node, twin);
  if (!twin.tag) return twin;
  if (FIELDS.test(twin.tag) || FRAMES.test(twin.tag) || twin.tag === "canvas") polled.add(twin);
  return twin;
}

/** @param {Twin} twin */
function dropTwin(twin) {
  if (!mirrored.delete(twin)) return;
  for (const set of [polled, covers, covered, glazes, justRead, partialLists]) set.delete(twin);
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
  if (CHILDLESS.test(twin.tag) || stylesOf(twin).contentVisibility === "hidden") return [];
  if (twin.tag === "select") return [...element.options];
  if (twin.tag === "details" && !element.open) {
    return [...element.children].filter((child) => child.localName === "summary").slice(0, 1);
  }
  const shadow = shadowOf(element);
  if (shadow) {
    watchTree(shadow);
    polled.add(twin);
  }
  return childrenOf(element);
}

/** @type {(twin: Twin, box: Box, reach: Reach, painted: boolean) => void} */
function place(twin, box, reach, painted) {
  const { x, y } = view();
  const exposed = encloses(reach.clip, box, 0) ? box : overlap(box, reach.clip);
  // One pixel square is how text is kept for screen readers alone; a rule is as thin, but long.
  const thin = !!twin.tag && hasSize(exposed) && exposed.right - exposed.left + exposed.bottom - exposed.top > 4;
  twin.shown = painted && (hasSize(exposed, 1) || thin);
  const isScrolled = x !== 0 || y !== 0;
  twin.box = isScrolled ? shifted(box, x, y) : box;
  twin.exposed = reach.scroller && isScrolled ? shifted(exposed, x, y) : exposed;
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
  const { painted, box, styles, setting } = sightOf(parent);
  // White space matters only where it can part two runs of a line, or is kept as a box's whole content.
  const partsRuns = () =>
    previous
      ? !previous.tag || /^(inline|contents)/.test((previous.styled === frameNumber ? stylesOf(previous) : previous.style).display)
      : styles.display === "inline" || (!node.nextSibling && parent.style.whiteSpaceCollapse !== "collapse");
  const twin = text && (text !== " " || partsRuns()) ? twinUnder(node, parent) : null;
  if (!twin) return null;
  if (text !== twin.text) twin.stack = authorOf(node, text);
  const ink = ownInk(parent);
  const inked = painted && setting.veil?.stencil !== SOLID && parent.tag !== "option" && isLegible(ink, styles.fontSize, setting);
  textRange.selectNodeContents(node);
  const own = boxOf(textRange.getBoundingClientRect());
  // A space at the end of a line has no width, and still parts two words.
  if (text === " ") return placeText(twin, text, hasSize(own, 1) ? own : box, inked);
  twin.isIcon = inked && isIconText(text, own, parent);
  const isRead = inked && !twin.isIcon && showsLine(own, setting.flow.clip, styles.fontSize);
  placeText(twin, ink.isMasked ? text.replace(/./gu, "•") : text, own, isRead);
  twin.uncut = twin.shown ? uncutPart(node, own, parent, setting) : null;
  if (isRead && !twin.shown && setting.ellipsis && parent.shown && previous?.shown && hasSize(own, 1)) {
    // A template's last run may be wholly behind the ellipsis, and is still a part of the one before.
    [twin.shown, twin.exposed, twin.uncut] = [true, previous.exposed, [0, 0]];
  }
  return twin;
}

/** @type {(parent: Twin, origin: "::before" | "::after") => Twin[]} */
function readGenerated(parent, origin) {
  const style = native.style(/** @type {Element} */ (parent.node), origin);
  const content = style.content;
  const words = /"|counter/.test(content) && style.display !== "none" ? collapsed(generatedText(content, /** @type {Element} */ (parent.node), origin)) : "";
  if (!words.trim()) return [];
  const text = style.display.startsWith("inline") ? words : collapsed(` ${words} `);
  const twin = parent.children.find((child) => child.origin === origin) ?? newTwin(parent.node, parent, origin);
  const { box, setting } = sightOf(parent);
  const painted = setting.opacity * +style.opacity > TRANSPARENT && style.visibility === "visible" && !setting.averted;
  const fontSize = parseFloat(style.fontSize);
  const sized = fontSize > 0 && !style.transform.startsWith("matrix(0, 0, 0, 0");
  const inked = painted && sized && isLegible(inkOf(parent.node, style), fontSize, setting);
  twin.isIcon = inked && view().hasFonts && LIGATURE.test(words) && isLigature(words, style);
  // Generated content has no box to ask for. Out of the flow, it shows even in an empty element.
  const own = /absolute|fixed/.test(style.position) && !hasSize(box) ? boxAt(box.left, box.top, 16, 16) : box;
  return [placeText(twin, text, own, inked && !twin.isIcon)];
}

/**
 * The words that an SVG `<use>` draws. Its copy of them is out of reach, so the original's are taken.
 * @param {Twin} parent
 */
function readUsed(parent) {
  const use = /** @type {SVGUseElement} */ (parent.node);
  const id = /^#(.+)/.exec(use.href?.baseVal ?? "")?.[1];
  const original = id ? /** @type {Document} */ (use.getRootNode()).getElementById(id) : null;
  const texts = original?.matches("text") ? [original] : [...(original?.querySelectorAll("text") ?? [])];
  const words = texts.map((text) => text.textContent).join(" ");
  if (!words.trim()) return [];
  const { box, painted } = sightOf(parent);
  const twin = parent.children.find((child) => child.origin === "use") ?? newTwin(use, parent, "use");
  return [placeText(twin, collapsed(` ${words} `), box, painted)];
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
  const sorted = joinLetters(surface.letterings).toSorted((a, b) => a.box.top - b.box.top || a.box.left - b.box.left);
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
  if (isInShadow(element, parent) && element.matches(DEV_BADGE)) return null;
  // Few are not rendered, so where styles are shared it is cheaper to make a twin and then ask.
  const isShared = sharing.frame === frameNumber && !!sharing.marks;
  if (!known && !isShared && native.style(element).display === "none") return null;
  const twin = twinUnder(element, parent);
  if (twin && stylesOf(twin).display === "none") return (dropTwin(twin), null);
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

  const { hasBefore, hasAfter } = stylesOf(twin);
  /** @type {Twin[]} */
  const children = hasBefore ? readGenerated(twin, "::before") : twin.tag === "canvas" ? readLetterings(twin) : twin.tag === "use" ? readUsed(twin) : [];
  for (const node of renderedNodes(twin)) {
    const child =
      node.nodeType === 1
        ? readChild(/** @type {Element} */ (node), twin, descend)
        : node.nodeType === 3 && readText(/** @type {Text} */ (node), twin, children[children.length - 1]);
    if (child) children.push(child);
  }
  if (hasAfter) children.push(...readGenerated(twin, "::after"));
  if (twin.children.some((child, i) => child !== children[i])) {
    const kept = new native.Set(children);
    for (const child of twin.children) if (!kept.has(child)) dropTwin(child);
  }
  for (let i = 0; i < children.length; i++) children[i].rank = i;
  twin.children = children;
  arrange(twin);
  const { order } = stylesOf(twin);
  if (order === twin.order) return;
  twin.order = order;
  // A parent that is being read arranges its children afterwards.
  if (twin.parent?.children[twin.place] === twin) arrange(twin.parent);
}

/**
 * Puts an element's children in the order in which they are drawn.
 * @param {Twin} twin
 */
function arrange(twin) {
  const { children } = twin;
  const way = stylesOf(twin).isReversed ? -1 : 1;
  if (way < 0 || children.some((child, i) => child.order || child.rank !== i)) {
    children.sort((a, b) => way * (a.order - b.order || a.rank - b.rank));
    justRead.add(twin);
  }
  for (let i = 0; i < children.length; i++) children[i].place = i;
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
  twin.covers = NO_TWINS;
  twin.obscured = "";
  twin.isDoubted = false;
  const isHidden = twin.shown && readObscured(twin);
  if (twin.covers.length) covered.add(twin);
  else if (covered.size) covered.delete(twin);
  const was = twin.visible;
  twin.visible = hasSize(twin.box)
    ? twin.shown && !isHidden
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
  const host = element && FRAMES.test(twin.tag) ? hostOf(twin) : undefined;
  const stack = element?.value ? authorOf(twin.node, element.value) : twin.stack;
  const isDrawn = twin.origin === "canvas";
  let facts = element ? `"",${encodeQuickly(element)}` : encode(twin.text);
  if (host || stack || isDrawn) facts += `${element ? "" : ",null"},${host ? encode(host) : null},${isDrawn},${encode(stack ?? "")}`;
  const place = followGeometry || host || isDrawn ? `${wireBox(twin.box)}` : "";
  if (facts === twin.sent && twin.visible === twin.sentVisible && place === twin.sentPlace) return null;
  twin.sent = facts;
  twin.sentVisible = twin.visible;
  twin.sentPlace = place;
  return wireNode(twin.id, twin.parent?.id, twin.visible, twin.box, facts);
}

/**
 * A node as a list of the fields of `WireNode`, from which the last may be left off.
 * @type {(id: number, parent: number | undefined, visible: boolean, box: Box, rest: string) => string}
 */
const wireNode = (id, parent, visible, { left, top, right, bottom }, rest) =>
  `[${id},${parent ?? null},${visible},[${tenths(left)},${tenths(top)},${tenths(right - left)},${tenths(bottom - top)}],${rest}]`;

/** What has changed since the last call: nodes as JSON, and the ids of those that went. */
function takeDifference() {
  const put = [];
  if (justRead.size) {
    for (const twin of disturbedByCovers(justRead)) {
      const element = twin.tag ? twin : /** @type {Twin} */ (twin.parent);
      if (element.listed !== frameNumber) refresh(element, false);
    }
    /** @type {Twin[][]} */
    const levels = [];
    for (const twin of justRead) (levels[twin.depth] ??= []).push(twin);
    for (const level of levels.reverse()) level?.forEach(decideVisible);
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
