"""pdb: `p`, `pp`, `args`, `retval`, `display`, bare expressions and the `--Return--` line."""

import reprlib
from collections.abc import Callable

from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import guarded_pprint, guarded_reprlib
from reprlint._hosts._values import guarded_repr


def hook(patches: Patches) -> None:
    debugger = patches.module("pdb").Pdb
    for helper in ("bdb", "cmd", "pprint", "reprlib"):
        patches.module(helper)
    patches.shadow(debugger.do_p, repr=guarded_repr)
    patches.shadow(debugger.do_pp, pprint=guarded_pprint())
    patches.wrap(debugger, "format_stack_entry", _format_stack_entry)


def _format_stack_entry(method: Callable[..., str]) -> Callable[..., str]:
    replacement = guarded_reprlib()

    # bdb imports reprlib inside this method, so there is no global of its own to shadow.
    def wrapper(*args: object, **kwargs: object) -> str:
        original = reprlib.repr
        vars(reprlib)["repr"] = replacement
        try:
            return method(*args, **kwargs)
        finally:
            vars(reprlib)["repr"] = original

    return wrapper
