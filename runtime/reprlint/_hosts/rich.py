"""rich: its pretty-printer, which shows locals for its own tracebacks and for structlog's.

The printer's walk is a closure, so this guards each question that the walk asks of a value. For an
opaque one every answer is no, which leaves it to be printed as a leaf.
"""

from collections.abc import Callable
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._values import (
    guarded_getattr,
    guarded_hasattr,
    guarded_isinstance,
    guarded_repr,
    is_opaque,
)
from reprlint._native import guarded

Question = Callable[..., bool]


def hook(patches: Patches) -> None:
    pretty = patches.module("rich.pretty")
    patches.shadow(pretty.traverse, repr=guarded_repr, hasattr=_hasattr)
    patches.shadow(pretty._is_namedtuple, getattr=guarded_getattr, isinstance=guarded_isinstance)
    for question in ("_is_attr_object", "_is_namedtuple", "is_dataclass"):
        patches.wrap(pretty, question, _no_if_opaque)

    def safe_isinstance(question: Question) -> Question:
        def wrapper(obj: object, classes: object) -> bool:
            return not (classes is pretty._CONTAINERS and is_opaque(obj)) and question(obj, classes)

        return wrapper

    patches.wrap(pretty, "_safe_isinstance", safe_isinstance)


def _hasattr(obj: Any, name: str) -> bool:
    """A `__rich_repr__` counts only if a trial of it ends well under the guard."""
    if not guarded_hasattr(obj, name):
        return False
    if name == "__rich_repr__" and not issubclass(type(obj), type):
        try:
            guarded(lambda value: list(value.__rich_repr__()), obj)
        except Exception:
            return False
    return True


def _no_if_opaque(question: Question) -> Question:
    return lambda obj: not is_opaque(obj) and question(obj)
