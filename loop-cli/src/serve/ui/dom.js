// Building the page. Text only ever becomes text nodes, so nothing that a report quotes is markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties Its classes, or any properties.
 * @param {...(Child | Child[])} children
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...present(children.flat()));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}

/** A part of a page that is drawn again only when its data changes, so that its videos play on. */
export class Region {
  element = h("div", "stack");
  #drawn = "";
  /** @type {Map<string, HTMLElement>} The pieces that the last drawing asked to keep, by their data. */
  #pieces = new Map();
  #earlier = this.#pieces;

  /**
   * @param {unknown} data All that `draw` depends on.
   * @param {() => Child[]} draw
   */
  show(data, draw) {
    const key = JSON.stringify([data]);
    if (key === this.#drawn) return;
    const focused = document.activeElement;
    [this.#earlier, this.#pieces] = [this.#pieces, new Map()];
    this.element.replaceChildren(...present(draw()));
    if (focused instanceof HTMLElement && this.element.contains(focused)) focused.focus({ preventScroll: true });
    this.#drawn = key;
  }

  /**
   * While it is drawn, a piece that stays the same element for as long as its own data does.
   * @param {unknown} data
   * @param {() => HTMLElement} draw
   */
  keep(data, draw) {
    const key = JSON.stringify(data);
    const piece = this.#earlier.get(key) ?? draw();
    this.#pieces.set(key, piece);
    return piece;
  }
}

/**
 * A button that cannot be pressed again until what it started has ended.
 * @param {string} label
 * @param {() => unknown} press
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, press, properties = {}) {
  const element = h("button", { type: "button", ...properties }, label);
  element.addEventListener("click", async () => {
    element.disabled = true;
    try {
      await press();
    } finally {
      element.disabled = false;
    }
  });
  return element;
}

/** @type {Record<string, string[]>} */
const TONES = {
  good: ["pass", "passed", "accepted", "approved", "done"],
  bad: ["fail", "failed", "rejected", "revise", "critical", "major", "weakens", "triggered", "unreadable"],
  doubt: ["inconclusive", "uncovered", "stale", "interrupted", "blocked", "not accepted", "minor", "may be flaky", "incomplete"],
  accent: ["running", "preset", "pending", "has a draft"],
};

/** @param {string} word */
export function badge(word) {
  const tone = Object.keys(TONES).find((name) => TONES[name].includes(word)) ?? "quiet";
  return h("span", `badge ${tone}`, word.replaceAll("_", " "));
}

/**
 * @param {string} tone
 * @param {...Child} content
 */
export function note(tone, ...content) {
  return h("p", `note ${tone}`, content);
}

/**
 * Marks words as a report's, which may well say `NaN` without this page being at fault.
 * @param {Child} content
 */
export function quoted(content) {
  return typeof content === "string" ? h("samp", "", content) : content;
}

/** @param {Record<string, Child>} entries Those with no value are left out. */
export function facts(entries) {
  const given = Object.entries(entries).filter(([, value]) => value);
  return h("dl", "", given.flatMap(([name, value]) => [h("dt", "", name), h("dd", "", quoted(value))]));
}

/**
 * @param {Child[]} items
 * @param {string} otherwise What to say if there are none.
 */
export function rows(items, otherwise) {
  if (items.length === 0) return h("p", "card faint", otherwise);
  return h("ul", "card rows", items.map((item) => h("li", "stack", quoted(item))));
}

/** The folds that are open, each by its page and its name. */
const unfolded = new Set();

/**
 * Something to unfold, which is built when it first is. It stays open when it is drawn again.
 * @param {string} label
 * @param {() => Child} content
 * @param {string} name What tells it from the page's other folds.
 */
export function fold(label, content, name) {
  const key = `${location.hash} ${name}`;
  const element = h("details", { open: unfolded.has(key) }, h("summary", "", label));
  const follow = () => {
    if (!element.open) return unfolded.delete(key);
    if (element.childNodes.length === 1) element.append(content() || "");
    return unfolded.add(key);
  };
  element.addEventListener("toggle", follow);
  follow();
  return element;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} stamp */
export function time(stamp) {
  const shown = new Date(stamp).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h("time", { className: "faint", dateTime: stamp }, shown);
}
