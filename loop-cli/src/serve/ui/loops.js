// The list of all that is in the store, and the page of one entry.

import { Refused, call } from "./api.js";
import { Region, badge, button, count, facts, h, quoted, rows, time } from "./dom.js";
import { details } from "./entries.js";
import { problem, prose } from "./messages.js";

/**
 * What an entry is called, if it is no plain loop.
 * @type {Record<string, string>}
 */
const NOUNS = {
  audit: "Audit",
  explore: "Exploration",
  capture: "Capture",
  check: "Check",
  draft: "Draft",
  look: "Look",
  match: "Match",
  monitor: "Monitor",
  review: "Review",
};

/**
 * What an entry's runs are called, if they are not iterations. Some kinds have only one.
 * @type {Record<string, string | null>}
 */
const RUNS = { capture: null, check: null, draft: null, look: null, match: "round", monitor: "check", review: "round" };

/** @param {LoopSummary} summary */
function runNoun({ mode }) {
  return mode && (Object.hasOwn(RUNS, mode) ? RUNS[mode] : "iteration");
}

/** @param {LoopSummary} summary */
function standing({ busy, problem, stop_reason, verdict, triggered, state }) {
  if (busy) return "running";
  if (problem) return "unreadable";
  if (triggered !== undefined) return triggered ? "triggered" : "not triggered";
  return state ?? stop_reason ?? verdict ?? "no verdict";
}

/** @param {LoopSummary} summary */
function line(summary) {
  const { loop_id, mode, target, criteria, iterations, updated_at, problem } = summary;
  const link = h("a", { href: `#/loops/${loop_id}/last` }, `${mode ?? "entry"} ${target ?? loop_id}`);
  const noun = runNoun(summary);
  const about = problem ?? (mode !== "audit" && mode !== "explore" && criteria.join("; "));
  return h(
    "div",
    "",
    h("div", "row", badge(standing(summary)), h("p", "grow", link), time(updated_at)),
    h("p", "faint", loop_id, noun && ` · ${count(iterations, noun)}`, about && [" · ", quoted(about)]),
  );
}

/** All that the store lists, the latest first. */
async function everything() {
  /** @type {Listing} */
  const { loops, checks, drafts } = await call("loops");
  return [...loops, ...checks, ...drafts].sort((a, b) => b.updated_at.localeCompare(a.updated_at));
}

/** @returns {View} */
export function loopsView() {
  const body = new Region();
  const empty = () => h("p", "card faint", prose("The store is empty. Commands such as `loop start` and `loop audit` add to it."));
  return {
    element: h("div", "page", h("h1", "", "Loops and other recordings"), body.element),
    async refresh() {
      const loops = await everything();
      body.show(loops, () => [loops.length ? rows(loops.map(line), "") : empty()]);
      return false;
    },
  };
}

/**
 * Links to an entry's other runs. A match and a monitor have a report of their own, which links to theirs.
 * @param {LoopSummary} summary
 * @param {string} which
 */
function runs(summary, which) {
  const { loop_id, mode, iterations } = summary;
  const href = (/** @type {number | string} */ run) => `#/loops/${loop_id}/${run}`;
  if (mode === "monitor" || mode === "match") return which !== "last" && h("a", { href: href("last") }, `Back to the ${mode}`);
  const noun = runNoun(summary);
  if (!noun || iterations < 2) return null;
  const shown = which === "last" ? iterations : Number(which);
  const links = Array.from({ length: iterations }, (_, index) =>
    h("a", { href: href(index + 1), ariaCurrent: index + 1 === shown ? "page" : null }, `${noun} ${index + 1}`),
  );
  return h("nav", { className: "tabs", ariaLabel: `Each ${noun}` }, links);
}

/** @param {string} id */
async function downloadViewer(id) {
  const { path } = await call(`viewers/${id}`, {});
  h("a", { href: path, download: `loop-${id}.html` }).click();
}

/** @param {LoopSummary} summary */
function hasViewer({ mode, iterations, triggered, problem }) {
  return !problem && mode !== "check" && mode !== "draft" && (triggered ?? iterations > 0);
}

/**
 * @param {string} id
 * @param {string} which The number of a run, or `last`.
 * @returns {View}
 */
export function loopView(id, which) {
  const [head, body] = [new Region(), new Region()];
  /** @param {unknown} error An entry that is damaged or has not finished still has a page. */
  const refusal = (error) => {
    if (error instanceof Refused && error.isAnswer) return { refused: error.problem };
    throw error;
  };
  return {
    element: h("div", "page", head.element, body.element),
    async refresh() {
      /** @type {[Entry | { refused: Problem }, LoopSummary[]]} */
      const [entry, loops] = await Promise.all([call(`loops/${id}/${which}`).catch(refusal), everything()]);
      const summary = loops.find((it) => it.loop_id === id);
      const kind = summary?.mode ?? ("run_id" in entry ? "check" : "from_file" in entry ? "draft" : "");
      head.show([kind, summary], () => [
        h(
          "div",
          "row",
          h("h1", "grow", `${NOUNS[kind] ?? "Loop"} ${id}`),
          summary && hasViewer(summary) && button("Download the viewer", () => downloadViewer(id), { className: "small" }),
        ),
        summary && facts({ Target: summary.target, "Last run": time(summary.updated_at) }),
        summary && runs(summary, which),
      ]);
      const damage = summary?.problem && { code: "damaged", message: summary.problem, hint: `\`loop prune ${id}\` removes it.` };
      body.show([entry, damage], () => ("refused" in entry ? [problem(damage || entry.refused)] : details(entry, body)));
      return "run_id" in entry && entry.status === "running";
    },
  };
}
