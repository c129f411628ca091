// The report of each kind of entry that the store can hold.

import { report } from "./check.js";
import { badge, count, facts, fold, h, note, quoted, rows, time } from "./dom.js";
import { decision } from "./drafts.js";
import { findings, picture, video } from "./evidence.js";
import { noteList } from "./messages.js";
import { clauseReading } from "./readings.js";

/**
 * @param {string} title
 * @param {Child[]} items With none, it is left out.
 */
function section(title, items) {
  return items.length > 0 && h("section", "stack", h("h2", "", title), rows(items, ""));
}

/** @param {Record<string, string[]> | undefined} diff */
function changes(diff) {
  const some = Object.entries(diff ?? {}).filter(([, ids]) => ids.length > 0);
  return some.map(([name, ids]) => `${ids.length} ${name}`).join(", ");
}

/** @param {Evidence} evidence */
function found(evidence) {
  const seen = findings(evidence);
  return seen.textContent && h("div", "card", seen);
}

/**
 * @param {Evidence} evidence
 * @param {Shot[]} [shots]
 */
function media({ proof, recording }, shots = []) {
  const shot = (/** @type {Shot} */ { path, viewport }) => {
    const caption = `The page at ${viewport.join(" × ")}`;
    return path && h("figure", "", picture(path, caption), h("figcaption", "", caption));
  };
  return h("div", "pair", video(proof?.mp4, "Proof: before and after"), video(recording?.video, "Recording"), shots.map(shot));
}

/**
 * What was recorded, and what was left out of that.
 * @param {Recorded} recorded
 * @returns {Child[]}
 */
function recorded({ recording, coverage }) {
  const step = (/** @type {Step} */ { number, description, start_s, failure }) =>
    h("div", "stack tight", h("p", "", `${number}. ${description} `, h("span", "faint", `at ${start_s.toFixed(2)} s`)), failure && note("bad", failure));
  const missed = coverage.frames_missed ? `, and ${coverage.frames_missed} missed` : "";
  return [
    section("Steps", (recording?.steps ?? []).map(step)),
    section("Not observed", coverage.unobserved),
    recording && h("p", "faint", `${count(coverage.frames_judged, "frame")} observed in ${recording.duration_s.toFixed(2)} s${missed}.`),
  ];
}

/**
 * An iteration of a loop on a page, a game, a video or a screen, or of an audit or an exploration.
 * @param {Iteration} it
 * @returns {Child[]}
 */
function iteration(it) {
  const { verdict, flaky, repeats, diff, audit, explore } = it;
  const omissions = [...(audit?.controls_skipped ?? []), ...(audit?.ignored ?? [])];
  return [
    h("div", "row", h("h2", "", `Iteration ${it.iteration}`), badge(verdict), flaky && badge("may be flaky")),
    facts({
      Issues: changes(diff),
      Repeats: repeats && `${repeats.passed} of ${repeats.runs} passed`,
      Sizes: audit?.viewports.map((size) => size.join(" × ")).join(", "),
      Tried: audit && count(audit.controls_tried, "control"),
      Reached: explore && `${count(explore.pages, "page")}, ${count(explore.controls_tried, "control")} and ${count(explore.forms_tried, "form")}`,
    }),
    found(it),
    media(it, audit?.screenshots),
    section("Seen to work", (explore?.flows ?? []).map(({ text }) => text)),
    section("Left alone", omissions.map(({ what, reason }) => h("p", "", what, h("span", "faint", ` · ${reason}`)))),
    ...recorded(it),
  ];
}

/** @param {ReviewCheck[]} checks */
function reviewChecks(checks) {
  const line = (/** @type {ReviewCheck} */ { name, ran, verdict, detail }) =>
    h("p", "", badge(ran ? verdict : "not run"), ` ${name.replaceAll("_", " ")} `, h("span", "faint", `· ${detail}`));
  return section("Checks", checks.map(line));
}

/**
 * A review, or a round of a match.
 * @param {Packet} it
 * @returns {Child[]}
 */
function review(it) {
  const wish = (/** @type {Packet["changes"][number]} */ { priority, change, why, required }) =>
    h("div", "", h("p", "", `${priority}. `, quoted(change), " ", !required && badge("optional")), h("p", "faint", quoted(why)));
  return [
    h("div", "row", h("h2", "", `Round ${it.round}`), badge(it.status), it.flaky && badge("may be flaky")),
    facts({ Goal: it.goal, Why: it.reason, Issues: changes(it.diff) }),
    section("What to change", it.changes.map(wish)),
    found(it),
    media(it, it.screenshots),
    section("What works", it.works),
    reviewChecks(it.checks),
    section("Not covered", it.caveats),
  ];
}

