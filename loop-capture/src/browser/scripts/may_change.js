// @ts-check
/** Whether something other than a timer or a request may yet change the page. */
() => /** @type {any} */ (window)[Symbol.for("loop.probe")]?.mayChange() ?? true
