// A check: its progress, whether it is accepted, and the evidence for each requirement.

import { call } from "./api.js";
import { Region, badge, facts, fold, h, note, rows, time } from "./dom.js";
import { findings, picture, video } from "./evidence.js";

/** @param {Check | CheckSummary} check */
export function outcome({ status, accepted }) {
  if (status !== "finished") return status;
  return accepted ? "accepted" : "not accepted";
}

/** @param {Checked} checked */
function result(checked) {
  const { id, text, state, cause, recording, reproduction, related_files, revision } = checked;
  const isWrong = state === "failed" || state === "inconclusive";
  const replay = () =>
    h(
      "div",
      "pair",
      h(
        "div",
        "stack",
        !isWrong && findings(checked),
        facts({ Reproduce: h("code", "", reproduction.join("\n")), Revision: `${revision}` }),
      ),
      video(recording?.video, `Recording of ${id}`) ?? picture(recording?.screenshot, `The last frame of ${id}`),
    );
  return h(
    "div",
    "stack",
    h("div", "row", badge(state), h("p", "grow", h("span", "id", `${id} `), text), cause && badge(cause), checked.flaky && badge("may be flaky")),
    isWrong && findings(checked),
    facts({ "Related files": related_files.join(", ") }),
    recording && fold(isWrong ? "Recording and steps" : "Evidence and steps", replay),
  );
}

/**
 * @param {string} title
 * @param {Check} check
 * @returns {Child[]}
 */
export function report(title, check) {
  const { requirements, blockers, status } = check;
  const done = requirements.filter(({ state }) => state !== "waiting" && state !== "running").length;
  const passed = requirements.filter(({ state }) => state === "passed").length;
  const isRunning = status === "running";
  return [
    h(
      "div",
      "row",
      h("h2", "", title),
      badge(outcome(check)),
      check.stale && badge("stale"),
      h("p", "grow faint", `${passed} of ${requirements.length} passed · `, time(check.started_at)),
    ),
    isRunning && h("progress", { value: done, max: requirements.length, ariaLabel: "Flows done" }),
    ...(isRunning ? [] : blockers.map(({ code, message }) => note(code === "failed" ? "bad" : "doubt", message))),
    requirements.length > 0 && rows(requirements.map(result), ""),
    h("p", "faint", `Run ${check.run_id}, on source ${check.source_version.slice(0, 12)}`),
  ];
}

/**
 * @param {string} space
 * @param {string} id
 * @returns {View}
 */
export function checkView(space, id) {
  const body = new Region();
  return {
    element: h("div", "page", h("h1", "", "Check"), body.element),
    async refresh() {
      /** @type {Check} */
      const check = await call(`${space}/checks/${id}`);
      body.show(check, () => report("Result", check));
      return check.status === "running";
    },
  };
}
