// Node's `require`, over the student's files.

import { prepareJavaScript } from "../../../lab/imports.js";
import { path } from "./library.js";

/** @import { Library } from "./library.js" */
/** @import { System } from "./run.js" */

/**
 * @param {Map<string, Uint8Array>} files
 * @param {Library} library
 * @param {System} system
 */
export function createLoader(files, library, system) {
  /** @type {Map<string, {exports: unknown}>} */
  const loaded = new Map();
  const main = { exports: {} };
  library.modules.set("module", { createRequire: requireFrom });

  /** @param {string} name @param {string} from */
  function find(name, from) {
    const scratch = from.split("/").slice(0, 3).join("/");
    const stem = /^[./]/.test(name) ? path.resolve(path.dirname(from), name) : `${scratch}/node_modules/${name}`;
    return ["", ".js", ".json", "/index.js"].map((ending) => stem + ending).find((file) => files.has(file));
  }

  /** @param {string} file @param {{exports: unknown}} module @returns {unknown} A promise, for a module that may await. */
  function run(file, module) {
    loaded.set(file, module);
    const text = new TextDecoder().decode(files.get(file));
    if (file.endsWith(".json")) return (module.exports = JSON.parse(text));
    const prepared = prepareJavaScript(text);
    const isModule = prepared.isModule || file.endsWith(".mjs");
    if (isModule && (module !== main || text.includes("import.meta"))) system.end({ beyond: "several-modules" });
    const require = requireFrom(file);
    const names = {
      ...(!isModule && { module, require, exports: module.exports, __filename: file, __dirname: path.dirname(file) }),
      __load: require,
      __import: async (/** @type {string} */ name) => ({ ...require(name), default: require(name) }),
    };
    // The program has a scope of its own, in which it may declare the same names.
    const start = isModule ? 'async function () {"use strict";' : "function () {";
    const source = `(function (${Object.keys(names)}) { return ${start}${prepared.code}\n}})\n//# sourceURL=${encodeURI(file)}`;
    return (0, eval)(source)(...Object.values(names)).call(module.exports);
  }

  /** @param {string} from */
  function requireFrom(from) {
    /** @param {string} name @returns {any} */
    function require(name) {
      const builtIn = library.modules.get(name.replace(/^node:/, ""));
      if (builtIn) return builtIn;
      const file = find(name, from);
      if (!file && !/^[./]/.test(name)) system.end({ beyond: `module ${name}` });
      if (!file) throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
      if (!loaded.has(file)) run(file, { exports: {} });
      return loaded.get(file)?.exports;
    }
    return Object.assign(require, { main });
  }

  return { requireFrom, runMain: async (/** @type {string} */ file) => run(file, main) };
}
