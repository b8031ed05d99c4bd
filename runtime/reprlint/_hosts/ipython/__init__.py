"""IPython: results and `display`, `%whos`, `obj?`, completion, tracebacks and its debugger."""

from reprlint._hosts._patches import Patches
from reprlint._hosts.ipython import display, inspection, tracebacks


def hook(patches: Patches) -> None:
    patches.module("IPython")
    for part in (display, inspection, tracebacks):
        for module, hook_module in part.HOOKS.items():
            patches.when_imported(f"IPython.{module}", hook_module)
