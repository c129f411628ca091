// @ts-check
// Ways through the rendered tree, and names for its elements.

const CONTROLS =
  "a[href], button, input:not([type=hidden]), select, textarea, summary, [role=button], [role=link], [role=tab], " +
  "[role=menuitem], [role=switch], [role=checkbox], [role=radio], [role=option]";
/** Classes that tell a state, or are generated or utilities, and so come and go. */
const PASSING_NAME = /\d|[^\w-]|^(is|has|js|text|bg|font)-|^(active|open|show|selected|current|hover|focus|visible)$/;
const MAX_NAME = 80;

/** @type {string[]} The selectors of the configuration's `ignore` entries. */
let ignoredSelectors = [];

/**
 * The probe's reader of the DOM, which is in `probe/tree.js`.
 * @type {{
 *   shadowOf: (element: Element) => ShadowRoot | undefined,
 *   parentOf: (element: Element) => Element | null,
 *   childrenOf: (element: Element) => Node[],
 *   overflowOwner: () => Element,
 *   sightOf: (element: Element) => {cut: Box, styles: {holdsFixed: boolean, hidesOverflow: boolean, isContained: boolean}},
 *   isShown: (element: Element) => boolean,
 *   forget: () => void,
 * }}
 */
const { shadowOf, parentOf, childrenOf, overflowOwner, sightOf, isShown, forget } = /** @type {any} */ (window)[Symbol.for("loop.probe")].domReader;

/** An element and those around it, innermost first. @param {Element | null} element */
function lineage(element) {
  const found = [];
  for (; element; element = parentOf(element)) found.push(element);
  return found;
}

/** @type {(outer: Element, inner: Element) => boolean} */
const holds = (outer, inner) => outer.contains(inner) || lineage(inner).includes(outer);

/** @type {(element: Element, selector: string) => Element | undefined} */
const within = (element, selector) => lineage(element).find((it) => it.matches(selector));

/** @type {(element: Element) => Box} */
const boundsOf = (element) => boxOf(element.getBoundingClientRect());

/** Every element of the document and of its shadow trees, in order. @returns {Element[]} */
function allElements(tree = /** @type {Document | ShadowRoot} */ (document)) {
  return [...tree.querySelectorAll("*")].flatMap((element) => {
    const shadow = shadowOf(element);
    return shadow ? [element, ...allElements(shadow)] : element;
  });
}

/** The document and its shadow trees. */
function allTrees() {
  return [document, ...allElements().flatMap((element) => shadowOf(element) ?? [])];
}

/** The elements at a point, topmost first. @type {(near: Element, x: number, y: number) => Element[]} */
const stackAt = (near, x, y) => /** @type {Document} */ (near.getRootNode()).elementsFromPoint(x, y);

/** @type {(text: string | null | undefined) => string} */
const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();

/** The words of an element's id, classes and tag, for telling what it is meant as. @param {Element} element */
function wordsOf(element) {
  const names = `${element.localName} ${element.id} ${element.getAttribute("class") ?? ""}`;
  return names.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]+/g, " ").toLowerCase();
}

/** @param {Element} element */
function stepOf(element) {
  const classes = [...element.classList].filter((name) => !PASSING_NAME.test(name)).slice(0, 2);
  return [element.localName, ...classes].map(CSS.escape).join(".");
}

/** @type {(element: Element) => string | undefined} */
const lastingId = ({ id }) => (typeof id === "string" && /^[a-z][a-z_-]*$/i.test(id) ? `#${id}` : undefined);

/** A selector that an element shares with those like it, and keeps from one version of a page to the next. */
function familyOf(/** @type {Element} */ element) {
  const steps = [];
  for (const above of lineage(element).slice(0, 3)) {
    if (steps.length && /^(body|html|slot)$/.test(above.localName)) break;
    steps.unshift(lastingId(above) ?? stepOf(above));
    if (lastingId(above)) break;
  }
  return steps.join(" ");
}

/** React's record of an element. @type {(element: any) => any} */
const fiberOf = (element) => element[Object.keys(element).find((key) => key.startsWith("__reactFiber$")) ?? "__reactFiber$"];

/** Whether React made an element from an item of an array. @param {Element} element */
function isKeyed(element) {
  for (let fiber = fiberOf(element); fiber && fiber.stateNode !== element.parentNode; fiber = fiber.return) {
    // `Children.map` makes up keys such as ".0" for what has none.
    if (fiber.key != null && !/^\.[^$]*$/.test(fiber.key)) return true;
  }
  return false;
}

