"""`%whos`, `obj?`, a notebook's inspection and completion, and the checks made on a typed line."""

import inspect
from collections.abc import Callable
from typing import Any

from reprlint._hosts._patches import Patches, uses
from reprlint._hosts._printers import screening
from reprlint._hosts._text import GuardedStr
from reprlint._hosts._values import (
    guarded_hasattr,
    guarded_isinstance,
    guarded_len,
    stored_getattr,
)
from reprlint._hosts._views import inspectable
from reprlint._native import Hidden

Function = Callable[..., Any]


def _hook_whos(patches: Patches) -> None:
    whos = inspect.unwrap(patches.module("IPython.core.magics.namespace").NamespaceMagics.whos)
    patches.shadow_within(whos, str=GuardedStr)
    if uses(whos, "hasattr"):  # some releases give the length of whatever has one
        patches.shadow_within(whos, hasattr=_has_harmless)


def _has_harmless(obj: object, name: str) -> bool:
    if not guarded_hasattr(obj, name):
        return False
    try:
        return name != "__len__" or guarded_len(obj) >= 0
    except (Hidden, TypeError):
        return False


def _hook_inspector(patches: Patches) -> None:
    module = patches.module("IPython.core.oinspect")
    inspector = module.Inspector
    describe = inspector.info if uses(inspector.info, "str") else inspector._info  # before 8.0
    patches.shadow_within(describe, str=GuardedStr, len=guarded_len)
    patches.set(module, "hasattr", guarded_hasattr)
    for method in ("_get_info", "info", "pdef", "pdoc", "pfile", "psource"):
        patches.wrap(inspector, method, screening(inspectable))
    patches.wrap(inspector, "_getdef", _getdef)


def _getdef(method: Function) -> Function:
    """inspect.signature() refuses what is not callable with a message that holds its repr."""
    return lambda self, obj, *args: method(self, obj, *args) if callable(obj) else None


def _hook_shell(patches: Patches) -> None:
    shell = patches.module("IPython.core.interactiveshell").InteractiveShell
    for finder in (shell._ofind, shell._getattr_property):
        patches.shadow_within(finder, getattr=stored_getattr)
    patches.shadow_within(shell._getattr_property, isinstance=guarded_isinstance)
    if uses(shell._inspect, "hasattr"):
        patches.shadow_within(shell._inspect, hasattr=guarded_hasattr)


def _hook_prefilter(patches: Patches) -> None:
    module = patches.module("IPython.core.prefilter")
    patches.shadow(module.MacroChecker.check, isinstance=guarded_isinstance)


def _evaluating(function: Function) -> Function:
    return lambda *args, **kwargs: inspectable(function(*args, **kwargs))


def _hook_completer(patches: Patches) -> None:
    """What the completer evaluates, it goes on to ask for names and keys."""
    module = patches.module("IPython.core.completer")
    patches.set(module, "eval", _evaluating(eval))
    if hasattr(module, "guarded_eval"):
        patches.wrap(module, "guarded_eval", _evaluating)


def _hook_evaluator(patches: Patches) -> None:
    patches.wrap(patches.module("IPython.core.guarded_eval"), "guarded_eval", _evaluating)


HOOKS = {
    "core.completer": _hook_completer,
    "core.guarded_eval": _hook_evaluator,
    "core.interactiveshell": _hook_shell,
    "core.magics.namespace": _hook_whos,
    "core.oinspect": _hook_inspector,
    "core.prefilter": _hook_prefilter,
}
