// @ts-check
/** Has the probe read the whole page in the next frame. */
() => /** @type {any} */ (window)[Symbol.for("loop.probe")]?.readAll()
