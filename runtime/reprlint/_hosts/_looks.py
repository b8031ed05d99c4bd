"""What the values of one report, or of one listing in a debugger, have in common.

They share a budget, so many costly values take no longer than a few. And the `self` of an
`__init__` that raised is unbuilt, wherever among them it turns up.
"""

from __future__ import annotations

import sys
from types import TracebackType

from reprlint._hosts._values import finished, has_type
from reprlint._native import LOOK, get_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from types import FrameType
    from typing import Any

    Function = Callable[..., Any]

# Steps for each of `max_calls`. A person is waiting for a listing.
REPORT = 100
LISTING = 50
_GLANCE = 10

_slot_of = {name: vars(BaseException)[name].__get__ for name in ("__cause__", "__context__")}
_traceback_of = vars(BaseException)["__traceback__"].__get__


class Look:
    """One inside another carries on with its budget, and its unbuilt values."""

    def __init__(self, size: int | None, frames: Iterable[FrameType] = ()) -> None:
        steps, unbuilt, walked = LOOK.get() or (None, (), {})
        if steps is None and size is not None:
            steps = _budget(size)
        self._shared = steps, (*unbuilt, *_left_unbuilt(frames)), walked

    def run(self, function: Function, /, *args: object, **kwargs: object) -> Any:
        token = LOOK.set(self._shared)
        try:
            return finished(function(*args, **kwargs))
        finally:
            LOOK.reset(token)


def glance(function: Function, obj: object) -> Any:
    """Return `function(obj)`, on a small budget that is no part of the look around it."""
    token = LOOK.set((_budget(_GLANCE), (LOOK.get() or (None, ()))[1], {}))
    try:
        return function(obj)
    finally:
        LOOK.reset(token)


def _budget(size: int) -> memoryview:
    steps = memoryview(bytearray(8)).cast("q")
    steps[0] = size * get_settings()["max_calls"]
    return steps


def steps_left() -> memoryview | None:
    """The one number that counts the budget down, inside a report or a listing."""
    look = LOOK.get()
    return None if look is None else look[0]


def reporting(function: Function) -> Function:
    """Decorates what reports an exception: one that it is given, or the one being handled."""

    def wrapper(*args: object, **kwargs: object) -> Any:
        frames = frames_of(sys.exception(), *args, *kwargs.values())
        return Look(REPORT, frames).run(function, *args, **kwargs)

    return wrapper


def reporting_own(attribute: str) -> Callable[[Function], Function]:
    """The same for a method, whose object keeps the exception under that name."""

    def decorator(method: Function) -> Function:
        def wrapper(self: object, *args: object, **kwargs: object) -> Any:
            frames = frames_of(getattr(self, attribute, None))
            return Look(REPORT, frames).run(method, self, *args, **kwargs)

        return wrapper

    return decorator


def listing(function: Function) -> Function:
    """Decorates what lists the variables of a frame, or the children of a value."""
    return lambda *args, **kwargs: Look(LISTING).run(function, *args, **kwargs)


def frames_of(*values: Any) -> Iterator[FrameType]:
    """Those of each traceback, `exc_info` and exception in `values`, with its chain and group."""
    pending, seen = list(values), set()
    while pending:
        if id(value := pending.pop()) in seen:
            continue
        seen.add(id(value))
        if type(value) is TracebackType:
            yield value.tb_frame
            pending.append(value.tb_next)
        elif has_type(value, BaseException):
            pending += (_traceback_of(value), *(slot(value) for slot in _slot_of.values()))
            if has_type(value, BaseExceptionGroup):
                pending += value.exceptions
        elif type(value) is tuple and len(value) == len(sys.exc_info()):
            pending += value


def _left_unbuilt(frames: Iterable[FrameType]) -> list[object]:
    """An `__init__` that is still running has caught the exception, and may yet finish."""
    raised = {frame for frame in frames if frame.f_code.co_name == "__init__"}
    running: FrameType | None = sys._getframe() if raised else None
    while running is not None:
        raised.discard(running)
        running = running.f_back
    names = ((frame, frame.f_code.co_varnames[0]) for frame in raised if frame.f_code.co_argcount)
    return [frame.f_locals[name] for frame, name in names if name in frame.f_locals]
