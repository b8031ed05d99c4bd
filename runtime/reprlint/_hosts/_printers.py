"""Guards pprint and reprlib for hosts, while the program's own use of them stays as it is."""

from __future__ import annotations

import importlib.util
from functools import cache

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import guarded_repr, reason_in, screen
from reprlint._hosts._values import StandIn, class_name, is_opaque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

    Method = Callable[..., Any]


def screening(method: Method) -> Method:
    """Decorates a method that formats its first argument, so that it gets no opaque one."""

    def wrapper(self: object, obj: object, *args: object, **kwargs: object) -> Any:
        return method(self, screen(obj), *args, **kwargs)

    return wrapper


def guard_printer(patches: Patches, printer: Any) -> None:
    """Guard pprint.PrettyPrinter, or a fork of it, in place."""
    patches.shadow(printer._safe_repr, repr=guarded_repr)
    patches.wrap(printer, "_format", screening)
    patches.wrap(printer, "_safe_repr", screening)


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
            text = guarded_repr(x)
            # Cutting a placeholder to reprlib's 30 characters would lose the type's name.
            return text if reason_in(text, x) else super().repr1(StandIn(text), level)

    return Printer().repr  # type: ignore[no-any-return]
