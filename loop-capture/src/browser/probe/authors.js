// @ts-check
// Who wrote a text: the calls that drew garbage.

const GARBAGE = /\b(?:NaN|undefined|null|Infinity)|\[object \w+\]|Invalid Date|\{\{[^]*?\}\}/;

/** @type {WeakMap<Node, {stack: string, order: number}>} */
const garbageWrites = new WeakMap();
let writeCount = 0;
/** @type {{text: string, stack: string, at: number} | null} The last NaN or bad date that was formatted. */
let lastFormatted = null;
const FORMAT_TO_PAINT_MS = 250;

/** The calls that led here, whatever the page has done to stack traces. */
function currentStack() {
  const errors = /** @type {any} */ (native.Error);
  const { stackTraceLimit, prepareStackTrace } = errors;
  errors.stackTraceLimit = 24;
  errors.prepareStackTrace = undefined;
  const stack = `${new errors().stack}`;
  errors.stackTraceLimit = stackTraceLimit;
  errors.prepareStackTrace = prepareStackTrace;
  return stack;
}

/**
 * Whether a value could read as garbage. An object is not converted, as that would run the page's code.
 * @param {unknown} value
 */
function mayBeGarbage(value) {
  if (typeof value === "string") return GARBAGE.test(value);
  if (typeof value === "number") return value - value !== 0;
  return !(value instanceof Node);
}

/** @type {(node: Node | null, values: unknown[]) => void} */
function noteWrite(node, values) {
  if (node && values.some(mayBeGarbage)) {
    garbageWrites.set(node, { stack: currentStack(), order: ++writeCount });
  }
}

/**
 * The calls behind a garbage text. A framework writes to the page from its own scheduler, with no
 * call of the app's on the stack, so the places where the app made the text come after the write.
 * @param {Node} node
 * @param {string} text
 */
function authorOf(node, text) {
  if (!GARBAGE.test(text)) return undefined;
  const formatted = lastFormatted && native.now() - lastFormatted.at < FORMAT_TO_PAINT_MS ? lastFormatted : null;
  const stacks = [writerOf(node), jsxOf(node.parentElement), text.includes(formatted?.text ?? "\0") && formatted?.stack];
  return stacks.filter(Boolean).join("\n") || undefined;
}

/**
 * Where React's development build says that an element was written.
 * @param {any} element
 * @returns {string | undefined}
 */
function jsxOf(element) {
  const fiber = element && Object.keys(element).find((key) => key.startsWith("__reactFiber$"));
  return fiber ? element[fiber]?._debugStack?.stack : undefined;
}

/**
 * The last write of garbage to a node or its parent, or else to the nearest ancestor, as
 * `innerHTML` makes.
 * @param {Node} node
 */
function writerOf(node) {
  const own = garbageWrites.get(node);
  for (let at = node.parentNode; at; at = at.parentNode) {
    const write = garbageWrites.get(at);
    if (own) return (write && write.order > own.order && node.nodeType === 3 ? write : own).stack;
    if (write) return write.stack;
  }
  return own?.stack;
}

function watchAuthors() {
  /** @type {(node: Node, values: unknown[]) => void} */
  const besideNode = (node, values) => noteWrite(node.parentNode, values);
  /** @type {(node: Node, values: unknown[]) => void} */
  const replacing = (node, values) => {
    noteWrite(node, values);
    // The browser keeps the old node when the text is the same, but the page has said it anew.
    renewText(node.firstChild);
  };
  /** @type {(value: unknown, args: unknown[], text: string) => void} */
  const formatting = (_value, _args, text) => {
    if (GARBAGE.test(text)) lastFormatted = { text, stack: currentStack(), at: native.now() };
  };
  for (const name of ["toFixed", "toLocaleString"]) afterCall(Number.prototype, name, formatting);
  for (const name of ["toLocaleString", "toLocaleDateString"]) afterCall(Date.prototype, name, formatting);
  afterSet(Node.prototype, "textContent", replacing);
  afterSet(HTMLElement.prototype, "innerText", replacing);
  afterSet(Element.prototype, "innerHTML", replacing);
  afterSet(ShadowRoot.prototype, "innerHTML", noteWrite);
  afterSet(Node.prototype, "nodeValue", noteWrite);
  afterSet(CharacterData.prototype, "data", noteWrite);
  for (const field of [HTMLInputElement, HTMLTextAreaElement, HTMLOutputElement]) {
    afterSet(field.prototype, "value", noteWrite);
  }
  afterCall(Document.prototype, "createTextNode", (_, values, node) => noteWrite(node, values));
  for (const name of ["append", "prepend", "replaceChildren"]) {
    afterCall(Element.prototype, name, noteWrite);
    afterCall(DocumentFragment.prototype, name, noteWrite);
  }
  for (const name of ["before", "after"]) afterCall(Element.prototype, name, besideNode);
  for (const name of ["insertAdjacentHTML", "insertAdjacentText"]) {
    afterCall(Element.prototype, name, (element, [where, text]) =>
      (/^(beforebegin|afterend)$/i.test(where) ? besideNode : noteWrite)(element, [text]),
    );
  }
}
