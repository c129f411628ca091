// What was seen in a recording: its issues, its clauses and its video.

import { badge, count, facts, fold, h, quoted } from "./dom.js";
import { noteList, problem } from "./messages.js";

/**
 * @param {string | null | undefined} address
 * @param {string} caption
 */
export function video(address, caption) {
  if (!address) return null;
  const player = h("video", { src: address, controls: true, muted: true, ariaLabel: caption });
  // A recording starts on a blank page. Its end says more, and playing starts over from there.
  player.addEventListener("loadedmetadata", () => (player.currentTime = player.duration), { once: true });
  return h("figure", "", player, h("figcaption", "", caption));
}

/**
 * @param {string | null | undefined} address
 * @param {string} description
 */
export function picture(address, description) {
  if (!address) return null;
  const image = h("img", { src: address, alt: description });
  return h("a", { className: "shot", href: address, target: "_blank" }, image);
}

/** @param {Issue} issue */
function issue({ severity, message, expected, observed, source, suggestion, screenshot, steps, requirement }) {
  const words = h(
    "div",
    "stack",
    h("p", "", badge(severity), " ", quoted(message)),
    facts({ Expected: expected, Observed: observed, Steps: steps?.join("\n"), Source: source, Suggestion: suggestion, "Settled by": requirement?.text }),
  );
  return h("div", "pair", words, picture(screenshot, "The offending frame, with the place outlined"));
}

/** @param {Clause} clause */
function clause({ verdict, text, reason }) {
  return h("li", "", badge(verdict), " ", quoted(text), h("span", "faint", " · ", quoted(reason)));
}

/**
 * All but the video.
 * @param {Evidence} evidence
 * @param {string} [name] What tells it from the page's other evidence.
 */
export function findings({ error, issues = [], clauses = [], warnings = [], notes }, name = "") {
  const others = clauses.filter(({ verdict }) => verdict !== "fail" || issues.length === 0);
  return h(
    "div",
    "stack",
    error && problem(error),
    issues.map(issue),
    h("ul", "stack", others.map(clause)),
    warnings.length > 0 && fold(count(warnings.length, "warning"), () => h("div", "stack", warnings.map(issue)), `warnings ${name}`),
    noteList(notes),
  );
}
