// @ts-check
// An element's facts, named as the scene names them.

const MAX_TEXT = 100_000;
const MAX_ATTRIBUTE = 200;
const NAMED_ATTRIBUTES = /^(id|class|role|name|type|placeholder|title|alt|href|for|colspan|open)$/;
const FIELDS = /^(input|textarea|select|progress|meter)$/;
const FRAMES = /^(iframe|frame|object|embed)$/;

/** @type {string[]} The CSS selectors that criteria name. */
let wantedSelectors = [];

/** @param {string} text */
function collapsed(text) {
  if (text.length > MAX_TEXT) noteCut(`a text is longer than ${MAX_TEXT} characters`);
  return text.slice(0, MAX_TEXT).replace(/[ \t\n\r\f]+/g, " ");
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

/** @param {Element} element */
function labelOf(element) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/);
  const scope = /** @type {Document} */ (ids && element.getRootNode());
  const named = ids?.map((id) => scope.getElementById(id)?.textContent ?? "").join(" ");
  const labels = /** @type {HTMLInputElement} */ (element).labels;
  const label =
    named?.trim() || element.getAttribute("aria-label") || (labels?.length && [...labels].map(wordsOf).join(" "));
  return label ? collapsed(label).trim() : undefined;
}

/**
 * What a field shows.
 * @param {any} field
 * @returns {string | undefined}
 */
function shownValue(field) {
  if (field.localName === "select") return [...field.selectedOptions].map((option) => option.label).join(", ");
  if (field.type === "password") return "•".repeat(Math.min(field.value.length, MAX_ATTRIBUTE));
  if (field.type === "file") return [...field.files].map((file) => file.name).join(", ");
  if (/^(checkbox|radio|image)$/.test(field.type)) return undefined;
  const value = `${field.value}`;
  if (value.length > MAX_TEXT) noteCut(`a field holds more than ${MAX_TEXT} characters`);
  return value.slice(0, MAX_TEXT);
}

/** @param {any} element */
function checkedState(element) {
  if (element.localName === "input" && /^(checkbox|radio)$/.test(element.type)) return !!element.checked;
  const state = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
  return state === null ? undefined : state === "true";
}

/** @param {CSSStyleDeclaration} style */
function borderOf(style) {
  if (style.borderStyle === "none") return undefined;
  const sides = ["top", "right", "bottom", "left"];
  const widths = sides.map((side) => parseFloat(style.getPropertyValue(`border-${side}-width`)));
  const widest = Math.max(...widths);
  return widest > 0 ? rgba(style.getPropertyValue(`border-${sides[widths.indexOf(widest)]}-color`)) : undefined;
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
  const { position, topLayer } = sightOf(twin);
  if (topLayer) return 2 ** 31 - 1;
  return position === "static" ? undefined : Math.min(parseInt(twin.style.zIndex) | 0, 2 ** 31 - 2);
}

/** @param {Twin} twin */
function unreadReason({ tag, node }) {
  const element = /** @type {HTMLIFrameElement} */ (node);
  if (tag === "canvas") return surfaces.get(node)?.unread;
  if (tag === "iframe" && element.hasAttribute("sandbox") && !element.sandbox.contains("allow-scripts")) {
    return "the iframe is sandboxed without scripts";
  }
  return undefined;
}

/**
 * Whatever is false or empty is left undefined, to keep messages short.
 * @param {Twin} twin
 */
function describeElement(twin) {
  const { tag, style } = twin;
  const element = /** @type {HTMLInputElement & HTMLImageElement} */ (twin.node);
  const { display, position } = sightOf(twin);
  const field = FIELDS.test(tag);
  const attributes = twin === rootTwin ? withErrorStatus(attributesOf(element)) : attributesOf(element);
  const children = twin.children.map((child) => child.id);
  if (bubble?.twin.parent === twin) children.splice(twin.children.indexOf(bubble.twin) + 1, 0, bubble.id);
  const background = rgba(style.backgroundColor);
  const markedInvalid = /^(true|grammar|spelling)$/.test(attributes?.["aria-invalid"] ?? "");
  const loaded = tag === "img" && element.complete && element.hasAttribute("src");
  return {
    tag,
    children: children.length ? children : undefined,
    attributes,
    label: labelOf(element),
    value: field ? shownValue(element) : undefined,
    typed: wasTyped(element) || undefined,
    inline: (tag !== "br" && /^(inline|contents|ruby)/.test(display)) || undefined,
    floating: position === "fixed" || position === "absolute" || undefined,
    layer: layerOf(twin),
    untouchable: style.pointerEvents === "none" || !!element.closest("[inert]") || undefined,
    animated: endlesslyAnimated.has(element) || undefined,
    disabled: attributes?.["aria-disabled"] === "true" || element.matches(":disabled") || undefined,
    checked: checkedState(element),
    focused: (tag !== "body" && element === focusedElement) || undefined,
    invalid: markedInvalid || (field && element.matches(":user-invalid")) || undefined,
    required: (field && element.required) || attributes?.["aria-required"] === "true" || undefined,
    read_only: (field && element.readOnly) || attributes?.["aria-readonly"] === "true" || undefined,
    struck: style.textDecorationLine.includes("line-through") || undefined,
    broken: loaded ? element.naturalWidth === 0 : undefined,
    colour: rgba(element instanceof SVGTextContentElement && style.fill.startsWith("rgb") ? style.fill : style.color),
    background: background[3] ? background : undefined,
    patterned: style.backgroundImage !== "none" || undefined,
    border: borderOf(style),
    font_size: parseFloat(style.fontSize),
    matches: matchesOf(element),
    unread: unreadReason(twin),
  };
}

/**
 * The words in a computed `content`, without its alternative text and an icon font's glyphs.
 * @param {string} content
 */
function generatedText(content) {
  let text = "";
  for (const [token, quoted] of content.matchAll(/[\w-]+\((?:"(?:[^"\\]|\\.)*"|[^)])*\)|"((?:[^"\\]|\\.)*)"|\//g)) {
    if (token === "/") break;
    text += quoted ?? "";
  }
  return text
    .replace(/\\([0-9a-f]{1,6}) ?|\\(.)/g, (_, code, plain) => plain ?? String.fromCodePoint(parseInt(code, 16)))
    .replace(/\p{Co}/gu, "");
}
