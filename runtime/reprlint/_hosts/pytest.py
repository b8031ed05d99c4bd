"""pytest: arguments and locals in tracebacks, assertion messages and diffs, at every verbosity.

No public hook covers these. `pytest_assertrepr_compare` hooks still receive the real operands.
"""

import inspect
import pprint
import sys
from collections.abc import Callable
from importlib.util import find_spec
from types import FunctionType
from typing import Any

from reprlint._hosts import pytest7
from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import guard_printer, guarded_pprint, screening
from reprlint._hosts._text import guarded_ascii, guarded_repr, screen
from reprlint._hosts._values import (
    StandIn,
    class_attribute,
    declared_fields,
    guarded_hasattr,
    has_dynamic_lookup,
    has_lazy_field,
    is_opaque,
    is_plain,
    stops,
)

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
    patches.when_imported("_pytest.assertion", _hook_assertions)


def _hook_reprs(patches: Patches) -> None:
    saferepr = patches.module("_pytest._io.saferepr")
    patches.shadow(saferepr.SafeRepr.repr_instance, repr=guarded_repr)
    patches.set(saferepr, "ascii", guarded_ascii)
    patches.shadow(saferepr.safeformat, pprint=guarded_pprint())
    patches.wrap(saferepr.SafeRepr, "repr1", screening)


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


def _operand(obj: Any) -> object:
    """Return `obj`, or a stand-in if a diff must not take it apart."""
    if type(obj) is pytest7.Part:
        obj = obj.value
    if is_plain(obj):
        return obj
    fields = [field.name for field in declared_fields(obj) if _is_compared(field)]
    is_hazard = is_opaque(obj) or has_lazy_field(obj, fields) or _is_lazy(obj)
    return StandIn(guarded_repr(obj)) if is_hazard else obj


def _is_compared(field: Any) -> bool:
    return bool(getattr(field, "compare", False) or getattr(field, "eq", False))


def _is_lazy(obj: object) -> bool:
    """pytest asks each operand whether it has fields, and for an iterator and its length."""
    if has_dynamic_lookup(obj) and stops(lambda value: hasattr(value, "__attrs_attrs__"), obj):
        return True
    return any(
        type(class_attribute(obj, method)[1]) is FunctionType and stops(builtin, obj)
        for method, builtin in (("__iter__", iter), ("__len__", len))
    )


def _screening(function: Function) -> Function:
    parameters = list(inspect.signature(function).parameters)
    names = _EXPLAINERS[function.__name__]
    positions = [parameters.index(name) for name in names]
    prepare = _operand if len(names) == 2 else screen

    def wrapper(*args: object, **kwargs: object) -> Any:
        return function(
            *(prepare(value) if i in positions else value for i, value in enumerate(args)),
            **{name: prepare(value) if name in names else value for name, value in kwargs.items()},
        )

    return wrapper
