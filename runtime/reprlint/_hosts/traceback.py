"""traceback: the locals that `capture_locals=True` records, which `unittest --locals` uses too."""

from reprlint._hosts._patches import Patches
from reprlint._hosts._values import guarded_repr


def hook(patches: Patches) -> None:
    patches.shadow(patches.module("traceback").FrameSummary.__init__, repr=guarded_repr)
