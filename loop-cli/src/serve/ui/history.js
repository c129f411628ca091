// What has been checked and decided in a workspace.

import { call } from "./api.js";
import { outcome } from "./check.js";
import { Region, badge, fold, h, rows, time } from "./dom.js";
import { change } from "./drafts.js";

/** @param {Draft} draft */
function decision({ state, changes, decided_at, weakens }) {
  const gist = changes.map(({ kind, requirement_id }) => `${kind} ${requirement_id ?? ""}`).join(", ");
  return h(
    "div",
    "",
    h("div", "row", badge(state), h("p", "grow", gist), weakens && badge("weakens"), decided_at && time(decided_at)),
    fold("What it changed", () => h("div", "stack", changes.map(change))),
  );
}

/**
 * @param {string} space
 * @returns {View}
 */
export function historyView(space) {
  const body = new Region();
  /** @param {CheckSummary} it */
  const check = (it) => {
    const link = h("a", { href: `#/${space}/checks/${it.run_id}` }, `${it.passed} of ${it.requirements} passed`);
    return h("div", "row", badge(outcome(it)), h("p", "grow", link), time(it.started_at));
  };
  return {
    element: h("div", "page", h("h1", "", "History"), body.element),
    async refresh() {
      /** @type {Workspace} */
      const { history = { checks: [], decisions: [] } } = await call(space);
      body.show(history, () => [
        h("h2", "", "Checks"),
        rows(history.checks.map(check), "No check has run yet."),
        h("h2", "", "Decisions"),
        rows(history.decisions.map(decision), "No draft has been decided on yet."),
      ]);
      return history.checks.some(({ status }) => status === "running");
    },
  };
}
