// @ts-check
// An element's facts, named as the scene names them.

const MAX_TEXT = 100_000;
const MAX_ATTRIBUTE = 200;
const NAMED_ATTRIBUTES = /^(id|class|role|name|type|placeholder|title|alt|href|for|colspan|open|min|max)$/;
const FORM_PARTS = /^(input|textarea|select|progress|meter|button|output|option|optgroup|fieldset)$|-/;
const FRAMES = /^(iframe|frame|object|embed)$/;

/** @type {string[]} The CSS selectors that criteria name. */
let wantedSelectors = [];

/** @param {string} text */
function collapsed(text) {
  if (text.length > MAX_TEXT) noteCut(`a text is longer than ${MAX_TEXT} characters`);
  return text.slice(0, MAX_TEXT).replace(/[ \t\n\r\f]{2,}|[\t\n\r\f]/g, " ");
}

/** @param {Element} element */
function attributesOf(element) {
  /** @type {Record<string, string> | undefined} */
  let kept;
  for (const name of element.getAttributeNames()) {
    const named = NAMED_ATTRIBUTES.test(name);
    if (!named && !/^(aria|data)-/.test(name)) continue;
    const value = element.getAttribute(name) ?? "";
    if (named || value.length <= MAX_ATTRIBUTE) (kept ??= {})[name] = value.slice(0, 10 * MAX_ATTRIBUTE);
  }
  return kept;
}

/**
 * A label's own words, without those of the field inside it.
 * @type {(node: Node) => string}
 */
function wordsOf(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || /^(select|textarea|script|style)$/.test(node.localName)) return "";
  return [...node.childNodes].map(wordsOf).join("");
}

/** @type {{frame: number, labels: Map<Element | null, Element[]>}} The document's labels, by their controls. */
let labelling = { frame: -1, labels: new native.Map() };

/** An element's `labels`, for each of which the browser would search the whole document. @param {Twin} twin */
function labelsOf(twin) {
  const element = /** @type {HTMLInputElement} */ (twin.node);
  if (twin.inShadow || mirrored.size <= SMALL_PAGE) return element.labels;
  if (labelling.frame !== frameNumber) {
    labelling = { frame: frameNumber, labels: native.Map.groupBy(document.querySelectorAll("label"), (it) => it.control) };
  }
  return labelling.labels.get(element) ?? null;
}

/** @type {(element: Element, labels?: Iterable<Node> | null) => string | undefined} */
function labelOf(element, labels = /** @type {HTMLInputElement} */ (element).labels) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/);
  const scope = /** @type {Document} */ (ids && element.getRootNode());
  const named = ids?.map((id) => scope.getElementById(id)?.textContent ?? "").join(" ");
  const label = named?.trim() || element.getAttribute("aria-label") || (labels && [...labels].map(wordsOf).join(" "));
  return label ? collapsed(label).trim() : undefined;
}

/** @param {any} element */
function checkedState(element) {
  if (element.localName === "input" && /^(checkbox|radio)$/.test(element.type)) return !!element.checked;
  const state = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
  return state === null ? undefined : state === "true";
}

/** @param {Element} element */
function matchesOf(element) {
  const found = [];
  for (let i = 0; i < wantedSelectors.length; i++) {
    try {
      if (element.matches(wantedSelectors[i])) found.push(i);
    } catch {
      noteCut(`${wantedSelectors[i]} is not a CSS selector`);
    }
  }
  return found.length ? found : undefined;
}

/** @param {Record<string, string> | undefined} attributes */
function withErrorStatus(attributes) {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (native.entries("navigation"));
  return entry?.responseStatus >= 400 ? { ...attributes, status: `${entry.responseStatus}` } : attributes;
}

/** @param {Twin} twin */
function layerOf(twin) {
  const { position, topLayer, styles } = sightOf(twin);
  if (topLayer) return 2 ** 31 - 1;
  return position === "static" ? undefined : Math.min(parseInt(styles.zIndex) | 0, 2 ** 31 - 2);
}

/** @param {Twin} twin */
function unreadReason({ tag, node }) {
  const element = /** @type {HTMLIFrameElement} */ (node);
  if (tag === "canvas") {
    const { drawn, unread, mayHaveGlyphs } = surfaceOf(node);
    if (!drawn) return undefined;
    return unread ?? (mayHaveGlyphs && isGame && !wantsReading ? "it may have text in a bitmap font" : undefined);
  }
  if (tag === "iframe" && element.hasAttribute("sandbox") && !element.sandbox.contains("allow-scripts")) {
    return "the iframe is sandboxed without scripts";
  }
  return undefined;
}

/**
 * What is known of how an element is drawn, under the names of the attributes that carry it.
 * @type {(twin: Twin, children: number[], isEditable: boolean) => Record<string, string> | undefined}
 */
