"""PyCharm's debugger, a fork of pydevd: variables, watches, evaluation and the Python console.

The user's own type renderers still come first.
"""

import sys
from collections.abc import Callable
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import guarded_repr, guarded_str, guarded_text, reason_in
from reprlint._hosts._values import (
    StandIn,
    class_attribute,
    guarded_hasattr,
    guarded_len,
    is_opaque,
    is_plain,
    is_scalar,
    stops,
)
from reprlint._hosts._views import debugger_view

Function = Callable[..., Any]

_PACKAGE = "_pydevd_bundle"


def hook(patches: Patches) -> None:
    if find_spec(f"{_PACKAGE}.pydevd_suspended_frames"):
        return  # the original pydevd, which is debugpy's
    for module, part in {
        "_pydev_bundle": lambda later: later.module("_pydev_bundle"),
        "pydevd": lambda later: later.module("pydevd"),
        f"{_PACKAGE}.pydevd_frame_type_handler": _hook_groups,
        f"{_PACKAGE}.pydevd_repr_utils": _hook_formatter,
        f"{_PACKAGE}.pydevd_resolver": _hook_keys,
        f"{_PACKAGE}.pydevd_thrift": lambda later: _hook_writer(later, "thrift", "var_to_struct"),
        f"{_PACKAGE}.pydevd_vars": _hook_expansion,
        f"{_PACKAGE}.pydevd_xml": lambda later: _hook_writer(later, "xml", "var_to_xml"),
    }.items():
        patches.when_imported(module, part)


def _hook_groups(patches: Patches) -> None:
    module = patches.module(f"{_PACKAGE}.pydevd_frame_type_handler")
    patches.wrap(module, "is_hidden_var", lambda ask: lambda obj: not is_opaque(obj) and ask(obj))


def _hook_formatter(patches: Patches) -> None:
    formatter = patches.module(f"{_PACKAGE}.pydevd_repr_utils").PydevdRepr

    def repr1(method: Function) -> Function:
        def wrapper(self: object, obj: object, level: int) -> Any:
            return guarded_repr(obj) if is_opaque(obj) else method(self, obj, level)

        return wrapper

    def repr_instance(method: Function) -> Function:
        # It prefers `__repr__` to `__str__`, and has a layout of its own for arrays and frames.
        def wrapper(self: object, obj: object, level: int) -> Any:
            if is_plain(obj):
                return method(self, obj, level)
            has_repr = class_attribute(obj, "__repr__")[0] is not object
            if not has_repr or _is_table(obj):
                return guarded_text(lambda value: method(self, value, level), obj)
            text = guarded_repr(obj)
            return text if reason_in(text, obj) else method(self, StandIn(text), level)

        return wrapper

    patches.wrap(formatter, "repr1", repr1)
    patches.wrap(formatter, "repr_instance", repr_instance)


def _is_table(obj: object) -> bool:
    return class_attribute(obj, "shape")[0] is not None


def _hook_keys(patches: Patches) -> None:
    def key_to_str(method: Function) -> Function:
        return lambda self, key: method(self, key) if is_scalar(key) else guarded_str(key)

    resolver = patches.module(f"{_PACKAGE}.pydevd_resolver").DictResolver
    patches.wrap(resolver, "key_to_str", key_to_str)


def _hook_writer(patches: Patches, protocol: str, name: str) -> None:
    def writer(function: Function) -> Function:
        return lambda obj, *args, **kwargs: function(_shown(obj), *args, **kwargs)

    module = patches.module(f"{_PACKAGE}.pydevd_{protocol}")
    patches.set(module, "hasattr", guarded_hasattr)
    patches.shadow_within(getattr(module, name), len=guarded_len)
    _wrap_everywhere(patches, module, name, writer)


def _hook_expansion(patches: Patches) -> None:
    def get_variable(function: Function) -> Function:
        return lambda *args: _shown(function(*args))

    _wrap_everywhere(
        patches, patches.module(f"{_PACKAGE}.pydevd_vars"), "getVariable", get_variable
    )


def _shown(obj: object) -> object:
    """The debugger reads `shape` and `dtype` from each value that has them."""
    if is_plain(obj):
        return obj
    read = [name for name in ("shape", "dtype") if class_attribute(obj, name)[0] is not None]
    is_hazard = is_opaque(obj) or (
        read and stops(lambda value: [getattr(value, name) for name in read], obj)
    )
    return debugger_view(obj) if is_hazard else obj


def _wrap_everywhere(
    patches: Patches, module: ModuleType, name: str, decorator: Callable[[Function], Function]
) -> None:
    """Also in the debugger's modules that imported it, before the program called install()."""
    original = getattr(module, name)
    patches.wrap(module, name, decorator)
    for other, importer in list(sys.modules.items()):
        if other.startswith(("_pydev", "pydev")) and vars(importer).get(name) is original:
            patches.set(importer, name, getattr(module, name))
