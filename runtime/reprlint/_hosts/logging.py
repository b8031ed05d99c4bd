"""logging, on request: the arguments that `%r`, `%a` and `%s` put in a message.

A record keeps its real arguments, for filters and handlers.
"""

from collections.abc import Callable
from operator import index
from types import SimpleNamespace
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._reading import guarded_isinstance
from reprlint._hosts._text import guarded_repr, guarded_str
from reprlint._hosts._values import is_scalar


def hook(patches: Patches) -> None:
    record = patches.module("logging").LogRecord
    patches.shadow_within(record.__init__, isinstance=guarded_isinstance)
    patches.wrap(record, "getMessage", _get_message)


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