/**
 * @param {Match} it
 * @returns {Child[]}
 */
function match({ loop_id, goal, status, stop_reason, summary }) {
  const { why, criteria, rounds, final_version: last, checks, biggest_fixes, issues, caveats, proof } = summary;
  const round = (/** @type {MatchRound} */ { round, status, reason, account, diff }) =>
    h(
      "div",
      "",
      h("div", "row", badge(status), h("a", { href: `#/loops/${loop_id}/${round}` }, `Round ${round}`), h("p", "grow", quoted(reason)), h("p", "faint", changes(diff))),
      account && fold("What the generator said, unchecked", () => h("pre", { className: "outline", tabIndex: 0 }, account), `account ${round}`),
    );
  return [
    h("div", "row", h("h2", "", "Result"), badge(status), stop_reason !== status && badge(stop_reason ?? "running")),
    facts({ Goal: goal, Why: why, Criteria: criteria.join("\n"), Commit: last?.commit, "Changed files": last?.changed_files.join(", ") }),
    section("Rounds", rounds.map(round)),
    section("Fixed", biggest_fixes.map((issue) => issue.message)),
    issues.length > 0 && h("h2", "", "Issues that are left"),
    found({ issues }),
    media({ proof }, last?.screenshots),
    reviewChecks(checks),
    section("Not covered", caveats),
  ];
}

/**
 * @param {Monitor} it
 * @returns {Child[]}
 */
function monitor(it) {
  const { monitor_id, condition, clauses, checks, files_judged, triggered, event_count, recent_events, undecided } = it;
  const earlier = event_count - recent_events.length;
  const events = recent_events.map(({ check, source, at, detections }, index) => {
    const link = h("a", { href: `#/loops/${monitor_id}/${earlier + index + 1}` }, `Check ${check}`);
    const seen = detections.map((one) => h("div", "pair", note("bad", quoted(one.description)), picture(one.screenshot, one.description)));
    return h("div", "stack", h("div", "row", link, h("p", "grow faint", source), time(at)), seen);
  });
  const doubts = undecided.map(({ check, source, reason }) => `Check ${check}, ${source}: ${reason}`);
  return [
    h("div", "row", h("h2", "", "Result"), badge(triggered ? "triggered" : "not triggered"), !it.finished && badge("not finished")),
    facts({
      "Watches for": condition,
      Rules: h("div", "stack tight", clauses.map(clauseReading)),
      "So far": [count(checks, "check"), files_judged !== null && count(files_judged, "file"), count(event_count, "event")].filter(Boolean).join(", "),
    }),
    section(earlier > 0 ? `The last ${events.length} events` : "Events", events.reverse()),
    section("Could not be decided", doubts),
    ...noteList(it.notes),
  ];
}

/**
 * @param {Look} it
 * @returns {Child[]}
 */
function look(it) {
  return [
    h("div", "row", h("h2", "", "Outline"), !it.complete && badge("incomplete"), h("p", "grow faint", it.url)),
    h("div", "pair", h("pre", { className: "outline", tabIndex: 0 }, it.outline), picture(it.screenshot, "The page at the end")),
    fold("All its text", () => h("pre", { className: "outline", tabIndex: 0 }, it.text), "text"),
    found(it),
    ...recorded(it),
  ];
}

/**
 * A capture, or the recording of a monitor's event.
 * @param {Capture} it
 * @returns {Child[]}
 */
function capture(it) {
  // Warnings are all that it has, so they are not folded away.
  const seen = found({ issues: it.warnings, notes: it.notes });
  return [h("h2", "", it.warnings?.length ? "What looked wrong" : "Nothing looked wrong"), seen, media(it), ...recorded(it)];
}

/**
 * Reports do not name their kind, so each is told by a field of its own.
 * @param {Entry} entry
 * @param {import("./dom.js").Region} region
 * @returns {Child[]}
 */
export function details(entry, region) {
  if ("run_id" in entry) return report("Result", entry, region);
  if ("from_file" in entry) return [h("div", "card", decision(entry, true))];
  if ("monitor_id" in entry) return monitor(entry);
  if ("look_id" in entry) return look(entry);
  if ("capture_id" in entry) return capture(entry);
  if ("summary" in entry) return match(entry);
  return "round" in entry ? review(entry) : iteration(entry);
}
