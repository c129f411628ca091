// @ts-check
// Measures the placeholders, chosen options and captions that are wider than their fields.

/** The words that a field shows and that cannot be scrolled to. @param {any} field */
function promptIn(field) {
  if (field.localName === "select") return { kind: "choice", words: field.multiple || field.size > 1 ? "" : tidy(field.selectedOptions[0]?.label) };
  if (/^(button|submit|reset)$/.test(field.type)) return { kind: "caption", words: tidy(field.value) };
  return { kind: "placeholder", words: field.matches(":placeholder-shown") ? tidy(field.placeholder) : "" };
}

/** The length of text that a field has room for. @param {Element} field */
function roomIn(field) {
  const { style } = settingOf(field);
  const arrow = field.localName === "select" && style.appearance !== "none" ? 20 : 0;
  const width = field.clientWidth - sumOf(field, "padding-left", "padding-right") - arrow;
  const pitch = parseFloat(style.lineHeight) || 1.2 * parseFloat(style.fontSize);
  const rows = field.localName === "textarea" ? Math.round((field.clientHeight - sumOf(field, "padding-top")) / pitch) : 1;
  return Math.max(width, 0) * Math.max(rows, 1);
}

/** Whether a label that can be seen says what a field is for. @param {any} field */
function hasSeenLabel(field) {
  const isSeen = (/** @type {Element} */ it) => isShown(it) && hasSize(boundsOf(it), 4) && boundsOf(it).right > 0;
  const showsText = (/** @type {Element} */ label) => isSeen(label) && [label, ...label.querySelectorAll("*")].some((it) => ownText(it).length > 0 && isSeen(it));
  return [...(field.labels ?? []), ...(field.ariaLabelledByElements ?? [])].some(showsText);
}

/** A field's prompt, if it is wider than the field. @param {Element} field */
function measurePrompt(field) {
  if (!field.matches("input, select, textarea")) return [];
  const [{ outer, moving, style }, box, { kind, words }] = [settingOf(field), boundsOf(field), promptIn(field)];
  if (!words || moving || !isShown(field) || !hasSize(box, 8) || !encloses(outer.shown, box)) return [];
  const font = kind === "placeholder" ? native.style(field, "::placeholder") : style;
  const [context, said, room] = [scratchContext(), words.replace(/[.…\s]+$/, ""), roomIn(field)];
  context.font = `${font.fontStyle} ${font.fontWeight} ${font.fontSize} ${font.fontFamily}`;
  const needs = context.measureText(font.textTransform === "uppercase" ? said.toUpperCase() : said).width;
  const opensOut = /width/.test(style.transitionProperty) || (eases(style, /width/) && isKnob(box));
  if (needs <= room || opensOut || rgba(font.color)[3] === 0 || font.opacity === "0") return [];
  const ellipsis = [style, font].some((it) => it.textOverflow === "ellipsis");
  return { part: partOf(field, words), kind, needs, room, labelled: hasSeenLabel(field), ellipsis };
}
