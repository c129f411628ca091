// @ts-check
// What an element tells of where it is written.

/** How many of the components around an element are asked. */
const MAX_OWNERS = 8;

/** @typedef {{selector: string, name: string, property: string | null}} Inquiry */

/** The element that a finding names, unless another has taken its place. @param {Inquiry} inquiry */
function elementNamed({ selector, name }) {
  const plain = CSS.supports(`selector(${selector})`) ? [...document.querySelectorAll(selector)] : [];
  const isIt = (/** @type {Element} */ it) => selector.includes(lastingId(it) ?? stepOf(it)) && selectorOf(it) === selector;
  const element = plain.length === 1 ? plain[0] : (plain.find(isIt) ?? allElements().find(isIt));
  const names = element ? [nameOf(element), tidy(writingOf(element).text)] : [];
  return names.some((it) => it.startsWith(name)) ? element : undefined;
}

/**
 * Where React says that an element was made, and then each component that made it. One that only
 * dresses what it is given, as a design system's `Button` does, is told by where it is used.
 * @param {any} fiber
 * @param {boolean} isOfStyle Whether its classes are at fault.
 */
function jsxTrail(fiber, isOfStyle) {
  const isGiven = (/** @type {any} */ props) =>
    props?.children != null && props.children === fiber.memoizedProps?.children && (!isOfStyle || !!(props.className ?? props.style));
  while (isGiven(fiber._debugOwner?.memoizedProps)) fiber = fiber._debugOwner;
  const trail = [];
  for (; fiber && trail.length < MAX_OWNERS; fiber = fiber._debugOwner) {
    const { type, _debugSource: noted, _debugStack: error } = fiber;
    const name = typeof type === "string" ? type : (type?.displayName ?? type?.name ?? (type?.render ?? type?.type)?.name);
    trail.push({ name, stack: error?.stack, at: noted && { url: noted.fileName, line: noted.lineNumber, column: noted.columnNumber } });
  }
  return trail;
}

/** What sets an element's tag apart in its document's HTML. @param {Element} element */
function markupOf(element) {
  /** @type {(it: Element) => string} */
  const markOf = (it) => (it.getAttribute("id") ? `#${it.getAttribute("id")}` : it.classList.length ? `.${it.classList[0]}` : "");
  /** @type {(it: Element) => string} */
  const leadOf = ({ firstChild }) => (firstChild instanceof Text ? firstChild.data.replace(/[^a-z0-9]/gi, "") : "");
  const [mark, lead] = [markOf(element), leadOf(element)];
  const alike = [...document.getElementsByTagName(element.localName)].filter((it) => markOf(it) === mark);
  const twins = alike.filter((it) => leadOf(it) === lead);
  const url = native.entries("navigation")[0]?.name;
  return { url, tag: element.localName, mark, lead, alike: alike.length, twins: twins.length, index: twins.indexOf(element) };
}

/** @param {Inquiry} inquiry */
function originOf(inquiry) {
  beginMeasuring();
  const element = elementNamed(inquiry);
  if (!element) return undefined;
  const fiber = fiberOf(element);
  const isScaled = inquiry.property === "font-size" && fontSizeOf(element) < parseFloat(native.style(element).fontSize) - 0.05;
  const isInDocument = element.getRootNode() === document;
  return {
    jsx: fiber && jsxTrail(fiber, !!inquiry.property),
    // The HTML of what React has taken over is a server's output.
    markup: isInDocument && !fiber ? markupOf(element) : undefined,
    is_ruled: isInDocument && !isScaled && document.querySelector(inquiry.selector) === element,
  };
}
