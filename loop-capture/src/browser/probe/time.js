// @ts-check
// A game's chance and time: a seeded `Math.random`, and a clock that moves only when it is told to.

const STEP_MS = 1000 / 60;
/** Where a virtual `Date` starts: noon UTC on 1 January 2025. */
const VIRTUAL_EPOCH = 1735732800000;
/** Code that reads the clock so often in one step is waiting for it, and each further read moves it. */
const SPIN_READS = 100_000;
const SPIN_MS = 0.01;
/** Promise reactions that may run between two callbacks, so that `await` sees the time it woke at. */
const REACTIONS = 8;

let isVirtual = false;
let [virtualSteps, stepsRead, stepsAllowed, virtualNow, clockReads] = [0, 0, 0, 0, 0];
let lastCallbackId = 0;
/** @type {Map<number, {due: number, every: number | null, run: () => void}>} */
const virtualTimers = new native.Map();
/** @type {Map<number, FrameRequestCallback>} */
const frameCallbacks = new native.Map();
/** @type {WeakMap<Animation, number>} The rate of each animation that the clock has taken over. */
const animationRates = new WeakMap();
/** @type {(() => Promise<void>)[]} The clocks of iframes, which step with this one. */
const followers = [];
const NativePromise = Promise;

/** @param {number[]} seed Its two halves. */
function seedRandom([high, low]) {
  // A Weyl sequence through MurmurHash3's finaliser.
  /** @type {(n: number) => number} */
  const mix = (n) => {
    n = Math.imul(n ^ (n >>> 16), 0x85ebca6b);
    n = Math.imul(n ^ (n >>> 13), 0xc2b2ae35);
    return (n ^ (n >>> 16)) >>> 0;
  };
  let state = mix(low ^ mix(high));
  Math.random = () => mix((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

function readClock() {
  if (++clockReads > SPIN_READS) virtualNow += SPIN_MS;
  return virtualNow;
}

function replaceClocks() {
  performance.now = readClock;
  replaceDate(() => (toldOrigin ?? VIRTUAL_EPOCH) + Math.floor(readClock()));
  /** @type {WeakMap<Event, number>} */
  const stamps = new WeakMap();
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      if (!stamps.has(this)) stamps.set(this, virtualNow);
      return stamps.get(this);
    },
  });
  Object.defineProperty(document.timeline, "currentTime", { get: () => virtualNow });
}

function replaceSchedulers() {
  /** @type {(repeats: boolean) => (callback: any, delay?: any, ...args: any[]) => number} */
  const scheduler =
    (repeats) =>
    (callback, delay, ...args) => {
      // With no delay at all, a timer that sets itself again would never let the step end.
      const wait = Math.max(1, +delay || 0);
      const run = () => (typeof callback === "function" ? native.apply(callback, window, args) : window.eval(callback));
      virtualTimers.set(++lastCallbackId, { due: virtualNow + wait, every: repeats ? wait : null, run });
      return lastCallbackId;
    };
  const clear = (/** @type {any} */ id) => void virtualTimers.delete(+id);
  Object.assign(window, {
    setTimeout: scheduler(false),
    setInterval: scheduler(true),
    clearTimeout: clear,
    clearInterval: clear,
    requestAnimationFrame: (/** @type {FrameRequestCallback} */ callback) => {
      frameCallbacks.set(++lastCallbackId, callback);
      return lastCallbackId;
    },
    cancelAnimationFrame: (/** @type {any} */ id) => void frameCallbacks.delete(+id),
  });
}

/** @param {() => void} callback */
async function runCallback(callback) {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
  for (let i = 0; i < REACTIONS; i++) await undefined;
}

/** @param {number} until */
async function runTimers(until) {
  for (;;) {
    let first;
    for (const entry of virtualTimers) if (entry[1].due <= until && !(first && first[1].due <= entry[1].due)) first = entry;
    if (!first) return;
    const [id, timer] = first;
    virtualNow = Math.max(virtualNow, timer.due);
    if (timer.every === null) virtualTimers.delete(id);
    else timer.due = virtualNow + timer.every;
    await runCallback(timer.run);
  }
}

/**
 * Moves CSS and script animations on by hand. They stand still otherwise.
 * @param {number} elapsed
 */
function stepAnimations(elapsed) {
  for (const animation of document.getAnimations()) {
    if (animation.playState !== "running" || animation.timeline !== document.timeline) continue;
    const isNew = !animationRates.has(animation);
    const rate = animation.playbackRate || (animationRates.get(animation) ?? 0);
    const time = isNew && rate > 0 ? 0 : Number(animation.currentTime) + rate * elapsed;
    const isOver = rate > 0 ? time >= Number(animation.effect?.getComputedTiming().endTime) : rate < 0 && time <= 0;
    animationRates.set(animation, rate);
    animation.playbackRate = isOver ? rate : 0;
    if (isOver) animation.finish();
    else animation.currentTime = time;
  }
}

async function step() {
  const before = virtualSteps;
  clockReads = 0;
  // A step in which the page waited for the clock is followed by a longer one.
  virtualSteps = Math.max(before + 1, Math.ceil(virtualNow / STEP_MS));
  const frameTime = virtualSteps * STEP_MS;
  await runTimers(frameTime + 1e-6);
  virtualNow = Math.max(virtualNow, frameTime);
  for (const [id, callback] of [...frameCallbacks]) {
    if (frameCallbacks.delete(id)) await runCallback(() => callback(frameTime));
  }
  stepAnimations((virtualSteps - before) * STEP_MS);
  // The time that a canvas has for its first draw is virtual too.
  if (loadedAt < Infinity) loadedAt = native.now() - virtualNow;
  for (const follower of followers) await follower();
}

/** The steps that the frame being read stands for: none if the clock stood still. */
function takeSteps() {
  const taken = virtualSteps - stepsRead;
  stepsRead = virtualSteps;
  return taken;
}

/**
 * Lets frames pass, on either clock. Gives the page's real time once the last has been read.
 * @param {number} frames
 * @returns {Promise<number>}
 */
function advance(frames) {
  const end = (stepsAllowed = virtualSteps + frames);
  const lastFrame = frameNumber + frames;
  return new NativePromise((resolve) => {
    const check = () => {
      if (isVirtual ? stepsRead >= end : frameNumber >= lastFrame) resolve(pageTime());
      else native.requestAnimationFrame(check);
    };
    check();
  });
}

/** Has the top document's clock step this one. False if that is of another origin. */
function followTop() {
  try {
    /** @type {any} */ (window.top)[Symbol.for("loop.probe")].followers.push(step);
    return true;
  } catch {
    return false;
  }
}

function startVirtualClock() {
  isVirtual = true;
  replaceClocks();
  replaceSchedulers();
  if (!isTop && followTop()) return;
  const onFrame = () => {
    native.requestAnimationFrame(onFrame);
    // A new animation is taken over at once, or it would run on the real clock until the next step.
    stepAnimations(0);
    if (isTop && (awaitsPicture() || virtualSteps >= stepsAllowed)) return;
    step();
  };
  native.requestAnimationFrame(onFrame);
}

/** @typedef {{seed?: number[] | null, virtual: boolean}} GameRules */

/** @param {GameRules} rules */
function startGame({ seed, virtual }) {
  if (seed) seedRandom(seed);
  if (virtual) startVirtualClock();
}
