"""rich: its pretty-printer, which shows locals for its own tracebacks and for structlog's.

The printer's walk is a closure, so this guards each question that the walk asks of a value. For an
opaque one every answer is no, which leaves it to be printed as a leaf.
"""

import inspect
from collections.abc import Callable
from types import FunctionType, SimpleNamespace
from typing import Any

from reprlint._hosts._patches import Patches, uses
from reprlint._hosts._text import GuardedStr, without_fields
from reprlint._hosts._values import (
    declared_fields,
    guarded_getattr,
    guarded_hasattr,
    guarded_isinstance,
    is_opaque,
    stops,
)
from reprlint._native import probe

Question = Callable[..., bool]


def hook(patches: Patches) -> None:
    patches.when_imported("rich.pretty", _hook_printer)
    patches.when_imported("rich.traceback", _hook_tracebacks)


def _hook_printer(patches: Patches) -> None:
    pretty = patches.module("rich.pretty")
    patches.shadow(pretty.traverse, repr=without_fields.repr, hasattr=_hasattr)
    patches.shadow(pretty._is_namedtuple, getattr=guarded_getattr, isinstance=guarded_isinstance)
    for question in ("_is_namedtuple", "is_dataclass"):
        patches.wrap(pretty, question, _no_if_opaque)
    patches.wrap(pretty, "_is_attr_object", _is_attr_object)

    def safe_isinstance(question: Question) -> Question:
        def wrapper(obj: object, classes: object) -> bool:
            return not (classes is pretty._CONTAINERS and is_opaque(obj)) and question(obj, classes)

        return wrapper

    patches.wrap(pretty, "_safe_isinstance", safe_isinstance)


def _hook_tracebacks(patches: Patches) -> None:
    extract = patches.module("rich.traceback").Traceback.extract.__func__
    patches.shadow_within(extract, str=GuardedStr)
    if uses(extract, "inspect"):  # since 13.9, to leave out classes and functions
        questions = {
            "isclass": lambda obj: guarded_isinstance(obj, type),
            "isfunction": lambda obj: guarded_isinstance(obj, FunctionType),
        }
        patches.shadow(extract, inspect=SimpleNamespace(**(vars(inspect) | questions)))


def _hasattr(obj: Any, name: str) -> bool:
    """A `__rich_repr__` counts only if a trial of it ends well under the guard."""
    if not guarded_hasattr(obj, name):
        return False
    if name == "__rich_repr__" and not issubclass(type(obj), type):
        try:
            probe(lambda value: list(value.__rich_repr__()), obj)
        except Exception:
            return False
    return True


def _no_if_opaque(question: Question) -> Question:
    return lambda obj: not is_opaque(obj) and question(obj)


def _is_attr_object(question: Question) -> Question:
    """A field of an attrs class may name a function to write it, which rich would call."""

    def wrapper(obj: object) -> bool:
        if is_opaque(obj) or not question(obj):
            return False
        own = [field for field in declared_fields(obj) if callable(field.repr)]
        return not own or not stops(
            lambda value: [field.repr(getattr(value, field.name)) for field in own], obj
        )

    return wrapper
