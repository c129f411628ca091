// @ts-check
// Finds the controls that are worth trying, and makes each ready for its click.

const PRESSABLE =
  "button, summary, input[type=button], input[type=submit], input[type=image], [onclick], [role=button], [role=tab], " +
  "[role=menuitem], [role=switch], [role=checkbox]:not(input), [role=link]:not(a), a[href]";
const CHOSEN = "[aria-selected=true], [aria-current]:not([aria-current=false]), .active, .selected, .current, .is-active, .is-selected";
/** @type {[RegExp, string][]} Values by a field's type, name, label and placeholder. The first that fits is used. */
const VALUES = [
  [/^email|e-?mail/, "audit@example.com"],
  [/^password/, "Audit-pass-2468!"],
  [/^url|website/, "https://example.com"],
  [/^tel|phone/, "2025550123"],
  [/^datetime/, "2030-06-15T10:30"],
  [/^date/, "2030-06-15"],
  [/^time/, "10:30"],
  [/^month/, "2030-06"],
  [/^week/, "2030-W24"],
  [/zip|postal|postcode/, "10001"],
  [/card.?number|cc-number/, "4242424242424242"],
  [/cvc|cvv/, "123"],
  [/^number|numeric|decimal|amount|price|quantity|qty|\bage\b|count\b|weight|height|bill|total/, "2"],
  [/name/, "Sample Name"],
  [/./, "Sample text"],
];

