"""Harmless copies of a value, for hosts that let the user look inside one."""

from contextlib import suppress
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType

from reprlint._hosts._text import guarded_repr
from reprlint._hosts._values import (
    StandIn,
    class_attribute,
    class_name,
    has_dynamic_lookup,
    is_computed,
    is_opaque,
    namespaces,
    stops,
)

# What tells an inspector about a class, and changes nothing that an instance does.
_DESCRIPTION = ("__doc__", "__module__", "__firstlineno__", "__init__", "__call__")


def stored_fields(obj: object) -> dict[str, object]:
    """The slots and instance dictionary of `obj`, read without running any of its code."""
    fields = {}
    for namespace in reversed(namespaces(obj)):
        for name, member in namespace.items():
            if type(member) is MemberDescriptorType:
                with suppress(AttributeError, TypeError):
                    fields[name] = member.__get__(obj)
    _, dictionary = class_attribute(obj, "__dict__")
    if type(dictionary) is GetSetDescriptorType or type(dictionary) is MemberDescriptorType:
        fields.update(dictionary.__get__(obj))
    return fields


def debugger_view(obj: object) -> StandIn:
    """A stand-in with the type name of `obj`, which expands to what `obj` stores and no more."""
    text = guarded_repr(obj)
    fields = stored_fields(obj)

    class View(StandIn):
        def __init__(self) -> None:
            pass

        def __repr__(self) -> str:
            return text

        def __dir__(self) -> list[str]:
            return list(fields)

        def __getattr__(self, name: str) -> object:
            if name not in fields:
                raise AttributeError(name)
            return fields[name]

        def __setattr__(self, name: str, value: object) -> None:
            setattr(obj, name, value)
            fields[name] = value

    View.__name__ = View.__qualname__ = class_name(obj)
    View.__module__ = class_attribute(obj, "__module__")[1] or "builtins"
    return View()


def inspectable(obj: object) -> object:
    """Return `obj`, or a double if it cannot be asked for a name that it lacks.

    The `inspect` module asks for many. The double has the same methods, fields and docstrings.
    """
    if not has_dynamic_lookup(obj) or issubclass(type(obj), type):
        return obj
    if not is_opaque(obj) and not stops(lambda value: getattr(value, "__wrapped__", None), obj):
        return obj
    members: dict[str, object] = {}
    for namespace in reversed(namespaces(obj)[:-1]):
        for name, member in namespace.items():
            if not name.startswith("__") or name in _DESCRIPTION:
                members[name] = _inert(member)
    members["__qualname__"] = vars(type)["__qualname__"].__get__(type(obj))
    members["__repr__"] = lambda self: guarded_repr(obj)
    double: object = object.__new__(type(class_name(obj), (), members))
    vars(double).update(stored_fields(obj))
    return double


def _inert(member: object) -> object:
    if type(member) is property:
        return property(doc=member.__doc__)
    if type(member) in (classmethod, staticmethod, FunctionType):
        return member
    is_active = is_computed(member) or class_attribute(member, "__set_name__")[0] is not None
    return None if is_active or type(member) is MemberDescriptorType else member
