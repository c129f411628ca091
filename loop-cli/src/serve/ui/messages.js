// Loop's errors and hints as the page says them, and the banner that holds them.

import { button, h, note } from "./dom.js";

/**
 * What to do in the page, by the code of an error, a blocker or a flag whose own advice is a command.
 * @type {Record<string, string>}
 */
const ADVICE = {
  draft_conflict: "Reject one draft, or make a new one.",
  draft_decided: "It is in the history.",
  dropped: "Retiring it would record one.",
  invalid_name: "Names are under “Logins and shared steps” in a flow's editor.",
  ledger_unapproved: "Decide on the draft of loop.toml first.",
  login_failed: "Mend that flow first.",
  no_change: "",
  no_ledger: "Connect the project first.",
  no_model: "Write it yourself.",
  no_record: "Decide on the draft of loop.toml.",
  no_requirements: "Add one.",
  not_tried: "",
  partial: "",
  planning_failed: "Try again, or write it yourself.",
  requirement_retired: "Restore it first.",
  stale_draft: "Make the draft again.",
  target_unreachable: "Check the address, and start the app. A ledger's preview can also be given the command that serves it.",
  unapproved: "Decide on its draft.",
  uncovered: "Each requirement needs one.",
  unknown_draft: "",
  unknown_requirement: "",
};

/**
 * A text with the page's way to go on, in place of the sentences that give the terminal's.
 * @param {string} code
 * @param {string} text
 */
export function advised(code, text) {
  const sentences = text.split(/(?<=\.) (?=[A-Z`])/);
  const kept = sentences.filter((it) => !/`loop (req|check) | --[a-z]/.test(it));
  return Object.hasOwn(ADVICE, code) && kept.length < sentences.length ? [...kept, ADVICE[code]].join(" ").trim() : text;
}

/**
 * Loop's own words, with what they put in backticks set as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", "", part) : part));
}

/**
 * The message stays as it is, since it may begin with a name, and its later lines may hold a caret.
 * @param {Problem} problem
 */
export function problem({ code, message, hint }) {
  const [first, ...rest] = message.split("\n");
  return h(
    "div",
    "note bad stack tight",
    h("p", "", h("strong", "", "Error: "), prose(first)),
    rest.length > 0 && h("pre", { tabIndex: 0 }, rest.join("\n")),
    h("p", "lines", prose(advised(code, hint))),
  );
}

/** A place at the top of the window for one message. */
class Banner {
  /** @param {string} id */
  constructor(id) {
    this.element = /** @type {HTMLElement} */ (document.getElementById(id));
  }

  /** @param {HTMLElement} message */
  show(message) {
    message.append(h("p", "", button("Dismiss", () => this.clear(), { className: "small" })));
    this.element.replaceChildren(message);
  }

  clear() {
    this.element.replaceChildren();
  }
}

export const trouble = new Banner("problem");
export const news = new Banner("news");

/** @param {...Child} content */
export function tell(...content) {
  news.show(h("div", "note accent row", h("p", "grow", content)));
}

/** @param {string[]} [notes] */
export function noteList(notes = []) {
  return notes.map((text) => note("quiet", ...prose(text)));
}
