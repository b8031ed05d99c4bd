"""loguru: the values that `diagnose=True` writes under each line of a traceback."""

from reprlint._hosts._looks import reporting
from reprlint._hosts._patches import Patches
from reprlint._hosts._text import GuardedStr, guarded_repr


def hook(patches: Patches) -> None:
    formatter = patches.module("loguru._better_exceptions").ExceptionFormatter
    patches.shadow(formatter._format_value, repr=guarded_repr)
    patches.shadow_within(formatter._format_exception, str=GuardedStr)
    patches.wrap(formatter, "format_exception", reporting)
