"""Stand-ins that answer as a value does, by asking it under the guard."""

from collections.abc import Iterator
from functools import cache
from types import BuiltinMethodType, FunctionType, MethodType, MethodWrapperType
from typing import Any

from reprlint._hosts._reading import guarded_dir, guarded_getattr, guarded_len, read
from reprlint._hosts._text import guarded_repr, guarded_str
from reprlint._hosts._values import (
    StandIn,
    can_disguise,
    class_attribute,
    class_name,
    has_type,
    is_opaque,
    is_plain,
)
from reprlint._native import Hidden

# What an inspector reads from a value's type, and not from its `__class__`.
_DESCRIPTION = ("__call__", "__doc__", "__firstlineno__", "__module__")
_BOUND = (BuiltinMethodType, MethodType, MethodWrapperType)


class View(StandIn):
    """Prints as its original does, and changes that when it is changed."""

    def __init__(self, obj: object) -> None:
        object.__setattr__(self, "_reprlint_original", obj)

    def __repr__(self) -> str:
        return guarded_repr(original(self))

    def __str__(self) -> str:
        return guarded_str(original(self))

    def __setattr__(self, name: str, value: object) -> None:
        setattr(original(self), name, value)


def original(obj: object) -> Any:
    """What `obj` is a view of, or else itself."""
    return object.__getattribute__(obj, "_reprlint_original") if has_type(obj, View) else obj


def named_after(cls: type, *bases: type) -> Any:
    """A class of views that a host calls by the name of `cls`, and knows nothing else about."""
    names = (vars(type)[name].__get__(cls) for name in ("__module__", "__name__", "__qualname__"))
    return _view_class(*map(str, names), bases)


@cache
def _view_class(module: str, name: str, qualified: str, bases: tuple[type, ...]) -> type:
    """One for each name, since pydevd keeps every class that it meets."""
    return type(name, (View, *bases), {"__module__": module, "__qualname__": qualified})


def by_type(obj: object) -> Any:
    """A view of a proxy, for a host that goes by its type but also asks for its `__class__`."""
    return named_after(type(obj))(obj)


class _Inspected(View):
    """Has all that its original has, `__class__` too, but for what the guard stops."""

    def __getattribute__(self, name: str) -> object:
        obj = original(self)
        if has_type(obj, dict) and name in ("items", "keys", "values"):
            return lambda: _items(lambda value: list(getattr(value, name)()), obj)
        return inspectable(guarded_getattr(obj, name))

    def __dir__(self) -> list[str]:
        return guarded_dir(original(self))

    def __len__(self) -> int:
        try:
            return guarded_len(original(self))
        except Hidden:
            raise TypeError("its length was not read") from None

    def __bool__(self) -> bool:
        return _items(lambda value: [bool(value)], original(self)) != [False]

    def __iter__(self) -> Iterator[object]:
        return iter(_items(list, original(self)))


def _items(function: Any, obj: object) -> list[object]:
    try:
        return list(read(function, obj))
    except Hidden:
        return []


def inspected(obj: object) -> Any:
    """A view on which any attribute, the length and the items can be read."""
    if is_plain(obj):
        return obj
    found = {name: class_attribute(obj, name) for name in _DESCRIPTION}
    members = {name: value for name, (owner, value) in found.items() if owner is not None}
    members = {name: value for name, value in members.items() if not has_type(value, property)}
    members["__qualname__"] = vars(type)["__qualname__"].__get__(type(obj))
    return type(class_name(obj), (_Inspected,), members)(obj)


def inspectable(obj: Any) -> Any:
    """Return `obj`, or a view if `dir` and the `inspect` module would run the program's code."""
    if is_plain(obj) or has_type(obj, type):
        return obj
    if has_type(obj, _BOUND):  # `inspect` asks for the class of what it is bound to
        return inspected(obj) if can_disguise(obj.__self__) else obj
    has_own_dir = type(class_attribute(obj, "__dir__")[1]) is FunctionType
    return inspected(obj) if has_own_dir or is_opaque(obj) else obj
