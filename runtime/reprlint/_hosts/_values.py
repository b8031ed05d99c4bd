"""Guarded forms of what hosts do to a value: format it, ask its class, probe its attributes.

Hosts lay values out and cut them to their own limits, so text comes from `full_repr`, which leaves
a long but harmless value whole.
"""

from __future__ import annotations

from reprlint._native import Hidden, full_repr, guarded, hides, may_probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# By identity, since hashing a class can run its metaclass's code.
_SCALARS = frozenset(map(id, (type(None), bool, int, float, complex, str, bytes)))
_PLAIN = _SCALARS | frozenset(map(id, (tuple, list, dict, set, frozenset)))

_SLOT_WRAPPER = type(object.__getattribute__)


class StandIn:
    """Takes the place of a value that a host must not look into, and prints as that value would."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text


def is_scalar(obj: object) -> bool:
    return id(type(obj)) in _SCALARS


def is_plain(obj: object) -> bool:
    """Whether `obj` is a scalar or a builtin container, whatever it holds."""
    return id(type(obj)) in _PLAIN or issubclass(type(obj), StandIn)


def class_attribute(obj: object, name: str) -> tuple[type | None, object]:
    """The class that gives `type(obj)` this attribute, and its value. Runs no metaclass code."""
    for base in vars(type)["__mro__"].__get__(type(obj)):
        namespace = vars(type)["__dict__"].__get__(base)
        if name in namespace:
            return base, namespace[name]
    return None, None


def class_name(obj: object) -> str:
    return str(vars(type)["__name__"].__get__(type(obj)))


def can_disguise(obj: object) -> bool:
    """Whether reading `obj.__class__`, as isinstance() does, may run the program's code."""
    return (
        class_attribute(obj, "__class__")[0] is not object
        or type(class_attribute(obj, "__getattribute__")[1]) is not _SLOT_WRAPPER
    )


def is_opaque(obj: object) -> bool:
    """Whether a host must leave `obj` unread: it is listed, or it cannot even give its class."""
    if is_plain(obj):
        return False
    if hides(obj) or not may_probe(obj):
        return True
    if can_disguise(obj):
        try:
            guarded(lambda value: value.__class__, obj)
        except Exception:
            return True
    return False


def screen(obj: object) -> object:
    """Return `obj`, or a stand-in if it is opaque."""
    return StandIn(full_repr(obj)) if is_opaque(obj) else obj


def placeholder(obj: object, reason: str) -> str:
    name = object.__repr__(obj)[1:].rpartition(" object at ")[0]
    return f"<{name} ({reason})>"


def text_of(function: Callable[[Any], str], obj: object) -> str:
    """Return `function(obj)`, guarded as a repr is, or a placeholder."""
    if is_scalar(obj):
        return function(obj)
    return or_placeholder(lambda: guarded(function, obj), obj)


def or_placeholder(describe: Callable[[], str], obj: object) -> str:
    """Return `describe()`, or a placeholder for `obj` if that raises."""
    try:
        return describe()
    except Hidden as hidden:
        return str(hidden)
    except Exception as error:
        return placeholder(obj, f"raised {class_name(error)}")


# Each of the following shadows, in a host's module, the builtin that it is named after.


def guarded_repr(obj: object) -> str:
    return repr(obj) if is_scalar(obj) or issubclass(type(obj), StandIn) else full_repr(obj)


def guarded_ascii(obj: object) -> str:
    return guarded_repr(obj).encode("ascii", "backslashreplace").decode()


def guarded_str(obj: object) -> str:
    if class_attribute(obj, "__str__")[0] is object:
        return guarded_repr(obj)
    return text_of(str, obj)


def guarded_isinstance(obj: object, classes: Any) -> bool:
    return issubclass(type(obj), classes) if is_opaque(obj) else isinstance(obj, classes)


def guarded_getattr(obj: object, name: str, *default: object) -> Any:
    """An opaque value has no attributes, and neither has one whose lookup the guard stops."""
    if is_plain(obj):
        return getattr(obj, name, *default)
    if not is_opaque(obj):
        if class_attribute(obj, "__getattr__")[0] is None and not can_disguise(obj):
            return getattr(obj, name, *default)
        try:
            return guarded(lambda value: getattr(value, name, *default), obj)
        except Hidden:
            pass
    if not default:
        raise AttributeError(name)
    return default[0]


def guarded_hasattr(obj: object, name: str) -> bool:
    absent = object()
    return guarded_getattr(obj, name, absent) is not absent