/** What an element shares with its counterparts in the other items of a list, if it is in one. @param {Element} element */
function kinOf(element) {
  const chain = lineage(element);
  const peersOf = (/** @type {Element} */ it) => [...(it.parentNode?.children ?? [])].filter((peer) => peer.localName === it.localName);
  const item = chain.findIndex((it) => {
    const peers = peersOf(it);
    if (peers.length < 2) return false;
    if (isKeyed(it)) return true;
    // In React, controls that stand side by side with no keys were each written out.
    if (it === element && fiberOf(it)) return false;
    return peers.filter((peer) => stepOf(peer) === stepOf(it)).length >= (it.matches("li, tr") ? 2 : 3);
  });
  if (item < 0) return undefined;
  const inside = chain.slice(0, item).map((it) => `${it.localName}:${peersOf(it).indexOf(it)}`);
  const around = chain.slice(item + 1).map((it) => lastingId(it) ?? stepOf(it));
  const handler = element.getAttribute("onclick")?.split("(")[0];
  return [lastingId(element), handler, ...inside, chain[item].localName, ...around].join(" ");
}

/** A selector for one element alone. @type {(element: Element) => string} */
function selectorOf(element) {
  const tree = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const host = tree instanceof ShadowRoot ? `${selectorOf(tree.host)} ` : "";
  let path = "";
  for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
    const [step, tag] = [lastingId(at) ?? stepOf(at), at.localName];
    const siblings = [...(at.parentNode?.children ?? [])].filter((it) => it.localName === tag);
    const isAlone = siblings.every((it) => it === at || !it.matches(step));
    path = `${step}${isAlone ? "" : `:nth-of-type(${siblings.indexOf(at) + 1})`}${path && ` > ${path}`}`;
    const isTelling = /[#.]/.test(path) || path.split(" > ").length > 2;
    if (isTelling && tree.querySelector(path) === element) break;
  }
  return host + path;
}

/** What a person, or a screen reader, would call an element. @param {any} element */
function nameOf(element) {
  const isButton = element.localName === "input" && /^(button|submit|reset)$/.test(element.type);
  const isField = /^(input|select|textarea)$/.test(element.localName);
  const inner = element.querySelector("img[alt]:not([alt='']), [aria-label], svg title, [title]");
  const shown = isField ? "" : (element.innerText ?? element.textContent);
  const names = [
    /[\p{L}\p{N}]/u.test(shown) ? shown : "",
    /** @type {any} */ (window)[Symbol.for("loop.probe")]?.labelOf(element),
    isButton ? element.value || element.type : "",
    ...["alt", "title", "placeholder"].map((name) => element.getAttribute(name)),
    ...["alt", "aria-label", "title"].map((name) => inner?.getAttribute(name)),
    isField ? "" : element.textContent,
    ...[...element.querySelectorAll("slot")].flatMap(childrenOf).map((node) => node.textContent),
  ];
  return (names.map(tidy).find(Boolean) ?? "").slice(0, MAX_NAME);
}

/** @type {(box: Box) => {x: number, y: number, width: number, height: number}} */
function rectOf(box) {
  const [x, y, width, height] = wireBox(box);
  return { x, y, width: Math.max(width, 0), height: Math.max(height, 0) };
}

/** An element as a report names it. @type {(element: Element, name?: string) => object} */
function partOf(element, name = nameOf(element)) {
  const ignored = ignoredSelectors.flatMap((selector, index) => (within(element, selector) ? index : []));
  const rect = rectOf(boundsOf(element));
  return { selector: selectorOf(element), family: familyOf(element), name: name.slice(0, MAX_NAME), rect, ignored };
}

/** Whether an element is a control that is switched off, or is in one. @param {Element} element */
function isDisabled(element) {
  const isOff = (/** @type {Element} */ it) =>
    it.matches(":disabled, [aria-disabled=true]") ||
    (it.classList.contains("disabled") && !!(it.matches(`a, ${CONTROLS}`) || it.querySelector(`a, ${CONTROLS}`))) ||
    (it instanceof HTMLLabelElement && !!it.control?.matches(":disabled, [aria-disabled=true]"));
  return lineage(element).some(isOff) || native.style(element).cursor === "not-allowed";
}
