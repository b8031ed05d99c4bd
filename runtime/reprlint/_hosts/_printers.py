"""Guards pprint and reprlib for hosts, while the program's own use of them stays as it is."""

from __future__ import annotations

import importlib.util
from functools import cache
from io import StringIO

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import format_once, guarded_repr
from reprlint._hosts._values import StandIn, class_name, finished, is_opaque, is_plain
from reprlint._native import repr_and_reason

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

    Method = Callable[..., Any]


def formatting(method: Method) -> Method:
    """Decorates a method that takes its first argument apart, and returns or yields its text."""

    def wrapper(self: object, obj: object, *args: object, **kwargs: object) -> Any:
        if is_plain(obj):
            return method(self, obj, *args, **kwargs)
        return format_once(lambda value: finished(method(self, value, *args, **kwargs)), obj)

    return wrapper


def writing(method: Method) -> Method:
    """As `formatting`, for one that writes to a stream: a stop must leave nothing in that."""

    def wrapper(self: object, obj: object, stream: Any, *args: object) -> None:
        def text_of(value: object) -> str:
            method(self, value, own := StringIO(), *args)
            return own.getvalue()

        if is_opaque(obj):
            stream.write(format_once(text_of, obj))
        else:
            method(self, obj, stream, *args)

    return wrapper


def guard_printer(patches: Patches, printer: Any) -> None:
    """Guard pprint.PrettyPrinter, or a fork of it, in place."""
    patches.shadow(printer._safe_repr, repr=guarded_repr)
    has_stream = "stream" in printer._format.__code__.co_varnames
    patches.wrap(printer, "_format", writing if has_stream else formatting)
    patches.wrap(printer, "_safe_repr", formatting)


@cache
def guarded_pprint() -> ModuleType:
    """A private copy of the pprint module."""
    spec = importlib.util.find_spec("pprint")
    if spec is None or spec.loader is None:
        raise ImportError("pprint is missing")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    guard_printer(Patches(), module.PrettyPrinter)
    return module


@cache
def guarded_reprlib(base: Any) -> Callable[[object], str]:
    """The `repr` method of a guarded reprlib.Repr, or of a subclass."""

    class Printer(base):  # type: ignore[misc]
        def repr1(self, x: object, level: int) -> Any:
            if is_opaque(x) or not hasattr(self, f"repr_{class_name(x)}"):
                return self.repr_instance(x, level)
            return super().repr1(x, level)

        def repr_instance(self, x: object, level: int) -> Any:
            if type(x) is StandIn:
                return super().repr_instance(x, level)
            text, reason = repr_and_reason(x)
            # Cutting a placeholder to reprlib's 30 characters would lose the type's name.
            return text if reason else super().repr1(StandIn(text), level)

    return Printer().repr  # type: ignore[no-any-return]
