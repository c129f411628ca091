// @ts-check
/**
 * Lets frames pass, and gives the page's real time after the last.
 * @param {number} frames
 */
(frames) => /** @type {any} */ (window)[Symbol.for("loop.probe")].advance(frames)
