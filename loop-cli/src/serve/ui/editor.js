// Writing a flow in words, with how each line is read and the page's outline beside it.

import { call, problemOf } from "./api.js";
import { open } from "./dialog.js";
import { button, h, note, quoted } from "./dom.js";
import { problem } from "./messages.js";
import { clauseReading, lineReading } from "./readings.js";

/** Milliseconds without a key before what was typed is read. */
const PAUSE = 150;

/**
 * What was last typed for a requirement as it stands, so that closing the editor loses nothing.
 * @type {Map<string, { script: string, criteria: string }>}
 */
const typed = new Map();

/**
 * A workspace does one slow thing at a time, so looks and trials take turns.
 * @type {Promise<unknown>}
 */
let looking = Promise.resolve();

/**
 * The outline of the preview, and the buttons that look at it.
 * @param {string} space
 * @param {() => string} script
 * @param {() => object} together
 */
function outlinePane(space, script, together) {
  const seen = h("div", { className: "stack", ariaLive: "polite" });
  /** @param {string} steps */
  const look = (steps) => {
    seen.replaceChildren(h("p", "faint", steps.trim() ? "Taking the steps…" : "Opening the preview…"));
    /** @param {{ outline: string, problems: string[] }} answer */
    const draw = ({ outline, problems }) => [
      h("p", "faint", steps.trim() ? "After the steps:" : "As it loads:"),
      ...problems.map((text) => note("bad", quoted(text))),
      h("pre", { className: "outline", tabIndex: 0 }, outline),
    ];
    looking = looking
      .then(() => call(space, { action: "look", script: steps, together: together() }))
      .then(draw, (error) => [problem(problemOf(error))])
      .then((parts) => seen.replaceChildren(...parts));
    return looking;
  };
  const buttons = [
    button("Look at the start", () => look(""), { className: "small" }),
    button("Look after the steps", () => look(script()), { className: "small" }),
  ];
  const element = h(
    "section",
    { className: "stack", ariaLabel: "The page" },
    h("div", "row", h("h3", "", "The page"), buttons),
    h("p", "faint", "Its phrases can be pasted into steps and criteria. A look really takes the steps."),
    seen,
  );
  return { element, look };
}

/**
 * Calls `read` once typing pauses, and never twice at once.
 * @param {() => Promise<void>} read
 */
function afterPause(read) {
  let [timer, isDue, turn] = [0, false, Promise.resolve()];
  const ask = () => {
    if (isDue) return;
    isDue = true;
    turn = turn.then(() => {
      isDue = false;
      return read();
    });
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE);
  };
}

/**
 * The fields for how a flow goes with others.
 * @param {Flow | null} flow
 */
function togetherPane(flow) {
  const [name, login, after] = [flow?.name, flow?.login, flow?.after].map((value = "") => h("input", { value, autocapitalize: "off" }));
  const alone = h("input", { type: "checkbox", checked: flow?.alone ?? false });
  const fields = [
    h("label", "", "Its name, for other flows to start from", name),
    h("label", "", "The flow whose login it starts with", login),
    h("label", "", "The flow whose steps come first", after),
    h("label", "choice", alone, "No other flow runs beside it"),
  ];
  const values = () => ({ name: name.value.trim(), login: login.value.trim(), after: after.value.trim(), alone: alone.checked });
  const open = Object.values(values()).some(Boolean);
  return { element: h("details", { open }, h("summary", "", "Logins and shared steps"), h("div", "stack", fields)), values };
}

/**
 * @param {Requirement} requirement
 * @param {Desk} desk
 */
export function editFlow({ id, text, flow, steps_in_words: words = [] }, { space, workspace, act }) {
  const approved = { script: words.join("\n"), criteria: flow?.criteria ?? "" };
  const key = JSON.stringify([id, text, approved]);
  const first = typed.get(key) ?? approved;
  const plain = { className: "words", autocapitalize: "off", spellcheck: false };
  const example = 'click "Add to cart"\nenter SAVE10 in the Coupon field';
  const steps = h("textarea", { ...plain, value: first.script, rows: 5, wrap: "off", placeholder: example });
  const criteria = h("textarea", { ...plain, value: first.criteria, rows: 3, required: true, placeholder: "the total is $20.00" });
  const lines = h("ol", { className: "stack tight", ariaLabel: "How the steps are read" });
  const clauses = h("div", { className: "stack tight", role: "group", ariaLabel: "How the criteria are read" });
  const values = () => ({ script: steps.value, criteria: criteria.value });

  const explain = afterPause(async () => {
    const asked = values();
    try {
      /** @type {FlowExplanation} */
      const read = await call(space, { action: "explain", ...asked });
      lines.replaceChildren(...read.lines.map(lineReading));
      const refusal = read.error && asked.criteria.trim() ? [problem(read.error)] : [];
      clauses.replaceChildren(...read.clauses.map(clauseReading), ...refusal);
    } catch (error) {
      lines.replaceChildren();
      clauses.replaceChildren(problem(problemOf(error)));
    }
  });
  const labelled = [h("label", "", "Steps, one a line", steps), lines, h("label", "", "What must hold", criteria), clauses];
  const together = togetherPane(flow);
  const writing = h("div", "stack", labelled, together.element);
  writing.addEventListener("input", () => {
    typed.set(key, values());
    explain();
  });

  const page = outlinePane(space, () => steps.value, together.values);
  const about = "Under each box is how Loop reads it. The draft gets a trial run, with its steps and without.";
  const content = [h("p", "", text), h("p", "faint", about), h("div", "pair", writing, page.element)];
  open({ title: `A flow for ${id}`, verb: "Make a draft", className: "wide" }, content, async () => {
    const sent = values();
    // Words that were left alone stand for the steps as they are kept, comments and all.
    if (flow?.steps.length && sent.script === approved.script) sent.script = JSON.stringify(flow.steps);
    await looking;
    await act({ action: "bind", id, ...sent, together: together.values() });
  });
  explain();
  // Opening a form must not run a command that nobody has approved.
  if (workspace.ledger?.approval !== "no_record") page.look("");
}
