"""For a value that a person or the program asks to see, which runs as it would without reprlint.

Only one that is listed by hand, or as hanging or crashing, is withheld.
"""

import gc
from collections import ChainMap, UserDict, UserList, deque
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from types import MappingProxyType, MethodType, SimpleNamespace

from reprlint._hosts._text import guarded_repr
from reprlint._hosts._values import StandIn, declared_fields, has_type, is_plain, is_scalar
from reprlint._native import withholds

# Their reprs show what they hold, and so do pretty-printers.
_HOLDERS: tuple[type, ...] = (
    *(tuple, list, dict, set, frozenset, deque, ChainMap, UserDict, UserList),
    *(BaseException, MappingProxyType, MethodType, SimpleNamespace, partial, slice),
    *(type({}.keys()), type({}.values()), type({}.items())),
)

is_overruled = ContextVar("is_overruled", default=False)


def is_withheld(obj: object) -> bool:
    return not is_plain(obj) and withholds(obj) and not is_overruled.get()


def holds(obj: object, test: Callable[[object], bool]) -> bool:
    """Whether `test` is true of `obj`, or of anything in its containers and declared fields."""
    pending, seen = [obj], set()
    while pending:
        value = pending.pop()
        if is_scalar(value) or id(value) in seen:
            continue
        seen.add(id(value))
        if test(value):
            return True
        if has_type(value, _HOLDERS) or declared_fields(value):
            pending += (part for part in gc.get_referents(value) if part is not type(value))
    return False


def asked_repr(obj: object, /) -> str:
    return guarded_repr(obj) if holds(obj, is_withheld) else repr(obj)


def unless_withheld(obj: object) -> object:
    """Return `obj`, or a stand-in. What it holds is left for the host to come to."""
    return StandIn(guarded_repr(obj)) if is_withheld(obj) else obj
