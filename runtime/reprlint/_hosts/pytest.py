"""pytest: arguments and locals in tracebacks, assertion messages and diffs, at every verbosity.

No public hook covers these. `pytest_assertrepr_compare` hooks still receive the real operands.
"""

import inspect
import pprint
import sys
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

from reprlint._hosts import pytest7
from reprlint._hosts._looks import reporting_own
from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import formatting, guard_printer, guarded_pprint
from reprlint._hosts._reading import guarded_hasattr
from reprlint._hosts._text import guarded_ascii, guarded_repr, screen
from reprlint._hosts._values import StandIn, can_disguise, finished, is_opaque, is_plain
from reprlint._native import Hidden, hides, may_probe, probe

Function = Callable[..., Any]

# Functions that explain a value, and their parameters that hold one. Releases move them about.
_EXPLAINERS = {
    "_compare_eq_any": ("left", "right"),
    "_format_assertmsg": ("obj",),
    "_saferepr": ("obj",),
    "assertrepr_compare": ("left", "right"),
}


def hook(patches: Patches) -> None:
    for package in ("_pytest", "pprint", "reprlib"):
        patches.module(package)
    patches.when_imported("_pytest._io.saferepr", _hook_reprs)
    patches.when_imported("_pytest._io.pprint", _hook_printer)  # since 8.0
    patches.when_imported("_pytest._code.code", _hook_tracebacks)
    patches.when_imported("_pytest.assertion", _hook_assertions)


def _hook_tracebacks(patches: Patches) -> None:
    info = patches.module("_pytest._code.code").ExceptionInfo
    patches.wrap(info, "getrepr", reporting_own("value"))


def _hook_reprs(patches: Patches) -> None:
    saferepr = patches.module("_pytest._io.saferepr")
    patches.shadow(saferepr.SafeRepr.repr_instance, repr=guarded_repr)
    patches.set(saferepr, "ascii", guarded_ascii)
    patches.shadow(saferepr.safeformat, pprint=guarded_pprint())
    patches.wrap(saferepr.SafeRepr, "repr1", formatting)


def _hook_printer(patches: Patches) -> None:
    guard_printer(patches, patches.module("_pytest._io.pprint").PrettyPrinter)


def _hook_assertions(patches: Patches) -> None:
    patches.module("pluggy")
    if not find_spec("_pytest._io.pprint"):
        pytest7.guard_diffs(patches)
    rewrite = patches.module("_pytest.assertion.rewrite")
    patches.shadow(rewrite._should_repr_global_name, hasattr=guarded_hasattr)

    missing = set(_EXPLAINERS)
    for name, module in list(sys.modules.items()):
        if not name.startswith("_pytest.assertion."):
            continue
        patches.set(module, "repr", guarded_repr)
        if vars(module).get("pprint") is pprint:
            patches.set(module, "pprint", guarded_pprint())
        for explainer in _EXPLAINERS.keys() & vars(module).keys():
            patches.wrap(module, explainer, _screening)
            missing.discard(explainer)
    if missing:
        raise LookupError(f"_pytest.assertion has no {min(missing)}")


def _screened(obj: Any) -> object:
    """Return `obj`, or a stand-in if it is listed, or cannot be asked for its class."""
    if type(obj) is pytest7.Part:
        obj = obj.value
    is_hazard = not is_plain(obj) and (can_disguise(obj) or hides(obj) or not may_probe(obj))
    return StandIn(guarded_repr(obj)) if is_hazard else obj


def _screening(function: Function) -> Function:
    signature = inspect.signature(function)
    names = _EXPLAINERS[function.__name__]
    takes_apart = function.__name__ == "_compare_eq_any"

    def wrapper(*args: object, **kwargs: object) -> Any:
        given = signature.bind(*args, **kwargs).arguments
        operands = {name: _screened(given[name]) for name in names}
        if takes_apart and any(map(is_opaque, operands.values())):
            return _explain_under_guard(function, given, operands)
        return function(**given | operands)

    return wrapper


def _explain_under_guard(function: Function, given: Any, operands: dict[str, object]) -> Any:
    if "highlighter" in given:  # which would import its lexers
        given["highlighter"] = lambda source, *args, **kwargs: source
    try:
        return probe(lambda _: finished(function(**given | operands)), None)
    except Hidden:
        return function(**given | {name: screen(value) for name, value in operands.items()})
