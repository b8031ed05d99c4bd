"""For reporters that turn a value into plain data, and then scrub that by key.

A container never becomes one string here, which would carry its secrets past the scrubbing.
"""

from collections.abc import Callable
from itertools import islice
from typing import Any

from reprlint._hosts._reading import is_off_limits
from reprlint._hosts._values import class_attribute, has_type, is_opaque
from reprlint._native import LOOK, Hidden, guarded, placeholder

Function = Callable[..., Any]

_STEPS_FOR_AN_ITEM = 1000  # a reporter goes through each item several times, in Python
_FEWEST_ITEMS = 40
_SHARES_FOR_A_REPEAT = 16
_KEPT_ITEMS = 9  # with the one that counts the rest, no more than a reporter keeps by default
_DEEPEST = 50


def serializing(function: Function, runs_code: Callable[[object], bool] = is_opaque) -> Function:
    """Decorates the function that a reporter calls for a value, and again for each of its parts.

    A call that may run the program's code runs under the guard. If it is stopped, the reporter is
    given the value's placeholder as a string.
    """

    def wrapper(obj: object, *args: object, **kwargs: object) -> Any:
        if not runs_code(obj):
            return function(obj, *args, **kwargs)
        try:
            if not is_off_limits(obj):
                return guarded(lambda value: function(value, *args, **kwargs), obj)
            text = placeholder(obj, "listed")
        except Hidden as hidden:
            text = str(hidden)
        return function(text, *args, **kwargs)

    return wrapper


def affordable(obj: object) -> object:
    """Return `obj`, or something shorter if walking it would pass its share of the budget."""
    steps, _, walked = LOOK.get() or (None, (), {})
    if steps is None or not _is_walked(obj):
        return obj
    # What is passed down a deep stack must leave room for the innermost frame's other values.
    is_repeat = id(obj) in walked
    walked[id(obj)] = obj
    share = steps[0] // (_SHARES_FOR_A_REPEAT if is_repeat else 2) // _STEPS_FOR_AN_ITEM
    share = max(share, _FEWEST_ITEMS)
    if (size := _size(obj, share, ())) > share:
        if is_repeat:
            return placeholder(obj, "budget", "shown in another frame")
        obj = _shortened(obj, share, _DEEPEST)
        size = _size(obj, share, ())
    steps[0] -= size * _STEPS_FOR_AN_ITEM
    return obj


def _is_walked(obj: object) -> bool:
    """The guard counts the work on any other value."""
    return has_type(obj, dict | list | tuple | set | frozenset) and not is_opaque(obj)


def _size(obj: Any, most: int, outer: tuple[int, ...]) -> int:
    """How many values a walk would meet. It stops counting once that is over `most`."""
    if not _is_walked(obj) or id(obj) in outer:
        return 1
    size = 1 if len(outer) < _DEEPEST else most + 1
    for part in list(islice(obj.values() if has_type(obj, dict) else obj, max(most, 0))):
        if size > most:
            break
        size += _size(part, most - size, (*outer, id(obj)))
    return size


def _shortened(obj: Any, room: int, depth: int) -> object:
    if not _is_walked(obj) or not obj:
        return obj
    kept = min(len(obj), _KEPT_ITEMS, room - 1) if depth else 0
    if kept <= 0:
        return placeholder(obj, "budget")
    room = (room - 1) // kept
    rest = [f"... {len(obj) - kept} more"] * (len(obj) > kept)
    names = class_attribute(obj, "_fields")[1]  # a named tuple is scrubbed by these
    if has_type(obj, dict) or type(names) is tuple:
        items = obj.items() if has_type(obj, dict) else zip(names, obj, strict=False)
        pairs = list(islice(items, kept))
        first = {key: _shortened(value, room, depth - 1) for key, value in pairs}
        return first | dict.fromkeys(rest, "...")
    return [_shortened(item, room, depth - 1) for item in list(islice(obj, kept))] + rest
