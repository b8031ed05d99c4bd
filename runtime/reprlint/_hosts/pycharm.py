"""PyCharm's debugger, a fork of pydevd: variables, watches, evaluation and the Python console.

The user's own type renderers still come first.
"""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

from reprlint._hosts import _pydevd
from reprlint._hosts._panes import shown
from reprlint._hosts._patches import Patches
from reprlint._hosts._pydevd import PACKAGE
from reprlint._hosts._text import guarded_str, guarded_text
from reprlint._hosts._values import (
    StandIn,
    can_disguise,
    class_attribute,
    is_computed,
    is_opaque,
    is_plain,
    is_scalar,
)
from reprlint._hosts._views import inspected, original
from reprlint._native import repr_and_reason

Function = Callable[..., Any]


def hook(patches: Patches) -> None:
    if find_spec(f"{PACKAGE}.pydevd_suspended_frames"):
        return  # the original pydevd, which is debugpy's
    for module, part in {
        "_pydev_bundle": lambda later: later.module("_pydev_bundle"),
        "_pydev_bundle._pydev_completer": _pydevd.hook_completer,
        "pydevd": lambda later: later.module("pydevd"),
        f"{PACKAGE}.pydevd_comm": _hook_commands,
        f"{PACKAGE}.pydevd_frame_type_handler": _hook_groups,
        f"{PACKAGE}.pydevd_repr_utils": _hook_formatter,
        f"{PACKAGE}.pydevd_resolver": _hook_resolvers,
        f"{PACKAGE}.pydevd_thrift": lambda later: _hook_writer(later, "thrift", "var_to_struct"),
        f"{PACKAGE}.pydevd_user_type_renderers": _hook_renderers,
        f"{PACKAGE}.pydevd_vars": _pydevd.hook_paths,
        f"{PACKAGE}.pydevd_xml": _hook_xml,
    }.items():
        patches.when_imported(module, part)


def _hook_commands(patches: Patches) -> None:
    _pydevd.hook_commands(patches)
    _pydevd.hook_messages(patches, "pydevd_comm")


def _hook_groups(patches: Patches) -> None:
    module = patches.module(f"{PACKAGE}.pydevd_frame_type_handler")
    patches.wrap(module, "is_hidden_var", lambda ask: lambda obj: ask(shown(obj)))


def _hook_formatter(patches: Patches) -> None:
    def repr1(method: Function) -> Function:
        def wrapper(self: Any, obj: object, level: int) -> Any:
            obj = original(obj)
            return self.repr_instance(obj, level) if can_disguise(obj) else method(self, obj, level)

        return wrapper

    def repr_instance(method: Function) -> Function:
        # It prefers `__repr__` to `__str__`, and has a layout of its own for arrays and frames.
        def wrapper(self: object, obj: object, level: int) -> Any:
            if is_plain(obj):
                return method(self, obj, level)
            has_repr = class_attribute(obj, "__repr__")[0] is not object
            if not has_repr or class_attribute(obj, "shape")[0] is not None:
                return guarded_text(lambda value: method(self, value, level), obj)
            text, reason = repr_and_reason(obj)
            return text if reason else method(self, StandIn(text), level)

        return wrapper

    formatter = patches.module(f"{PACKAGE}.pydevd_repr_utils").PydevdRepr
    patches.wrap(formatter, "repr1", repr1)
    patches.wrap(formatter, "repr_instance", repr_instance)


def _hook_resolvers(patches: Patches) -> None:
    def key_to_str(method: Function) -> Function:
        return lambda self, key: method(self, key) if is_scalar(key) else guarded_str(key)

    module = patches.module(f"{PACKAGE}.pydevd_resolver")
    _pydevd.guard_attributes(patches, module)
    patches.wrap(module.DictResolver, "key_to_str", key_to_str)


def _hook_xml(patches: Patches) -> None:
    _hook_writer(patches, "xml", "var_to_xml")
    _pydevd.hook_listings(patches)


def _hook_writer(patches: Patches, protocol: str, name: str) -> None:
    def writer(function: Function) -> Function:
        return lambda obj, *args, **kwargs: function(_measured(obj), *args, **kwargs)

    module = patches.module(f"{PACKAGE}.pydevd_{protocol}")
    patches.wrap(module, "_str_from_providers", lambda ask: lambda v, *a: ask(original(v), *a))
    _pydevd.wrap(patches, module, name, writer)


def _hook_renderers(patches: Patches) -> None:
    patches.wrap(
        patches.module(f"{PACKAGE}.pydevd_user_type_renderers").UserTypeRenderer,
        "evaluate_var_string_repr",
        lambda method: lambda self, obj: method(self, original(obj)),
    )


def _measured(obj: object) -> object:
    """The debugger reads the `shape`, the `dtype` and the length of each value."""
    is_table = any(is_computed(class_attribute(obj, name)[1]) for name in ("shape", "dtype"))
    return inspected(obj) if is_table or is_opaque(obj) else obj
