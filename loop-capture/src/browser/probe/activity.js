// @ts-check
// The moment at which input reaches the page, and where its errors are logged from.

/** @type {Record<string, string>} */
const INPUT_KINDS = {
  pointermove: "pointer",
  pointerdown: "pointer",
  keydown: "key",
  beforeinput: "edit",
  input: "edit",
  change: "edit",
  focusin: "focus",
  wheel: "wheel",
};

/** @type {Record<string, number>} The frame in which each kind of input was last reported. */
const inputFrames = {};

/** @param {Event} event */
function noteInput(event) {
  const kind = INPUT_KINDS[event.type];
  // Playwright chooses options and files with events of its own making.
  if (!event.isTrusted && kind !== "edit") return;
  if (kind !== "focus") countInput();
  if (inputFrames[kind] === frameNumber) return;
  inputFrames[kind] = frameNumber;
  stirredAt = pageTime();
  const at = isTop && event instanceof MouseEvent ? [event.clientX, event.clientY] : undefined;
  report({ type: "input", kind, t: stirredAt, at });
}

function watchActivity() {
  watchWork();
  // Playwright tells only the innermost call of a message, so the rest is sent just ahead of it.
  for (const name of /** @type {const} */ (["error", "warn"])) {
    const original = console[name];
    console[name] = (...args) => {
      report({ type: "stack", stack: currentStack() });
      native.apply(original, console, args);
    };
  }
}
