"""structlog: the locals and messages in its structured tracebacks, with or without rich."""

from reprlint._hosts._looks import reporting
from reprlint._hosts._patches import Patches
from reprlint._hosts._text import GuardedStr, guarded_repr
from reprlint._hosts._values import has_type


def hook(patches: Patches) -> None:
    tracebacks = patches.module("structlog.tracebacks")
    patches.shadow(tracebacks.to_repr, repr=guarded_repr, isinstance=has_type)
    patches.shadow_within(tracebacks.safe_str, str=GuardedStr)
    patches.wrap(tracebacks, "extract", reporting)
