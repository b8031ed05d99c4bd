"""logging, on request: the arguments that `%r`, `%a` and `%s` put in a message.

A record keeps its real arguments, for filters and handlers.
"""

from collections.abc import Callable
from operator import index
from types import SimpleNamespace
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import guarded_repr, guarded_str
from reprlint._hosts._values import is_opaque, is_scalar


def hook(patches: Patches) -> None:
    record = patches.module("logging").LogRecord
    patches.wrap(record, "__init__", _init)
    patches.wrap(record, "getMessage", _get_message)


def _init(method: Callable[..., None]) -> Callable[..., None]:
    """It asks whether a lone argument is a mapping with items, which only `%(name)s` needs."""

    def wrapper(self: Any, *given: Any, **named: object) -> None:
        message, args = given[4:6] if len(given) > 5 else ("", ())
        is_lone = type(message) is str and type(args) is tuple and len(args) == 1
        if is_lone and is_opaque(args[0]) and _takes_a_position(message):
            method(self, *given[:5], (), *given[6:], **named)
            self.args = args
        else:
            method(self, *given, **named)

    return wrapper


def _takes_a_position(message: str) -> bool:
    conversions = message.replace("%%", "")
    return "%" in conversions and "%(" not in conversions


class _Argument:
    """Takes any conversion of the `%` operator that its value does."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __repr__(self) -> str:
        return guarded_repr(self._value)

    def __str__(self) -> str:
        return guarded_str(self._value)

    def __int__(self) -> int:
        return int(self._value)

    def __index__(self) -> int:
        return index(self._value)

    def __float__(self) -> float:
        return float(self._value)


class _Keywords(_Argument):
    """A lone mapping, which serves both `%s` and `%(name)s`."""

    def __getitem__(self, key: str) -> object:
        return _argument(self._value[key])


def _argument(value: object) -> object:
    return value if is_scalar(value) else _Argument(value)


def _get_message(method: Callable[[Any], str]) -> Callable[[Any], str]:
    def wrapper(self: Any) -> str:
        args = self.args
        if args:
            args = tuple(map(_argument, args)) if isinstance(args, tuple) else _Keywords(args)
        return method(SimpleNamespace(msg=_argument(self.msg), args=args))

    return wrapper
