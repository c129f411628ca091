// @ts-check
/**
 * Scrolls part of the way down the page. It sends no wheel event, which a game would take for input.
 * @param {number} share From 0 for the top to 1 for the end.
 */
(share) => {
  const page = document.scrollingElement;
  const top = page ? share * (page.scrollHeight - page.clientHeight) : 0;
  if (page && top > page.scrollTop) page.scrollTo({ top, behavior: "instant" });
}
