// @ts-check
// What the page is still waiting to do: its timers, a render in slices, and the replies that it is owed.

/**
 * @typedef {object} Timer
 * @property {number} delay
 * @property {boolean} repeats Whether it is an interval, or was set again by its own like.
 * @property {number} input How many inputs had come when its chain began.
 * @property {number} seen How many had come when it was last set or run.
 * @property {boolean} direct Whether a handler of that input began the chain.
 * @property {string} likeness Its delay and its code, unless it is too short to be a poll.
 */

/** A timer this long that comes again after one like it has run is a poll, whatever set it. */
const POLL_MS = 100;
const MAX_SPENT = 100;
/** An animation this long, which begins so soon after an input, is like a timer that the input set. */
const LONG_ANIMATION_MS = 1000;
const BODY_READERS = ["json", "text", "blob", "arrayBuffer", "bytes", "formData"];

/** @type {Map<unknown, Timer>} */
const timers = new native.Map();
/** @type {{timer: Timer, ended: number} | null} */
let lastTimer = null;
/** @type {Map<string, Timer>} Those that have ended since the last input, by their likeness. */
const spentTimers = new native.Map();
/** @type {Map<unknown, string>} The workers, sockets and idle callbacks that owe something after an input, and what. */
const debtors = new native.Map();
/** @type {WeakSet<Function>} What was given to a timer before any input. If it polls, that is the page's own doing. */
const earlyCallbacks = new WeakSet();
let inputCount = 0;
let inputAt = -Infinity;
/** @type {number | undefined} How many seconds the shortest of the last input's long animations lasts. */
let longAnimation;
/** Whether the page was asking for every frame before the last input. */
let wasLooping = true;
/** @type {{since: number, input: number, goesOn: boolean} | null} Tasks that each post the next. */
let slices = null;
const sliceMarker = new MessageChannel();
const postMarker = sliceMarker.port2.postMessage.bind(sliceMarker.port2);
const sourceOf = Function.prototype.toString;

function countInput() {
  inputCount++;
  [lastTimer, wasLooping, inputAt] = [null, isFrameAsked, native.now()];
  spentTimers.clear();
}

/** @param {Animation} animation One that is running, and will end. */
function noteAnimation({ startTime, effect }) {
  if (Math.abs(Number(startTime ?? native.now()) - inputAt) >= LONG_ANIMATION_MS) return;
  const length = Number(effect?.getComputedTiming().endTime);
  if (length > LONG_ANIMATION_MS) longAnimation = Math.min(longAnimation ?? Infinity, length / 1000);
}

function isHandlingInput() {
  const { event } = window;
  return !!event?.isTrusted && (event instanceof UIEvent || /^(submit|change|input)$/.test(event.type)) && inputCount > 0;
}

/** @param {Timer} timer */
function noteSpent(timer) {
  if (timer.likeness && spentTimers.size < MAX_SPENT) spentTimers.set(timer.likeness, timer);
}

/** @param {unknown} id */
function noteCleared(id) {
  const timer = timers.get(id);
  timers.delete(id);
  // A clock that an input only sets going again is still the page's own.
  if (timer?.repeats && timer.input === 0) noteSpent(timer);
}

function watchIdleCallbacks() {
  const original = window.requestIdleCallback;
  window.requestIdleCallback = (callback, options) => {
    if (typeof callback !== "function" || inputCount === 0) return native.apply(original, window, [callback, options]);
    /** @type {IdleRequestCallback} */
    const run = (deadline) => {
      debtors.delete(id);
      callback(deadline);
    };
    /** @type {number} */
    const id = native.apply(original, window, [run, options]);
    debtors.set(id, "an idle callback");
    return id;
  };
  afterCall(window, "cancelIdleCallback", (_, [id]) => debtors.delete(id));
}

