"""traceback: exceptions' messages, and the locals that `capture_locals=True` records.

logging, pytest, unittest, pdb, loguru and Werkzeug all get their messages from here.
"""

from __future__ import annotations

from reprlint._hosts._looks import REPORT, Look, reporting
from reprlint._hosts._patches import Patches
from reprlint._hosts._text import guarded_repr, guarded_str

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


def hook(patches: Patches) -> None:
    module = patches.module("traceback")
    patches.shadow(module.FrameSummary.__init__, repr=guarded_repr)
    patches.wrap(module, "_safe_string", _safe_string)
    patches.wrap(module.StackSummary, "_extract_from_extended_frame_gen", _extract)
    patches.wrap(module.TracebackException, "__init__", _init)


def _init(method: Callable[..., None]) -> Callable[..., None]:
    """The exceptions of a chain are one report."""
    report = reporting(method)

    def wrapper(*args: object, **options: object) -> None:
        is_first = options.get("capture_locals") and options.get("_seen") is None
        (report if is_first else method)(*args, **options)

    return wrapper


def _extract(method: Callable[..., Any]) -> Callable[..., Any]:
    def wrapper(cls: type, places: Iterable[Any], **options: object) -> Any:
        if not options.get("capture_locals"):
            return method(cls, places, **options)
        places = list(places)
        return Look(REPORT, (frame for frame, _ in places)).run(method, cls, places, **options)

    return wrapper


def _str(value: object) -> str:
    return guarded_str(value)


_str.__name__ = "str"  # a message that fails reads `<exception str() failed>`


def _safe_string(function: Callable[..., str]) -> Callable[..., str]:
    def wrapper(value: object, what: str, func: Callable[[object], str] = str) -> str:
        return function(value, what, _str if func is str else func)

    return wrapper
