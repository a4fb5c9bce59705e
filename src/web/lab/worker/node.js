// As much of Node as a program needs to read lines and print.

import readlineSyncSource from "../../../../exercises/harness/preload/readline-sync.cjs?text" with { type: "text" };
import { createNodeConsole } from "./console.js";
import { createNodeInput } from "./stdin.js";
import { createTimers } from "./timers.js";
/** @import { Terminal } from "./protocol.js" */

/** @typedef {(...values: any[]) => unknown} Listener */

/**
 * @param {() => string | null} read
 * @param {Terminal["write"]} write
 * @param {(status: unknown) => void} exit
 * @param {boolean} isModule
 * @param {Terminal["isCatchingUp"]} isCatchingUp
 */
export function createNode(read, write, exit, isModule, isCatchingUp) {
  class Bytes extends Uint8Array {
    static alloc = (/** @type {number} */ size) => new Bytes(size);
    static concat = (/** @type {unknown[]} */ parts) => parts.join("");
    /** @param {string} [encoding] @param {number} [start] @param {number} [end] */
    toString(encoding, start, end) {
      return new TextDecoder().decode(this.subarray(start, end));
    }
  }
  /** @param {boolean} isError */
  const stream = (isError) => ({ write: (/** @type {unknown} */ text) => (write(`${text}`, isError), true) });
  const input = createNodeInput(read);
  const console = createNodeConsole(write);
  const process = {
    stdin: input.stdin,
    stdout: stream(false),
    stderr: stream(true),
    argv: ["node", "player.js"],
    env: {},
    platform: "linux",
    exit,
    on: () => process,
    nextTick: queueMicrotask.bind(self),
    openStdin: () => input.stdin.resume(),
  };

  /** @param {unknown} file */
  function onlyInput(file) {
    if (file !== 0 && file !== "/dev/stdin") throw new Error(`a lab has no file ${file}; read from 0`);
  }
  const fs = {
    /** @param {unknown} file */
    readFileSync(file) {
      onlyInput(file);
      let text = "";
      for (let more; (more = input.take(Infinity)); ) text += more;
      return text;
    },
    /** @param {unknown} file @param {Uint8Array} bytes */
    readSync(file, bytes, offset = 0, length = bytes.length - offset) {
      onlyInput(file);
      return new TextEncoder().encodeInto(input.take(length), bytes.subarray(offset)).written;
    },
    writeSync: (/** @type {number} */ file, /** @type {unknown} */ text) => write(`${text}`, file === 2),
  };
  /** @param {string} question */
  function ask(question = "") {
    write(`${question}`, false);
    return input.take(Infinity).replace(/\n$/, "");
  }
  const readlineSync = {};
  new Function("require", "exports", "console", readlineSyncSource)(() => ({ ask }), readlineSync, console);
  const readline = { createInterface: input.createInterface };
  /** @type {Record<string, object | undefined>} */
  const modules = {
    console,
    fs,
    process,
    os: { EOL: "\n" },
    "prompt-sync": () => ask,
    readline: { ...readline, promises: readline },
    "readline/promises": readline,
    "readline-sync": readlineSync,
  };
  /** @param {string} name */
  function load(name) {
    const found = modules[name.replace(/^node:/, "")];
    if (!found) throw new Error(`a lab has no module '${name}', only ${Object.keys(modules).join(", ")}`);
    return found;
  }

  const timers = createTimers(isCatchingUp);

  const module = { exports: {} };
  const require = Object.assign((/** @type {string} */ name) => load(name), { main: module });
  const names = {
    ...(isModule ? {} : { module, require, exports: module.exports }),
    console,
    process,
    prompt: (question = "") => ask(`${question} `),
    alert: console.log,
    Buffer: Bytes,
    global: self,
    ...timers.globals,
    setImmediate: (/** @type {Listener} */ action) => timers.globals.setTimeout(action),
    __load: load,
    __import: async (/** @type {string} */ name) => ({ ...load(name), default: load(name) }),
  };
  return { names, input, timers };
}
