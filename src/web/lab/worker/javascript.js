// Runs a JavaScript program inside the worker, with an event loop that acts as Node's does.

import { watchPushes } from "./memory.js";
import { createNode } from "./node.js";
import { nextTask, pause } from "./timers.js";
/** @import { Prepared } from "../imports.js" */
/** @import { Cause, Trouble } from "../replies.js" */
/** @import { Limits, Runtime, Terminal } from "./protocol.js" */

const FILE = "player.js";
const STOP = Symbol("stop");

/** Marsaglia's xorshift, since `Math.random` takes no seed. @param {number} seed */
function seededRandom(seed) {
  let state = seed || 1;
  return () => {
    for (const shift of [13, -17, 5]) state ^= shift > 0 ? state << shift : state >>> -shift;
    return (state >>> 0) / 2 ** 32;
  };
}

/** @returns {Runtime} */
export function loadJavaScript() {
  const ownGlobals = new Set(Object.keys(self));
  /** @type {(error: unknown, line?: number) => void} */
  let onUncaught = () => {};
  self.addEventListener("error", (event) => {
    event.preventDefault();
    onUncaught(event.error, event.lineno);
  });
  self.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    onUncaught(event.reason);
  });

  let maxBytes = Infinity;
  let onTooLong = () => {};
  watchPushes((bytes) => bytes > maxBytes && onTooLong());

  /** @param {unknown} error @param {string[]} lines @returns {Trouble} */
  function describe(error, lines) {
    const stack = error instanceof Error ? (error.stack ?? "") : "";
    const numbers = [...stack.matchAll(/player\.js:(\d+)/g)].map(([, number]) => Number(number));
    const own = [...new Set(numbers)].filter((number) => number <= lines.length).slice(0, 5);
    const places = own.map((number) => `  line ${number}: ${lines[number - 1].trim()}`);
    return { cause: "error", line: own[0], output: [String(error), ...places].join("\n") };
  }

  /** @param {string} code */
  const evaluate = (code) => (0, eval)(`${code}\n//# sourceURL=${FILE}`);

  /** Only an error that goes uncaught tells its line. @param {Prepared} program @returns {Trouble | null} */
  function syntaxTrouble({ code, isModule }) {
    const strictly = isModule ? '"use strict";' : "";
    try {
      (isModule ? async function () {}.constructor : Function)(strictly + code);
      return null;
    } catch (first) {
      /** @type {Trouble} */
      const trouble = { cause: "syntax", output: String(first) };
      // Outside a function, a bracket too many or too few is found where it is.
      for (const wrapped of [`${strictly}throw 0;${code}`, `(async () => {${strictly}${code}\n})`]) {
        try {
          evaluate(wrapped);
        } catch (error) {
          if (!(error instanceof SyntaxError)) continue;
          const lines = code.trimEnd().split("\n");
          onUncaught = (_, found = 0) => {
            const line = Math.min(Reflect.get(error, "lineNumber") ?? found, lines.length);
            Object.assign(trouble, { line, output: `${error}\n  line ${line}: ${lines[line - 1]?.trim()}` });
          };
          reportError(error);
          if (!/await|return/.test(error.message)) break;
        }
      }
      return trouble;
    }
  }

  /** @param {Prepared} program @param {Limits} limits @param {Terminal} terminal */
  async function run({ code, isModule }, limits, terminal) {
    /** @type {Trouble | null} */
    let failure = null;
    let isOver = false;

    /**
     * A program can be stopped only when it calls the lab. The page ends the worker of one that does not.
     * @param {Cause} [cause]
     */
    function check(cause) {
      if (!isOver && !terminal.mustStop(cause)) return;
      // The line that a slow program has reached by now is not the one that was slow.
      const line = !isOver && !terminal.isLate() && describe(new Error(), code.split("\n")).line;
      if (line) terminal.stoppedAt(line);
      isOver = true;
      throw STOP;
    }
    /** @param {unknown} error */
    function fail(error) {
      // Whichever run threw it is over already, and that may be the one before this.
      if (error === STOP) return;
      if (!isOver) failure = describe(error, code.split("\n"));
      isOver = true;
    }
    /** @param {unknown} status */
    function exit(status) {
      if (status) fail(new Error(`exit code ${status}`));
      isOver = true;
      throw STOP;
    }
    [onUncaught, onTooLong, maxBytes] = [fail, () => check("memory"), limits["memory-mb"] * 2 ** 20];

    /** @type {Terminal["write"]} */
    function write(text, isError) {
      // An answer after the deadline must not count.
      check();
      terminal.write(text, isError);
      check();
    }
    const node = createNode(() => (check(), terminal.read()), write, exit, isModule, terminal.isCatchingUp);
    if (terminal.seed !== undefined) Math.random = seededRandom(terminal.seed);
    // The program has a scope of its own, in which it may declare the same names.
    const start = isModule ? 'async function () {"use strict";' : "function () {";
    try {
      const main = evaluate(`(function (${Object.keys(node.names)}) { return ${start}${code}\n}})`);
      Promise.resolve(main(...Object.values(node.names))()).catch(fail);
      for (await nextTask(); !isOver && !terminal.mustStop(); await nextTask()) {
        // A rejected promise is reported a little later, and a timer may yet answer.
        if (!node.input.isWanted() || terminal.isStalled()) await pause().then(pause);
        if (isOver || node.timers.isBusy(terminal.isStalled())) continue;
        if (!node.input.isWanted()) break;
        node.input.feed();
      }
    } catch (error) {
      fail(error);
    }
    [isOver, onUncaught, maxBytes] = [true, () => {}, Infinity];
    node.timers.clear();
    for (const name of Object.keys(self)) if (!ownGlobals.has(name)) Reflect.deleteProperty(self, name);
    return failure;
  }

  return (program, limits) => {
    const trouble = syntaxTrouble(program);
    return async (terminal) => trouble ?? run(program, limits, terminal);
  };
}
