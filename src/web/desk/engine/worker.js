// The worker that runs the desk's engine, on files in memory. src/desk/mod.rs names its folders.

import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI, wasi } from "@bjorn3/browser_wasi_shim";
import { fromBase64, piped } from "../../page/bytes.js";
import { createWaiting } from "./asyncify.js";
import { filesIn, folderOf } from "./files.js";
import { PythonFailure, createPool } from "./pool.js";
import { createProcesses } from "./processes.js";

/** @import { Directory } from "@bjorn3/browser_wasi_shim" */
/** @import { Files } from "./files.js" */

const disk = new PreopenDirectory("/", new Map());
const top = disk.dir.contents;
/** @type {Map<number, (value: any) => void>} */
const asked = new Map();
let lastId = 0;
/** What the engine printed before it trapped. */
let complaint = "";
/** @type {Promise<() => unknown>} */
let ready;

/** @param {"sandbox" | "python"} needs @returns {{id: number, answer: Promise<any>}} */
function askPage(needs) {
  const id = ++lastId;
  self.postMessage({ needs, id });
  return { id, answer: new Promise((resolve) => asked.set(id, resolve)) };
}

const pool = createPool(askPage, (id) => self.postMessage({ endSandbox: id }));

/** @param {{wasm: string, lessonWasm: string, files: Record<string, string>, wording: Record<string, string>}} setup */
async function load({ wasm, lessonWasm, files, wording }) {
  top.set("builtin", folderOf([...Object.entries(files), ["web/engine.wasm.gz", fromBase64(lessonWasm)]]));
  top.set("wording", folderOf(Object.entries(wording)));
  const progress = ConsoleStdout.lineBuffered((line) => {
    const [done, all] = line.split("/").map(Number);
    self.postMessage({ graded: { done, all } });
  });
  const errors = ConsoleStdout.lineBuffered((line) => (complaint += ` ${line}`));
  const system = new WASI([], [], [new OpenFile(new File([])), progress, errors, disk], { debug: false });
  const scratch = (/** @type {string} */ name) => filesIn(/** @type {Directory} */ (top.get("tmp")).contents.get(name), `/tmp/${name}`);
  const { waitFor, run } = createWaiting(() => exports);
  const imports = {
    // Nothing is a link, and this is the answer by which `realpath` knows that.
    wasi_snapshot_preview1: { ...system.wasiImport, path_readlink: () => wasi.ERRNO_INVAL },
    process: createProcesses(pool, scratch, () => exports.memory.buffer, waitFor),
  };
  const bytes = await piped(fromBase64(wasm), new DecompressionStream("gzip")).arrayBuffer();
  const { instance } = await WebAssembly.instantiate(bytes, imports);
  const exports = /** @type {import("./asyncify.js").Exports & {nim_desk: () => void}} */ (instance.exports);
  system.initialize({ exports });
  return () => run(exports.nim_desk);
}

/** @param {{request: object, piece: Files, given: Files}} call */
async function answer({ request, piece, given }) {
  const run = await ready;
  const drop = folderOf([]);
  drop.contents.set(`${Date.now()}-${++lastId}`, folderOf(given));
  top.set("given", drop).set("piece", folderOf(piece)).set("tmp", folderOf([]));
  top.set("made", new File([])).set("request.json", new File(new TextEncoder().encode(JSON.stringify(request))));
  complaint = "";
  await run();
  pool.clear();
  const content = (/** @type {string} */ name) => filesIn(top.get(name)).get("");
  const reply = JSON.parse(new TextDecoder().decode(content("reply.json")));
  return { reply, files: { piece: filesIn(top.get("piece")), made: content("made") } };
}

self.onmessage = async ({ data }) => {
  if (data.answers) return asked.get(data.answers)?.(data.value);
  if (data.setup) return void (ready = load(data.setup));
  try {
    self.postMessage(await answer(data));
  } catch (error) {
    self.postMessage(error instanceof PythonFailure ? { pythonFailure: error.message } : { failure: `${error}${complaint}` });
  }
};
