// @ts-check
// The computed styles that every element is asked for. Asking is most of the cost of a large page,
// so there, elements that no rule can tell apart share one answer.

/** @typedef {ReturnType<typeof readStyles>} Styles */

/** From so many nodes on, and so many elements read in one frame, it pays to go through the style sheets. */
const [SHARED_FROM, SHARED_READS] = [3000, 100];
/** Tags that the browser's own sheet styles by their attributes and their ancestors alone. */
const SHAREABLE =
  /^(div|span|p|a|b|i|u|s|em|strong|small|code|pre|h[1-6]|ul|ol|li|d[ltd]|t[rdh]|table|tbody|thead|section|article|header|footer|label|button|time|br|img)$/;
/** Attributes whose values style nothing, unless a selector names them. */
const UNSTYLING = /^(id|href|src|alt|title|role|for|name|value|tabindex|datetime|on\w+|(data|aria)-.*)$/;
/** Values that differ between elements which the same rules match. */
const PERSONAL_VALUE = /sibling-(index|count)|random\(|attr\([\w-]+ |\dcq|if\(/;

/** @type {{frame: number, reads: number, marks?: Map<Element, string> | null}} */
let sharing = { frame: -1, reads: 0 };

/**
 * @param {Twin} twin
 * @param {{display: string, isInert: boolean, keepsDepth: boolean} | null} above Its parent's.
 */
function readStyles(twin, above) {
  const element = /** @type {Element} */ (twin.node);
  const live = twin.style;
  const { display, position, filter, clipPath, maskImage, color, backgroundImage, pointerEvents } = live;
  const isInert = !!above?.isInert || element.hasAttribute("inert");
  const generates = !CHILDLESS.test(twin.tag);
  const floats = position === "fixed" || position === "absolute";
  const hasBox = display !== "contents" && (display !== "inline" || twin.tag === "svg");
  // What cannot apply is not asked for.
  const [contain, contentVisibility] = hasBox ? [live.contain, live.contentVisibility] : ["none", "visible"];
  const isContained = contain !== "none" && /paint|strict|content/.test(contain);
  const canMove = hasBox || !generates || element instanceof SVGElement;
  const isTurned = canMove && (live.transform !== "none" || live.rotate !== "none");
  const isMoved = isTurned || (canMove && live.translate !== "none");
  const hasDepth = isTurned || (canMove && !!above?.keepsDepth);
  const background = rgba(live.backgroundColor);
  const filtered = filter === "none" ? 1 : +(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1);
  const fontSize = parseFloat(live.fontSize);
  const [before, after] = generates ? [pseudoPosition(element, "::before"), pseudoPosition(element, "::after")] : [];
  const isItem = /flex|grid/.test(above?.display ?? "");
  const styles = {
    display,
    position,
    floats,
    fontSize,
    backgroundImage,
    contentVisibility,
    isInert,
    isTurned,
    isMoved,
    isContained,
    hidesOverflow: hasBox && (live.overflow !== "visible" || isContained),
    isCutOut: clipPath !== "none" || maskImage !== "none" || (floats && live.clip !== "auto"),
    holdsFixed: isMoved || filter !== "none" || isContained || contain.includes("layout") || contentVisibility === "auto",
    keepsDepth: display === "contents" ? !!above?.keepsDepth : hasDepth && live.transformStyle === "preserve-3d",
    hidesBack: hasDepth && live.backfaceVisibility === "hidden",
    opacity: display === "contents" ? 1 : +live.opacity * filtered,
    blur: blurIn(filter),
    isVisible: live.visibility === "visible",
    inksText: (background[3] > 0 || backgroundImage !== "none") && live.backgroundClip.includes("text"),
    isInline: twin.tag !== "br" && /^(inline|contents|ruby)/.test(display),
    isUntouchable: isInert || pointerEvents === "none",
    isStruck: live.textDecorationLine.includes("line-through"),
    zIndex: position !== "static" || isItem ? live.zIndex : "auto",
    order: isItem ? +live.order : 0,
    isReversed: display.endsWith("flex") && live.flexDirection.endsWith("reverse"),
    colour: rgba(element instanceof SVGTextContentElement && live.fill.startsWith("rgb") ? live.fill : color),
    background,
    border: borderOf(live),
    hasBefore: !!before,
    hasAfter: !!after,
    mayBeVeiled: before === "fixed" || after === "fixed" || (position !== "static" && (before === "absolute" || after === "absolute")),
    inherited: `${display} ${position} ${color} ${fontSize} ${pointerEvents}`,
    /** Whether it hands down to its children just what it got. */
    isPlain: false,
    /** What `legacyOf` has made of it, kept so that elements share those too. */
    legacies: /** @type {Record<number, string>} */ ({}),
    /** That of its own text, once asked for. */
    ink: /** @type {Ink | undefined} */ (undefined),
    /** The styles of its children, by what tells them apart. */
    kin: /** @type {Map<string, any> | undefined} */ (undefined),
  };
  const { hidesOverflow, isCutOut, holdsFixed, keepsDepth, hidesBack, inksText, mayBeVeiled, opacity } = styles;
  styles.isPlain =
    position === "static" && opacity === 1 && !(hidesOverflow || isCutOut || holdsFixed || keepsDepth || hidesBack || inksText || mayBeVeiled);
  return styles;
}

/** That of a `::before` or `::after`, if there is one. @type {(element: Element, origin: string) => string | undefined} */
function pseudoPosition(element, origin) {
  const style = native.style(element, origin);
  const { content } = style;
  return content !== "none" && content !== STAMP_CONTENT ? style.position : undefined;
}

/** The radius of the blur in a filter. @param {string} filter */
function blurIn(filter) {
  return filter === "none" ? 0 : +(/blur\(([\d.]+)px/.exec(filter)?.[1] ?? 0);
}

/** @param {CSSStyleDeclaration} style */
function borderOf(style) {
  const { borderWidth } = style;
  if (borderWidth === "0px" || style.borderStyle === "none") return undefined;
  const widths = borderWidth.split(" ").map(parseFloat);
  const side = ["top", "right", "bottom", "left"][widths.indexOf(Math.max(...widths))];
  return side ? rgba(style.getPropertyValue(`border-${side}-color`)) : undefined;
}

/**
 * An element's styles in this frame.
 * @type {(twin: Twin) => Styles}
 */
function stylesOf(twin) {
  if (twin.styles && twin.styled === frameNumber) return twin.styles;
  const above = twin.parent && stylesOf(twin.parent);
  const key = above && twin.id ? likenessOf(twin) : undefined;
  let styles = key && above?.kin?.get(key);
  if (!styles) {
    styles = readStyles(twin, above);
    if (key && above) (above.kin ??= new native.Map()).set(key, styles);
  }
  twin.styled = frameNumber;
  return (twin.styles = styles);
}

/**
 * All that an element's styles depend on, besides its parent's. Nothing if they are not to be shared.
 * @param {Twin} twin
 */
function likenessOf(twin) {
  if (sharing.frame !== frameNumber) sharing = { frame: frameNumber, reads: 0 };
  if (++sharing.reads < SHARED_READS || mirrored.size < SHARED_FROM || !SHAREABLE.test(twin.tag)) return undefined;
  if (sharing.marks === undefined) sharing.marks = markMatches();
  const element = /** @type {Element} */ (twin.node);
  if (!sharing.marks || twin.inShadow || shadowOf(element)) return undefined;
  let key = twin.tag + (sharing.marks.get(element) ?? "");
  if (!element.hasAttributes()) return key;
  for (const name of element.getAttributeNames()) {
    const value = UNSTYLING.test(name) ? "" : (element.getAttribute(name) ?? "");
    if (name === "popover" || name === "dir" || (name === "style" && PERSONAL_VALUE.test(value))) return undefined;
    key += `\0${name}=${value}`;
  }
  return key;
}

/**
 * Marks each element with the rules that match it by more than tags and classes, and what is animated
 * as unlike all else. Gives null if the sheets cannot be read, or have rules that are not understood.
 */
function markMatches() {
  /** @type {Map<Element, string>} */
  const marks = new native.Map();
  /** @type {Set<string>} */
  const selectors = new native.Set();
  /** @type {(rules: CSSRuleList, outer: string) => boolean} */
  const gather = (rules, outer) =>
    [...rules].every((/** @type {any} */ rule) => {
      const kind = rule.constructor.name;
      if (kind === "CSSImportRule") return !rule.styleSheet || gather(rule.styleSheet.cssRules, outer);
      if (/^CSS(Container|Scope|Function|Namespace)/.test(kind) || PERSONAL_VALUE.test(rule.style?.cssText ?? "")) return false;
      if (kind !== "CSSStyleRule") return !rule.cssRules || gather(rule.cssRules, outer);
      const selector = rule.selectorText.replace(/\\.|&/g, (/** @type {string} */ it) => (it === "&" ? `:is(${outer || ":root"})` : it));
      // Of the pseudo-elements only two are read, and those go by the element that they belong to.
      const hosts = selector.replace(/(^|[\s>+~,])?::(before|after)/g, (/** @type {string} */ _, /** @type {string=} */ gap) => (gap === undefined ? "" : `${gap}*`));
      if (/[:[#+~]/.test(hosts.replace(/\\./g, ""))) selectors.add(hosts);
      return gather(rule.cssRules, selector);
    });
  let count = 0;
  /** @type {(element: Element) => unknown} */
  const mark = (element) => marks.set(element, `${marks.get(element) ?? ""} ${count}`);
  try {
    if (![...document.styleSheets, ...document.adoptedStyleSheets].every((sheet) => gather(sheet.cssRules, ""))) return null;
    for (const selector of selectors) {
      document.querySelectorAll(selector).forEach(mark);
      count++;
    }
  } catch {
    return null;
  }
  for (const { effect } of document.getAnimations()) {
    if (effect instanceof KeyframeEffect && effect.target) mark(effect.target);
    count++;
  }
  return marks;
}
