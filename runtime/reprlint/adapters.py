"""For the authors of tracers, debuggers and reporters: what reprlint's own adapters are made of.

A tool can call these itself. Or a package can declare an adapter for one in the entry-point group
`reprlint.adapters`, and `reprlint.install()` will run it once that tool is imported.
"""

from reprlint._hosts._asking import asked_repr
from reprlint._hosts._looks import reporting
from reprlint._hosts._patches import Patches
from reprlint._hosts._reading import guarded_getattr, guarded_isinstance
from reprlint._hosts._text import guarded_repr, guarded_str
from reprlint._hosts._values import is_opaque
from reprlint._native import Hidden, guarded, ignore_frames, safe_repr

__all__ = [
    "Hidden",
    "Patches",
    "asked_repr",
    "debugger_repr",
    "guarded",
    "guarded_getattr",
    "guarded_isinstance",
    "guarded_repr",
    "guarded_str",
    "ignore_frames",
    "is_opaque",
    "reporting",
    "tracer_repr",
]

# One rule says what a placeholder shows, whatever the tool.
tracer_repr = safe_repr
debugger_repr = guarded_repr
