// The guide to the sample: its preset edits, and the shop as it is now.

import { Region, badge, button, h, note } from "./dom.js";

/** @type {Record<string, string>} */
const TITLES = {
  baseline: "Set the baseline",
  coupon_requirement: "Require a coupon",
  coupon: "Add the coupon",
  repair: "Repair the price",
};

/**
 * What to do now, and whether the next preset is that, may come instead, or has to wait.
 * @param {Workspace} workspace
 * @returns {[string, "due" | "allowed" | "held"]}
 */
function advice({ sample, ledger, check }) {
  if (ledger?.drafts.length) return ["Read the draft below, and approve it.", "held"];
  if (sample?.next === "baseline") return ["Each edit is a preset, in place of a coding agent's. Start with the first.", "due"];
  if (sample?.next === sample?.preset) return ["That edit's draft was not approved. Make it once more.", "due"];
  // A repair makes sense only once the fault has been seen.
  if (!check || check.stale || check.status !== "finished") return ["Run the check below.", sample?.next === "repair" ? "held" : "allowed"];
  if (sample?.next) return ["Look at the result below, then go on to the next edit.", "due"];
  return [check.accepted ? "That is all: the change is accepted." : "The change is not accepted. The result below says why.", "held"];
}

export class Walkthrough {
  #steps = new Region();
  #shop = new Region();
  #caption = new Region();
  element = h("div", "pair", this.#steps.element, h("div", "stack", this.#shop.element, this.#caption.element));

  /** @param {Act} act */
  constructor(act) {
    this.act = act;
  }

  /**
   * @param {Workspace} workspace
   * @param {boolean} disabled
   */
  show(workspace, disabled) {
    const { sample } = workspace;
    if (!sample) return;
    const [words, turn] = advice(workspace);
    const next = sample.next ? sample.presets.findIndex((it) => it.preset === sample.next) : sample.presets.length;
    const steps = () =>
      sample.presets.map(({ preset, about }, index) => {
        const isOpen = index === next && turn !== "held" && !disabled;
        const properties = { className: isOpen && turn === "due" ? "primary" : "", disabled: !isOpen };
        const apply = button(TITLES[preset], () => this.act({ action: "preset", preset }), properties);
        const row = h("div", "row", h("span", "id", `${index + 1}`), apply, badge("preset"), index < next && badge("done"));
        return h("li", "stack tight", row, h("p", "faint", about));
      });
    this.#steps.show([next, words, turn, disabled], () => [h("ol", "card rows", steps()), !disabled && note("accent", words)]);
    this.#shop.show([sample.app, sample.preset], () => [h("iframe", { src: sample.app, title: "The sample shop, as it is now" })]);
    this.#caption.show([sample.preset, disabled], () => [
      h(
        "div",
        "row",
        h("p", "grow faint", "The shop as it is now. Try it."),
        sample.preset && button("Start over", () => this.act({ action: "start_over" }), { className: "small", disabled }),
      ),
    ]);
  }
}