/** @param {"setTimeout" | "setInterval"} name */
function watchTimer(name) {
  const original = window[name];
  const interval = name === "setInterval";
  /** @type {(callback: any, delay?: any, ...rest: any[]) => number} */
  const wrapper = (callback, delay, ...rest) => {
    if (typeof callback !== "function") return native.apply(original, window, [callback, delay, ...rest]);
    const wait = Math.max(0, +delay || 0);
    const likeness = wait < POLL_MS ? "" : `${wait} ${native.apply(sourceOf, callback, []).slice(0, 200)}`;
    // What follows a timer within a millisecond is taken for its doing, to see through `await`.
    const parent = spentTimers.get(likeness) ?? (lastTimer && native.now() - lastTimer.ended < 1 ? lastTimer.timer : null);
    const repeats = interval || parent?.delay === wait;
    if (inputCount === 0) earlyCallbacks.add(callback);
    /** @type {Timer} */
    const timer = {
      delay: wait,
      repeats,
      input: repeats && earlyCallbacks.has(callback) ? 0 : (parent?.input ?? inputCount),
      seen: inputCount,
      direct: parent?.direct ?? isHandlingInput(),
      likeness,
    };
    /** @type {(...args: any[]) => void} */
    const run = (...args) => {
      if (!interval) timers.delete(id);
      if (!interval) noteSpent(timer);
      timer.seen = inputCount;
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

/** The page has posted a task to itself. A message of our own, queued behind it, tells when it has run. */
function noteSlice() {
  if (slices) return void (slices.goesOn = true);
  slices = { since: pageTime(), input: inputCount, goesOn: false };
  postMarker(0);
}

function watchSlices() {
  sliceMarker.port1.onmessage = () => {
    if (!slices?.goesOn) return void (slices = null);
    slices.goesOn = false;
    postMarker(0);
  };
  afterCall(MessagePort.prototype, "postMessage", noteSlice);
  // Polyfills of `setImmediate` post to their own window.
  listen(window, ["message"], ({ source }) => source === window && noteSlice());
  for (const name of ["postTask", "yield"]) afterCall(/** @type {any} */ (window).Scheduler?.prototype, name, noteSlice);
}

/** @type {(debtor: EventTarget, what: string) => void} */
function awaitReply(debtor, what) {
  debtors.set(debtor, what);
  listen(debtor, ["message", "error", "close"], noteReply);
}

/** @this {object} */
function noteReply() {
  debtors.delete(this);
}

function watchWork() {
  watchTimer("setTimeout");
  watchTimer("setInterval");
  for (const name of ["clearTimeout", "clearInterval"]) afterCall(window, name, (_, [id]) => noteCleared(id));
  watchSlices();
  watchIdleCallbacks();
  afterCall(Worker.prototype, "postMessage", (worker) => inputCount > 0 && awaitReply(worker, "a reply from a worker"));
  afterCall(Worker.prototype, "terminate", (worker) => debtors.delete(worker));
  // What else a page sends is a heartbeat as often as not.
  afterCall(WebSocket.prototype, "send", (socket) => isHandlingInput() && awaitReply(socket, "a reply on a WebSocket"));
  // A body that nobody asks for never ends, and is not waited for.
  /** @param {Response} response */
  const noteRead = ({ url }) => url.startsWith("http") && outbox.push(encode({ type: "read", url: url.slice(0, MAX_TEXT) }));
  for (const name of BODY_READERS) afterCall(Response.prototype, name, noteRead);
  afterAccess("get", Response.prototype, "body", noteRead);
}

/** @type {(timer: Timer) => string} */
function sortOf({ repeats, input, seen, direct }) {
  if (!repeats) return input === 0 ? "early" : direct ? "direct" : "late";
  return input > 0 && input === inputCount ? "started" : seen < inputCount ? "unheard" : "ambient";
}

/** What the page has yet to do. Of each sort of timer, it gives the shortest delay in seconds. */
function pendingWork() {
  /** @type {Record<string, number>} */
  const delays = {};
  for (const timer of timers.values()) {
    const sort = sortOf(timer);
    delays[sort] = Math.min(delays[sort] ?? Infinity, timer.delay / 1000);
  }
  return {
    timers: { ...delays, animation: longAnimation },
    // What this very frame has posted is a page that animates, and no render that is under way.
    slices: slices && slices.since < frameBegan ? { since: slices.since, after_input: slices.input > 0 } : undefined,
    debt: debtors.values().next().value,
    looping: isFrameAsked ? (wasLooping ? "always" : "anew") : undefined,
  };
}
