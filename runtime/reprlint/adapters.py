"""For the authors of tracers, debuggers and reporters: what reprlint's own adapters are made of.

A tool can call these itself. Or a package can declare an adapter for one in the entry-point group
`reprlint.adapters`, and `reprlint.install()` will run it once that tool is imported.
"""

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import without_fields as _without_fields
from reprlint._hosts._values import guarded_getattr, guarded_isinstance, is_opaque
from reprlint._native import Hidden, debugger_repr, guarded, ignore_frames, tracer_repr

__all__ = [
    "Hidden",
    "Patches",
    "debugger_repr",
    "guarded",
    "guarded_getattr",
    "guarded_isinstance",
    "guarded_repr",
    "guarded_str",
    "ignore_frames",
    "is_opaque",
    "tracer_repr",
]


def guarded_repr(obj: object, /) -> str:
    """`safe_repr` for a tool that shortens values itself: a long, harmless one is left whole."""
    return _without_fields.repr(obj)


def guarded_str(obj: object, /) -> str:
    """`str(obj)` or a placeholder, as for an exception's message. Its own errors pass through."""
    return _without_fields.str(obj)
