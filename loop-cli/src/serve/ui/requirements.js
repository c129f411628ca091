// The requirements, their coverage, and the forms that draft changes to them.

import { ask } from "./dialog.js";
import { badge, button, count, fold, h, rows } from "./dom.js";
import { flowLines } from "./drafts.js";

const DRAFT = "Make a draft";

/**
 * @param {Requirement} requirement
 * @param {Workspace} workspace
 * @param {Act} act
 */
function tools({ id, text, flow, retired }, { may_write_flows, has_model }, act) {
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
  if (retired) return [tool("Restore", () => act({ action: "restore", id }))];
  const bind = draft("bind", {
    title: `A flow for ${id}`,
    about: "It gets a trial run, with its steps and without.",
    fields: [
      {
        name: "script",
        label: "Steps, in words or as JSON",
        value: flow ? JSON.stringify(flow.steps, null, 1) : "",
        example: 'click "Add to cart"',
        rows: 6,
        optional: true,
      },
      { name: "criteria", label: "What must hold", value: flow?.criteria, example: "the total is $20.00" },
    ],
  });
  const revise = draft("revise", {
    title: `Revise ${id}`,
    about: "A new wording drops the flow.",
    fields: [{ name: "text", label: "Requirement", value: text }],
  });
  const retire = draft("retire", { title: `Retire ${id}`, fields: [{ name: "reason", label: "Reason" }] });
  return [
    has_model && tool("Plan a flow", () => act({ action: "plan", id })),
    may_write_flows && tool(flow ? "Edit flow" : "Write a flow", bind),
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
 * @param {Requirement[]} all
 * @param {Workspace} workspace
 * @param {Act} act
 * @returns {Child[]}
 */
export function requirements(all, workspace, act) {
  const active = all.filter((it) => !it.retired);
  const covered = active.filter((it) => it.flow).length;
  const add = {
    title: "Add a requirement",
    about: "It may describe a feature that does not exist yet.",
    fields: [{ name: "text", label: "Requirement", example: "A coupon takes 10% off the total" }],
    verb: DRAFT,
  };
  const describe = {
    title: "Describe a change",
    about: "The model drafts requirements from it.",
    fields: [{ name: "goal", label: "What changes, and what must keep working", rows: 5 }],
    verb: DRAFT,
  };
  const line = (/** @type {Requirement} */ it) =>
    h(
      "div",
      "",
      h("div", "row", badge(state(it)), h("p", "grow", h("span", "id", `${it.id} `), it.text), tools(it, workspace, act)),
      it.retired && h("p", "faint", it.retired),
      it.flow && fold(`Flow of revision ${it.revision}`, () => flowLines(it.flow, null)),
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
