"""Tries `repr` or a failing lookup on a blank instance.

A trial may never return, so it tells the executable each thing at the moment it sees it.
"""

from __future__ import annotations

import dis
import sys
from collections import Counter
from collections.abc import Callable
from sys import _getframe, settrace
from types import FrameType, FunctionType, MemberDescriptorType, TracebackType
from typing import Any

from .channel import Message, send
from .guard import Guard
from .places import place_of_frame
from .recipes import kept
from .sampler import sample
from .subjects import inherited, members, slot

DEFAULT_RECURSION_LIMIT = 1000
# A recursion is reported at this depth, before the stack fills: what happens then may never end,
# and a handler may hide the RecursionError.
RUNAWAY_DEPTH = 150
RUNAWAY_REPEATS = 12
LONGEST_TRAIL = 12

Stack = list[tuple[FrameType, int]]  # frames with their lines, outermost first


class Trial:
    """One call, with `instance` as its argument."""

    def __init__(self, instance: object, guard: Guard) -> None:
        self._instance = instance
        self._guard = guard
        hook = inherited(type(instance), "__getattr__")
        self._hook = hook.__code__ if type(hook) is FunctionType else None
        self._asked: Counter[str] = Counter()  # the names that reached `__getattr__`

    def run(self, action: Callable[[Any], object]) -> Message:
        sys.setrecursionlimit(DEFAULT_RECURSION_LIMIT)  # some packages raise it on import
        sample(self._on_sample)
        self._guard.observer = self._on_effect
        settrace(self._on_call)
        try:
            try:
                kept.append(action(self._instance))
            finally:
                self._stop_watching()
        except BaseException as error:
            return self._failure(error)
        return {}

    def _stop_watching(self) -> None:
        settrace(None)
        sample(None)
        self._guard.observer = None

    def _failure(self, error: BaseException) -> Message:
        missing = self._missing()
        if isinstance(error, AttributeError) and getattr(error, "obj", None) is self._instance:
            missing = missing or [str(error.name)]
        known = (RecursionError, MemoryError, SystemExit)
        kind = next((each for each in known if isinstance(error, each)), type(error))
        # That is C++ reading a size from memory that was never initialised: nothing was hoarded.
        is_garbage = kind is MemoryError and error.args == ("std::bad_alloc",)
        name = "std::bad_alloc" if is_garbage else kind.__name__
        trail = _trail(_unwound(error.__traceback__))
        return {"error": name, "trail": trail, "missing": missing}

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> None:
        code = frame.f_code
        if (code is self._hook or code.co_name == "__getattr__") and code.co_argcount == 2:
            receiver, name = map(frame.f_locals.get, code.co_varnames[:2])
            if receiver is self._instance and type(name) is str:
                self._asked[name] += 1
        try:
            _getframe(RUNAWAY_DEPTH)
        except ValueError:
            return
        stack = _stack(frame)
        repeats = Counter(each.f_code for each, _ in stack if not _is_import(each))
        if max(repeats.values(), default=0) >= RUNAWAY_REPEATS:
            self._stop_watching()
            send("recursing", trail=_trail(stack[:-1]), missing=self._missing())

    def _on_effect(self, action: str, event: str) -> None:
        stack = _stack(_getframe())
        if not any(_is_import(frame) for frame, _ in stack):
            self._guard.observer = None
            send("effect", action=action, audit_event=event, trail=_trail(stack))

    def _on_sample(self, frame: FrameType | None) -> None:
        send("busy", trail=_trail(_stack(frame)))

    def _missing(self) -> list[str]:
        """Those names that a built instance has, so that their absence marks an unbuilt one."""
        cls = type(self._instance)
        if not self._asked:
            return []
        assigned = _assigned_by_init(cls)

        def is_state(name: str) -> bool:
            on_class = inherited(cls, name)
            if on_class is not None and type(on_class) is not MemberDescriptorType:
                return False
            return name in assigned or (self._asked[name] > 2 and not name.endswith("__"))

        return sorted(filter(is_state, self._asked))


def _assigned_by_init(cls: type) -> set[str]:
    inits = (members(base).get("__init__") for base in slot(cls, "__mro__"))
    return {
        instruction.argval
        for init in inits
        if type(init) is FunctionType
        for instruction in dis.get_instructions(init)
        if instruction.opname == "STORE_ATTR"
    }


def _is_import(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith("<frozen importlib")


def _is_ours(frame: FrameType) -> bool:
    return frame.f_globals.get("__package__") == __package__


def _stack(frame: FrameType | None) -> Stack:
    stack = []
    while frame and frame.f_code is not Trial.run.__code__:
        stack.append((frame, frame.f_lineno))
        frame = frame.f_back
    return stack[::-1]


def _unwound(traceback: TracebackType | None) -> Stack:
    stack = []
    while traceback:
        stack.append((traceback.tb_frame, traceback.tb_lineno))
        traceback = traceback.tb_next
    return stack


def _trail(stack: Stack) -> list[Message]:
    """The steps up to the first that comes round again; of a long trail, its two ends."""
    steps: dict[tuple[object, int], FrameType] = {}
    for frame, line in stack:
        if (frame.f_code, line) in steps:
            break
        if not _is_ours(frame):
            steps[frame.f_code, line] = frame
    places = [place_of_frame(frame, line) for (_, line), frame in steps.items()]
    del places[LONGEST_TRAIL // 2 : -LONGEST_TRAIL // 2]
    return places
