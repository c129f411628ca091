// @ts-check
// The values of CSS counters, which the browser draws and does not tell.

/** @typedef {{name: string, value: number, scope: Element | null}} Counter One that lasts to the end of `scope`. */

/** @type {{frame: number, at: Map<Element, Record<string, Counter[]>>}} Those that each `::before` and `::after` can show. */
let counting = { frame: -1, at: new native.Map() };

function countAll() {
  /** @type {typeof counting.at} */
  const at = new native.Map();
  /** @type {Counter[]} */
  let open = [];
  /** @type {(style: CSSStyleDeclaration, scope: Element | null) => void} */
  const apply = (style, scope) => {
    for (const change of /** @type {const} */ (["counterReset", "counterIncrement", "counterSet"])) {
      for (const [, name, amount] of style[change].matchAll(/(\S+) (-?\d+)/g)) {
        let counter = open.findLast((it) => it.name === name);
        if (!counter || (change === "counterReset" && counter.scope !== scope)) open.push((counter = { name, value: 0, scope }));
        counter.value = +amount + (change === "counterIncrement" ? counter.value : 0);
      }
    }
  };
  /** @type {(element: Element, origin: string) => void} */
  const generate = (element, origin) => {
    const style = native.style(element, origin);
    if (style.content === "none" || style.display === "none") return;
    apply(style, element);
    if (style.content.includes("counter")) at.set(element, { ...at.get(element), [origin]: open.map((it) => ({ ...it })) });
  };
  /** @type {(element: Element, parent: Element | null) => void} */
  const visit = (element, parent) => {
    const style = native.style(element);
    if (style.display === "none") return;
    apply(style, parent);
    generate(element, "::before");
    for (const child of childrenOf(element)) if (child instanceof Element) visit(child, element);
    generate(element, "::after");
    open = open.filter((it) => it.scope !== element);
  };
  visit(document.documentElement, null);
  return at;
}

/**
 * What a `counter()` or `counters()` draws, if that is in digits and the page is small enough to count through.
 * @type {(call: string, element: Element, origin: string) => string}
 */
function counterText(call, element, origin) {
  const [, name, joint, style] = /^counters?\(([^,)]+)(?:, "(.*)")?(?:, ([\w-]+))?\)$/.exec(call) ?? [];
  if (!name || name === "list-item" || (style && !style.startsWith("decimal")) || mirrored.size > SMALL_PAGE) return "";
  if (counting.frame !== frameNumber) counting = { frame: frameNumber, at: countAll() };
  const values = counting.at.get(element)?.[origin]?.filter((it) => it.name === name).map((it) => it.value) ?? [];
  const digits = (values.length ? values : [0]).map((it) => `${it}`.padStart(style === "decimal-leading-zero" ? 2 : 1, "0"));
  return digits.slice(joint === undefined ? -1 : 0).join(joint);
}
