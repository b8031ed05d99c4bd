"""Finds what there is to try: a package's classes, and its modules that have a `__getattr__`.

Metaclasses and lazy modules run code on any attribute access, so everything here reads through
the slots of `type` and `ModuleType` themselves.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from types import FunctionType, ModuleType
from typing import Any, Union

from .channel import Message
from .modules import is_within

Subject = Union[type, ModuleType]  # noqa: UP007 (evaluated, and Python 3.9 lacks `|`)

# Their reprs are the interpreter's own, and the runtime bounds them itself.
STANDARD_CONTAINERS = ("builtins", "collections")


def slot(cls: type, name: str) -> Any:
    return vars(type)[name].__get__(cls)


def is_class(value: object) -> bool:
    return issubclass(type(value), type)


def members(holder: object) -> Mapping[str, Any]:
    """The namespace of a class or module; empty for anything else."""
    base = type if is_class(holder) else ModuleType
    found: Mapping[str, Any] = {}
    if issubclass(type(holder), base):
        found = vars(base)["__dict__"].__get__(holder)
    return found


def module_of(cls: type) -> str:
    try:
        name = slot(cls, "__module__")
    except AttributeError:
        return "builtins"
    return name if type(name) is str else "builtins"


def name_of(cls: type) -> str:
    return f"{module_of(cls)}.{slot(cls, '__qualname__')}"


def owner_of(cls: type, name: str) -> type | None:
    """The class in the MRO that provides `name`."""
    return next((base for base in slot(cls, "__mro__") if name in members(base)), None)


def inherited(cls: type, name: str) -> Any:
    return members(owner_of(cls, name)).get(name)


def bound_in(module: str, cls: type) -> object:
    """What the class's qualified name stands for in that module."""
    value: object = sys.modules.get(module)
    for part in slot(cls, "__qualname__").split("."):
        value = members(value).get(part)
    return value


def function_modules(cls: type) -> list[str]:
    functions = [value for value in list(members(cls).values()) if type(value) is FunctionType]
    return [str(function.__globals__.get("__name__")) for function in functions]


class Census:
    """Remembers every subject that it has met, and gives the package's own an id."""

    def __init__(self) -> None:
        self.subjects: dict[str, Subject] = {}
        self._namesakes: Counter[str] = Counter()
        self._met: dict[int, Subject] = {}

    def newcomers(self, package: str, modules: Container[str]) -> Iterator[Message]:
        """Those that have appeared since the last call. `modules` are all of the package's."""
        loaded = {name: m for name, m in sys.modules.copy().items() if is_within(name, package)}
        native = {
            id(value)
            for module in loaded.values()
            if str(members(module).get("__file__")).endswith((".so", ".pyd"))
            for value in list(members(module).values())
        }
        for cls in _all_classes():
            if self._is_new(cls) and _belongs(cls, package, native) and not _is_stray(cls, modules):
                bases = [name_of(base) for base in slot(cls, "__mro__")[1:-1]]
                yield self._enter(cls, name=name_of(cls), bases=bases, **_worth_trying(cls))
        for name, module in loaded.items():
            hook = members(module).get("__getattr__")
            if hook is not None and name in modules and self._is_new(module):
                yield self._enter(module, name=name, bases=[], repr=False, lookup=True, size=False)

    def _is_new(self, subject: Subject) -> bool:
        is_new = id(subject) not in self._met
        self._met[id(subject)] = subject
        return is_new

    def _enter(self, subject: Subject, name: str, **facts: object) -> Message:
        """The id is the same in any worker that has imported the same modules."""
        self._namesakes[name] += 1
        key = f"{name!a} {self._namesakes[name]}"
        self.subjects[key] = subject
        return {"id": key, "name": name, "class": is_class(subject), **facts}


def _all_classes() -> list[type]:
    classes: list[type] = [object]
    for cls in classes:  # grows as it is read; each class is reached from its `__base__` alone
        subclasses: list[type] = type.__subclasses__(cls)
        classes.extend(sub for sub in subclasses if slot(sub, "__base__") is cls)
    return classes


def _belongs(cls: type, package: str, native: set[int]) -> bool:
    module = module_of(cls)
    if is_within(module, package):
        return True
    # `__module__` may be rewritten, and many extensions never set it.
    if id(cls) in native and bound_in(module, cls) is not cls:
        return True
    homes = (home for home in function_modules(cls) if is_within(home, package))
    return any(bound_in(home, cls) is cls for home in homes)


def _is_stray(cls: type, modules: Container[str]) -> bool:
    """Whether it was left behind by a failed import, or by a decorator that made another."""
    module = module_of(cls)
    if module in modules and module not in sys.modules:
        return True
    bound: Any = bound_in(module, cls)
    return bound is not cls and is_class(bound) and name_of(bound) == name_of(cls)


def _worth_trying(cls: type) -> dict[str, bool]:
    """Which trials would run any code but the interpreter's own."""

    def is_custom(name: str) -> bool:
        owner = owner_of(cls, name)
        return owner is not None and not (
            module_of(owner) in STANDARD_CONTAINERS and bound_in(module_of(owner), owner) is owner
        )

    looks_up = is_custom("__getattr__") or is_custom("__getattribute__")
    # An inherited repr may still call methods that the class overrides.
    shows = inherited(cls, "__repr__") is not vars(object)["__repr__"]
    is_sized = owner_of(cls, "__len__") is not None
    return {"repr": shows, "lookup": looks_up, "size": is_sized and is_custom("__repr__")}