/** Whether a link has nowhere to go but for a script. @param {HTMLAnchorElement} link */
function isPlaceholder(link) {
  const href = (link.getAttribute("href") ?? "").trim();
  if (/^javascript:/i.test(href)) return true;
  if (!href.startsWith("#") || /^#(!?\/|top$|:~:)/.test(href)) return false;
  const isHome = /\b(top|home|logo|brand)\b|↑/i.test(`${nameOf(link)} ${wordsOf(link)}`) || !!within(link, "h1");
  if (href === "#") return !isHome;
  const name = URL.parse(href, location.href)?.hash.slice(1) ?? "";
  const names = [name, href.slice(1)];
  try {
    names.push(decodeURIComponent(name));
  } catch {
    // It is not encoded, then.
  }
  return !names.some((it) => document.getElementById(it) || document.getElementsByName(it).length);
}

/** Whether something that is no control by its markup is dressed as one. @param {Element} element */
function looksPressable(element) {
  const parent = parentOf(element);
  if (native.style(element).cursor !== "pointer" || !parent || native.style(parent).cursor === "pointer") return false;
  const { top, bottom } = boundsOf(element);
  const others = `${CONTROLS}, label, video, canvas, abbr, tr, th, [title]`;
  return bottom - top <= 80 && !within(element, others) && !element.querySelector(others) && !!nameOf(element);
}

/** @param {Element} element */
function isWorthTrying(element) {
  if (element instanceof HTMLAnchorElement && element.hasAttribute("href")) {
    if (!isPlaceholder(element)) return false;
  } else if (!element.matches(PRESSABLE) && !looksPressable(element)) {
    return false;
  }
  const isChosen = element.matches(CHOSEN) || !!parentOf(element)?.matches(`li:is(${CHOSEN})`);
  const isUsable = isShown(element) && !isDisabled(element) && !within(element, "[inert], [aria-hidden=true]");
  const box = boundsOf(element);
  const { x, y } = settingOf(element).outer;
  const isReachable = box.right > x.from && box.left < x.to && box.bottom > y.from && box.top < y.to;
  return isUsable && !isChosen && hasSize(box, 2) && isReachable;
}

function listControls() {
  beginMeasuring();
  return allElements()
    .filter(isWorthTrying)
    .map((element) => {
      const icons = [element, ...element.querySelectorAll("i, svg, span")].map(wordsOf);
      const link = element.localName === "a" ? element.getAttribute("href") : undefined;
      return { part: partOf(element), hints: [...icons, element.getAttribute("aria-label")].join(" "), link, kin: kinOf(element) };
    });
}

/** Types or chooses a plausible value. With `freely`, also where the field is optional or has one. */
function fillField(/** @type {any} */ field, /** @type {boolean} */ freely) {
  if (field.disabled || field.readOnly || /^(hidden|file|button|submit|reset|image|range|color)$/.test(field.type)) return false;
  if (/^(checkbox|radio)$/.test(field.type)) {
    const isWanted = !field.checked && (field.validity.valueMissing || (freely && field.type === "checkbox"));
    if (isWanted) field.click();
    return isWanted;
  }
  if (!isShown(field) || (field.value && !freely)) return false;
  const words = [field.type, field.inputMode, field.name, field.id, field.autocomplete, nameOf(field)].join(" ").toLowerCase();
  let value = field.localName === "select"
    ? [...field.options].find((option) => option.value && !option.disabled && !option.selected)?.value
    : VALUES.find(([pattern]) => pattern.test(words) && (field.type !== "number" || pattern.test("number")))?.[1];
  if (field.type === "number" && field.value) value = `${+field.value + (+field.step || 1)}`;
  else if (field.min && field.type !== "text") value = field.min === "0" ? "2" : field.min;
  if (value === undefined) return false;
  if (field.minLength > 0) value = value.padEnd(field.minLength, "x");
  // Frameworks watch the element's own `value`, and see no change in what is set through it.
  const setter = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value")?.set;
  setter?.call(field, field.maxLength > 0 ? value.slice(0, field.maxLength) : value);
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return true;
}

/** The fields that a control acts on: those of its form, or else those beside it. */
function fieldsOf(/** @type {any} */ control, /** @type {boolean} */ freely) {
  const inside = (/** @type {Element} */ it) => [...it.querySelectorAll("input, select, textarea")];
  if (control.form) return inside(control.form);
  return lineage(control).slice(1, freely ? 5 : 3).map(inside).find((fields) => fields.length) ?? [];
}

/** @type {Element | undefined} */
let chosen;

/**
 * Starts holding back, and fills a control's fields. Gives nothing if the control is gone.
 * @param {{selector: string, family: string, name: string, freely: boolean | null}} wanted With `freely` null, no field is filled.
 */
function prepareControl({ selector, family, name, freely }) {
  if (!isHolding) storedAtFirst = storedNow();
  [isHolding, trial] = [true, undefined];
  beginMeasuring();
  const alike = allElements().filter((it) => family.includes(lastingId(it) ?? stepOf(it)) && familyOf(it) === family && nameOf(it) === name);
  chosen = alike.find((it) => selectorOf(it) === selector) ?? alike.find(isWorthTrying);
  if (!chosen || !isWorthTrying(chosen)) return undefined;
  return { filled: freely !== null && fieldsOf(chosen, freely).filter((field) => fillField(field, freely)).length > 0 };
}

/** Scrolls to the chosen control, and gives a point at which a click reaches it. */
function aimAtControl() {
  const control = chosen;
  if (!control?.isConnected || isDisabled(control)) return undefined;
  const before = `${wireBox(boundsOf(control))}`;
  const first = encloses(screenBox(), boundsOf(control)) ? "nearest" : "center";
  for (const block of /** @type {const} */ ([first, "center", "start", "end"])) {
    control.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    const face = overlap(faceOf(control), screenBox());
    const [x, y] = [(face.left + face.right) / 2, (face.top + face.bottom) / 2];
    /** @type {Element | undefined} */
    const top = hasSize(face) ? stackAt(control, x, y)[0] : undefined;
    const isNumb = native.style(control).pointerEvents === "none" && !!top && holds(top, control);
    /** @type {Element | undefined} */
    const inner = top && within(top, CONTROLS);
    const isAnother = !!inner && inner !== control && holds(control, inner);
    if (!isNumb && (!top || !holds(control, top) || isAnother)) continue;
    const box = boundsOf(control);
    return { x, y, rect: rectOf(box), screen: rectOf(screenBox()), scrolled: `${wireBox(box)}` !== before };
  }
  return undefined;
}

/** Gets ready for a reload that brings the page back as it first was. @param {string} address */
function rewind(address) {
  [isLeaving, trial] = [true, undefined];
  history.scrollRestoration = "manual";
  history.replaceState(null, "", address);
}
