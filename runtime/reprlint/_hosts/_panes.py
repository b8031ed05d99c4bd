"""The children of a value in a debugger: each is read under the guard, or left for a click."""

from collections import deque
from collections.abc import Callable
from functools import cached_property
from typing import Any

from reprlint._hosts._looks import glance
from reprlint._hosts._reading import claimed_class, guarded_dir, read, read_attribute
from reprlint._hosts._values import StandIn, can_disguise, has_own_reader, has_type, is_plain
from reprlint._hosts._views import named_after, original
from reprlint._native import Hidden, repr_and_reason, withholds

# Children of our own, beside pydevd's `len()`.
_ITEMS = "items()"
_REPR = "repr()"
OWN_CHILDREN = (_ITEMS, _REPR)

# The classes that a debugger lists the items of, and what their items are copied into.
_CONTAINERS: dict[type, type] = {dict: dict, list: list, tuple: list, deque: list}
_CONTAINERS |= {set: set, frozenset: set}


class Unread(StandIn):
    """Says why something was not read, and reads it for real when the user asks."""

    def __init__(self, reason: str, detail: str, reader: Callable[[], object]) -> None:
        super().__init__(f"<not read ({reason}, {detail})>" if detail else f"<not read ({reason})>")
        self._reader = reader

    @cached_property
    def value(self) -> object:
        try:
            return shown(self._reader())
        except Exception as error:
            return error


def unread(hidden: Hidden, reader: Callable[[], object]) -> Unread:
    return Unread(hidden.reason, hidden.detail, reader)


def shown(obj: object) -> Any:
    """Return `obj`, or a view if a debugger would run its code to learn its class or its items."""
    if is_plain(obj) or has_type(obj, type):
        return obj
    cls = claimed_class(obj)
    base = next((copy for kind, copy in _CONTAINERS.items() if issubclass(cls, kind)), None)
    if not can_disguise(obj) and (base is None or not has_own_reader(obj)):
        return obj
    if base is None:
        return named_after(cls)(obj)
    copy = _copy_of_mapping if base is dict else _copy_of_items
    try:
        items = read(copy, obj)
    except Hidden as hidden:
        view = named_after(cls)(obj)
        vars(view)[_ITEMS] = unread(hidden, lambda: copy(obj))
        return view
    except Exception:
        return named_after(cls)(obj)
    view = named_after(cls, base)(obj)
    base.__init__(view, items)  # type: ignore[misc]
    return view


def _copy_of_mapping(mapping: Any) -> object:
    return dict(mapping.items())


def _copy_of_items(container: Any) -> object:
    return list(container)


def child_names(obj: object) -> list[str]:
    """Shadows `dir`."""
    real = original(obj)
    names = guarded_dir(real)
    if real is not obj and _ITEMS in vars(obj):
        names.append(_ITEMS)
    if not is_plain(real) and not withholds(real) and _why_hidden(real) not in ("", "error"):
        names.append(_REPR)
    return names


def _why_hidden(obj: object) -> str:
    return str(glance(repr_and_reason, obj)[1])


def child(obj: object, name: str, *default: object) -> Any:
    """Shadows `getattr`."""
    real = original(obj)
    if name == _REPR:
        return Unread(_why_hidden(real) or "budget", "", lambda: StandIn(repr(real)))
    if name == _ITEMS:
        return vars(obj).get(_ITEMS, obj)
    try:
        return shown(read_attribute(real, name))
    except Hidden as hidden:
        return unread(hidden, lambda: getattr(real, name))
    except AttributeError:
        if default:
            return default[0]
        raise


def has_child(obj: object, name: str) -> bool:
    """Shadows `hasattr`."""
    try:
        child(obj, name)
    except AttributeError:
        return False
    return True
