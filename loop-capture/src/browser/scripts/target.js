// @ts-check
/**
 * What a step is about to act on: one of the given elements, or the one at a point, with the focus or
 * with a selector. Gives null where there is none, and for a selector that only Playwright can resolve.
 * @param {Element[] | {point?: [number, number], focused?: boolean, css?: string}} place
 */
(place) => {
  const probe = /** @type {any} */ (window)[Symbol.for("loop.probe")];
  const { point, focused, css } = Array.isArray(place) ? {} : place;
  /** @type {any[]} */
  let all = Array.isArray(place) ? place : [point ? document.elementFromPoint(...point) : document.activeElement];
  if (css) {
    try {
      // Playwright's CSS is the browser's, except that it enters shadow roots.
      all = [...document.querySelectorAll("*")].some((it) => it.shadowRoot) ? [] : [...document.querySelectorAll(css)];
    } catch {
      return null;
    }
  }
  if (!all.length) return null;

  const TOGGLES = "input[type=checkbox], input[type=radio], [aria-checked], [aria-pressed]";
  const SLIDERS = "input[type=range], [role=slider]";
  /** @type {(element: Element) => boolean} */
  const isOff = (element) => element.matches(":disabled, [aria-disabled=true]");
  /** @type {(element: Element) => boolean} */
  const hasBox = (element) => {
    const { width, height } = element.getBoundingClientRect();
    if (width && height) return element.checkVisibility({ visibilityProperty: true });
    return getComputedStyle(element).display === "contents" && [...element.children].some(hasBox);
  };
  /** One that is only transparent may show under the pointer. @type {(element: Element) => boolean} */
  const isWithinReach = (element) =>
    hasBox(element) &&
    (probe?.isExposed(element) ?? true) &&
    !element.closest("[inert]") &&
    (isOff(element) || getComputedStyle(element).pointerEvents !== "none");
  const twins = all.slice(0, 200);
  const nth = Math.max(0, twins.indexOf(twins.find(isWithinReach) ?? twins.find(hasBox)));
  let element = all[nth];
  while (focused) {
    const inner = element?.shadowRoot?.activeElement ?? element?.contentDocument?.activeElement;
    if (!inner) break;
    element = inner;
  }
  if (!element || (/^(html|body)$/.test(element.localName) && !element.isContentEditable)) return { isShown: true };

  const own = element;
  element = element.closest("button, a") ?? element;
  /** @type {(selector: string) => any} */
  const only = (selector) => {
    const inside = [...own.querySelectorAll(selector)].filter((it) => it.ariaHidden !== "true");
    return inside.length === 1 ? inside[0] : undefined;
  };
  const control = own.closest("label")?.control ?? element;
  const toggle = control.matches(TOGGLES) ? control : only(TOGGLES);
  const slider = control.matches(SLIDERS) ? control : only(SLIDERS);
  const isField = /^(input|textarea|select)$/.test(element.localName) || element.isContentEditable;
  const isButton = /^(submit|button|reset)$/.test(element.type);
  const names = [
    isField ? isButton && element.value : /\p{L}|\d/u.test(element.innerText ?? "") && element.innerText,
    probe?.labelOf(element),
    ...["placeholder", "title", "alt"].map((name) => element.getAttribute(name)),
    !isField && element.textContent,
  ];

  /** What is drawn for a restyled checkbox, and a point on it that is no link. */
  const standIn = () => {
    const { x, y, width, height } = own.getBoundingClientRect();
    const top = /** @type {Document} */ (own.getRootNode()).elementFromPoint(x + width / 2, y + height / 2);
    const isUnder = top && top !== own && own.parentElement?.contains(top);
    if (!own.matches("input[type=checkbox], input[type=radio]") || (isWithinReach(own) && !isUnder)) return undefined;
    const drawn = [...own.labels, own.parentElement].find((it) => it && isWithinReach(it));
    const box = drawn?.getClientRects()[0];
    return box && probe && { selector: probe.selectorOf(drawn), position: { x: Math.min(8, box.width / 2), y: Math.min(12, box.height / 2) } };
  };
  const sort = () => {
    if (control.localName === "select") return "select";
    if (control.localName === "input" && !isButton) return /^(checkbox|radio)$/.test(control.type) ? "toggle" : control.type;
    if (control.localName === "textarea" || own.isContentEditable) return "text";
    return slider ? "slider" : toggle === control ? "toggle" : "other";
  };
  /** @type {(element: Element | null) => boolean} */
  const isAnimated = (element) =>
    !!element && (element.getAnimations().some((it) => it.effect?.getComputedTiming().endTime === Infinity) || isAnimated(element.parentElement));
  const { x, y, width, height } = own.getBoundingClientRect();
  const onTop = /** @type {Document} */ (own.getRootNode()).elementFromPoint(x + width / 2, y + height / 2);
  const submitter = !!control.form && /^(submit|image)$/.test(control.type);
  const figure = (/** @type {string} */ name) => parseFloat(slider.getAttribute(`aria-value${name}`) ?? slider[name === "now" ? "value" : name]);
  return {
    nth,
    isShown: hasBox(own),
    isCovered: !!onTop && !own.contains(onTop) && !onTop.contains(own),
    isAnimated: isAnimated(own),
    label: names.map((name) => (name || "").replace(/\s+/g, " ").trim().slice(0, 120)).find(Boolean),
    sort: sort(),
    submitsOnClick: submitter,
    submitsOnEnter: submitter || (control.localName === "input" && !isButton),
    // The field in another origin's frame cannot be looked at, and may be a password.
    secret: control.type === "password" || control.localName === "iframe",
    disabled: isOff(control),
    readOnly: !!control.readOnly,
    offersList: control.matches("[role=combobox], [aria-haspopup], [aria-autocomplete]"),
    isExpanded: control.ariaExpanded === "true",
    checked: toggle && (toggle.localName === "input" ? toggle.checked : (toggle.ariaChecked ?? toggle.ariaPressed) === "true"),
    standIn: standIn(),
    options: control.localName === "select" ? [...control.options].slice(0, 5000).map((it) => [it.value, it.label]) : undefined,
    slider: slider && probe && { selector: probe.selectorOf(slider), now: figure("now") || 0, min: figure("min") || 0, max: figure("max") || 100 },
  };
}
