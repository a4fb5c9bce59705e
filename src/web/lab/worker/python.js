// Runs a Python program inside the worker.

import { createRecorder } from "../watch/worker.js";
import { connectOutput, guardStack, startPyodide } from "./start-pyodide.js";

/** @import { Runtime, Terminal } from "./protocol.js" */

const HARNESS = `
import _functools, gc, io, linecache, os, signal, sys, time, traceback, types
FILE = "player.py"
SAVED = [os.dup(number) for number in range(3)]

# The cache that is written in Python uses none of the browser's stack, so it can recurse deeply.
del _functools._lru_cache_wrapper, sys.modules["functools"]

class Stopped(BaseException):
    pass

def stop(_signal, frame):
    while frame and frame.f_code.co_filename != FILE:
        frame = frame.f_back
    if frame:
        stopped_at(frame.f_lineno or frame.f_code.co_firstlineno)
        raise Stopped

def sleep(seconds):
    # Unlike the one built in, it can be stopped.
    end = time.monotonic() + seconds
    while time.monotonic() < end and not is_catching_up():
        pass

time.sleep = sleep

def fix_chance(seed):
    # A module of its own, since the program may seed it from the clock, or change it.
    sys.modules.pop("random", None)
    if seed:
        import random
        random.seed(seed)
        random.seed = lambda *_, **__: None

def writer(number):
    return io.TextIOWrapper(open(number, "wb", 0, closefd=False), "utf-8", write_through=True)

def trouble(cause, error):
    told = traceback.TracebackException.from_exception(error)
    own = [frame for frame in told.stack if frame.filename == FILE]
    told.stack[:] = own
    line = own[-1].lineno if own else getattr(error, "lineno", None)
    return [cause, line or 0, "".join(told.format(chain=False))]

def run(source, execute=None, seed=None):
    fix_chance(seed)
    with open(FILE, "w", encoding="utf-8", errors="replace") as file:
        file.write(source)
    linecache.clearcache()
    sys.modules.pop("fileinput", None)
    for number, saved in enumerate(SAVED):
        os.dup2(saved, number)
    sys.stdin = open(0, encoding="utf-8", closefd=False)
    sys.stdout, sys.stderr, sys.argv = writer(1), writer(2), [FILE]
    sys.__stdin__, sys.__stdout__, sys.__stderr__ = sys.stdin, sys.stdout, sys.stderr
    signal.signal(signal.SIGINT, stop)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = FILE
    try:
        code = compile(source.lstrip("\\ufeff"), FILE, "exec")
    except Exception as error:
        return trouble("syntax", error)
    try:
        (execute or exec)(code, vars(main))
    except SystemExit as error:
        if error.code:
            return trouble("error", error)
    except BaseException as error:
        sys.setrecursionlimit(1000)
        return trouble("memory" if isinstance(error, MemoryError) else "error", error)
    finally:
        sys.setrecursionlimit(1000)
        vars(main).clear()
        gc.collect(1)
`;

const SIGINT = 2;
/**
 * @param {Record<string, Blob>} files Pyodide's, by name.
 * @returns {Promise<Runtime>}
 */
export async function loadPython(files) {
  const pyodide = await startPyodide(files);
  /** @type {Terminal | null} */
  let terminal = null;
  let [maxBytes, polls, nextSignal] = [0, 0, 0];
  const heapBytes = () => pyodide._module.HEAPU8.length;

  let unread = "";
  pyodide.setStdin({
    /** @param {Uint8Array} bytes */
    read(bytes) {
      unread ||= terminal?.read() ?? "";
      const { read, written } = new TextEncoder().encodeInto(unread, bytes);
      unread = unread.slice(read);
      return written;
    },
  });
  connectOutput(pyodide, (text, isError) => terminal?.write(text, isError));
  // Python looks here for a signal as it runs, which is far cheaper than tracing every line.
  pyodide.setInterruptBuffer({
    get 0() {
      if (++polls % 8 || !terminal?.mustStop(heapBytes() > maxBytes ? "memory" : undefined)) return 0;
      // The signal is repeated, since a bare `except` can swallow it.
      if (performance.now() < nextSignal) return 0;
      nextSignal = performance.now() + 2;
      return SIGINT;
    },
    set 0(_cleared) {},
  });
  const names = pyodide.toPy({
    stopped_at: (/** @type {number} */ line) => terminal?.stoppedAt(line),
    is_catching_up: () => terminal?.isCatchingUp?.(),
  });
  pyodide.runPython(HARNESS, { globals: names });
  const run = names.get("run");
  const recorder = createRecorder(pyodide);

  guardStack(pyodide);

  return (source, limits, watcher) => async (connected) => {
    // The heap never shrinks, so only growing it again counts.
    [terminal, unread, maxBytes] = [connected, "", Math.max(heapBytes(), limits["memory-mb"] * 2 ** 20)];
    const execute = watcher && recorder(watcher, connected);
    const result = run(source, execute, connected.seed);
    execute?.destroy();
    terminal = null;
    if (!result) return null;
    const [cause, line, output] = result.toJs();
    result.destroy();
    return { cause, line, output };
  };
}
