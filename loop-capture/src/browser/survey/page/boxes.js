// @ts-check
// Measures the controls, images and groups that are on screen.

/** Where a control is tested for being covered, as shares of its width and height. */
const SAMPLES = [[0.5, 0.5], [0.2, 0.25], [0.8, 0.25], [0.2, 0.75], [0.8, 0.75]];

/** The first box of a control, which for a link that wraps is smaller than its bounds. @param {Element} control */
function faceOf(control) {
  return boxOf([...control.getClientRects()].find((it) => it.width > 1) ?? control.getBoundingClientRect());
}

/** What takes a click at a point in place of a control. @type {(control: Element, x: number, y: number) => Element | undefined} */
function interceptor(control, x, y) {
  const stack = stackAt(control, x, y);
  const [top] = stack;
  if (!stack.some((it) => holds(control, it)) || holds(control, top)) return undefined;
  const [label, link] = [within(top, "label"), within(top, "a[href]")];
  const isItsLabel = label instanceof HTMLLabelElement && (label.control === control || holds(label, control));
  const leadsThereToo = link instanceof HTMLAnchorElement && link.href === /** @type {any} */ (control).href;
  // A styled field often has the real one laid over it, unseen.
  const isItsField = top.matches("input, select") && !isShown(top) && parentOf(top)?.contains(control);
  return isItsLabel || leadsThereToo || isItsField ? undefined : top;
}

/** A label that is only out of sight still names its control, and one that is not rendered does not. @param {any} control */
function renderedLabels(control) {
  const isRendered = (/** @type {Element} */ label) =>
    settingOf(label).style.visibility === "visible" && lineage(label).every((it) => settingOf(it).style.display !== "none");
  return [...(control.labels ?? [])].filter(isRendered);
}

/** @param {any} control */
function exposedName(control) {
  const { labelOf } = /** @type {any} */ (window)[Symbol.for("loop.probe")];
  const name = nameOf(control);
  if (!control.labels?.length || name !== tidy(labelOf(control)).slice(0, MAX_NAME)) return name;
  return tidy(labelOf(control, renderedLabels(control)) || control.title || control.placeholder || (control.localName === "button" ? control.innerText : ""));
}

/** @param {Element} control */
function measureControl(control) {
  const { outer, style, moving } = settingOf(control);
  const face = faceOf(control);
  if (moving || !hasSize(face, 2) || !encloses(outer.shown, face) || !hasSize(settingOf(control).inner.shown)) return [];
  const covers = SAMPLES.map(([x, y]) =>
    interceptor(control, face.left + x * (face.right - face.left), face.top + y * (face.bottom - face.top)),
  );
  const parent = parentOf(control);
  return {
    part: partOf(control, exposedName(control)),
    covered: covers.filter(Boolean).length / SAMPLES.length,
    cover: covers[0] && coverOf(control, face, covers[0]),
    inline: style.display === "inline" && !!parent && ownText(parent).length > 0,
    labelled: renderedLabels(control).length > 0,
  };
}

/** @param {Element[]} elements */
function measureControls(elements) {
  const isLive = (/** @type {Element} */ it) => isShown(it) && !isDisabled(it) && !within(it, "[inert], [aria-hidden=true]");
  return elements.filter((it) => it.matches(CONTROLS) && isLive(it)).flatMap(measureControl);
}

/** @param {Element[]} elements */
function brokenImages(elements) {
  return elements.flatMap((image) => {
    if (!(image instanceof HTMLImageElement) || !image.complete || image.naturalWidth || !image.currentSrc) return [];
    const isSeen = isShown(image) && hasSize(overlap(boundsOf(image), settingOf(image).outer.shown), 1);
    return isSeen ? { part: partOf(image), url: image.currentSrc.slice(0, 2000) } : [];
  });
}

/** The boxes of each element's children, where there are enough of them to form a pattern. @param {Element[]} elements */
function measureGroups(elements) {
  return elements.flatMap((element) => {
    if (element.childElementCount < 3 || element instanceof SVGElement) return [];
    const isBlock = (/** @type {Element} */ it) => {
      const { style, moving } = settingOf(it);
      return isShown(it) && !moving && !floats(it) && !/^(inline$|table-)/.test(style.display) && hasSize(boundsOf(it), 4);
    };
    const items = [...element.children].slice(0, 50).filter(isBlock);
    if (items.length < 3 || ownText(element).length) return [];
    const alike = items.every((it) => stepOf(it) === stepOf(items[0]));
    return { part: partOf(element, ""), items: items.map((it) => rectOf(boundsOf(it))), alike };
  });
}
