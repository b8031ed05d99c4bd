"""pytest: arguments and locals in tracebacks, assertion messages and diffs, at every verbosity.

No public hook covers these. `pytest_assertrepr_compare` hooks still receive the real operands.
"""

import inspect
import pprint
import sys
from collections.abc import Callable
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import guard_printer, guarded_pprint, screening_method
from reprlint._hosts._values import guarded_ascii, guarded_hasattr, guarded_repr, screen

Function = Callable[..., Any]

# Functions that explain a value, and their parameters that hold one. Releases move them about.
_EXPLAINERS = {
    "_compare_eq_any": ("left", "right"),
    "_format_assertmsg": ("obj",),
    "_saferepr": ("obj",),
    "assertrepr_compare": ("left", "right"),
}


def hook(patches: Patches) -> None:
    for package in ("_pytest", "pluggy", "pprint", "reprlib"):
        patches.module(package)
    saferepr = patches.module("_pytest._io.saferepr")
    patches.shadow(saferepr.SafeRepr.repr_instance, repr=guarded_repr)
    patches.shadow(saferepr.SafeRepr.repr, ascii=guarded_ascii)
    patches.shadow(saferepr.safeformat, pprint=guarded_pprint())
    patches.wrap(saferepr.SafeRepr, "repr1", screening_method)
    guard_printer(patches, patches.module("_pytest._io.pprint").PrettyPrinter)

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


def _screening(function: Function) -> Function:
    parameters = list(inspect.signature(function).parameters)
    names = _EXPLAINERS[function.__name__]
    positions = [parameters.index(name) for name in names]

    def wrapper(*args: object, **kwargs: object) -> Any:
        return function(
            *(screen(value) if i in positions else value for i, value in enumerate(args)),
            **{name: screen(value) if name in names else value for name, value in kwargs.items()},
        )

    return wrapper
