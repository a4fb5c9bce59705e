"""Acts as the command `python3` inside Pyodide, for python.js beside this file."""

import _thread
import importlib
import json
import os
import runpy
import signal
import sys
import threading
import traceback
import types
from collections.abc import Callable
from typing import Any, NoReturn

# Python starts from a copy of its memory, so what is imported now costs no run anything.
USUAL = """ast bisect collections copy dataclasses dis enum fileinput functools getpass heapq
itertools linecache math operator pathlib pkgutil random re string typing"""
MONITOR = 3
monitoring: Any = vars(sys)["monitoring"]
inline_threads: list[threading.Thread] = []
# What the harness does with each line of its input.
turns: list[Callable[[], None]] = []


class Frozen(BaseException):
    """Ends a thread of the harness that would wait for ever."""


def control(*words: object) -> None:
    with open("/dev/control", "w") as device:
        device.write(json.dumps(words))


def leave(code: int) -> NoReturn:
    control("exit", code)
    raise SystemExit(code)


def start_thread(thread: threading.Thread) -> None:
    """There are no threads. The harness's run one after another, so a call does as well."""
    if not sys._getframe(1).f_code.co_filename.endswith("/build/harness.py"):
        control("beyond", "thread")
    inline_threads.append(thread)
    try:
        thread.run()
    except Frozen:
        monitoring.set_events(MONITOR, 0)
    inline_threads.pop()


def stay_frozen(code: types.CodeType, _line: int) -> None:
    if code.co_filename != stay_frozen.__code__.co_filename:
        raise Frozen


def wait_for(event: threading.Event, timeout: float | None = None) -> bool:
    if inline_threads and timeout is None and not event.is_set():
        # Every further line raises it again, so that no `except` can carry the game on.
        monitoring.set_events(MONITOR, monitoring.events.LINE)
        raise Frozen
    return event.is_set()


def prepare() -> None:
    # The cache written in Python uses none of the browser's stack, so it can recurse deeply.
    del vars(sys.modules["_functools"])["_lru_cache_wrapper"]
    importlib.reload(sys.modules["functools"])
    for name in USUAL.split():
        importlib.import_module(name)
    for name in [name for name in sys.modules if name.split(".")[0] == "asyncio"]:
        del sys.modules[name]
    monitoring.use_tool_id(MONITOR, "frozen")
    monitoring.register_callback(MONITOR, monitoring.events.LINE, stay_frozen)
    main_thread = threading.current_thread()
    for owner, name, replacement in [
        (os, "_exit", leave),
        (sys, "for_each_line", turns.append),
        (signal, "setitimer", lambda _, seconds, __=0: control("timer", seconds, signal.SIGVTALRM)),
        (threading, "current_thread", lambda: [main_thread, *inline_threads][-1]),
        (threading, "stack_size", lambda _=0: 0),
        (threading.Thread, "start", start_thread),
        (threading.Event, "wait", wait_for),
        (_thread, "start_new_thread", lambda *_: control("beyond", "thread")),
    ]:
        setattr(owner, name, replacement)
    sys.path[:] = [folder for folder in sys.path if folder.startswith("/lib")]
    vars(sys)["meta_path"].insert(0, Refuser())
    sys.dont_write_bytecode = True


class Refuser:
    def find_spec(self, name: str, *_: object) -> None:
        if name in ("asyncio", "multiprocessing"):
            control("beyond", f"uses {name}")


def begin(words: list[str]) -> None:
    scope = vars(sys.modules.setdefault("__main__", types.ModuleType("__main__")))
    if "-c" in words:
        source, *rest = words[words.index("-c") + 1 :]
        sys.argv = ["-c", *rest]
        return exec(source, scope)
    sys.path.insert(0, os.environ["PYTHONPATH"])
    importlib.import_module("sitecustomize")
    if words[0] == "-m":
        sys.argv, sys.path[:0] = words[1:], [os.getcwd()]
        runpy.run_module(words[1], run_name="__main__", alter_sys=True)
        return None
    sys.argv, sys.path[:0], scope["__file__"] = words, [os.path.dirname(words[0])], words[0]
    with open(words[0], "rb") as file:
        return exec(compile(file.read(), words[0], "exec"), scope)


def main() -> None:
    with open("/command.json") as file:
        command = json.load(file)
    os.chdir(command["folder"])
    os.environ.update(
        command["env"], NIM_CHECK_SEED=str(command["seed"]), TERM="dumb", NO_COLOR="1"
    )
    streams = {
        "stdin": open(0, encoding="utf-8", closefd=False),
        "stdout": open(1, "w", 1, "utf-8", closefd=False),
        "stderr": open(2, "w", 1, "utf-8", "backslashreplace", closefd=False),
    }
    for name, stream in streams.items():
        vars(sys).update({name: stream, f"__{name}__": stream})
        stream.reconfigure(write_through=True)
    del sys.modules["__main__"]
    carry_out(lambda: begin(command["args"]))


def take_turn() -> None:
    carry_out(turns[0])


def carry_out(work: Callable[[], None]) -> None:
    """Returns only if the harness wants another line."""
    code = 0
    try:
        work()
        if turns:
            return
    except SystemExit as error:
        code = error.code if isinstance(error.code, int) else int(error.code is not None)
        if isinstance(error.code, str):
            print(error.code, file=sys.stderr)
    except BaseException as error:
        sys.setrecursionlimit(1000)
        told = traceback.TracebackException.from_exception(error)
        told.stack[:] = [frame for frame in told.stack if not frame.filename.startswith("<")]
        code = 1
        sys.stderr.writelines(told.format())
    for output in (sys.stdout, sys.stderr):
        if not output.closed:
            output.flush()
    leave(code)
