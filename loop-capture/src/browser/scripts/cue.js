// @ts-check
/**
 * Tells the page how its pictures are coming.
 * @param {unknown} cue
 */
(cue) => /** @type {any} */ (window)[Symbol.for("loop.probe")].takeCue(cue)
