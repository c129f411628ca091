// Picks the view for the address, and keeps it fresh.

import { connect, problemOf, takeToken } from "./api.js";
import { checkView } from "./check.js";
import { button, h, problem } from "./dom.js";
import { historyView } from "./history.js";
import { ledgerView } from "./ledger.js";
import { loopView, loopsView } from "./loops.js";

/** Milliseconds between refreshes: while something runs, and otherwise. */
const SOON = 400;
const LATER = 4000;

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [nav, main, banner] = [part("nav"), part("main"), part("#problem")];

/** @type {View | undefined} */
let view;
let timer = 0;
let requests = 0;
/** Refreshes take turns, so that an old answer is never drawn over a newer one. */
let queue = Promise.resolve();
/** Whether the banner is about a refresh, and so goes when one works. */
let isPassing = false;

/** @param {unknown} error */
function complain(error) {
  const message = problem(problemOf(error));
  message.append(" ", button("Dismiss", () => banner.replaceChildren(), { className: "small" }));
  banner.replaceChildren(message);
}

function refresh() {
  queue = queue.then(async () => {
    let isBusy = false;
    try {
      isBusy = !document.hidden && Boolean(await view?.refresh());
      if (isPassing) banner.replaceChildren();
      isPassing = false;
    } catch (error) {
      complain(error);
      isPassing = true;
    }
    clearTimeout(timer);
    timer = setTimeout(refresh, isBusy || requests > 0 ? SOON : LATER);
  });
  return queue;
}

/** @param {Promise<unknown>} request */
async function follow(request) {
  banner.replaceChildren();
  requests += 1;
  clearTimeout(timer);
  timer = setTimeout(refresh, SOON / 4);
  try {
    await request;
  } finally {
    requests -= 1;
    await refresh();
  }
}

/** @param {boolean} isPublic */
function route(isPublic) {
  takeToken();
  const [first, second, third] = location.hash.slice(2).split("/").map(encodeURIComponent);
  const space = isPublic || first === "sample" ? "sample" : "project";
  let section = `#/${space}`;
  if (first === "loops" && !isPublic) {
    [section, view] = ["#/loops", second ? loopView(second, third ?? "last") : loopsView()];
  } else if (second === "history" || second === "checks") {
    [section, view] = [`${section}/history`, third ? checkView(space, third) : historyView(space)];
  } else {
    view = ledgerView(space, follow);
  }
  const own = { "#/project": "Ledger", "#/project/history": "History", "#/loops": "Loops" };
  const sections = isPublic
    ? { "#/sample": "Walkthrough", "#/sample/history": "History" }
    : { ...own, "#/sample": "Walkthrough" };
  nav.replaceChildren(
    ...Object.entries(sections).map(([href, label]) => h("a", { href, ariaCurrent: href === section ? "page" : null }, label)),
  );
  banner.replaceChildren();
  main.replaceChildren(view.element);
  refresh();
}

// A button's request that is refused ends here.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.problem) event.preventDefault();
  if (event.reason?.problem?.code !== "interrupted") complain(event.reason);
});
document.addEventListener("visibilitychange", refresh);

const isPublic = await connect();
addEventListener("hashchange", () => route(isPublic));
route(isPublic);
