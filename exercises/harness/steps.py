"""Runs the steps of a call in a student's Python. docs/harnesses.md describes the exchange."""

import copy
import enum
import signal
from typing import Any

import harness
import outline

MAX_TRIAL_SECONDS = 0.06
MAX_TRIAL_PARTS = 64
MAX_DEPTH = 4
# A game may catch the exception and ask again for ever.
MAX_REFUSALS = 20
CONSTANTS = {"true": True, "false": False, "null": None}
EXITED = object()


class Interrupted(BaseException):
    """Ends a call that reads input or takes too long."""


def parts(value: Any, depth: int = 0) -> list[str]:
    if value is EXITED:
        return ["exit"]
    if isinstance(value, str):
        return ['"' + value[:200].encode(errors="replace").hex()]
    inner = None
    if isinstance(value, dict):
        inner = list(value.values())
    elif hasattr(value, "__iter__") and getattr(value, "ndim", None) != 0:
        inner = None if isinstance(value, (bytes, set)) else list(value)
    elif not isinstance(value, enum.Enum) and not callable(value):
        inner = list(getattr(value, "__dict__", {}).values())
    if inner and depth < MAX_DEPTH:
        return [part for each in inner for part in parts(each, depth + 1)]
    try:
        if int(value) == value and not isinstance(value, bool):
            return [str(int(value))]
    except (TypeError, ValueError, OverflowError):
        pass
    return [("~" if value is None else "'") + repr(value)[:200].encode(errors="replace").hex()]


class Machine:
    def __init__(self, scope: dict[str, Any]) -> None:
        self.scope = scope
        self.as_loaded = {name: self.copied(value) for name, value in scope.items()}
        self.kept: dict[str, Any] = {}
        # The instance that stands for its class, as in `Bot.pick(coins)`.
        self.shared: dict[type, Any] = {}
        self.is_trial = self.is_making = False
        self.interruptions: list[str] = []

    @staticmethod
    def copied(value: Any) -> Any:
        is_small = type(value) in (list, dict, set) and len(value) <= MAX_TRIAL_PARTS
        return copy.copy(value) if is_small else value

    def reset(self) -> None:
        self.scope.clear()
        self.scope.update({name: self.copied(value) for name, value in self.as_loaded.items()})
        self.kept.clear()
        self.shared.clear()

    def interrupt(self, why: str) -> None:
        if (self.is_trial or self.is_making) and len(self.interruptions) < MAX_REFUSALS:
            self.interruptions.append(why)
            raise Interrupted

    def instance(self, owner: type) -> Any:
        if owner not in self.shared:
            made: Any = object.__new__(owner)
            self.is_making = True
            try:
                if harness.needs_nothing(owner):
                    made.__init__()
            except Interrupted:
                # The rest of the constructor would set up a game.
                self.interruptions.clear()
            finally:
                self.is_making = False
            self.shared[owner] = made
        return self.shared[owner]

    def holder(self, owner: Any, name: str) -> Any:
        """A class holds its static members, and its shared instance the others."""
        if not isinstance(owner, type):
            return owner
        member = outline.members(owner).get(name, EXITED)
        is_static = isinstance(member, (staticmethod, classmethod, type)) or not (
            member is EXITED
            or hasattr(member, "__get__")
            or name in getattr(self.shared.get(owner), "__dict__", {})
        )
        return owner if is_static else self.instance(owner)

    def named(self, name: str) -> Any:
        if name in self.scope or self.is_trial:
            return self.scope.get(name)
        for owner in list(self.scope.values()):
            if isinstance(owner, type) and name in outline.members(owner):
                return getattr(self.holder(owner, name), name)
        harness.stop(f"missing {name.encode().hex()}")

    def step(self, word: str, stack: list[Any]) -> None:
        action, _, name = word.partition(":")
        name, _, count = name.partition(":")
        start = len(stack) - int(count or 0)
        given, stack[start:] = stack[start:], []
        if action in ("call", "method"):
            owner = self.holder(stack.pop(), name) if action == "method" else None
            if action == "method" and not hasattr(owner, name) and not self.is_trial:
                harness.stop(f"missing {name.encode().hex()}")
            function = getattr(owner, name) if action == "method" else self.named(name)
            try:
                stack.append(harness.awaited(function(*given)))
            except SystemExit:
                stack.append(EXITED)
        elif action == "list":
            stack.append(given)
        elif action == "map":
            stack.append({given[at]: given[at + 1] for at in range(0, len(given), 2)})
        elif action == "text":
            stack.append(bytes.fromhex(name).decode())
        elif action == "get":
            stack.append(self.named(name))
        elif action == "set":
            self.scope[name] = stack.pop()
        elif action == "field":
            owner = self.holder(stack.pop(), name)
            stack.append(getattr(owner, name, None) if self.is_trial else getattr(owner, name))
        elif action == "put":
            value = stack.pop()
            setattr(self.holder(stack.pop(), name), name, value)
        elif action == "keep":
            self.kept[name] = stack[-1]
        elif action == "drop":
            stack.pop()
        elif action == "reset":
            self.reset()
        elif action in CONSTANTS:
            stack.append(CONSTANTS[action])
        elif action not in ("try", "for", "width"):
            stack.append(float(word) if "." in word else int(word))

    def run(self, words: list[str]) -> str:
        stack: list[Any] = []
        shown, at = [], 0
        while at < len(words):
            word = words[at]
            at += 1
            if word == "show":
                most = MAX_TRIAL_PARTS if self.is_trial else None
                shown.append(" ".join(parts(stack.pop())[:most]))
            elif word.startswith("kept:"):
                _, key, count = word.split(":")
                if key in self.kept:
                    stack.append(self.kept[key])
                    at += int(count)
            else:
                self.step(word, stack)
        return " | ".join(shown)

    def trial(self, words: list[str]) -> str:
        self.interruptions.clear()
        try:
            try:
                set_timer(MAX_TRIAL_SECONDS)
                line = self.run(words)
            finally:
                set_timer(0)
        except (TypeError, AttributeError, LookupError):
            line = "unfit"
        except BaseException:
            line = "failed"
        return self.interruptions[0] if self.interruptions else line

    def answer(self, words: list[str]) -> str:
        self.is_trial = words[0] == "try"
        if self.is_trial:
            return self.trial(words)
        try:
            return self.run(words)
        except NameError as error:
            for name in outline.set_by_the_game(self.scope):
                why = harness.unset.get(name, "a function of the game")
                is_game = "failed" not in why or ("NameError" in why and not harness.import_errors)
                if f"name '{name}'" in str(error) and is_game:
                    harness.stop("unset " + f"{name} is set by {why}".encode().hex())
            raise


def set_timer(seconds: float) -> None:
    # Windows has none, so there the checker ends a slow call by starting again.
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds / 10)


def begin(first: str) -> harness.Answer:
    harness.passed_over |= {word[4:] for word in first.split() if word.startswith("for:")}
    machine = Machine(vars(harness.load_entry()))
    harness.input_watchers.append(lambda: machine.interrupt("asked"))
    if hasattr(signal, "SIGVTALRM"):
        signal.signal(signal.SIGVTALRM, lambda *_: machine.interrupt("slow"))

    def answer(line: str) -> None:
        words = line.split()
        if words[:1] == ["outline"]:
            harness.reply(";".join(["outline", *outline.records(machine.scope)]))
        elif words:
            harness.reply(machine.answer(words))

    return answer


harness.main(begin)
