// @ts-check
// What fields and editors show, and whether that was typed.

const FIELDS = /^(input|textarea|select|progress|meter)$/;
/** @type {Record<string, Intl.DateTimeFormatOptions>} How the browser writes the value of each type of field. */
const DATE_FORMATS = {
  date: { year: "numeric", month: "2-digit", day: "2-digit" },
  time: { hour: "2-digit", minute: "2-digit" },
  "datetime-local": { year: "numeric", month: "2-digit", day: "2-digit", hour: "2-digit", minute: "2-digit" },
  month: { year: "numeric", month: "long" },
};
/** An editor may put what was typed into the document itself, this many frames later. */
const EDIT_FRAMES = 2;

/** @type {WeakMap<Element, {text: string, frame: number}>} What each held when it was last typed into. */
const typedValues = new WeakMap();
/** @type {WeakSet<Element>} Editors that have been empty, as one is in which messages are written. */
const composers = new WeakSet();
/** @type {Set<string>} What has been typed and handed in, in lower case. */
const entered = new native.Set();
/** @type {Map<string, Intl.DateTimeFormat>} */
const dateFormats = new native.Map();

/** Whether an element is editable, and is not so by being in one that is. @param {any} element */
const isEditor = (element) =>
  !!element.isContentEditable && (element.localName === "body" || !element.parentElement?.isContentEditable);

/** @type {(element: any) => string} */
const editedText = (element) => (element.isContentEditable ? element.textContent : element.value);

/** @type {(element: Element, type: string) => void} */
function noteTyped(element, type) {
  if (type === "change" || type === "focusout") {
    if (wasTyped(element) && entered.size < 1000) entered.add(`${editedText(element)}`.trim().toLowerCase());
  } else if (type === "input" || (isEditor(element) && (type === "beforeinput" || type === "paste"))) {
    typedValues.set(element, { text: editedText(element), frame: frameNumber });
  }
}

/** @param {Element} element */
function wasTyped(element) {
  const typed = typedValues.get(element);
  if (!typed) return false;
  if (isEditor(element) && frameNumber <= typed.frame + EDIT_FRAMES) typed.text = editedText(element);
  return typed.text === editedText(element);
}

/**
 * The text of an editor that serves as a field. One that is a part of the page, such as a title
 * that is edited in place, has none once it has been left.
 * @param {HTMLElement} editor
 */
function editorValue(editor) {
  if (!editor.textContent?.trim()) composers.add(editor);
  const isField = composers.has(editor) || editor.role === "textbox" || (editor === focusedElement && wasTyped(editor));
  return isField ? editor.innerText.replace(/[\u200b\ufeff]/g, "").trim().slice(0, MAX_TEXT) : undefined;
}

/** A date or a time as its field writes it. Nothing for another field, or an empty one. @param {HTMLInputElement} field */
function shownDate({ type, value, valueAsNumber, valueAsDate }) {
  if (type === "week" && value) return value.replace(/(\d+)-W(\d+)/, "Week $2, $1");
  if (!Object.hasOwn(DATE_FORMATS, type) || !value) return undefined;
  const second = /:\d\d:/.test(value) ? "2-digit" : undefined;
  let format = dateFormats.get(type + second);
  format ??= new Intl.DateTimeFormat(undefined, { ...DATE_FORMATS[type], second, timeZone: "UTC" });
  dateFormats.set(type + second, format);
  return format.format(valueAsDate ?? valueAsNumber).replace(/\s/g, " ");
}

/**
 * What is drawn for a field whose own letters are transparent: the copy behind it, as in a code
 * editor or the boxes of a one-time code.
 * @param {HTMLInputElement} field
 */
function mirroredValue({ value, parentElement }) {
  const copy = parentElement?.innerText.trim() || parentElement?.parentElement?.innerText.trim() || "";
  const [drawn, held] = [copy, value].map((it) => it.replace(/[^\p{L}\p{N}]/gu, ""));
  return (drawn.includes(held) ? value : copy).slice(0, MAX_TEXT);
}

/**
 * What a field shows.
 * @param {Twin} twin
 * @returns {string | undefined}
 */
function shownValue(twin) {
  const field = /** @type {any} */ (twin.node);
  const { type } = field;
  if (twin.tag === "select") return [...field.selectedOptions].map((option) => option.label).join(", ");
  if (type === "file") return [...field.files].map((file) => file.name).join(", ");
  if (/^(checkbox|radio|image)$/.test(type)) return undefined;
  if (/^(submit|reset)$/.test(type) && !field.hasAttribute("value")) return type === "submit" ? "Submit" : "Reset";
  const value = shownDate(field) ?? `${field.value}`;
  if (type === "password" || ownInk(twin).isMasked) return "•".repeat(Math.min(value.length, MAX_ATTRIBUTE));
  if (/^(text|textarea|search)$/.test(type) && !ownInk(twin).marks && !sightOf(twin).setting.inked) return mirroredValue(field);
  if (value.length > MAX_TEXT) noteCut(`a field holds more than ${MAX_TEXT} characters`);
  return value.slice(0, MAX_TEXT);
}

/**
 * How many characters of a number its field has room for, if not for all. Words can be scrolled
 * to, whereas a number that is cut short reads as another.
 * @param {HTMLInputElement} field
 */
function fittingDigits(field) {
  const { value, type } = field;
  if (!/^(text|number|tel)$/.test(type) || !/^\P{L}*\d\P{L}*$/u.test(value.slice(0, 100)) || !field.clientWidth) return undefined;
  const { paddingLeft, paddingRight } = native.style(field);
  const padding = parseFloat(paddingLeft) + parseFloat(paddingRight);
  const count = Math.round((value.length * (field.clientWidth - padding)) / (field.scrollWidth - padding));
  return count < value.length ? `${Math.max(1, count)}` : undefined;
}

/**
 * The words that are drawn in place of what an element lacks: an empty field's placeholder, or a
 * broken image's alternative. An example that has been typed in would pass for its own echo, and is left out.
 * @param {Twin} twin
 */
function standInOf(twin) {
  const element = /** @type {HTMLInputElement & HTMLImageElement} */ (twin.node);
  if (twin.tag === "img") return (element.complete && !element.naturalWidth && element.alt) || undefined;
  const text = element.placeholder;
  if (!text || !element.matches(":placeholder-shown")) return undefined;
  const style = native.style(element, "::placeholder");
  const isDrawn = inkOf(element, style).marks && +style.opacity > TRANSPARENT && style.visibility === "visible";
  return isDrawn && !entered.has(text.trim().toLowerCase()) ? collapsed(text) : undefined;
}
