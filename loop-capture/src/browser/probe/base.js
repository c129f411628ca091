// @ts-check
// The files of the probe are joined into one function body, which runs before the page's own
// scripts. This one keeps the built-ins that a page may replace, and wraps the ones we listen to.

const native = {
  apply: Reflect.apply,
  quote: JSON.stringify,
  isArray: Array.isArray,
  Error,
  Map,
  Set,
  ResizeObserver,
  OffscreenCanvas,
  Image,
  origin: performance.timeOrigin,
  now: performance.now.bind(performance),
  entries: performance.getEntriesByType.bind(performance),
  requestAnimationFrame: requestAnimationFrame.bind(window),
  setInterval: setInterval.bind(window),
  setTimeout: setTimeout.bind(window),
  style: getComputedStyle.bind(window),
  debug: console.debug.bind(console),
  listen: EventTarget.prototype.addEventListener,
  drawImage: OffscreenCanvasRenderingContext2D.prototype.drawImage,
};

/** Seconds since 1970, on the clock that the screencast uses too. */
function pageTime() {
  return (native.origin + native.now()) / 1000;
}

/**
 * Hears events on their way down, ahead of the page's own listeners.
 * @param {EventTarget} target
 * @param {string[]} types
 * @param {(event: any) => void} listener
 */
function listen(target, types, listener) {
  for (const type of types) {
    native.apply(native.listen, target, [type, listener, { capture: true, passive: true }]);
  }
}

/**
 * Calls `hook` after each call of a method. Nothing that goes wrong in it reaches the page.
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, args: any[], result: any) => void} hook
 */
function afterCall(owner, name, hook) {
  const original = owner?.[name];
  if (typeof original === "function") owner[name] = followedBy(original, hook);
}

/**
 * Calls `hook` after each reading of a property, or each assignment to it.
 * @param {"get" | "set"} access
 * @param {object} owner
 * @param {string} name
 * @param {(self: any, args: any[], result: any) => void} hook
 */
function afterAccess(access, owner, name, hook) {
  const property = Object.getOwnPropertyDescriptor(owner, name);
  const original = property?.[access];
  if (original) Object.defineProperty(owner, name, { ...property, [access]: followedBy(original, hook) });
}

/** @type {(owner: object, name: string, hook: (self: any, args: any[]) => void) => void} */
function afterSet(owner, name, hook) {
  afterAccess("set", owner, name, hook);
}

/**
 * @param {Function} original
 * @param {(self: any, args: any[], result: any) => void} hook
 */
function followedBy(original, hook) {
  /** @type {(this: unknown, ...args: any[]) => any} */
  const wrapper = function (...args) {
    const result = native.apply(original, this, args);
    try {
      hook(this, args, result);
    } catch {
      // The page's call succeeded, and must seem to.
    }
    return result;
  };
  return Object.defineProperties(wrapper, {
    name: { value: original.name },
    length: { value: original.length },
  });
}

/**
 * JSON that no `toJSON` of the page can alter. Fields that are undefined or null are left out.
 * @param {any} value
 * @returns {string}
 */
function encode(value) {
  if (typeof value === "string") return native.quote(value.toWellFormed());
  if (typeof value === "number") return value - value === 0 ? `${value}` : "0";
  if (typeof value !== "object") return `${value}`;
  let body = "";
  if (native.isArray(value)) {
    for (let i = 0; i < value.length; i++) body += (i ? "," : "") + encode(value[i]);
    return `[${body}]`;
  }
  for (const key of Object.keys(value)) {
    if (value[key] != null) body += `${body ? "," : ""}${encode(key)}:${encode(value[key])}`;
  }
  return `{${body}}`;
}

/**
 * The same, but quicker, for a value without nulls.
 * @param {object} value
 */
function encodeQuickly(value) {
  const json = "toJSON" in [] ? "null" : native.quote(value);
  // These are how the browser writes what is not a number, and half of a character.
  return json.includes("null") || json.includes("\\ud") ? encode(value) : json;
}

let lastId = 0;

/** An id that no node of this document has had. */
function freshId() {
  return ++lastId;
}
