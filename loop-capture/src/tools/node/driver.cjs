// Runs the driver's cli.js, keeping V8's compiled code for its large bundles beside them. Compiling
// them is much of a cold start, and Node 20 has no such cache of its own.
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const Module = /** @type {any} */ (require("node:module"));

const LARGE = 1_000_000;
const compile = Module.prototype._compile;

/**
 * @param {string} source
 * @param {string} filename
 * @param {unknown[]} rest
 */
Module.prototype._compile = function (source, filename, ...rest) {
  if (source.length < LARGE || source.startsWith("#!")) return compile.call(this, source, filename, ...rest);
  const file = `${filename}.${process.version}-${process.arch}.cache`;
  const cachedData = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  const script = new vm.Script(Module.wrap(source), { filename, cachedData });
  // At the end, it also has the functions that were compiled on first use.
  if (!cachedData || script.cachedDataRejected) process.once("exit", () => keep(file, script));
  const parts = [this.exports, Module.createRequire(filename), this, filename, path.dirname(filename)];
  return script.runInThisContext().apply(this.exports, parts);
};

/**
 * @param {string} file
 * @param {import("node:vm").Script} script
 */
function keep(file, script) {
  const draft = `${file}.${process.pid}`;
  try {
    fs.writeFileSync(draft, script.createCachedData(), { flush: true });
    fs.renameSync(draft, file);
  } catch {
    // A cache that cannot be written only costs time.
    fs.rmSync(draft, { force: true });
  }
}

// Only an exit has Playwright kill a browser that is still starting.
process.once("SIGTERM", () => process.exit());

Module.runMain(process.argv[1]);
