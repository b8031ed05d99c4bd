"""rich: its pretty-printer, which shows locals for its own tracebacks and for structlog's.

The printer's walk is a closure, so this guards each question that the walk asks of a value. For an
opaque one every answer is no, which leaves it to be printed as a leaf.
"""

import inspect
from collections.abc import Callable
from types import FunctionType, SimpleNamespace
from typing import Any

from reprlint._hosts._patches import Patches, uses
from reprlint._hosts._text import GuardedStr, guarded_repr
from reprlint._hosts._values import (
    class_attribute,
    declared_fields,
    guarded_getattr,
    guarded_hasattr,
    guarded_isinstance,
    is_opaque,
    is_plain,
    placeholder_if_stopped,
    stops,
)

Question = Callable[..., bool]


def hook(patches: Patches) -> None:
    patches.when_imported("rich.pretty", _hook_printer)
    patches.when_imported("rich.traceback", _hook_tracebacks)


def _hook_printer(patches: Patches) -> None:
    pretty = patches.module("rich.pretty")
    patches.shadow(pretty.traverse, repr=_repr, hasattr=_hasattr)
    patches.shadow(pretty._is_namedtuple, getattr=guarded_getattr, isinstance=guarded_isinstance)
    for question in ("_is_namedtuple", "is_dataclass", "_is_attr_object"):
        patches.wrap(pretty, question, _no_if_leaf)

    def safe_isinstance(question: Question) -> Question:
        def wrapper(obj: object, classes: object) -> bool:
            return not (classes is pretty._CONTAINERS and _is_leaf(obj)) and question(obj, classes)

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


def _print_as_declared(obj: Any) -> None:
    """What rich would run of the value's own: `__rich_repr__`, or its attrs fields' writers."""
    if class_attribute(obj, "__rich_repr__")[0] is not None:
        list(obj.__rich_repr__())
    for field in declared_fields(obj):
        if callable(field.repr):
            field.repr(getattr(obj, field.name))


def _text_if_stopped(obj: object) -> str | None:
    """No other way of printing it will do then: that may show what its own leaves out."""
    has_own = class_attribute(obj, "__rich_repr__")[0] is not None or any(
        callable(field.repr) for field in declared_fields(obj)
    )
    return placeholder_if_stopped(_print_as_declared, obj) if has_own else None


def _is_leaf(obj: object) -> bool:
    return not is_plain(obj) and (is_opaque(obj) or _text_if_stopped(obj) is not None)


def _repr(obj: object) -> str:
    return (None if is_plain(obj) else _text_if_stopped(obj)) or guarded_repr(obj)


def _hasattr(obj: Any, name: str) -> bool:
    if not guarded_hasattr(obj, name):
        return False
    is_printer = name == "__rich_repr__" and not issubclass(type(obj), type)
    return not (is_printer and stops(lambda value: list(value.__rich_repr__()), obj))


def _no_if_leaf(question: Question) -> Question:
    return lambda obj: not _is_leaf(obj) and question(obj)
