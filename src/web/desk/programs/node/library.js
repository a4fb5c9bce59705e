// As much of Node's library as students' programs and our harness use. A program that wants more
// is given up on, so that it gets no grade and not a wrong one.

import * as acorn from "acorn";
import { Buffer } from "buffer";
import { createNodeConsole, shown } from "../../../lab/worker/console.js";
import { createNodeInput } from "../../../lab/worker/stdin.js";

/** @import { Timers } from "../../../lab/worker/timers.js" */
/** @import { Command } from "../terminal.js" */
/** @import { System } from "./run.js" */

/** @typedef {ReturnType<typeof createLibrary>} Library */

/** Programs look for these without needing them. */
const OPTIONAL = ["then", "default", "__esModule", "toJSON", "browser", "exitCode"];

/** Stands in for a stream or a `readline` that the harness keeps from the game. */
class Silent {
  async *[Symbol.asyncIterator]() {
    yield await new Promise(() => {});
  }
}
for (const name of "on once off addListener removeListener removeAllListeners close pause resume prompt setPrompt setEncoding write".split(" ")) {
  Reflect.set(Silent.prototype, name, /** @this {Silent} */ function () {
    return this;
  });
}

export const path = {
  sep: "/",
  /** @param {string[]} parts */
  join: (...parts) => parts.join("/").split("/").reduce((kept, part, at) => {
    if (part === "..") return kept.slice(0, -1);
    return part === "." || (at && !part) ? kept : [...kept, part];
  }, /** @type {string[]} */ ([])).join("/"),
  /** @param {string[]} parts */
  resolve: (...parts) => path.join(...parts.slice(Math.max(0, parts.map((it) => it[0]).lastIndexOf("/")))),
  dirname: (/** @type {string} */ file) => file.slice(0, Math.max(1, file.lastIndexOf("/"))),
};

/** @param {string} code @param {{filename?: string, lineOffset?: number}} [options] */
function runInThisContext(code, { filename = "", lineOffset = 0 } = {}) {
  const script = `${"\n".repeat(lineOffset)}${code}\n//# sourceURL=${encodeURI(filename)}`;
  // What `eval` declares with `const` does not outlast it.
  if (!code.startsWith("const")) return (0, eval)(script);
  return importScripts(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/**
 * @param {Command} command
 * @param {Map<string, Uint8Array>} files
 * @param {System} system
 * @param {Timers} timers
 */
export function createLibrary({ args, folder, env, seed }, files, system, timers) {
  const isHarness = args.includes("--expose-internals");
  const argv = ["node", ...args.slice(args.findIndex((word) => !word.startsWith("--")))];
  const input = createNodeInput(system.read);
  /** @type {Map<string, Function>} */
  const listeners = new Map();

  /** @template {object} Members @param {string} name @param {Members} members @returns {Members} */
  const onlyThese = (name, members) =>
    new Proxy(members, {
      get(_, key) {
        if (key in members || typeof key === "symbol" || OPTIONAL.includes(key)) return Reflect.get(members, key);
        return system.end({ beyond: `uses ${name}.${key}` });
      },
    });

  /** @param {boolean} isError */
  function stream(isError) {
    const made = Object.assign(new Silent(), {
      fd: isError ? 2 : 1,
      bytesWritten: 0,
      /** @param {unknown} text @param {unknown} [done] */
      write(text, done) {
        system.write(`${text}`, isError);
        made.bytesWritten += `${text}`.length;
        if (typeof done === "function") timers.globals.setImmediate(done);
        return true;
      },
    });
    return made;
  }

  /** @param {number} [code] */
  function exit(code) {
    const onExit = listeners.get("exit");
    listeners.delete("exit");
    onExit?.(code ?? 0);
    system.end({ code: Number(code ?? Reflect.get(process, "exitCode") ?? 0) });
  }

  const process = onlyThese("process", {
    stdin: input.stdin,
    stdout: stream(false),
    stderr: stream(true),
    argv,
    env: { ...env, NIM_CHECK_SEED: `${seed}` },
    platform: "linux",
    exit,
    cwd: () => folder,
    /** @type {(event: string, listener: Function) => void} */
    on: (event, listener) => void listeners.set(event, listener),
    /** @type {(action: Function, ...values: unknown[]) => void} */
    nextTick: (action, ...values) => queueMicrotask(() => action(...values)),
    openStdin: () => input.stdin.resume(),
  });

  const isInput = (/** @type {unknown} */ file) => file === 0 || file === "/dev/stdin";
  const fs = {
    /** @param {string | number} file @param {unknown} [encoding] */
    readFileSync(file, encoding) {
      let text = "";
      if (isInput(file)) for (let more; (more = input.take(Infinity)); ) text += more;
      const content = isInput(file) ? text : files.get(path.resolve(folder, `${file}`));
      if (content === undefined) throw Object.assign(new Error(`ENOENT: no such file or directory, open '${file}'`), { code: "ENOENT" });
      const bytes = typeof content === "string" ? Buffer.from(content) : Buffer.from(content);
      return encoding ? bytes.toString() : bytes;
    },
    /** @param {unknown} file @param {Uint8Array} bytes */
    readSync(file, bytes, offset = 0, length = bytes.length - offset) {
      if (!isInput(file) || typeof offset !== "number") system.end({ beyond: "unusual-input" });
      const read = () => new TextEncoder().encodeInto(input.take(length), bytes.subarray(offset)).written;
      return isHarness ? system.readable().then(read) : read();
    },
    /** @param {number} file @param {unknown} text */
    writeSync: (file, text) => (system.write(`${text}`, file === 2), `${text}`.length),
    existsSync: (/** @type {string} */ file) => files.has(path.resolve(folder, file)),
  };

  class Interface extends Silent {}
  const readline = { Interface, createInterface: isHarness ? () => new Interface() : input.createInterface };
  const console = createNodeConsole((text, isError) => (isError ? process.stderr : process.stdout).write(text));
  /** @type {Record<string, object>} */
  const modules = {
    buffer: { Buffer },
    console,
    fs,
    os: { EOL: "\n" },
    path,
    readline: { ...readline, promises: readline },
    "readline/promises": readline,
    "timers/promises": {},
    util: { inspect: (/** @type {unknown} */ value) => shown(value, 1) },
    ...(isHarness && { "internal/deps/acorn/acorn/dist/acorn": acorn, stream: { PassThrough: Silent }, vm: { runInThisContext } }),
  };
  return {
    argv,
    exit,
    input,
    /** @type {Map<string, object>} */
    modules: new Map([["process", process], ...Object.entries(modules).map(([name, it]) => /** @type {const} */ ([name, onlyThese(name, it)]))]),
    globals: { ...timers.globals, process, Buffer, global: self, console: { ...console, clear() {} } },

    /** Whether the program has a listener for an error that nothing caught. @param {unknown} error */
    handles(error) {
      const listener = listeners.get("uncaughtException") ?? listeners.get("unhandledRejection");
      listener?.(error);
      return Boolean(listener);
    },
  };
}
