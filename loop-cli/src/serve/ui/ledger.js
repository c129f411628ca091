// The page of a workspace: its drafts, its latest check and its requirements.

import { call } from "./api.js";
import { report } from "./check.js";
import { ask } from "./dialog.js";
import { Region, button, h } from "./dom.js";
import { drafts } from "./drafts.js";
import { requirements } from "./requirements.js";
import { Walkthrough } from "./walkthrough.js";

/** @param {Act} act */
function welcome(act) {
  const form = {
    title: "Connect this project",
    fields: [
      { name: "url", label: "Address of the preview, or an HTML file", example: "localhost:5173", rows: 1 },
      { name: "run", label: "Command that serves it, if any", example: "npm run dev", rows: 1, optional: true },
    ],
    verb: "Connect",
  };
  return h(
    "div",
    "card stack",
    h("h2", "", "This folder has no ledger yet"),
    h("p", "", "A ledger lists what must keep working. You approve it once, and Loop checks every change against it."),
    h(
      "div",
      "row",
      button(form.title, () => ask(form, (it) => act({ action: "connect", ...it })), { className: "primary" }),
      h("a", { href: "#/sample" }, "Or try the walkthrough"),
    ),
  );
}

/**
 * @param {string} space
 * @param {(request: Promise<unknown>) => Promise<void>} follow Refreshes the page while a request runs.
 * @returns {View}
 */
export function ledgerView(space, follow) {
  /** @type {Act} */
  const act = (action) => follow(call(space, action));
  const [head, bar, pending, latest, list] = Array.from({ length: 5 }, () => new Region());
  const guide = space === "sample" ? new Walkthrough(act) : null;
  const parts = [head, guide, bar, pending, latest, list].map((part) => part?.element);
  return {
    element: h("div", "page", parts),
    async refresh() {
      /** @type {Workspace} */
      const workspace = await call(space);
      const { name, ledger, check, activity, may_approve } = workspace;
      const running = check?.status === "running" ? check.run_id : null;
      const isBusy = Boolean(activity ?? running);
      head.show([name, ledger?.url, ledger?.run], () => [
        h("h1", "", guide ? "Walkthrough: a lamp shop" : name),
        ledger ? !guide && h("p", "faint", ledger.url, ledger.run && `, served by ${ledger.run}`) : welcome(act),
      ]);
      if (!ledger) return false;
      guide?.show(workspace, isBusy);
      const className = ledger.drafts.length === 0 && ledger.requirements.length > 0 ? "primary" : "";
      bar.show([isBusy, running, className], () => [
        h(
          "div",
          "row",
          button("Run check", () => act({ action: "check" }), { className, disabled: isBusy }),
          isBusy && button("Cancel", () => act({ action: "cancel", run_id: running })),
          h("span", { className: "grow faint", role: "status" }),
        ),
      ]);
      bar.element.querySelector("[role=status]")?.replaceChildren(activity ? `${activity}…` : "");
      pending.show(ledger.drafts, () => drafts(ledger.drafts, may_approve, act));
      latest.show(check, () => (check ? report("Latest check", check) : []));
      list.show(ledger.requirements, () => requirements(ledger.requirements, workspace, act));
      return isBusy;
    },
  };
}
