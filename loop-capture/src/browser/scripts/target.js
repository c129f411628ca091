// @ts-check
/**
 * What a step is about to act on: the given element, the one at a point, or the one with the focus.
 * @param {Element | [number, number] | "focused"} place
 */
(place) => {
  const focused = place === "focused";
  /** @type {any} */
  let element = focused ? document.activeElement : Array.isArray(place) ? document.elementFromPoint(...place) : place;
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
