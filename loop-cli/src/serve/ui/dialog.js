// Asking for words, or for a second yes.

import { problemOf } from "./api.js";
import { button, h } from "./dom.js";
import { problem } from "./messages.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} [value]
 * @property {string} [example]
 * @property {"line" | "sentence" | "text"} [holds] A line by default. Enter sends the form from all but a text.
 * @property {boolean} [optional]
 */

/**
 * Shows a form. If the server refuses it, it stays open with what was typed.
 * @param {{ title: string, verb: string, className?: string }} frame
 * @param {Child[]} content
 * @param {() => Promise<unknown>} submit
 */
export function open({ title, verb, className = "" }, content, submit) {
  const dialog = h("dialog", { ariaLabel: title, className });
  const [refusal, confirm] = [h("div", { role: "alert" }), h("button", "primary", verb)];
  const buttons = h("div", "row buttons", confirm, button("Close", () => dialog.close()));
  const form = h("form", "stack", h("h2", "", title), content, refusal, buttons);
  dialog.append(form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (confirm.disabled) return;
    Object.assign(confirm, { disabled: true, textContent: "Working…" });
    refusal.replaceChildren();
    try {
      await submit();
      dialog.close();
    } catch (error) {
      if (!dialog.open) throw error;
      refusal.replaceChildren(problem(problemOf(error)));
      Object.assign(confirm, { disabled: false, textContent: verb });
      refusal.scrollIntoView({ block: "nearest" });
    }
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {Field} field */
function control({ name, value = "", example = "", holds = "line", optional }) {
  const properties = { name, value, placeholder: example, required: !optional };
  if (holds === "line") return h("input", { ...properties, autocapitalize: "off", spellcheck: false });
  const area = h("textarea", { ...properties, rows: holds === "text" ? 5 : 2 });
  area.addEventListener("keydown", (event) => {
    if (holds === "text" || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    area.form?.requestSubmit();
  });
  return area;
}

/**
 * Shows a form of plain fields.
 * @param {{ title: string, about?: Child, fields?: Field[], verb: string }} form
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 */
export function ask({ title, about, fields = [], verb }, submit) {
  const inputs = fields.map(control);
  const content = [
    typeof about === "string" ? h("p", "faint", about) : about,
    ...fields.map((field, index) => h("label", "", field.label, inputs[index])),
  ];
  open({ title, verb }, content, () => submit(Object.fromEntries(inputs.map((it) => [it.name, it.value]))));
}