function drawingOf(twin, children, isEditable) {
  /** @type {Record<string, string> | undefined} */
  let facts;
  /** @type {(name: string, value: string | undefined) => void} */
  const note = (name, value) => void (value !== undefined && ((facts ??= {})[name] = value));
  /** @type {(name: string, child: Twin, value: string) => void} */
  const noteOf = (name, child, value) => note(name, `${facts?.[name] ?? ""}${children.indexOf(child.id)}=${value};`);
  for (const child of twin.children) {
    if (child.tag) continue;
    const { uncut, obscured, isDoubted, isIcon, text, visible } = child;
    const joint = visible ? jointOf(child, twin) : undefined;
    if (joint !== undefined) noteOf("joint", child, joint);
    if (uncut) noteOf("uncut", child, uncut.join("-"));
    if (visible && (obscured || isDoubted)) noteOf("obscured", child, obscured || `0-${text.length}?`);
    if (isIcon) note("icon", text.trim());
    const offscreen = followGeometry && visible && offscreenPart(child);
    if (offscreen) noteOf("offscreen-runs", child, offscreen);
  }
  if (followGeometry && twin.visible) note("offscreen", offscreenPart(twin));
  if (twin.visible && twin.isDoubted) note("doubted", "");
  const undrawn = undrawnRows(twin);
  if (undrawn) partialLists.add(twin);
  else if (partialLists.size) partialLists.delete(twin);
  note("undrawn", undrawn);
  if (isEditable) note("editor", "");
  if (looksClickable(twin)) note("pointer", "");
  if (twin.tag === "input" || twin.tag === "textarea" || twin.tag === "img") note("stand-in", standInOf(twin));
  const field = /** @type {HTMLInputElement} */ (twin.node);
  if (twin.tag === "input" && shownDate(field)) note("value", field.value);
  if (twin.tag === "input" && twin.visible) note("fits", fittingDigits(field));
  return facts;
}

/**
 * Whatever is false or empty is left undefined, to keep messages short.
 * @param {Twin} twin
 */
function describeElement(twin) {
  const { tag } = twin;
  const element = /** @type {HTMLInputElement & HTMLImageElement} */ (twin.node);
  const styles = stylesOf(twin);
  const [field, isFormPart, isMarked] = [FIELDS.test(tag), FORM_PARTS.test(tag), element.hasAttributes()];
  const own = isMarked ? attributesOf(element) : undefined;
  const children = twin.children.map((child) => child.id);
  if (bubble?.twin.parent === twin) children.splice(twin.children.indexOf(bubble.twin) + 1, 0, bubble.id);
  const isEditable = (tag === "body" || (isMarked && element.hasAttribute("contenteditable"))) && isEditor(element);
  if (isEditable) polled.add(twin);
  const value = field ? shownValue(twin) : isEditable ? editorValue(element) : undefined;
  const drawing = drawingOf(twin, children, isEditable && value !== undefined);
  const attributes = drawing ? { ...own, ...drawing } : own;
  const markedInvalid = !!own && /^(true|grammar|spelling)$/.test(own["aria-invalid"] ?? "");
  const loaded = tag === "img" && element.complete && element.hasAttribute("src");
  return {
    tag,
    children: children.length ? children : undefined,
    attributes: twin === rootTwin ? withErrorStatus(attributes) : attributes,
    label: isMarked || isFormPart ? labelOf(element, isFormPart ? labelsOf(twin) : null) : undefined,
    value,
    typed: ((field || value !== undefined) && wasTyped(element)) || undefined,
    inline: styles.isInline || undefined,
    floating: styles.floats || undefined,
    layer: layerOf(twin),
    untouchable: styles.isUntouchable || undefined,
    animated: endlesslyAnimated.has(element) || undefined,
    disabled: own?.["aria-disabled"] === "true" || (isFormPart && element.matches(":disabled")) || undefined,
    checked: own ? checkedState(element) : undefined,
    focused: (tag !== "body" && element === focusedElement) || undefined,
    invalid: markedInvalid || (field && element.matches(":user-invalid")) || undefined,
    required: (field && element.required) || own?.["aria-required"] === "true" || undefined,
    read_only: (field && element.readOnly) || own?.["aria-readonly"] === "true" || undefined,
    struck: styles.isStruck || undefined,
    broken: loaded ? element.naturalWidth === 0 : undefined,
    colour: styles.colour,
    background: styles.background[3] ? styles.background : undefined,
    patterned: styles.backgroundImage !== "none" || undefined,
    border: styles.border,
    font_size: styles.fontSize,
    matches: matchesOf(element),
    unread: unreadReason(twin),
  };
}

/**
 * The words in a computed `content`, without its alternative text and an icon font's glyphs.
 * @type {(content: string, element: Element, origin: string) => string}
 */
function generatedText(content, element, origin) {
  let text = "";
  for (const [token, quoted] of content.matchAll(/[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^)])*\)|"((?:[^"\\]|\\.)*)"|\//g)) {
    if (token === "/") break;
    text += quoted ?? counterText(token, element, origin);
  }
  return text
    .replace(/\\([0-9a-f]{1,6}) ?|\\(.)/g, (_, code, plain) => plain ?? String.fromCodePoint(parseInt(code, 16)))
    .replace(/\p{Co}/gu, "");
}
