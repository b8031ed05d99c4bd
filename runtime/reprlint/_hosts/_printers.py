"""Guards pprint and reprlib for hosts, while the program's own use of them stays as it is."""

import importlib.util
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._values import StandIn, guarded_repr, screen


def screening_method(method: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a method that formats its first argument, so that it never sees an opaque value."""

    def wrapper(self: object, obj: object, *args: object, **kwargs: object) -> Any:
        return method(self, screen(obj), *args, **kwargs)

    return wrapper


def guard_printer(patches: Patches, printer: Any) -> None:
    """Guard pprint.PrettyPrinter, or a fork of it, in place."""
    patches.shadow(printer._safe_repr, repr=guarded_repr)
    patches.wrap(printer, "_format", screening_method)
    patches.wrap(printer, "_safe_repr", screening_method)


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


def guarded_reprlib() -> Callable[[object], str]:
    """A guarded reprlib.repr."""
    import reprlib

    class Printer(reprlib.Repr):
        repr1 = screening_method(reprlib.Repr.repr1)

        def repr_instance(self, x: object, level: int) -> str:
            text = guarded_repr(x)
            # Cutting a placeholder to reprlib's 30 characters would lose the type's name.
            is_placeholder = text.startswith("<") and text.endswith(")>")
            return text if is_placeholder else super().repr_instance(StandIn(text), level)

    return Printer().repr
