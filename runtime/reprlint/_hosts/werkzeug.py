"""Werkzeug's debugger, which is also Flask's: what its console prints, and `dump()`.

The message at the top of its page comes from the traceback module.
"""

from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import screening
from reprlint._hosts._text import guarded_repr, reason_in, screen
from reprlint._hosts._values import StandIn, guarded_isinstance, is_scalar, stored_getattr
from reprlint._hosts._views import inspectable


def hook(patches: Patches) -> None:
    generator = patches.module("werkzeug.debug.repr").DebugReprGenerator
    patches.shadow(generator.object_repr, repr=guarded_repr)
    patches.wrap(generator, "dispatch_repr", screening(_screen))
    patches.shadow_within(
        generator.dump_object,
        dir=lambda obj: dir(inspectable(obj)),
        getattr=stored_getattr,
        isinstance=guarded_isinstance,
    )


def _screen(obj: object) -> object:
    if not is_scalar(obj) and issubclass(type(obj), int | float | complex):  # written by `!r`
        text = guarded_repr(obj)
        return StandIn(text) if reason_in(text, obj) else obj
    return screen(obj)
