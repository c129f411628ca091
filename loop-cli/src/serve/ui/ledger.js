// The page of a workspace: its drafts, its latest check and its requirements.

import { call } from "./api.js";
import { report } from "./check.js";
import { Region, button, h } from "./dom.js";
import { drafts } from "./drafts.js";
import { news, tell } from "./messages.js";
import { preview, welcome } from "./preview.js";
import { requirements } from "./requirements.js";
import { Walkthrough } from "./walkthrough.js";

/** For how many milliseconds the page takes no click once a draft has gone, and others have moved up. */
const SETTLING = 400;

/** @param {string | undefined} draft */
function reveal(draft) {
  const card = document.getElementById(`draft-${draft}`);
  card?.scrollIntoView({ block: card.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
}

/**
 * Says that someone else has made a draft, unless it is in sight.
 * @param {string} draft
 */
function announce(draft) {
  const top = document.getElementById(`draft-${draft}`)?.getBoundingClientRect().top ?? 0;
  if (top >= 0 && top < innerHeight * 0.9) return;
  const show = () => {
    news.clear();
    reveal(draft);
  };
  tell("There is a new draft. ", button("Show it", show, { className: "small" }));
}

/**
 * @param {string} space
 * @param {<T>(request: Promise<T>) => Promise<T>} follow Refreshes the page while a request runs.
 * @returns {View}
 */
export function ledgerView(space, follow) {
  const [head, bar, pending, latest, list] = Array.from({ length: 5 }, () => new Region());
  let acting = 0;
  /** @type {string[] | undefined} The drafts that were pending at the last refresh. */
  let known;

  /** @type {Act} */
  const act = async (action) => {
    acting += 1;
    const answer = await follow(call(space, action)).finally(() => (acting -= 1));
    if (answer.notes?.length) tell(answer.notes.join(" "));
    // Asking for what a pending draft has gives that draft.
    reveal((answer.draft ?? answer).draft_id);
    if (answer.run_id) latest.element.scrollIntoView({ block: "nearest" });
  };
  const guide = space === "sample" ? new Walkthrough(act) : null;
  const parts = [head, guide, bar, pending, latest, list].map((part) => part?.element);
  const element = h("div", "page", parts);
  return {
    element,
    async refresh() {
      /** @type {Workspace} */
      const workspace = await call(space);
      const { name, ledger, check, activity } = workspace;
      const desk = { space, workspace, act };
      const running = check?.status === "running" ? check.run_id : null;
      const isBusy = Boolean(activity ?? running);
      head.show([name, ledger?.url, ledger?.run], () => [
        h("h1", "", guide ? "Walkthrough: a lamp shop" : name),
        ledger ? !guide && preview(ledger, desk) : welcome(desk),
      ]);
      if (!ledger) {
        for (const part of [bar, pending, latest, list]) part.show(null, () => []);
        return false;
      }
      guide?.show(workspace, isBusy);
      const isDue = ledger.drafts.length === 0 && ledger.requirements.length > 0 && (!check || check.stale || !guide);
      const className = isDue ? "primary" : "";
      bar.show([isBusy, running, className], () => [
        h(
          "div",
          "row",
          button("Run check", () => act({ action: "check" }), { className, disabled: isBusy }),
          isBusy && button("Cancel", () => act({ action: "cancel", run_id: running })),
          h("span", { className: "grow faint", role: "status" }),
          !isBusy && h("a", { href: `#/${space}/history` }, "Past checks and decisions"),
        ),
      ]);
      bar.element.classList.toggle("pinned", isBusy);
      bar.element.querySelector("[role=status]")?.replaceChildren(activity ? `${activity}…` : "");
      pending.show(ledger.drafts, () => drafts(ledger.drafts, desk, pending));
      latest.show(check, () => (check ? report("Latest check", check, latest) : []));
      const ids = ledger.drafts.map((it) => it.draft_id);
      list.show([ledger.requirements, ledger.approval, ids], () => requirements(ledger, desk));
      const fresh = ids.find((id) => known && !known.includes(id));
      if (fresh) (acting ? reveal : announce)(fresh);
      if (ids.length > 0 && known?.some((id) => !ids.includes(id))) {
        element.inert = true;
        setTimeout(() => (element.inert = false), SETTLING);
      }
      known = ids;
      return isBusy;
    },
  };
}
