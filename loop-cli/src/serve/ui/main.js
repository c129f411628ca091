// Picks the view for the address, and keeps it fresh.

import { connect, problemOf, takeToken } from "./api.js";
import { checkView } from "./check.js";
import { h } from "./dom.js";
import { historyView } from "./history.js";
import { ledgerView } from "./ledger.js";
import { loopView, loopsView } from "./loops.js";
import { news, problem, trouble } from "./messages.js";

/** Milliseconds between refreshes: while something runs, and otherwise. */
const SOON = 400;
const LATER = 4000;

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [nav, main] = [part("nav"), part("main")];

/** @type {View | undefined} */
let view;
/** The workspace that was last shown, whose history the menu leads to. */
let space = "project";
let timer = 0;
let requests = 0;
/** Refreshes take turns, so that an old answer is never drawn over a newer one. */
let queue = Promise.resolve();
/** Whether the banner is about a refresh, and so goes when one works. */
let isPassing = false;

/** @param {unknown} error */
function complain(error) {
  trouble.show(problem(problemOf(error)));
}

function refresh() {
  queue = queue.then(async () => {
    let isBusy = false;
    try {
      isBusy = !document.hidden && Boolean(await view?.refresh());
      if (isPassing) trouble.clear();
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

/**
 * @template T
 * @param {Promise<T>} request
 */
async function follow(request) {
  trouble.clear();
  news.clear();
  requests += 1;
  clearTimeout(timer);
  timer = setTimeout(refresh, SOON / 4);
  try {
    return await request;
  } finally {
    requests -= 1;
    await refresh();
  }
}

/** @param {boolean} isPublic */
function route(isPublic) {
  takeToken();
  const [first, second, third] = location.hash.slice(2).split("/").map(encodeURIComponent);
  if (isPublic || first !== "loops") space = isPublic || first === "sample" ? "sample" : "project";
  let section = `#/${space}`;
  if (first === "loops" && !isPublic) {
    [section, view] = ["#/loops", second ? loopView(second, third ?? "last") : loopsView()];
  } else if (second === "history" || second === "checks") {
    [section, view] = [`${section}/history`, third ? checkView(space, third) : historyView(space, !isPublic)];
  } else {
    view = ledgerView(space, follow);
  }
  const shared = { "#/sample": "Walkthrough", [`#/${space}/history`]: "History" };
  const sections = isPublic ? shared : { "#/project": "Ledger", ...shared, "#/loops": "Loops" };
  nav.replaceChildren(
    ...Object.entries(sections).map(([href, label]) => h("a", { href, ariaCurrent: href === section ? "page" : null }, label)),
  );
  trouble.clear();
  news.clear();
  main.replaceChildren(view.element);
  document.querySelector("dialog")?.close();
  refresh();
}

// A button's request that is refused ends here.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.problem) event.preventDefault();
  if (event.reason?.problem?.code !== "interrupted") complain(event.reason);
});
// The second click of a double click would land on whatever the first has put in its place.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
document.addEventListener("visibilitychange", refresh);

const isPublic = await connect();
addEventListener("hashchange", () => route(isPublic));
route(isPublic);
