// @ts-check
/** Scrolls the page and its panes back to where they were. */
() => /** @type {any} */ (window)[Symbol.for("loop.probe")]?.browseBack()
