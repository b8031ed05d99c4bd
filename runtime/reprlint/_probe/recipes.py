"""Ways to make an instance.

A recipe is Python source in which `$cls` stands for the class. The trial runs that source and
the reproducer prints it, so the two cannot differ.
"""

from __future__ import annotations

from collections.abc import Iterator
from types import FunctionType
from typing import Any

from .subjects import inherited, members, slot

SIZED = ["$cls(size)", "$cls(list(range(size)))", "$cls(dict.fromkeys(range(size), 0))"]

# Nothing that a trial makes is freed, so that no finalizer runs on a half-built object.
kept: list[object] = []


def make_blank(cls: type) -> tuple[object, str]:
    """An instance as `__init__` would receive it, and its recipe; else TypeError."""
    abstract = "$cls.__abstractmethods__ = ()\n" if members(cls).get("__abstractmethods__") else ""
    for allocation in _allocations(cls):
        recipe = f"{abstract}blank = {allocation}"
        scope: dict[str, Any] = {"cls": cls}
        kept.append(scope)
        try:
            exec(recipe.replace("$cls", "cls"), scope)
        except Exception:
            continue
        if type(scope["blank"]) is cls:
            return scope["blank"], recipe
    raise TypeError("no blank instance can be made")


def make_sized(cls: type, recipe: str, size: int) -> object:
    kept.append(eval(recipe.replace("$cls", "cls"), {"cls": cls, "size": size}))
    return kept[-1]


def _allocations(cls: type) -> Iterator[str]:
    if issubclass(cls, type):
        yield 'type.__new__($cls, "Blank", (), {})'
        return
    # Its own `__new__` comes first, since what that sets is there before `__init__` runs.
    new = inherited(cls, "__new__")
    function = new.__func__ if type(new) is staticmethod else new
    required = 0
    if type(function) is FunctionType:
        required = function.__code__.co_argcount - len(function.__defaults__ or ()) - 1
    yield f"$cls.__new__($cls{', None' * required})"
    for index, base in enumerate(slot(cls, "__mro__")):
        if base is object:
            yield "object.__new__($cls)"
        elif index > 0 and type(members(base).get("__new__")) is type(object.__new__):
            yield f"$cls.__mro__[{index}].__new__($cls)"
