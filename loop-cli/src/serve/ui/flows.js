// A flow in words, by itself or beside the one that it replaces.

import { facts, h } from "./dom.js";

/**
 * @param {string} style
 * @param {string} text
 */
function line(style, text) {
  return h("li", style, h("code", "", text));
}

/**
 * A requirement's flow, with what it has gained and lost since an earlier version.
 * @param {Requirement | null} requirement
 * @param {Requirement | null} earlier
 */
export function flowLines(requirement, earlier) {
  /** @param {(flow: Flow, steps: string[]) => string[]} linesOf */
  const compare = (linesOf) => {
    const [before, after] = [earlier, requirement].map((it) => (it?.flow ? linesOf(it.flow, it.steps_in_words ?? []) : []));
    const lines = [
      ...before.filter((it) => !after.includes(it)).map((it) => line("removed", `− ${it}`)),
      ...after.map((it) => (earlier?.flow && !before.includes(it) ? line("added", `+ ${it}`) : line("", it))),
    ];
    return lines.length > 0 && h("ul", "", lines);
  };
  return facts({
    Flow: compare(({ name, login, after, alone }) =>
      [
        name ? `is named ${name}` : "",
        login ? `starts from the login ${login}` : "",
        after ? `comes after the steps of ${after}` : "",
        alone ? "runs alone" : "",
      ].filter(Boolean),
    ),
    Steps: compare((_, steps) => steps.map((step, index) => `${index + 1}. ${step}`)),
    "Must hold": compare((it) => [
      ...it.reads_as,
      ...(it.expects ?? []).flat().map((formula) => `in an expect step: ${formula}`),
    ]),
  });
}
