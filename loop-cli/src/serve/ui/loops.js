// The loops, audits and other recordings in the store.

import { call } from "./api.js";
import { Region, badge, count, facts, h, note, rows, time } from "./dom.js";
import { findings, picture, video } from "./evidence.js";

/** @param {LoopSummary} summary */
function line({ loop_id, mode, target, criteria, iterations, verdict, triggered, updated_at, problem }) {
  const link = h("a", { href: `#/loops/${loop_id}/last` }, `${mode ?? "unreadable"} ${target ?? loop_id}`);
  const tally = mode !== "capture" && mode !== "look" && count(iterations, mode === "monitor" ? "check" : "iteration");
  return h(
    "div",
    "",
    h("div", "row", badge(verdict ?? (triggered ? "triggered" : "no verdict")), h("p", "grow", link), time(updated_at)),
    h("p", "faint", [loop_id, tally, problem ?? criteria.join("; ")].filter(Boolean).join(" · ")),
  );
}

/** @returns {View} */
export function loopsView() {
  const body = new Region();
  return {
    element: h("div", "page", h("h1", "", "Loops and audits"), body.element),
    async refresh() {
      /** @type {{ loops: LoopSummary[] }} */
      const { loops } = await call("loops");
      body.show(loops, () => [rows(loops.map(line), "The store is empty. `loop start` and `loop audit` add to it.")]);
      return false;
    },
  };
}

/**
 * @param {LoopReport} report
 * @param {LoopSummary | undefined} summary
 * @returns {Child[]}
 */
function details(report, summary) {
  const { verdict, status, reason, diff, proof, recording, audit, screenshots, recent_events = [] } = report;
  const shown = report.iteration ?? report.round;
  const others = Array.from({ length: summary?.mode === "monitor" ? 0 : (summary?.iterations ?? 0) }, (_, index) =>
    index + 1 === shown
      ? h("strong", "", `Iteration ${shown}`)
      : h("a", { href: `#/loops/${summary?.loop_id}/${index + 1}` }, `Iteration ${index + 1}`),
  );
  const changes = Object.entries(diff ?? {}).map(([name, ids]) => `${ids.length} ${name}`);
  const [word, seen] = [verdict ?? status, findings(report)];
  const detections = recent_events.flatMap((event) => event.detections);
  return [
    h("div", "row", word && badge(word), others),
    facts({ Target: summary?.target, Why: reason, Issues: changes.join(", ") }),
    seen.textContent && h("div", "card", seen),
    ...detections.map((it) => h("div", "pair", note("bad", it.description), picture(it.screenshot, it.description))),
    h(
      "div",
      "pair",
      video(proof?.mp4, "Proof: before and after"),
      video(recording?.video, "Recording"),
      (audit?.screenshots ?? screenshots ?? []).map((it) => picture(it.path, `The page at ${it.viewport.join("x")}`)),
    ),
  ];
}

/**
 * @param {string} id
 * @param {string} iteration
 * @returns {View}
 */
export function loopView(id, iteration) {
  const body = new Region();
  return {
    element: h("div", "page", h("h1", "", `Loop ${id}`), body.element),
    async refresh() {
      /** @type {[LoopReport, { loops: LoopSummary[] }]} */
      const [report, { loops }] = await Promise.all([call(`loops/${id}/${iteration}`), call("loops")]);
      const summary = loops.find((it) => it.loop_id === id);
      body.show([report, summary?.iterations], () => details(report, summary));
      return false;
    },
  };
}
