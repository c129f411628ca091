// How a line of a script or a clause is read, or where it could not be.

import { h } from "./dom.js";
import { problem, prose } from "./messages.js";

/** How many characters of a clause are shown before the place that could not be read. */
const CONTEXT = 40;

/**
 * A clause, with carets under the words that could not be read.
 * @param {Reading} reading
 */
function pointAt({ text, span }) {
  const bytes = new TextEncoder().encode(text);
  const { start, end } = span ?? { start: 0, end: bytes.length };
  const parts = [bytes.slice(0, start), bytes.slice(start, end), bytes.slice(end)];
  const [before, unread, after] = parts.map((part) => [...new TextDecoder().decode(part).replace(/\s/g, " ")]);
  const lead = before.length > CONTEXT ? ["…", ...before.slice(-CONTEXT)] : before;
  const carets = " ".repeat(lead.length) + "^".repeat(Math.max(1, unread.length));
  return h("pre", { tabIndex: 0 }, `${[...lead, ...unread, ...after].join("")}\n${carets}`);
}

/** @param {Reading} reading */
export function clauseReading(reading) {
  const { reads_as, readings = [], ignored = [], reason, suggestion } = reading;
  if (!reads_as) {
    const lead = h("p", "", h("strong", "", "Not understood: "), reason);
    return h("div", "note doubt stack tight", lead, pointAt(reading), suggestion && h("p", "", "Try: ", prose(suggestion)));
  }
  return h(
    "div",
    "note good",
    (readings.length > 1 ? readings : [reads_as]).map((formula) => h("p", "", h("code", "", formula))),
    readings.length > 1 && h("p", "faint", "It may mean each of these, so all must hold."),
    ignored.length > 0 && h("p", "faint", `Not judged: ${ignored.join("; ")}`),
  );
}

/** @param {LineReading} reading */
export function lineReading({ line, steps, clauses, error }) {
  const read = error ? problem(error) : h("div", "", steps.map((step) => h("p", "", h("code", "", step))));
  return h("li", "numbered", h("span", "id", `${line}`), h("div", "stack tight", read, clauses.map(clauseReading)));
}
