// The Rust core, run in a worker so that no computation can freeze the page.

import { templateSources } from "../page/site.js";
import { say } from "../page/words.js";
import workerSource from "./worker.js?bundle";
/** @import { EngineSetup } from "./core.js" */
/** @import { Calls } from "./types.js" */

/** @returns {EngineSetup} */
export function engineSetup() {
  return { wasm: NIM_ENGINE.wasm, sources: templateSources() };
}

/** @type {Worker | null} */
let worker = null;
/** The engine answers in order. @type {{resolve: (result: any) => void, reject: (error: Error) => void}[]} */
const waiting = [];

/** A trap leaves the core's memory unsound, so the next call starts afresh. @param {string} cause */
function fail(cause) {
  worker?.terminate();
  worker = null;
  waiting.splice(0).forEach(({ reject }) => reject(new Error(say("page.engine-failed", { cause }))));
}

function start() {
  const program = new Blob([workerSource], { type: "text/javascript" });
  const started = new Worker(URL.createObjectURL(program));
  started.onerror = (event) => fail(event.message ?? "");
  started.onmessage = ({ data: { reply, failure } }) => {
    if (failure) return fail(failure);
    const caller = waiting.shift();
    if ("error" in reply) caller?.reject(new Error(reply.error));
    else caller?.resolve(reply.result);
  };
  started.postMessage({ setup: engineSetup() });
  return started;
}

/**
 * Rejects with an Error whose message is for the reader; backticks in it mark code.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @returns {Promise<Calls[Name][1]>}
 */
export function engine(name, request) {
  return new Promise((resolve, reject) => {
    worker ??= start();
    worker.postMessage({ request: { [name]: request } });
    waiting.push({ resolve, reject });
  });
}
