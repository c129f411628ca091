// @ts-check
// What a person does to the page, while `loop record` writes it down.

/** A pointer that moves so many pixels while it is down is dragging. */
const DRAG_PIXELS = 12;
const SILENT_KEYS = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Tab|Dead|Process|Unidentified|F5|F11|F12|Browser.*)$/;
const TEXT_FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=image])";

/** @type {{element: Element, x: number, y: number} | null} */
let pressed = null;
/** @type {Set<Element>} Sliders whose value may be about to change. */
const touchedSliders = new Set();

/** @type {(event: Event) => Element} */
const elementOf = (event) => /** @type {Element} */ (event.composedPath().find((it) => it instanceof Element) ?? document.body);

/** @type {(deed: string, element: Element | null, facts?: object) => void} */
function reportDeed(deed, element, facts) {
  while (element && !twins.has(element)) element = parentOf(element);
  report({ type: "deed", deed, t: pageTime(), node: element && nodeIds.get(element), ...facts });
}

/** The slider that an element is a part of. @param {Element} element */
function sliderAt(element) {
  const around = [element, element.parentElement, element.parentElement?.parentElement].filter((it) => it && !it.textContent?.trim());
  const thumbs = around.map((it) => it?.querySelector("[role=slider], input[type=range]"));
  return element.closest("[role=slider], input[type=range]") ?? thumbs.find(Boolean);
}

function reportSliders() {
  for (const slider of touchedSliders) {
    const own = /** @type {HTMLInputElement} */ (document.activeElement?.matches("[role=slider], input[type=range]") ? document.activeElement : slider);
    reportDeed("fill", own, { value: own.ariaValueNow ?? own.value });
  }
  touchedSliders.clear();
}

/** @param {Element} slider */
function touchSlider(slider) {
  touchedSliders.add(slider);
  native.setTimeout(reportSliders, 50);
}

/** @param {PointerEvent} event */
function notePress(event) {
  reportSliders();
  const element = elementOf(event);
  const isScrollbar = element.scrollHeight > element.clientHeight && element.clientWidth > 0 && event.offsetX > element.clientWidth;
  pressed = event.button === 0 && !isScrollbar ? { element, x: event.clientX, y: event.clientY } : null;
  if (event.button === 2) reportDeed("rightclick", element);
  if (!pressed || sliderAt(element)) return;
  const control = /** @type {HTMLInputElement} */ (element.closest("label")?.control ?? element.closest("input, [role=checkbox], [role=switch]"));
  const isToggle = control?.matches("input[type=checkbox], [role=checkbox], [role=switch]") && !element.closest("a");
  const checked = isToggle ? !checkedState(control) : undefined;
  const isField = !!(element.closest(TEXT_FIELDS) ?? control?.matches(TEXT_FIELDS)) || /** @type {HTMLElement} */ (element).isContentEditable;
  const named = control && twins.has(control) && !element.closest("a") ? control : element;
  reportDeed("press", named, { checked, is_field: isField, at: isTop ? [event.clientX, event.clientY] : undefined });
}

/** @param {MouseEvent} event */
function noteRelease(event) {
  if (!pressed) return;
  const { element, x, y } = pressed;
  pressed = null;
  const slider = sliderAt(element);
  if (slider) return touchSlider(slider);
  if (Math.hypot(event.clientX - x, event.clientY - y) < DRAG_PIXELS) return;
  const isSelection = event.type === "pointerup" && (!!element.closest(TEXT_FIELDS) || !!getSelection()?.toString());
  const under = document.elementsFromPoint(event.clientX, event.clientY).find((it) => !element.contains(it) && !it.contains(element));
  if (under?.closest("[role=option], [role=menuitem]")) return reportDeed("press", under);
  if (under || isSelection || element.localName === "canvas") reportDeed(isSelection ? "select_text" : "drop", under ?? element, { at: [event.clientX, event.clientY] });
}

/** @param {KeyboardEvent} event */
function noteKey(event) {
  const element = elementOf(event);
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const isCombined = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
  const isBrowsers = isCombined && /^([lqrtw]|ArrowLeft|ArrowRight)$/i.test(key);
  if (SILENT_KEYS.test(key) || isBrowsers || event.isComposing) return;
  const slider = element.closest("[role=slider], input[type=range]");
  if (slider && key !== "Enter" && key !== "Escape") return touchSlider(slider);
  const isTyping = element.matches(TEXT_FIELDS) || /** @type {HTMLElement} */ (element).isContentEditable;
  const isListKey = element.role === "combobox" && /^Arrow(Up|Down)$/.test(key);
  if (isTyping && !isListKey && key !== "Enter" && key !== "Escape") return;
  if (element.localName === "select") return;
  const held = [(ctrlKey || metaKey) && "ControlOrMeta", altKey && "Alt", shiftKey && (isCombined || key.length > 1) && "Shift"];
  const value = [...held.filter(Boolean), key === " " ? "Space" : key].join("+");
  // Tab is not written down, so a key goes to what it has reached by name.
  reportDeed("key", element.matches("button, a, input, textarea, summary") ? element : null, { value });
}

/** @param {Event} event */
function noteEdit(event) {
  const element = /** @type {HTMLInputElement & Pick<HTMLSelectElement, "selectedOptions">} */ (elementOf(event));
  if (element.type === "file") return reportDeed("upload", element, { files: [...(element.files ?? [])].map(({ name }) => name) });
  if (element.localName === "select") return reportDeed("choose", element, { value: element.selectedOptions[0]?.label ?? "" });
  if (element.type === "range" || !(element.matches(TEXT_FIELDS) || element.isContentEditable)) return;
  if (element.type === "password") passwordFields.add(element);
  const value = element.isContentEditable ? element.innerText : element.value;
  reportDeed("fill", element, { value, is_secret: passwordFields.has(element) || /password/.test(element.autocomplete ?? "") });
}

/** @type {WeakSet<Element>} They stay secret when their text is shown. */
const passwordFields = new WeakSet();

function watchDeeds() {
  /** @type {(types: string[], note: (event: any) => void) => void} */
  const hear = (types, note) => listen(window, types, (event) => event.isTrusted && note(event));
  hear(["pointerdown"], notePress);
  hear(["pointerup", "drop"], noteRelease);
  hear(["dblclick"], (event) => !elementOf(event).closest(TEXT_FIELDS) && reportDeed("dblclick", elementOf(event)));
  hear(["keydown"], noteKey);
  hear(["input"], noteEdit);
  hear(["pointerdown", "focusin"], () => document.querySelectorAll("input[type=password]").forEach((it) => passwordFields.add(it)));
  // A chooser may be opened by an input that is never put in the page.
  afterCall(HTMLInputElement.prototype, "click", (input) => !input.isConnected && listen(input, ["input"], noteEdit));
}
