"""`%whos`, `obj?`, a notebook's inspection and completion, and the checks made on a typed line."""

import inspect
from collections.abc import Callable
from typing import Any

from reprlint._hosts._patches import Patches, uses
from reprlint._hosts._reading import (
    guarded_eval,
    guarded_getattr,
    guarded_hasattr,
    guarded_len,
    read,
)
from reprlint._hosts._text import GuardedStr
from reprlint._hosts._values import can_disguise, class_attribute, has_type
from reprlint._hosts._views import inspectable, inspected, original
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
        patches.wrap(inspector, method, _inspecting)
    patches.wrap(inspector, "_getdef", _getdef)


def _inspecting(method: Function) -> Function:
    return lambda self, obj, *args, **kwargs: method(self, inspectable(obj), *args, **kwargs)


def _getdef(method: Function) -> Function:
    """inspect.signature() refuses what is not callable with a message that holds its repr."""
    return lambda self, obj, *args: method(self, obj, *args) if callable(obj) else None


def _hook_shell(patches: Patches) -> None:
    shell = patches.module("IPython.core.interactiveshell").InteractiveShell
    for finder in (shell._ofind, shell._getattr_property):
        patches.shadow_within(finder, getattr=guarded_getattr)
    patches.shadow_within(shell._getattr_property, isinstance=has_type)
    if uses(shell._inspect, "hasattr"):
        patches.shadow_within(shell._inspect, hasattr=guarded_hasattr)


def _hook_prefilter(patches: Patches) -> None:
    module = patches.module("IPython.core.prefilter")
    patches.shadow(module.MacroChecker.check, isinstance=has_type)


def _hook_completer(patches: Patches) -> None:
    """What the completer evaluates, it goes on to ask for names and keys."""
    module = patches.module("IPython.core.completer")
    patches.set(module, "eval", lambda *args: inspectable(guarded_eval(*args)))  # before 8.8
    if hasattr(module, "guarded_eval"):
        patches.wrap(module, "guarded_eval", _evaluating)
    if hasattr(module.IPCompleter, "_get_keys"):
        patches.wrap(module.IPCompleter, "_get_keys", _get_keys)
    else:  # before 8.0
        patches.shadow_within(module.IPCompleter.dict_key_matches, get_real_method=_key_method)


def _key_method(obj: object, name: str) -> Function | None:
    if class_attribute(original(obj), name)[0] is None:
        return None
    return lambda: _get_keys(lambda value: getattr(value, name)())(obj)


def _get_keys(function: Function) -> Function:
    def wrapper(obj: object) -> Any:
        try:
            return read(lambda value: list(function(value)), original(obj))
        except Hidden:
            return []

    return wrapper


def _evaluating(function: Function) -> Function:
    return lambda *args, **kwargs: inspectable(function(*args, **kwargs))


def _hook_evaluator(patches: Patches) -> None:
    """Its own policy passes over properties, but no other descriptor, such as a foreign key."""

    def eval_node(function: Function) -> Function:
        def wrapper(*args: object, **kwargs: object) -> Any:
            value = function(*args, **kwargs)
            return inspected(value) if can_disguise(value) else value

        return wrapper

    module = patches.module("IPython.core.guarded_eval")
    patches.shadow_within(module.eval_node, getattr=guarded_getattr)
    patches.wrap(module, "eval_node", eval_node)
    patches.wrap(module, "guarded_eval", _evaluating)


HOOKS = {
    "core.completer": _hook_completer,
    "core.guarded_eval": _hook_evaluator,
    "core.interactiveshell": _hook_shell,
    "core.magics.namespace": _hook_whos,
    "core.oinspect": _hook_inspector,
    "core.prefilter": _hook_prefilter,
}
