"""Guarded forms of `repr` and `str`.

Hosts lay values out and cut them to their own limits, so a long but harmless value is left whole.
"""

from __future__ import annotations

from reprlint._hosts._looks import Look, frames_of
from reprlint._hosts._values import (
    StandIn,
    class_attribute,
    class_name,
    has_type,
    is_opaque,
    is_scalar,
)
from reprlint._native import Hidden, full_repr, guarded, hides, may_probe, placeholder, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_args_of = vars(BaseException)["args"].__get__


def uninspected(obj: object) -> str:
    """For a value that may hold secrets which its host scrubs by key, and cannot be asked."""
    return placeholder(obj, "opaque", "not inspected")


def guarded_call(function: Callable[[Any], str], obj: object) -> str:
    """Return `function(obj)`, guarded as a repr is, or a placeholder if the guard stops it."""
    try:
        return function(obj) if is_scalar(obj) else guarded(function, obj)
    except Hidden as hidden:
        return str(hidden)


def guarded_text(function: Callable[[Any], str], obj: object) -> str:
    """As `guarded_call`, with a placeholder for an error too."""
    try:
        return guarded_call(function, obj)
    except Exception as error:
        return placeholder(obj, "error", class_name(error))


def format_once(write: Callable[[Any], Any], obj: object) -> Any:
    """Return `write(obj)`, for a host's function that takes a value apart to print it.

    If that may run the program's code, all of it runs under the guard. If it is then stopped, it
    is given a stand-in that prints as the value's repr does.
    """
    if not is_opaque(obj):
        return write(obj)
    try:
        if not hides(obj) and may_probe(obj):
            return probe(write, obj)
    except Hidden:
        pass
    return write(StandIn(full_repr(obj)))


def screen(obj: object) -> object:
    """Return `obj`, or a stand-in if it is opaque."""
    return StandIn(full_repr(obj)) if is_opaque(obj) else obj


def stand_in(obj: object) -> object:
    """Something that formats as `obj` does by `%r`, and has already been through the guard."""
    return obj if is_scalar(obj) else StandIn(guarded_repr(obj))


def guarded_repr(obj: object, /) -> str:
    """`safe_repr` for a tool that shortens values itself: a long, harmless one is left whole."""
    return repr(obj) if is_scalar(obj) or issubclass(type(obj), StandIn) else full_repr(obj)


def guarded_ascii(obj: object, /) -> str:
    return guarded_repr(obj).encode("ascii", "backslashreplace").decode()


def guarded_str(obj: object, /) -> str:
    """`str(obj)` or a placeholder, as for an exception's message. Its own errors pass through."""
    if has_type(obj, BaseException):
        return str(Look(None, frames_of(obj)).run(_str, obj))
    return _str(obj)


def _str(obj: object) -> str:
    owner = class_attribute(obj, "__str__")[0]
    if owner is object:
        return guarded_repr(obj)
    if owner is BaseException or owner is KeyError or owner is AttributeError:
        # Written from its arguments, a message keeps the words around a hazard.
        args = _args_of(obj)
        if len(args) != 1:
            return guarded_repr(args) if args else ""
        if owner is KeyError:
            return guarded_repr(args[0])
        if not issubclass(type(args[0]), BaseException):  # which could be `obj` itself
            return guarded_str(args[0])
    return guarded_call(str, obj)


class _StrType(type):
    def __instancecheck__(cls, obj: object) -> bool:
        return isinstance(obj, str)

    def __subclasscheck__(cls, other: type) -> bool:
        return issubclass(other, str)

    def __eq__(cls, other: object) -> bool:
        return other is cls or other is str

    def __hash__(cls) -> int:
        return hash(str)

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        is_conversion = len(args) == 1 and not kwargs
        return guarded_str(*args) if is_conversion else str(*args, **kwargs)


class GuardedStr(metaclass=_StrType):
    """Shadows `str` in code that calls it, and may also compare a class with it."""
