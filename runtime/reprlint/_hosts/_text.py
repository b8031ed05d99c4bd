"""Guarded forms of `repr` and `str`.

Hosts lay values out and cut them to their own limits, so a long but harmless value is left whole.
"""

from __future__ import annotations

from reprlint._hosts._values import StandIn, class_attribute, class_name, is_opaque, is_scalar
from reprlint._native import Hidden, debugger_repr, full_repr, guarded, placeholder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

Text: TypeAlias = str  # for annotations in Writer, where `str` names a method

_args_of = vars(BaseException)["args"].__get__


def uninspected(obj: object) -> str:
    """For a value that may hold secrets which its host scrubs by key, and cannot be asked."""
    return placeholder(obj, "opaque", "not inspected")


def reason_in(text: str, obj: object) -> str | None:
    """The reason that `text` gives, if it is a placeholder for `obj`."""
    name, _, rest = text.partition(" (")
    if not name.startswith("<") or " " in name or not name.endswith(f".{class_name(obj)}"):
        return None
    reason = rest.partition(")")[0].partition(",")[0]
    return reason if reason.isalpha() else None


class Writer:
    """Writes values for one kind of host. Its methods shadow the builtins of their names."""

    def __init__(self, *, shows_fields: bool) -> None:
        self._shows_fields = shows_fields
        self._repr = debugger_repr if shows_fields else full_repr

    def call(self, function: Callable[[Any], Text], obj: object) -> Text:
        """Return `function(obj)`, guarded as a repr is, or a placeholder if the guard stops it."""
        try:
            return function(obj) if is_scalar(obj) else guarded(function, obj, self._shows_fields)
        except Hidden as hidden:
            return f"{hidden}"

    def text(self, function: Callable[[Any], Text], obj: object) -> Text:
        """As `call`, with a placeholder for an error too."""
        try:
            return self.call(function, obj)
        except Exception as error:
            return placeholder(obj, "error", class_name(error), self._shows_fields)

    def screen(self, obj: object) -> object:
        """Return `obj`, or a stand-in if it is opaque."""
        return StandIn(self._repr(obj)) if is_opaque(obj) else obj

    def stand_in(self, obj: object) -> object:
        """Something that formats as `obj` does by `%r`, and has already been through the guard."""
        return obj if is_scalar(obj) else StandIn(self.repr(obj))

    def repr(self, obj: object) -> Text:
        return repr(obj) if is_scalar(obj) or issubclass(type(obj), StandIn) else self._repr(obj)

    def ascii(self, obj: object) -> Text:
        return self.repr(obj).encode("ascii", "backslashreplace").decode()

    def str(self, obj: object) -> Text:
        """Like the builtin, this lets an error from `__str__` through."""
        owner = class_attribute(obj, "__str__")[0]
        if owner is object:
            return self.repr(obj)
        if owner is BaseException or owner is KeyError or owner is AttributeError:
            # Written from its arguments, a message keeps the words around a hazard.
            args = _args_of(obj)
            if len(args) != 1:
                return self.repr(args) if args else ""
            if owner is KeyError:
                return self.repr(args[0])
            if not issubclass(type(args[0]), BaseException):  # which could be `obj` itself
                return self.str(args[0])
        return self.call(str, obj)


# Stored fields can be secrets. Tracers and debuggers show them, as they show every argument;
# hosts that keep or send their text do not.
with_fields = Writer(shows_fields=True)
without_fields = Writer(shows_fields=False)


class _StrType(type):
    def __instancecheck__(cls, obj: object) -> bool:
        return isinstance(obj, str)

    def __subclasscheck__(cls, other: type) -> bool:
        return issubclass(other, str)

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        is_conversion = len(args) == 1 and not kwargs
        return without_fields.str(*args) if is_conversion else str(*args, **kwargs)


class GuardedStr(metaclass=_StrType):
    """Shadows `str` in code that calls it, and may also pass it to isinstance()."""
