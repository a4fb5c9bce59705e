"""Loads a student's Python without playing its game, and calls one function by name.

docs/functions.md describes the exchange. steps.py builds on this file for every other call.
"""

import ast
import getpass
import importlib.machinery
import io
import os
import sys
import threading
import time
import types
from collections.abc import Callable
from typing import Any, NoReturn

Answer = Callable[[str], None]

ENTRY, NAME, RETURNS = sys.argv[1:4]
# The folder that commands run in: the entry point's own, or the one above its package.
FOLDER = os.path.dirname(ENTRY)
while os.path.realpath(FOLDER).startswith(os.getcwd() + os.sep):
    FOLDER = os.path.dirname(FOLDER)
PROJECT = os.path.dirname(os.path.dirname(__file__))
questions = os.fdopen(os.dup(0))
answers = os.fdopen(os.dup(1), "w")
errors = sys.stderr
# For each thread that runs a top-level statement, the event that lets loading go on.
loading: dict[threading.Thread, threading.Event] = {}
# Why each name that the top level would have set is missing.
unset: dict[str, str] = {}
# A top-level action that uses one of these names tries the function out, or opens a window.
passed_over = {NAME, "mainloop"}
# Each is told when a function reads input, and may raise an exception.
input_watchers: list[Callable[[], None]] = []
# The libraries that the top level could not import.
import_errors: list[ImportError] = []


def reply(line: str) -> None:
    answers.write(line + "\n")
    answers.flush()


def stop(line: str) -> NoReturn:
    reply(line)
    os._exit(0)


def read_input(*_: object) -> NoReturn:
    finished = loading.get(threading.current_thread())
    if finished is None:
        for watcher in input_watchers:
            watcher()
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
    used = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(statement)}
    is_action = isinstance(statement, (ast.While, ast.Expr, ast.Assert))
    return is_action and bool(used & passed_over)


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
        if isinstance(error, ModuleNotFoundError):
            import_errors.append(error)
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


def is_in_project(path: str) -> bool:
    return os.path.realpath(path).startswith(os.path.realpath(PROJECT) + os.sep)


def isolate() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdin = Keyboard(io.BufferedReader(NoInput()))
    sys.stdout = sys.stderr = open(os.devnull, "w")
    sys.argv, sys.path[0] = [ENTRY], FOLDER
    threading.stack_size(64 << 20)
    import_module = importlib.machinery.SourceFileLoader.exec_module

    def import_without_playing(loader: Any, module: types.ModuleType) -> None:
        if is_in_project(loader.path):
            load(loader.path, module)
        else:
            import_module(loader, module)
        # asyncio takes long to import, so it is changed only if the program wants it.
        if module.__name__ == "asyncio":
            pause = module.sleep
            vars(module).update(sleep=lambda _, result=None: pause(0, result))

    for owner, name, replacement in [
        (time, "sleep", lambda _: None),
        (os, "system", lambda _: 0),
        (getpass, "getpass", read_input),
        (importlib.machinery.SourceFileLoader, "exec_module", import_without_playing),
    ]:
        setattr(owner, name, replacement)


def needs_nothing(owner: Any) -> bool:
    code = getattr(owner.__init__, "__code__", None)
    return code is None or code.co_argcount - len(owner.__init__.__defaults__ or ()) <= 1


def awaited(result: Any) -> Any:
    if not isinstance(result, types.CoroutineType):
        return result
    import asyncio

    return asyncio.run(result)


def find(module: types.ModuleType) -> Any:
    if callable(vars(module).get(NAME)):
        return vars(module)[NAME]
    for owner in list(vars(module).values()):
        if isinstance(owner, type) and NAME in vars(owner):
            if not isinstance(vars(owner)[NAME], types.FunctionType):
                return getattr(owner, NAME)
            return getattr(owner() if needs_nothing(owner) else object.__new__(owner), NAME)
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


def load_entry() -> types.ModuleType:
    module = types.ModuleType("student")
    module.__file__ = ENTRY
    package = os.path.relpath(os.path.dirname(ENTRY), FOLDER).replace(os.sep, ".")
    module.__package__ = package.strip(".")
    sys.modules["student"] = module
    load(ENTRY, module)
    return module


def begin(_first: str) -> Answer:
    import json

    function = find(load_entry())

    def answer(line: str) -> None:
        arguments = [json.loads(word) for word in line.split()]
        result = awaited(function(*arguments))
        if result is None and RETURNS == "heaps":
            result = next((each for each in arguments if isinstance(each, list)), None)
        reply(describe(result))

    return answer


def fail(error: Exception) -> NoReturn:
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    theirs = [each for each in frames if not each[0].startswith(os.path.dirname(__file__))]
    errors.writelines(traceback.format_list(theirs[-8:]))
    errors.writelines(traceback.format_exception_only(type(error), error))
    for name, why in unset.items():
        if isinstance(error, NameError) and f"'{name}'" in str(error):
            errors.write(f"{name} is set by {why}.\n")
            if import_errors and ("ModuleNotFoundError" in why or "NameError" in why):
                errors.write(f"ModuleNotFoundError: {import_errors[0]}\n")
    errors.flush()
    os._exit(1)


def for_ever(turn: Callable[[], None]) -> None:
    while True:
        turn()


def main(begin: Callable[[str], Answer]) -> None:
    answer: Answer | None = None

    def turn() -> None:
        nonlocal answer
        line = questions.readline() or os._exit(0)
        try:
            answer = answer or begin(line)
            answer(line)
        except Exception as error:
            fail(error)

    isolate()
    # A page has a loop of its own, since some browsers cannot wait inside a read.
    getattr(sys, "for_each_line", for_ever)(turn)


if __name__ == "__main__":
    main(begin)
