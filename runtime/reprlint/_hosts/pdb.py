"""pdb: `args`, `retval`, `display` and the `--Return--` line.

`p`, `pp` and a bare expression ask for a value, which then runs.
"""

import pprint
import reprlib
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from reprlint._hosts._asking import asked_repr, holds, is_withheld
from reprlint._hosts._looks import Look, frames_of
from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import guarded_pprint, guarded_reprlib
from reprlint._hosts._text import guarded_repr

Method = Callable[..., Any]


def hook(patches: Patches) -> None:
    debugger = patches.module("pdb").Pdb
    for helper in ("bdb", "cmd", "pprint", "reprlib"):
        patches.module(helper)
    patches.shadow(debugger.do_p, repr=guarded_repr)
    for command in (debugger.do_p, debugger.displayhook):
        patches.shadow_within(command, repr=asked_repr)
    patches.shadow_within(debugger.do_pp, pprint=SimpleNamespace(pformat=_pformat))
    patches.wrap(debugger, "interaction", _interaction)
    patches.wrap(debugger, "format_stack_entry", guard_stack_entry)
    if not hasattr(debugger, "_safe_repr"):  # early 3.11 releases write these by `%r`
        patches.wrap(debugger, "do_args", _do_args)
        patches.replace(debugger, "do_a", debugger.do_args)
        patches.wrap(debugger, "_getval_except", _getval_except)


def _pformat(obj: object, **options: Any) -> str:
    printer = guarded_pprint() if holds(obj, is_withheld) else pprint
    return str(printer.pformat(obj, **options))


def _interaction(method: Method) -> Method:
    """After an exception, it is given the traceback."""
    return lambda *args: Look(None, frames_of(*args)).run(method, *args)


def guard_stack_entry(method: Method) -> Method:
    replacement = guarded_reprlib(reprlib.Repr)

    # bdb imports reprlib inside this method, so there is no global of its own to shadow.
    def wrapper(*args: object, **kwargs: object) -> Any:
        original = reprlib.repr
        vars(reprlib)["repr"] = replacement
        try:
            return method(*args, **kwargs)
        finally:
            vars(reprlib)["repr"] = original

    return wrapper


class _Displayed:
    """Compares as its value does, and is written under the guard."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __ne__(self, other: Any) -> Any:
        return self.value is not other.value and self.value != other.value

    def __repr__(self) -> str:
        return guarded_repr(self.value)


def _do_args(method: Method) -> Method:
    def wrapper(self: Any, arg: str) -> Any:
        variables = self.curframe_locals
        self.curframe_locals = {name: _Displayed(value) for name, value in variables.items()}
        try:
            return method(self, arg)
        finally:
            self.curframe_locals = variables

    return wrapper


def _getval_except(method: Method) -> Method:
    return lambda *args, **kwargs: _Displayed(method(*args, **kwargs))
