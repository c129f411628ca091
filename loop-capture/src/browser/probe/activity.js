// @ts-check
// What the page is still waiting to do, and the moment at which input reaches it.

/**
 * @typedef {object} Timer
 * @property {number} delay
 * @property {boolean} repeats Whether it is an interval, or was set again by its own like.
 * @property {number} input How many inputs had come when its chain began.
 */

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

/** @type {Map<unknown, Timer>} */
const timers = new native.Map();
/** @type {{timer: Timer, ended: number} | null} */
let lastTimer = null;
let inputCount = 0;
/** @type {Record<string, number>} The frame in which each kind of input was last reported. */
const inputFrames = {};

/** @param {Event} event */
function noteInput(event) {
  const kind = INPUT_KINDS[event.type];
  // Playwright chooses options and files with events of its own making.
  if (!event.isTrusted && kind !== "edit") return;
  if (kind !== "focus") inputCount++;
  lastTimer = null;
  if (inputFrames[kind] === frameNumber) return;
  inputFrames[kind] = frameNumber;
  stirredAt = pageTime();
  const at = isTop && event instanceof MouseEvent ? [event.clientX, event.clientY] : undefined;
  report({ type: "input", kind, t: stirredAt, at });
}

/**
 * @param {"setTimeout" | "setInterval"} name
 */
function watchTimer(name) {
  const original = window[name];
  const interval = name === "setInterval";
  /** @type {(callback: any, delay?: any, ...rest: any[]) => number} */
  const wrapper = (callback, delay, ...rest) => {
    if (typeof callback !== "function") return native.apply(original, window, [callback, delay, ...rest]);
    // What follows a timer within a millisecond is taken for its doing, to see through `await`.
    const parent = lastTimer && native.now() - lastTimer.ended < 1 ? lastTimer.timer : null;
    const wait = Math.max(0, +delay || 0);
    const timer = { delay: wait, repeats: interval || parent?.delay === wait, input: parent?.input ?? inputCount };
    /** @type {(...args: any[]) => void} */
    const run = (...args) => {
      if (!interval) timers.delete(id);
      const running = (lastTimer = { timer, ended: Infinity });
      try {
        native.apply(callback, window, args);
      } finally {
        running.ended = native.now();
      }
    };
    /** @type {number} */
    const id = native.apply(original, window, [run, delay, ...rest]);
    timers.set(id, timer);
    return id;
  };
  /** @type {any} */ (window)[name] = wrapper;
}

function watchActivity() {
  watchTimer("setTimeout");
  watchTimer("setInterval");
  for (const name of ["clearTimeout", "clearInterval"]) afterCall(window, name, (_, [id]) => timers.delete(id));
  // Playwright tells only the innermost call of a message, so the rest is sent just ahead of it.
  for (const name of /** @type {const} */ (["error", "warn"])) {
    const original = console[name];
    console[name] = (...args) => {
      report({ type: "stack", stack: currentStack() });
      native.apply(original, console, args);
    };
  }
}

/** The shortest delays, in seconds, among pending timers and among repeating ones that the last input set off. */
function pendingTimers() {
  let [once, repeating] = [Infinity, Infinity];
  for (const { delay, repeats, input } of timers.values()) {
    if (!repeats) once = Math.min(once, delay);
    else if (input > 0 && input === inputCount) repeating = Math.min(repeating, delay);
  }
  const seconds = (/** @type {number} */ delay) => (delay === Infinity ? undefined : delay / 1000);
  return { timer: seconds(once), repeating: seconds(repeating) };
}
