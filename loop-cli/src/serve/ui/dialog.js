// Asking for words, or for a second yes.

import { problemOf } from "./api.js";
import { button, h, problem } from "./dom.js";

/** @typedef {{ name: string, label: string, value?: string, example?: string, rows?: number, optional?: boolean }} Field */

/**
 * Shows a form. If the server refuses it, it stays open with what was typed.
 * @param {{ title: string, about?: Child, fields?: Field[], verb: string }} form
 * @param {(values: Record<string, string>) => Promise<void>} submit
 */
export function ask({ title, about, fields = [], verb }, submit) {
  const inputs = fields.map(({ name, value = "", example = "", rows = 2, optional }) =>
    h("textarea", { name, value, rows, placeholder: example, required: !optional }),
  );
  const dialog = h("dialog", { ariaLabel: title });
  const [trouble, confirm] = [h("div", { role: "alert" }), h("button", "primary", verb)];
  const form = h(
    "form",
    "stack",
    h("h2", "", title),
    typeof about === "string" ? h("p", "faint", about) : about,
    fields.map((field, index) => h("label", "", field.label, inputs[index])),
    trouble,
    h("div", "row", confirm, button("Close", () => dialog.close())),
  );
  dialog.append(form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    Object.assign(confirm, { disabled: true, textContent: "Working…" });
    try {
      await submit(Object.fromEntries(inputs.map((input) => [input.name, input.value])));
      dialog.close();
    } catch (error) {
      if (!dialog.open) throw error;
      trouble.replaceChildren(problem(problemOf(error)));
      Object.assign(confirm, { disabled: false, textContent: verb });
    }
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
