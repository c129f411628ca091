// @ts-check
/** The engine by which Playwright finds a node of the scene: `loop=DOCUMENT:ID`. */
({
  /** @type {(root: Node, name: string) => Element[]} */
  queryAll: (_, name) => /** @type {any} */ (window)[Symbol.for("loop.probe")]?.elementsOf(name) ?? [],
})
