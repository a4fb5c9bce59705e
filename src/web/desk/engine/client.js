// The desk's engine, in a worker. A call gets a piece's files and gives new ones, so one that fails
// or is stopped changes nothing.

import { fetchPython, pythonFailure } from "../../lab/pyodide.js";
import { loadSiteFile } from "../../page/load.js";
import { startSandbox } from "../../page/sandbox.js";
import { templateSources } from "../../page/site.js";
import { addWording, say } from "../../page/words.js";
import programSource from "../programs/worker.js?bundle";
import workerSource from "./worker.js?bundle";

/** @import { PythonSource } from "../../lab/pyodide.js" */
/** @import { Sandbox } from "../../page/sandbox.js" */
/** @import { Files } from "./files.js" */
/** @import { Calls, Lesson } from "./types.js" */

/**
 * @typedef {{python: PythonSource, files: Record<string, string>, lessons: Lesson[]}} DeskSetup What the directive gives.
 * @typedef {{doing: "python" | "grading", done: number, all: number}} Progress
 * @typedef {{piece?: Files, given?: Files, python?: PythonSource, show?: (progress: Progress) => void, stop?: AbortSignal}} Extras
 */

/** @type {DeskSetup} */
export const deskSetup = JSON.parse(document.querySelector("script.nim-desk-setup")?.textContent ?? '{"files": {}}');

/** @type {Worker | null} */
let worker = null;
/** @type {Map<number, Sandbox>} */
const sandboxes = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Fetches the engine, and the desk's wording with it. */
export async function loadDeskEngine() {
  await loadSiteFile("desk-engine.js");
  addWording("web/desk.txt", NIM_DESK_ENGINE.files["templates/web/desk.txt"]);
}

function start() {
  const started = new Worker(URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" })));
  const own = Object.entries(deskSetup.files).map(([name, text]) => [`exercises/${name}`, text]);
  const files = { ...NIM_DESK_ENGINE.files, ...Object.fromEntries(own) };
  const wording = templateSources().overrides;
  started.postMessage({ setup: { wasm: NIM_DESK_ENGINE.wasm, lessonWasm: NIM_ENGINE.wasm, files, wording } });
  return started;
}

/** @param {number} id */
function endSandbox(id) {
  sandboxes.get(id)?.end();
  sandboxes.delete(id);
}

/**
 * @param {object} request
 * @param {Extras} extras
 * @returns {Promise<any>}
 */
function send(request, { piece = new Map(), given = new Map(), python = deskSetup.python, show = () => {}, stop = new AbortController().signal }) {
  const over = new AbortController();
  return new Promise((resolve, reject) => {
    stop.throwIfAborted();
    const own = (worker ??= start());
    /** A trap leaves the engine's memory unsound, so the next call starts afresh. @param {unknown} error */
    function fail(error) {
      own.terminate();
      worker = null;
      reject(error);
    }
    const crash = (/** @type {string} */ cause) => fail(new Error(say("page.engine-failed", { cause })));
    stop.addEventListener("abort", () => fail(stop.reason), { signal: over.signal });
    own.onerror = (event) => crash(event.message ?? "");
    own.onmessage = ({ data }) => {
      if (data.reply) return "error" in data.reply ? reject(new Error(data.reply.error)) : resolve({ ...data.reply, ...data.files });
      if (data.pythonFailure) return fail(pythonFailure(python, data.pythonFailure));
      if (data.failure) return crash(data.failure);
      if (data.graded) return show({ doing: "grading", ...data.graded });
      if (data.endSandbox) return endSandbox(data.endSandbox);
      if (data.needs === "sandbox") {
        const sandbox = startSandbox(programSource);
        sandboxes.set(data.id, sandbox);
        return own.postMessage({ answers: data.id, value: sandbox.port }, [sandbox.port]);
      }
      fetchPython(python, (done) => show({ doing: "python", done, all: python.bytes }), stop).then(
        (value) => own.postMessage({ answers: data.id, value }),
        (error) => fail(stop.aborted ? error : pythonFailure(python, error)),
      );
    };
    own.postMessage({ request, piece, given });
  }).finally(() => {
    over.abort();
    [...sandboxes.keys()].forEach(endSandbox);
  });
}

/**
 * Rejects with an Error whose message is for the teacher.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @param {Extras} [extras]
 * @returns {Promise<{result: Calls[Name][1], piece: Files, made: Uint8Array<ArrayBuffer>}>}
 */
export function deskEngine(name, request, extras = {}) {
  const answer = queue.then(loadDeskEngine).then(() => send({ [name]: request }, extras));
  queue = answer.catch(() => {});
  return answer;
}
