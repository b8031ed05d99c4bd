"""Werkzeug's debugger, which is also Flask's: what `dump()` lists in its console.

An expression that is typed there is asked for. The message at the top of the page comes from the
traceback module.
"""

from collections.abc import Callable
from typing import Any

from reprlint._hosts._asking import asked_repr, unless_withheld
from reprlint._hosts._looks import listing, steps_left
from reprlint._hosts._panes import child, shown
from reprlint._hosts._patches import Patches
from reprlint._hosts._reading import guarded_dir
from reprlint._hosts._text import format_once, guarded_repr, stand_in
from reprlint._hosts._values import has_type
from reprlint._hosts._views import original

Method = Callable[..., Any]


def hook(patches: Patches) -> None:
    generator = patches.module("werkzeug.debug.repr").DebugReprGenerator
    patches.shadow(generator.object_repr, repr=_repr)
    patches.shadow(generator.dump_object, dir=lambda obj: guarded_dir(original(obj)), getattr=child)
    patches.wrap(generator, "dispatch_repr", _dispatch_repr)
    patches.wrap(generator, "dump_object", lambda dump: lambda self, obj: dump(self, shown(obj)))
    for name in ("dump_locals", "dump_object"):
        patches.wrap(generator, name, listing)


def _repr(obj: object) -> str:
    return asked_repr(obj) if steps_left() is None else guarded_repr(obj)


def _dispatch_repr(method: Method) -> Method:
    def wrapper(self: object, obj: object, recursive: bool) -> Any:
        if steps_left() is None:
            return method(self, unless_withheld(obj), recursive)
        if has_type(obj, int | float | complex):  # written by `!r`
            obj = stand_in(obj)
        return format_once(lambda value: method(self, value, recursive), original(obj))

    return wrapper
