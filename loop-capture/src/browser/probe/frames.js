// @ts-check
// Which iframe a document is in. Each document has a probe of its own, and introduces itself to
// its parent's by a message that the page never hears.

const INTRODUCTION = "loop-probe-document:";

/** @type {WeakMap<object, number>} */
const windowIds = new WeakMap();

/** @param {object} frame A window, of any origin. */
function windowId(frame) {
  const id = windowIds.get(frame) ?? freshId();
  windowIds.set(frame, id);
  return id;
}

/**
 * The window inside a frame element, and where its viewport is.
 * @param {Twin} twin
 */
function hostOf({ node, box, style, tag }) {
  const element = /** @type {HTMLIFrameElement} */ (node);
  const frame = element.contentWindow;
  if (!frame && tag !== "embed") return undefined;
  return {
    window: windowId(frame ?? element),
    x: box.left + element.clientLeft + parseFloat(style.paddingLeft),
    y: box.top + element.clientTop + parseFloat(style.paddingTop),
  };
}

/** @param {MessageEvent} event */
function noteIntroduction(event) {
  if (typeof event.data !== "string" || !event.data.startsWith(INTRODUCTION)) return;
  event.stopImmediatePropagation();
  if (!event.source) return;
  report({ type: "link", child: event.data.slice(INTRODUCTION.length), window: windowId(event.source) });
}

function introduce() {
  if (window.parent !== window) window.parent.postMessage(INTRODUCTION + documentId, "*");
}
