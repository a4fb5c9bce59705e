// Runs JavaScript as `node` would. A worker cannot block, so a program that reads with `readSync`
// and finds no input is ended, and run again from the start once there is more.

import { parse } from "acorn";
import { watchPushes } from "../../../lab/worker/memory.js";
import { createTimers, nextTask, pause } from "../../../lab/worker/timers.js";
import { createReplay } from "../replay.js";
import { createLibrary } from "./library.js";
import { createLoader } from "./modules.js";

/** @import { Replay } from "../replay.js" */
/** @import { Command, News, Runtime, Terminal } from "../terminal.js" */

/**
 * @typedef {object} System What one attempt at a run is connected to.
 * @property {() => string | null} read The next line, or null at the end of input.
 * @property {() => Promise<void>} readable
 * @property {(text: string, isError: boolean) => void} write
 * @property {(news: News) => never} end
 */

const ENDED = Symbol("ended");
/** A program may catch the end of an attempt, and read again for ever. */
const MAX_REFUSALS = 1000;
/** Node has these, and more that we lack. */
const LACKING = /\b(process|stdin|stdout|stderr|console|readline|rl|Buffer)\.\w+ is not a function|Maximum call stack/;

/** @type {(error: unknown) => void} */
let onUncaught = () => {};
/** @type {(bytes: number) => void} */
let onPush = () => {};

/** As `node --check`. @param {string} path @param {string} text @returns {string} The error, if any. */
function syntaxError(path, text) {
  const errors = [{ allowReturnOutsideFunction: true }, { sourceType: /** @type {const} */ ("module") }].map((options) => {
    try {
      return void parse(text, { ecmaVersion: "latest", allowHashBang: true, ...options });
    } catch (/** @type {any} */ error) {
      return error;
    }
  });
  if (errors.includes(undefined)) return "";
  const { loc, message } = errors[0].pos < errors[1].pos ? errors[1] : errors[0];
  return `${path}:${loc.line}\n${text.split("\n")[loc.line - 1]}\nSyntaxError: ${message}\n`;
}

/**
 * Resolves to whether the program has ended, and not only run out of input.
 * @param {Command} command
 * @param {Map<string, Uint8Array>} files
 * @param {Terminal} terminal
 * @param {Replay} replay
 */
async function attempt(command, files, terminal, replay) {
  /** @type {"running" | "starved" | "ended"} */
  let state = "running";
  let refusals = 0;
  /** The harness's, while it waits for a question. @type {(() => void) | null} */
  let onReadable = null;
  const { hasInput } = replay;

  function checkRunning() {
    if (state === "running") return;
    if (++refusals === MAX_REFUSALS) terminal.tell({ beyond: "unusual-input" });
    throw ENDED;
  }

  /** @type {System} */
  const system = {
    read() {
      if (!hasInput() && state === "running") state = "starved";
      checkRunning();
      const line = replay.nextLine();
      replay.advance(line.length);
      return line || null;
    },
    readable: () => (hasInput() ? Promise.resolve() : new Promise((resolve) => (onReadable = resolve))),
    write(text, isError) {
      checkRunning();
      replay.write(text, isError);
    },
    end(news) {
      if (state === "running") replay.end(news);
      if (state === "running") state = "ended";
      throw ENDED;
    },
  };
  const timers = createTimers();
  const library = createLibrary(command, files, system, timers);
  const loader = createLoader(files, library, system);

  /** @param {unknown} error */
  function fail(error) {
    if (state !== "running" || library.handles(error)) return;
    const isLacking = LACKING.test(`${error}`);
    terminal.write(`${error instanceof Error ? error.stack?.replace(/\n.*blob:.*/g, "") : error}\n`, true);
    replay.end(isLacking ? { beyond: `more-of-node ${error}` } : { code: 1 });
    state = "ended";
  }

  onUncaught = fail;
  onPush = (bytes) => {
    if (bytes < command.max_bytes || state !== "running") return;
    terminal.write("JavaScript heap out of memory\n", true);
    system.end({ code: 134 });
  };
  Object.assign(self, library.globals);
  const isWanted = () => library.input.isWanted() || onReadable !== null;
  const isIdle = () => !isWanted() && !timers.isBusy();
  try {
    loader.requireFrom(`${command.folder}/.`)(command.env.NODE_OPTIONS.split(" ")[1]);
    loader.runMain(library.argv[1]).catch(fail);
    let isSettled = false;
    for (await nextTask(); state === "running"; await nextTask()) {
      if (timers.runImmediates()) continue;
      if (isWanted() && hasInput()) {
        const resolve = onReadable ?? library.input.feed;
        onReadable = null;
        resolve();
      } else if (isIdle()) {
        // A rejected promise is reported a little later.
        await pause().then(pause);
        if (isIdle()) library.exit();
      } else if (!isSettled) {
        // It may have failed inside an `async` function, and only look as if it were waiting.
        isSettled = true;
        continue;
      } else {
        await Promise.race([timers.fired(), ...(isWanted() ? [terminal.more()] : [])]);
      }
      isSettled = false;
    }
  } catch (error) {
    fail(error);
  }
  timers.clear();
  return /** @type {string} */ (state) === "ended";
}

/** @type {Runtime} */
export async function runNode(command, files, terminal) {
  terminal.tell({ isComputing: true });
  if (command.args[0] === "--check") {
    const error = syntaxError(command.args[1], new TextDecoder().decode(files.get(command.args[1])));
    terminal.write(error, true);
    return terminal.tell({ code: error ? 1 : 0 });
  }
  self.addEventListener("error", (event) => (event.preventDefault(), onUncaught(event.error)));
  self.addEventListener("unhandledrejection", (event) => (event.preventDefault(), onUncaught(event.reason)));
  watchPushes((bytes) => onPush(bytes));
  const [ownGlobals, replay] = [new Set(Object.keys(self)), createReplay(terminal, "node")];
  while (!(await attempt(command, files, terminal, replay)) && (await replay.again())) {
    for (const name of Object.keys(self)) if (!ownGlobals.has(name)) Reflect.deleteProperty(self, name);
  }
}
