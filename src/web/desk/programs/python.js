// Runs Python as a process would: each run starts from the same memory, and waits when it reads.
// Where the browser cannot wait, a program that finds no input is run again once there is more.

import { connectOutput, guardStack, startPyodide } from "../../lab/worker/start-pyodide.js";
import interpreter from "./interpreter.py";
import { createReplay } from "./replay.js";

/** @import { Replay } from "./replay.js" */
/** @import { Command, Runtime, Terminal } from "./terminal.js" */

/** What Python says when it lacks something that it has outside a page. */
const SIGNS = /** @type {const} */ ([
  [/Stack overflow \(used/, "recursion"],
  [/not support processes|\[Errno (52|138)\]/, "process"],
  [/is removed from the Python standard library|is unvendored/, "more-of-python"],
]);
const ENDED = Symbol("ended");
const STARVED = Symbol("starved");

/** Python's memory once it has started, from which it starts again several times as fast. @param {Record<string, Blob>} files */
export async function takeSnapshot(files) {
  const pyodide = await startPyodide(files, { _makeSnapshot: true });
  pyodide.runPython(`
import sys, types
module = sys.modules["_interpreter"] = types.ModuleType("_interpreter")
exec(compile(${JSON.stringify(interpreter)}, "<interpreter>", "exec"), vars(module))
module.prepare()`);
  return pyodide.makeMemorySnapshot();
}

/**
 * @param {Record<string, Blob>} pyodideFiles
 * @param {Uint8Array} snapshot
 * @returns {Promise<Runtime>}
 */
export async function loadPython(pyodideFiles, snapshot) {
  /** @type {Terminal} */
  let terminal;
  /** @type {Replay} */
  let replay;
  let maxBytes = Infinity;
  let timer = { due: Infinity, signal: 0, polls: 0 };
  // It would free objects that a later run's memory no longer holds.
  Object.assign(FinalizationRegistry.prototype, { register() {} });
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > maxBytes) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };

  /** @param {any} imports */
  function waitForInput({ wasi_snapshot_preview1: system }) {
    const { fd_read } = system;
    const isStarved = (/** @type {number} */ file) => FS.streams[file]?.node === keyboard && !replay.hasInput();
    /** @param {number} file @param {number[]} rest */
    async function wait(file, ...rest) {
      while (isStarved(file)) await terminal.more();
      return fd_read(file, ...rest);
    }
    /** @param {number} file @param {number[]} rest */
    function giveUp(file, ...rest) {
      if (isStarved(file)) throw STARVED;
      return fd_read(file, ...rest);
    }
    system.fd_read = WebAssembly.Suspending ? new WebAssembly.Suspending(wait) : giveUp;
  }

  const pyodide = await startPyodide(pyodideFiles, { _loadSnapshot: snapshot }, waitForInput);
  const { FS, _module: c } = pyodide;

  /** @param {import("./terminal.js").News} news @returns {never} */
  function end(news) {
    replay.end(news);
    throw ENDED;
  }

  connectOutput(pyodide, (text, isError) => {
    const sign = isError && SIGNS.find(([pattern]) => pattern.test(text));
    if (sign) terminal.tell({ beyond: sign[1] });
    replay.write(text, isError);
  });
  pyodide.setStdin({
    /** @param {Uint8Array} bytes */
    read(bytes) {
      const { read, written } = new TextEncoder().encodeInto(replay.nextLine(), bytes);
      replay.advance(read);
      return written;
    },
  });
  const keyboard = FS.lookupPath("/dev/stdin", { follow: true }).node;

  const device = FS.makedev(FS.createDevice.major++, 0);
  FS.registerDevice(device, {
    /** @type {(stream: unknown, heap: Int8Array, at: number, length: number) => number} */
    write(_, heap, at, length) {
      const [what, value, signal] = JSON.parse(new TextDecoder().decode(heap.slice(at, at + length)));
      if (what !== "timer") end(what === "exit" ? { code: value } : { beyond: value });
      // Twice the time, since Python is half as fast here.
      timer = { due: value ? performance.now() + 2000 * value : Infinity, signal, polls: 0 };
      return length;
    },
  });
  FS.mkdev("/dev/control", 0o222, device);
  pyodide.setInterruptBuffer({
    get 0() {
      if (timer.due === Infinity || ++timer.polls % 8 || performance.now() < timer.due) return 0;
      timer.due = performance.now() + 10;
      return timer.signal;
    },
    set 0(_cleared) {},
  });

  guardStack(pyodide);
  const [main, takeTurn] = ["main", "take_turn"].map((name) => c.stringToNewUTF8(`__import__('_interpreter').${name}()`));
  const [started, stack] = [c.HEAPU8.slice(), c.stackSave()];
  const runScript = WebAssembly.Suspending ? WebAssembly.promising(c._PyRun_SimpleString) : c._PyRun_SimpleString;

  /** @param {Command} command @param {Map<string, Uint8Array>} files */
  function reset(command, files) {
    c.HEAPU8.set(started);
    c.HEAPU8.fill(0, started.length);
    c.stackRestore(stack);
    for (const stream of FS.streams) if (stream) FS.closeStream(stream.fd);
    FS.open("/dev/stdin", "r");
    FS.open("/dev/stdout", "w");
    FS.open("/dev/stderr", "w");
    for (const [path, bytes] of files) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, bytes);
    }
    FS.writeFile("/command.json", JSON.stringify(command));
    [maxBytes, timer.due] = [started.length + command.max_bytes, Infinity];
  }

  /** Resolves to whether the program has ended, and not only run out of input. */
  async function attempt() {
    try {
      // Only our harness comes back, each time that it wants a line.
      for (let script = main; (await runScript(script)) === 0; script = takeTurn) {
        while (!replay.hasInput()) await terminal.more();
      }
      replay.end({ code: 1 });
    } catch (error) {
      if (error === STARVED) return false;
      if (error !== ENDED) terminal.tell({ beyond: `crash ${error}` });
    }
    return true;
  }

  return async (command, files, connected) => {
    [terminal, replay] = [connected, createReplay(connected, "python")];
    reset(command, files);
    terminal.tell({ isComputing: true });
    while (!(await attempt()) && (await replay.again())) reset(command, files);
  };
}
