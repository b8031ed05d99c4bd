"""Exceptions' messages, the values under `%xmode Verbose`, and the stack in `%debug`."""

import pydoc
from types import FunctionType

from reprlint._hosts._looks import reporting
from reprlint._hosts._patches import Patches, uses
from reprlint._hosts._printers import guarded_reprlib
from reprlint._hosts._text import GuardedStr, guarded_repr
from reprlint._hosts.pdb import guard_stack_entry

# The functions that write an exception's message. No release has them all.
_MESSAGE_WRITERS = (
    "_format_exception_for_storage",
    "_some_str",
    "_user_obj_error",
    "format_exception",
    "is_recursion_error",
)


def _guard_messages(patches: Patches, *owners: object) -> None:
    for owner in owners:
        for name in _MESSAGE_WRITERS:
            function = vars(owner).get(name)
            if isinstance(function, FunctionType) and uses(function, "str"):
                patches.shadow_within(function, str=GuardedStr)


def _hook_tracebacks(patches: Patches) -> None:
    module = patches.module("IPython.core.ultratb")
    _guard_messages(patches, module, module.ListTB, module.VerboseTB)
    patches.shadow(module.VerboseTB.format_record, repr=guarded_repr, eqrepr=_argument)
    patches.wrap(module.VerboseTB, "structured_traceback", reporting)


def _argument(value: object) -> str:
    return "=" + guarded_reprlib(pydoc.TextRepr)(value)


def _hook_shell(patches: Patches) -> None:
    _guard_messages(patches, patches.module("IPython.core.interactiveshell").InteractiveShell)


def _hook_debugger(patches: Patches) -> None:
    debugger = patches.module("IPython.core.debugger").Pdb
    patches.wrap(debugger, "format_stack_entry", guard_stack_entry)


HOOKS = {
    "core.debugger": _hook_debugger,
    "core.interactiveshell": _hook_shell,
    "core.ultratb": _hook_tracebacks,
}
