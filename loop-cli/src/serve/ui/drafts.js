// Drafts: what each changes, beside its trial, and the decision on it.

import { ask } from "./dialog.js";
import { badge, button, count, facts, h, note, time } from "./dom.js";
import { findings, video } from "./evidence.js";

/** @param {Record<string, unknown>} step */
function stepLine({ action, ...rest }) {
  const words = Object.entries(rest).map(([name, value]) =>
    name === "selector" || name === "target" ? value : `${name}=${JSON.stringify(value)}`,
  );
  return [action, ...words].join(" ");
}

/**
 * A flow, with what it has gained and lost since an earlier one.
 * @param {Flow | null | undefined} flow
 * @param {Flow | null | undefined} earlier
 */
export function flowLines(flow, earlier) {
  /** @param {(flow: Flow) => string[]} linesOf */
  const compare = (linesOf) => {
    const [before, after] = [earlier, flow].map((it) => (it ? linesOf(it) : []));
    const line = (/** @type {string} */ style, /** @type {string} */ text) =>
      h("li", style, h("code", "", text));
    const lines = [
      ...before.filter((it) => !after.includes(it)).map((it) => line("removed", `− ${it}`)),
      ...after.map((it) => (earlier && !before.includes(it) ? line("added", `+ ${it}`) : line("", it))),
    ];
    return lines.length > 0 && h("ul", "", lines);
  };
  return facts({
    Steps: compare((it) => it.steps.map((step, index) => `${index + 1}. ${stepLine(step)}`)),
    "Must hold": compare((it) => [
      ...it.reads_as,
      ...(it.expects ?? []).flat().map((line) => `in an expect step: ${line}`),
    ]),
  });
}

/** @param {Change} change */
export function change({ kind, requirement_id, before, after, flags, trial }) {
  const subject = requirement_id ?? (kind === "remove" ? "loop.toml" : "the preview");
  const words = h(
    "div",
    "stack",
    h("h3", "", h("span", "id", `${kind} ${subject} `), (after ?? before)?.text),
    before && after && before.text !== after.text && facts({ Was: before.text }),
    flowLines(after?.flow, before?.flow),
    flags.map(({ weakens, message }) =>
      weakens ? note("bad", h("strong", "", "Weakens: "), message) : note("doubt", message),
    ),
    trial && findings({ ...trial, issues: [], error: null }),
  );
  return h("div", "pair", words, video(trial?.recording?.video, `Trial run: ${trial?.verdict}`));
}

/** @param {Draft["planning"]} planning */
function origin(planning) {
  if (!planning) return null;
  const trace = planning.trace && h("a", { href: planning.trace, target: "_blank" }, "Open its trace");
  const setbacks = planning.failed_attempts.map((attempt) => `On the way, ${attempt}. `);
  return note("quiet", `Planned by the model ${planning.model}. `, ...setbacks, trace);
}

/**
 * Approves, after a second look if less would be checked.
 * @param {Draft[]} drafts
 * @param {Act} act
 */
function approve(drafts, act) {
  const send = () => act({ action: "approve", drafts: drafts.map((it) => it.draft_id) });
  const losses = drafts.flatMap((it) => it.changes).flatMap((it) => it.flags.filter((flag) => flag.weakens));
  if (losses.length === 0) return send();
  const about = h("div", "stack", losses.map(({ message }) => note("bad", message)));
  return ask({ title: "This weakens what is checked", about, verb: "Approve anyway" }, send);
}

/**
 * @param {Draft} draft
 * @param {boolean} mayApprove
 * @param {Act} act
 */
function card(draft, mayApprove, act) {
  const { draft_id: id, stale, weakens, from_file } = draft;
  const disabled = !mayApprove;
  return h(
    "article",
    "card stack",
    h(
      "div",
      "row",
      h("p", "grow faint", from_file ? "loop.toml as it is now, draft " : "Draft ", `${id} · `, time(draft.created_at)),
      weakens && badge("weakens"),
      stale && badge("stale"),
      stale
        ? button("Make it again", () => act({ action: "redo", draft: id }))
        : button("Approve", () => approve([draft], act), { className: "primary", disabled }),
      button("Reject", () => act({ action: "reject", drafts: [id] }), { disabled }),
    ),
    stale && note("doubt", "The ledger has changed since this draft was made."),
    draft.changes.map(change),
    origin(draft.planning),
  );
}

/**
 * @param {Draft[]} pending
 * @param {boolean} mayApprove
 * @param {Act} act
 * @returns {Child[]}
 */
export function drafts(pending, mayApprove, act) {
  if (pending.length === 0) return [];
  const fresh = pending.filter((draft) => !draft.stale);
  return [
    h(
      "div",
      "row",
      h("h2", "grow", `${count(pending.length, "draft")} to decide on`),
      fresh.length > 1 && mayApprove && button("Approve all", () => approve(fresh, act)),
    ),
    !mayApprove &&
      note("doubt", "This server was not started at a terminal, so it cannot approve. Run `loop serve` in your own."),
    ...pending.map((draft) => card(draft, mayApprove, act)),
  ];
}
