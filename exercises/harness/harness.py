"""Calls a student's Python function. docs/functions.md describes the exchange."""

import ast
import asyncio
import getpass
import importlib.machinery
import inspect
import io
import json
import os
import sys
import threading
import time
import traceback
import types
from typing import Any, NoReturn

ENTRY, NAME, RETURNS = sys.argv[1:4]
FOLDER = os.path.dirname(ENTRY)
questions = os.fdopen(os.dup(0))
answers = os.fdopen(os.dup(1), "w")
# For each thread that runs a top-level statement, the event that lets loading go on.
loading: dict[threading.Thread, threading.Event] = {}
# Why each name that the top level would have set is missing.
unset: dict[str, str] = {}


def reply(line: str) -> None:
    answers.write(line + "\n")
    answers.flush()


def stop(line: str) -> NoReturn:
    reply(line)
    os._exit(0)


def read_input(*_: object) -> NoReturn:
    finished = loading.get(threading.current_thread())
    if finished is None:
        stop("input")
    # The game waits here for ever: it might catch an exception and ask again.
    finished.set()
    while True:
        threading.Event().wait()


class NoInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, _: object) -> NoReturn:
        read_input()


class Keyboard(io.TextIOWrapper):
    """Reads nothing through its buffer, whose lock a waiting game would keep."""

    def read(self, _: object = -1) -> NoReturn:
        read_input()

    def readline(self, _: object = -1) -> NoReturn:
        read_input()


def plays(statement: ast.stmt) -> bool:
    """Whether a statement tries the function out, or opens a window."""
    used = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(statement)}
    is_action = isinstance(statement, (ast.While, ast.Expr, ast.Assert))
    return is_action and bool(used & {NAME, "mainloop"})


def run(statement: ast.stmt, path: str, scope: dict[str, Any], finished: threading.Event) -> None:
    place = f"{os.path.basename(path)}, line {statement.lineno}"
    names = [
        node.id if isinstance(node, ast.Name) else node.asname or node.name
        for node in ast.walk(statement)
        if isinstance(node, ast.alias)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    ]
    unset.update(dict.fromkeys(names, f"{place}, which reads input"))
    try:
        exec(compile(ast.Module([statement], []), path, "exec"), scope)
        for name in names:
            unset.pop(name, None)
    except BaseException as error:
        unset.update(dict.fromkeys(names, f"{place}, which failed with {error!r}"))
    finished.set()


def load(path: str, module: types.ModuleType) -> None:
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    for statement in tree.body:
        if not plays(statement):
            finished = threading.Event()
            arguments = (statement, path, vars(module), finished)
            thread = threading.Thread(target=run, args=arguments, daemon=True)
            loading[thread] = finished
            thread.start()
            finished.wait()


def isolate() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdin = Keyboard(io.BufferedReader(NoInput()))
    sys.stdout = sys.stderr = open(os.devnull, "w")
    sys.argv, sys.path[0] = [ENTRY], FOLDER
    threading.stack_size(64 << 20)
    pause, import_module = asyncio.sleep, importlib.machinery.SourceFileLoader.exec_module

    def import_without_playing(loader: Any, module: types.ModuleType) -> None:
        if loader.path.startswith(FOLDER):
            load(loader.path, module)
        else:
            import_module(loader, module)

    for owner, name, replacement in [
        (time, "sleep", lambda _: None),
        (asyncio, "sleep", lambda _, result=None: pause(0, result)),
        (os, "system", lambda _: 0),
        (getpass, "getpass", read_input),
        (importlib.machinery.SourceFileLoader, "exec_module", import_without_playing),
    ]:
        setattr(owner, name, replacement)


def find(module: types.ModuleType) -> Any:
    if callable(vars(module).get(NAME)):
        return vars(module)[NAME]
    for owner in list(vars(module).values()):
        if isinstance(owner, type) and NAME in vars(owner):
            if not inspect.isfunction(vars(owner)[NAME]):
                return getattr(owner, NAME)
            needs_nothing = not inspect.signature(owner).parameters
            return getattr(owner() if needs_nothing else object.__new__(owner), NAME)
    stop("missing")


def describe(result: Any) -> str:
    if isinstance(result, dict):
        parts = list(result.values())
    elif hasattr(result, "__iter__") and not isinstance(result, (str, bytes, set)):
        parts = list(result)
    else:
        parts = list(getattr(result, "__dict__", {}).values()) or [result]
    try:
        if parts and all(int(part) == part and not isinstance(part, bool) for part in parts):
            return " ".join(str(int(part)) for part in parts)
    except (TypeError, ValueError, OverflowError):
        pass
    return "value " + repr(result)[:200].encode(errors="replace").hex()


def serve() -> None:
    module = types.ModuleType("student")
    module.__file__ = ENTRY
    sys.modules["student"] = module
    load(ENTRY, module)
    function = find(module)
    for line in questions:
        arguments = [json.loads(word) for word in line.split()]
        result = function(*arguments)
        if inspect.iscoroutine(result):
            result = asyncio.run(result)
        if result is None and RETURNS == "heaps":
            result = next((each for each in arguments if isinstance(each, list)), None)
        reply(describe(result))


errors = sys.stderr
try:
    isolate()
    serve()
except Exception as error:
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each[0] != __file__]
    errors.writelines(traceback.format_list(frames[-8:]))
    errors.writelines(traceback.format_exception_only(type(error), error))
    for name, why in unset.items():
        if isinstance(error, NameError) and f"'{name}'" in str(error):
            errors.write(f"{name} is set by {why}.\n")
    errors.flush()
    os._exit(1)
os._exit(0)
