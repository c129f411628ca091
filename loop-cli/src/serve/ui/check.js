// A check: its progress, whether it is accepted, and the evidence for each requirement.

import { call } from "./api.js";
import { Region, badge, facts, fold, h, note, rows, time } from "./dom.js";
import { findings, picture, video } from "./evidence.js";
import { advised, prose } from "./messages.js";

/** @param {Pick<Check, "status" | "accepted" | "was_accepted">} check */
export function outcome({ status, accepted, was_accepted }) {
  if (status !== "finished") return status;
  if (accepted) return "accepted";
  return was_accepted ? "was accepted" : "not accepted";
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
        !isWrong && findings(checked, id),
        facts({ Reproduce: h("code", "", reproduction.join("\n")), Revision: `${revision}` }),
      ),
      video(recording?.video, `Recording of ${id}`) ?? picture(recording?.screenshot, `The last frame of ${id}`),
    );
  return h(
    "div",
    "stack",
    h("div", "row", badge(state), h("p", "grow", h("span", "id", `${id} `), text), cause && badge(cause), checked.flaky && badge("may be flaky")),
    isWrong && findings(checked, id),
    facts({ "Related files": related_files.join(", ") }),
    recording && fold(isWrong ? "Recording and steps" : "Evidence and steps", replay, `evidence ${id}`),
  );
}

/**
 * @param {string} title
 * @param {Check} check
 * @param {Region} region Where it is drawn.
 * @returns {Child[]}
 */
export function report(title, check, region) {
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
    check.url_given && note("doubt", `It checked ${check.url}, in place of the preview.`),
    isRunning && h("progress", { value: done, max: requirements.length, ariaLabel: "Flows done" }),
    ...(isRunning ? [] : blockers.map(({ code, message }) => note(code === "failed" ? "bad" : "doubt", ...prose(advised(code, message))))),
    requirements.length > 0 && rows(requirements.map((it) => region.keep(it, () => result(it))), ""),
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
  const back = h("a", { href: `#/${space}/history` }, "Back to the history");
  return {
    element: h("div", "page", h("div", "row", h("h1", "grow", `Check ${id}`), back), body.element),
    async refresh() {
      /** @type {Check} */
      const check = await call(`${space}/checks/${id}`);
      body.show(check, () => report("Result", check, body));
      return check.status === "running";
    },
  };
}
