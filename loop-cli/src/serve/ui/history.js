// What has been checked and decided in a workspace.

import { call } from "./api.js";
import { outcome } from "./check.js";
import { Region, badge, h, rows, time } from "./dom.js";
import { decision } from "./drafts.js";

/**
 * @param {string} space
 * @param {boolean} hasProject Whether there is a history besides the walkthrough's.
 * @returns {View}
 */
export function historyView(space, hasProject) {
  const body = new Region();
  const tabs = Object.entries({ project: "This project", sample: "The walkthrough" }).map(([name, label]) =>
    h("a", { href: `#/${name}/history`, ariaCurrent: name === space ? "page" : null }, label),
  );
  const head = h("div", "stack", h("h1", "", "History"), hasProject && h("nav", { className: "tabs", ariaLabel: "Whose history" }, tabs));
  return {
    element: h("div", "page", head, body.element),
    async refresh() {
      /** @type {Workspace} */
      const { history = { checks: [], decisions: [] }, check: latest } = await call(space);
      /** @param {CheckSummary} it A row knows only how its check ended, unless that is the latest. */
      const check = (it) => {
        const now = it.run_id === latest?.run_id ? latest : { ...it, accepted: false, was_accepted: it.accepted };
        const link = h("a", { href: `#/${space}/checks/${it.run_id}` }, `${it.passed} of ${it.requirements} passed`);
        return h("div", "row", badge(outcome(now)), h("p", "grow", link, it.url && ` at ${it.url}`), time(it.started_at));
      };
      body.show([history, latest?.accepted], () => [
        h("h2", "", "Checks"),
        rows(history.checks.map(check), `No check has run in ${space === "sample" ? "the walkthrough" : "this project"} yet.`),
        h("h2", "", "Decisions"),
        rows(history.decisions.map((it) => body.keep(it, () => decision(it, false))), "No draft has been decided on yet."),
      ]);
      return history.checks.some(({ status }) => status === "running");
    },
  };
}
