// @ts-check
// Lists the links, dialogs and forms that lead beyond what is on screen, and those that have been passed.

const DIALOG_MARKUP = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
const DIALOG_WORDS = /\b(modal|dialog|drawer|lightbox|popup)\b/;
const MAYBE_DIALOG = `${DIALOG_MARKUP}, .fixed, ${["modal", "dialog", "drawer", "lightbox", "popup", "overlay"].map((it) => `[class*=${it} i], [id*=${it} i]`)}`;

/** @typedef {{kind: "link" | "dialog" | "form", key: string, name: string, passed: boolean}} Door */

/** @type {Door[]} The forms that this document has sent. */
const submitted = [];
/** The name of the control that was last clicked. */
let lastPressed = "";
/** @type {Element[]} */
let dialogsBeforeTrial = [];

function watchDoors() {
  listen(window, ["submit"], ({ target }) => isHolding || submitted.push({ ...formDoor(target), passed: true }));
  listen(window, ["click"], (event) => {
    const control = event.composedPath().find((/** @type {unknown} */ it) => it instanceof Element && it.matches(PRESSABLE));
    if (control && !isHolding) lastPressed = nameOf(control);
  });
}

/** An address without the fragment that only scrolls. @type {(url: Location | HTMLAnchorElement) => string} */
const pageAt = (url) => url.pathname.replace(/(\/index\.html?|\/)$/, "") + url.search + (/^#!?\/./.test(url.hash) ? url.hash : "");

/** @type {(element: Element) => string} */
function titleOf(element) {
  const heading = element.querySelector("h1, h2, h3, h4, legend");
  return tidy(element.getAttribute("aria-label") || heading?.textContent);
}

/** A form is known by the request that sends it. @type {(form: HTMLFormElement) => Door & {request: string}} */
function formDoor(form) {
  const button = form.querySelector("[type=submit], button:not([type])");
  const action = URL.parse(form.getAttribute("action") ?? "", document.baseURI);
  const address = `${action?.origin}${action?.pathname}`;
  const field = encodeURIComponent(form.querySelector("[name]")?.getAttribute("name") ?? "");
  const request = /^post$/i.test(form.getAttribute("method") ?? "") ? `POST ${address}` : `GET ${address}?${field}=`;
  const first = form.querySelector(TEXT_FIELDS);
  const name = titleOf(form) || (button && nameOf(button)) || (first && nameOf(first)) || selectorOf(form);
  return { kind: "form", key: `${location.pathname} ${familyOf(form)} ${first?.getAttribute("name")}`, name, passed: false, request };
}

/** The outermost dialogs that the document holds, open or not. @param {Element[]} elements */
function dialogsAmong(elements) {
  const isDialog = (/** @type {Element} */ it) => {
    const { position, inset } = native.style(it);
    return it.matches(DIALOG_MARKUP) || (position === "fixed" && (inset === "0px" || DIALOG_WORDS.test(wordsOf(it))));
  };
  const dialogs = elements.filter((it) => it.matches(MAYBE_DIALOG) && isDialog(it) && !!tidy(it.textContent));
  return dialogs.filter((it) => !dialogs.some((other) => other !== it && other.contains(it)));
}

const noteDialogs = () => void (dialogsBeforeTrial = dialogsAmong(allElements()));

/** Whether a trial's click has made a dialog that the document did not hold. */
const hasMadeDialog = () => dialogsAmong(allElements()).some((it) => !dialogsBeforeTrial.includes(it) && it.checkVisibility());

/** @type {(everything: Element[], near: Element[]) => Door[]} */
function listDoors(everything, near) {
  /** @type {Door[]} */
  const doors = [{ kind: "link", key: pageAt(location), name: "", passed: true }, ...submitted];
  const opener = (/** @type {string} */ name, /** @type {boolean} */ passed) => doors.push({ kind: "dialog", key: name, name, passed });
  for (const it of near) {
    if (it instanceof HTMLAnchorElement && it.origin === location.origin && !it.hasAttribute("download")) {
      doors.push({ kind: "link", key: pageAt(it), name: titleOf(it) || nameOf(it) || it.pathname, passed: false });
    } else if (it instanceof HTMLFormElement && isShown(it) && it.getAttribute("method") !== "dialog") {
      doors.push(formDoor(it));
    } else if (it.matches("[aria-haspopup=dialog]") && isShown(it) && !document.getElementById(it.getAttribute("aria-controls") ?? "")) {
      opener(nameOf(it) || selectorOf(it), false);
    }
  }
  for (const it of dialogsAmong(everything)) {
    const passed = isShown(it) && hasSize(overlap(boundsOf(it), screenBox()), 8);
    doors.push({ kind: "dialog", key: titleOf(it) || familyOf(it), name: titleOf(it) || selectorOf(it), passed });
    if (passed && lastPressed) opener(lastPressed, true);
  }
  return doors;
}
