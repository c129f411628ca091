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

  /**
   * @param {unknown} data All that `draw` depends on.
   * @param {() => Child[]} draw
   */
  show(data, draw) {
    const key = JSON.stringify([data]);
    if (key !== this.#drawn) this.element.replaceChildren(...present(draw()));
    this.#drawn = key;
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
  good: ["pass", "passed", "accepted", "approved"],
  bad: ["fail", "failed", "rejected", "revise", "critical", "major", "weakens", "triggered"],
  doubt: ["inconclusive", "uncovered", "stale", "interrupted", "blocked", "not accepted", "minor", "may be flaky"],
  busy: ["running", "preset"],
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

/** @param {Problem} problem */
export function problem({ message, hint }) {
  return note("bad", h("strong", "", `${message.charAt(0).toUpperCase()}${message.slice(1)}. `), hint);
}

/** @param {Record<string, Child>} entries Those with no value are left out. */
export function facts(entries) {
  const given = Object.entries(entries).filter(([, value]) => value);
  return h("dl", "", given.flatMap(([name, value]) => [h("dt", "", name), h("dd", "", value)]));
}

/**
 * @param {Child[]} items
 * @param {string} otherwise What to say if there are none.
 */
export function rows(items, otherwise) {
  if (items.length === 0) return h("p", "card faint", otherwise);
  return h("ul", "card rows", items.map((item) => h("li", "stack", item)));
}

/**
 * Something to unfold, which is built when it first is.
 * @param {string} label
 * @param {() => Child} content
 */
export function fold(label, content) {
  const element = h("details", "", h("summary", "", label));
  element.addEventListener("toggle", () => element.append(content() || ""), { once: true });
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
