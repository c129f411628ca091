// The requirements, their coverage, and the forms that draft changes to them.

import { ask } from "./dialog.js";
import { badge, button, count, fold, h, rows } from "./dom.js";
import { editFlow } from "./editor.js";
import { flowLines } from "./flows.js";

const DRAFT = "Make a draft";

/**
 * @param {Requirement} requirement
 * @param {boolean} isDrafted Whether a pending draft changes it.
 * @param {Desk} desk
 */
function tools(requirement, isDrafted, desk) {
  const { id, text, flow, retired } = requirement;
  const { workspace, act } = desk;
  /**
   * @param {string} label
   * @param {() => unknown} press
   */
  const tool = (label, press) => button(label, press, { className: "small", ariaLabel: `${label} ${id}` });
  /**
   * @param {string} action
   * @param {Omit<Parameters<typeof ask>[0], "verb">} form
   */
  const draft = (action, form) => () => ask({ ...form, verb: DRAFT }, (values) => act({ action, id, ...values }));
  if (retired) return [!isDrafted && tool("Restore", () => act({ action: "restore", id }))];
  const revise = draft("revise", {
    title: `Revise ${id}`,
    about: "A new wording drops the flow.",
    fields: [{ name: "text", label: "Requirement", value: text, holds: "sentence" }],
  });
  const retire = draft("retire", { title: `Retire ${id}`, fields: [{ name: "reason", label: "Reason" }] });
  return [
    workspace.has_model && tool("Plan a flow", () => act({ action: "plan", id })),
    workspace.may_write_flows && tool(flow ? "Edit flow" : "Write a flow", () => editFlow(requirement, desk)),
    tool("Revise", revise),
    tool("Retire", retire),
  ];
}

/** @param {Requirement} requirement */
function state({ retired, flow, last_state }) {
  if (retired) return "retired";
  return flow ? (last_state ?? "not checked yet") : "uncovered";
}

/**
 * @param {Ledger} ledger
 * @param {Desk} desk
 * @returns {Child[]}
 */
export function requirements({ requirements: all, drafts }, desk) {
  const { workspace, act } = desk;
  const drafted = drafts.filter((it) => !it.stale).flatMap((it) => it.changes.map((change) => change.requirement_id));
  const active = all.filter((it) => !it.retired);
  const covered = active.filter((it) => it.flow).length;
  /** @type {Parameters<typeof ask>[0]} */
  const add = {
    title: "Add a requirement",
    about: "It may describe a feature that does not exist yet.",
    fields: [{ name: "text", label: "Requirement", example: "A coupon takes 10% off the total", holds: "sentence" }],
    verb: DRAFT,
  };
  /** @type {Parameters<typeof ask>[0]} */
  const describe = {
    title: "Describe a change",
    about: "The model drafts requirements from it.",
    fields: [{ name: "goal", label: "What changes, and what must keep working", holds: "text" }],
    verb: DRAFT,
  };
  const line = (/** @type {Requirement} */ it) =>
    h(
      "div",
      "",
      h(
        "div",
        "row",
        badge(state(it)),
        h("p", "grow", h("span", "id", `${it.id} `), it.text),
        drafted.includes(it.id) && badge("has a draft"),
        tools(it, drafted.includes(it.id), desk),
      ),
      it.retired && h("p", "faint", it.retired),
      it.flow && fold(`Flow of revision ${it.revision}`, () => flowLines(it, null), `flow ${it.id}`),
    );
  return [
    h(
      "div",
      "row",
      h("h2", "", "Requirements"),
      h("p", "grow faint", active.length > 0 && `${covered} of ${count(active.length, "requirement")} covered by a flow`),
      workspace.has_model && button(describe.title, () => ask(describe, (it) => act({ action: "propose", ...it }))),
      button(add.title, () => ask(add, (it) => act({ action: "add", ...it }))),
    ),
    active.length > 0 && h("progress", { value: covered, max: active.length, ariaLabel: "Coverage" }),
    rows(all.map(line), "Nothing is required yet."),
  ];
}
