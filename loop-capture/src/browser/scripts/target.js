// @ts-check
/**
 * What a step is about to act on: the given element, or the one at a point, with the focus or with
 * a selector. Gives null for a selector that only Playwright can resolve, or that shows nothing yet.
 * @param {Element | {point?: [number, number], focused?: boolean, css?: string}} place
 */
(place) => {
  const { point, focused, css } = "nodeType" in place ? {} : place;
  /** @type {any} */
  let element = focused ? document.activeElement : point ? document.elementFromPoint(...point) : place;
  if (css) {
    try {
      // Playwright's CSS is the browser's, except that it enters shadow roots.
      element = [...document.querySelectorAll("*")].every((it) => !it.shadowRoot) && document.querySelector(css);
    } catch {
      return null;
    }
    if (!element) return null;
    const { width, height } = element.getBoundingClientRect();
    if (!width || !height || !element.checkVisibility({ visibilityProperty: true })) return null;
  }
  while (focused) {
    const inner = element?.shadowRoot?.activeElement ?? element?.contentDocument?.activeElement;
    if (!inner) break;
    element = inner;
  }
  if (!element || /^(html|body)$/.test(element.localName)) return {};
  element = element.closest("button, a") ?? element;
  const control = element.control ?? element;
  const isField = /^(input|textarea|select)$/.test(element.localName) || element.isContentEditable;
  const isButton = /^(submit|button|reset)$/.test(element.type);
  const names = [
    isField ? isButton && element.value : /\p{L}|\d/u.test(element.innerText ?? "") && element.innerText,
    /** @type {any} */ (window)[Symbol.for("loop.probe")]?.labelOf(element),
    ...["placeholder", "title", "alt"].map((name) => element.getAttribute(name)),
    !isField && element.textContent,
  ];
  const submitter = !!control.form && /^(submit|image)$/.test(control.type);
  return {
    label: names.map((name) => (name || "").replace(/\s+/g, " ").trim().slice(0, 120)).find(Boolean),
    submitsOnClick: submitter,
    submitsOnEnter: submitter || (control.localName === "input" && !isButton),
    // The field in another origin's frame cannot be looked at, and may be a password.
    secret: control.type === "password" || control.localName === "iframe",
    disabled: control.matches(":disabled, [aria-disabled=true]"),
  };
}
