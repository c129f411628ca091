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
 * A flow, with what it has gained and lost since an earlier one.
 * @param {Flow | null | undefined} flow
 * @param {Flow | null | undefined} earlier
 */
export function flowLines(flow, earlier) {
  /** @param {(flow: Flow) => string[]} linesOf */
  const compare = (linesOf) => {
    const [before, after] = [earlier, flow].map((it) => (it ? linesOf(it) : []));
    const lines = [
      ...before.filter((it) => !after.includes(it)).map((it) => line("removed", `− ${it}`)),
      ...after.map((it) => (earlier && !before.includes(it) ? line("added", `+ ${it}`) : line("", it))),
    ];
    return lines.length > 0 && h("ul", "", lines);
  };
  return facts({
    Steps: compare((it) => it.words.map((step, index) => `${index + 1}. ${step}`)),
    "Must hold": compare((it) => [
      ...it.reads_as,
      ...(it.expects ?? []).flat().map((formula) => `in an expect step: ${formula}`),
    ]),
  });
}
