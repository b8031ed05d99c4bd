"""Werkzeug's debugger, which is also Flask's: what its console is asked to print, and `dump()`.

The message at the top of its page comes from the traceback module.
"""

from collections.abc import Callable
from typing import Any

from reprlint._hosts._asking import asked_repr, is_withheld, unless_withheld
from reprlint._hosts._patches import Patches
from reprlint._hosts._views import inspected

Method = Callable[..., Any]


def hook(patches: Patches) -> None:
    generator = patches.module("werkzeug.debug.repr").DebugReprGenerator
    patches.shadow(generator.object_repr, repr=asked_repr)
    patches.wrap(generator, "dispatch_repr", _dispatch_repr)
    patches.wrap(generator, "dump_object", _dump_object)


def _dispatch_repr(method: Method) -> Method:
    return lambda self, obj, recursive: method(self, unless_withheld(obj), recursive)


def _dump_object(method: Method) -> Method:
    return lambda self, obj: method(self, inspected(obj) if is_withheld(obj) else obj)
