// @ts-check
/**
 * Tells the page that a picture has come.
 * @param {number | null} stamp
 */
(stamp) => /** @type {any} */ (window)[Symbol.for("loop.probe")].notePictured(stamp)
