// Drafts: what each changes, beside its trial, and the decision on it.

import { ask } from "./dialog.js";
import { badge, button, count, facts, fold, h, note, quoted, time } from "./dom.js";
import { findings, video } from "./evidence.js";
import { flowLines } from "./flows.js";
import { advised, prose } from "./messages.js";

/** @param {Change} change */
function subject({ kind, requirement_id }) {
  return requirement_id ?? (kind === "remove" ? "loop.toml" : "the preview");
}

/**
 * @param {Change} it
 * @param {string} draft
 */
function change(it, draft) {
  const { kind, before, after, flags, trial } = it;
  const words = h(
    "div",
    "stack",
    h("h3", "", h("span", "id", `${kind} ${subject(it)} `), (after ?? before)?.text),
    before && after && before.text !== after.text && facts({ Was: before.text }),
    flowLines(after, before),
    flags.map(({ code, weakens, message }) =>
      note(weakens ? "bad" : "doubt", weakens && h("strong", "", "Weakens: "), quoted(advised(code, message))),
    ),
    trial && findings({ ...trial, issues: [], error: null }, `${draft} ${subject(it)}`),
  );
  return h("div", "pair", words, video(trial?.recording?.video, `Trial run: ${trial?.verdict}`));
}

/**
 * A draft and what has become of it, to read and not to decide on.
 * @param {Draft} draft
 * @param {boolean} isWhole Whether its changes are shown without a fold.
 */
export function decision({ draft_id: id, state, changes, created_at, decided_at, weakens, planning }, isWhole) {
  const gist = changes.map((it) => `${it.kind} ${subject(it)}`).join(", ");
  const content = () => h("div", "stack", changes.map((it) => change(it, id)), origin(planning));
  return h(
    "div",
    isWhole ? "stack" : "",
    h("div", "row", badge(state), h("p", "grow", gist), weakens && badge("weakens"), time(decided_at ?? created_at)),
    isWhole ? content() : fold(state === "approved" ? "What it changed" : "What it would have changed", content, id),
    isWhole && state === "pending" && h("p", "faint", "It is decided on the Ledger page of its project."),
  );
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
  const about = h("div", "stack", losses.map(({ code, message }) => note("bad", advised(code, message))));
  return ask({ title: "This weakens what is checked", about, verb: "Approve anyway" }, send);
}

/**
 * Rejects, after a second look if that replaces a file.
 * @param {Draft} draft
 * @param {Act} act
 */
function reject({ draft_id, from_file }, act) {
  const send = () => act({ action: "reject", drafts: [draft_id] });
  const about = "The approved loop.toml, if there is one, is written over this one. A copy of this one is kept in the store.";
  return from_file ? ask({ title: "Reject the changes to loop.toml", about, verb: "Reject them" }, send) : send();
}

/**
 * What more than one of some drafts changes, so that they cannot be approved together.
 * @param {Draft[]} drafts
 */
function contested(drafts) {
  const changes = drafts.filter((it) => !it.from_file).flatMap((it) => it.changes);
  const subjects = changes.map((it) => (it.kind === "add" ? `“${it.after?.text}”` : subject(it)));
  return [...new Set(subjects.filter((it, index) => subjects.indexOf(it) < index))];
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
    { className: "card stack", id: `draft-${id}` },
    h(
      "div",
      "row",
      h("p", "grow faint", from_file ? "loop.toml as it is now, draft " : "Draft ", `${id} · `, time(draft.created_at)),
      weakens && badge("weakens"),
      stale && badge("stale"),
      stale
        ? button("Make it again", () => act({ action: "redo", draft: id }))
        : button("Approve", () => approve([draft], act), { className: "primary", disabled }),
      button("Reject", () => reject(draft, act), { disabled }),
    ),
    stale && note("doubt", "The ledger has changed since this draft was made."),
    draft.changes.map((it) => change(it, id)),
    origin(draft.planning),
  );
}

/**
 * @param {Draft[]} pending
 * @param {Desk} desk
 * @param {import("./dom.js").Region} region Where they are drawn.
 * @returns {Child[]}
 */
export function drafts(pending, { workspace: { may_approve: mayApprove }, act }, region) {
  if (pending.length === 0) return [];
  const fresh = pending.filter((draft) => !draft.stale);
  const rivals = contested(fresh);
  return [
    h(
      "div",
      "row",
      h("h2", "grow", `${count(pending.length, "draft")} to decide on`),
      fresh.length > 1 && rivals.length === 0 && mayApprove && button("Approve all", () => approve(fresh, act)),
    ),
    !mayApprove &&
      note("doubt", ...prose("This server was not started at a terminal, so it cannot approve. Run `loop serve` in your own.")),
    rivals.length > 0 && note("doubt", `Several drafts change ${rivals.join(" and ")}. Approve one, and reject the others.`),
    ...pending.map((draft) => region.keep(draft, () => card(draft, mayApprove, act))),
  ];
}
