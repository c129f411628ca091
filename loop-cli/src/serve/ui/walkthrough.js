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
 * What to do now, and whether that is the next preset.
 * @param {Workspace} workspace
 * @returns {[string, boolean]}
 */
function advice({ sample, ledger, check }) {
  if (!sample?.preset) return ["Each edit is a preset, in place of a coding agent's. Start with the first.", true];
  if (ledger?.drafts.length) return ["Read the draft below, and approve it.", false];
  if (!check || check.stale || check.status !== "finished") return ["Run the check below.", false];
  if (sample.preset === "repair" && check.accepted) return ["That is all: the change is accepted.", false];
  return ["Look at the result below, then go on to the next edit.", true];
}

export class Walkthrough {
  #steps = new Region();
  #shop = new Region();
  element = h("div", "pair", this.#steps.element, this.#shop.element);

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
    const [words, isReady] = advice(workspace);
    const next = isReady ? sample.presets.findIndex((it) => it.preset === sample.preset) + 1 : -1;
    const steps = () =>
      sample.presets.map(({ preset, about }, index) => {
        const className = index === next ? "primary" : "";
        const apply = button(TITLES[preset], () => this.act({ action: "preset", preset }), { className, disabled });
        return h("li", "stack", h("div", "row", h("span", "id", `${index + 1}`), apply, badge("preset")), h("p", "faint", about));
      });
    this.#steps.show([sample.preset, words, disabled], () => [
      h("ol", "card rows", steps()),
      !disabled && note("busy", words),
    ]);
    this.#shop.show([sample.app, sample.preset, disabled], () => [
      h("iframe", { src: sample.app, title: "The sample shop, as it is now" }),
      h(
        "div",
        "row",
        h("p", "grow faint", "The shop as it is now. Try it."),
        sample.preset && button("Start over", () => this.act({ action: "start_over" }), { className: "small", disabled }),
      ),
    ]);
  }
}
