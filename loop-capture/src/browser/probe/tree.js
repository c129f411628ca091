// @ts-check
// The rendered tree, through shadow roots and slots. The audit's survey reads it by these too.

/** @type {WeakMap<Element, ShadowRoot>} Closed ones too. */
const shadowRoots = new WeakMap();

/** @type {(element: Element) => ShadowRoot | undefined} */
const shadowOf = (element) => element.shadowRoot ?? shadowRoots.get(element);

/** @type {(element: Element) => Element | null} */
const parentOf = (element) =>
  element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host ?? null;

/** @type {(element: Element) => Node[]} */
function childrenOf(element) {
  const nodes = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (nodes.length) return nodes;
  for (let node = (shadowOf(element) ?? element).firstChild; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** The element whose `overflow` is the viewport's. */
function overflowOwner() {
  const root = document.documentElement;
  return native.style(root).overflow === "visible" && document.body ? document.body : root;
}

/** @type {Map<Element, Twin>} Twins outside the mirror, for questions that come between frames. */
const looseTwins = new native.Map();

/** @type {(element: Element) => Twin} */
function looseTwin(element) {
  let twin = looseTwins.get(element);
  if (!twin) {
    const parent = parentOf(element);
    looseTwins.set(element, (twin = new Twin(0, element, parent && looseTwin(parent), "")));
  }
  return twin;
}

/** What the probe lends to the survey. */
const domReader = {
  shadowOf,
  parentOf,
  childrenOf,
  overflowOwner,
  /** An element as it is, or was when it was first asked about since `forget`. @param {Element} element */
  sightOf: (element) => sightOf(looseTwin(element)),
  /** @param {Element} element */
  isShown(element) {
    if (!element.checkVisibility({ contentVisibilityAuto: true })) return false;
    return sightOf(looseTwin(element)).painted;
  },
  forget() {
    looseTwins.clear();
    viewNow = null;
  },
};
