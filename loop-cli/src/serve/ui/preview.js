// Connecting a project to its preview, and correcting that.

import { ask } from "./dialog.js";
import { button, h } from "./dom.js";

/**
 * @param {{ title: string, verb: string, about?: string }} form
 * @param {Desk} desk
 */
function connect(form, { workspace: { ledger }, act }) {
  const fields = [
    { name: "url", label: "Address of the preview, or an HTML file", example: "localhost:5173", value: ledger?.url },
    { name: "run", label: "Command that serves it, if any", example: "npm run dev", value: ledger?.run ?? "", optional: true },
  ];
  ask({ ...form, fields }, (values) => act({ action: "connect", ...values }));
}

/** @param {Desk} desk */
export function welcome(desk) {
  const form = { title: "Connect this project", verb: "Connect" };
  return h(
    "div",
    "card stack",
    h("h2", "", "This folder has no ledger yet"),
    h("p", "", "A ledger lists what must keep working. You approve it once, and Loop checks every change against it."),
    h(
      "div",
      "row",
      button(form.title, () => connect(form, desk), { className: "primary" }),
      h("a", { href: "#/sample" }, "Or try the walkthrough"),
    ),
  );
}

/**
 * @param {Ledger} ledger
 * @param {Desk} desk
 */
export function preview({ url, run }, desk) {
  const form = { title: "Change preview", verb: "Change", about: "Once there are requirements, this makes a draft." };
  return h(
    "div",
    "row",
    h("p", "faint", url, run && [", served by ", h("code", "", run)]),
    button(form.title, () => connect(form, desk), { className: "small" }),
  );
}
