// @ts-check
/**
 * Scrolls part of the way down the page and its panes.
 * @param {number} share From 0 for the top to 1 for the end.
 */
(share) => /** @type {any} */ (window)[Symbol.for("loop.probe")]?.browseTo(share)
