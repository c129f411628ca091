// @ts-check
/**
 * Runs one of the survey's commands, and gives its answer as JSON.
 * @param {[string, unknown]} command Its name and its argument.
 */
([name, argument]) => /** @type {any} */ (window)[Symbol.for("loop.survey")](name, argument)
