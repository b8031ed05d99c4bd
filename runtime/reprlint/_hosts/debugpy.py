"""debugpy, and the pydevd that it is built on: variables, watches, hovers and the debug console.

Its `StrPresentationProvider` hook sees only the outermost value, and its answer is cached per type,
so this guards the formatter behind that hook. Other providers still come first.
"""

from collections.abc import Callable
from types import FrameType
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import screening
from reprlint._hosts._text import guarded_repr, guarded_str
from reprlint._hosts._values import (
    class_name,
    guarded_hasattr,
    guarded_isinstance,
    is_opaque,
    is_scalar,
)
from reprlint._hosts._views import debugger_view

Method = Callable[..., Any]

_LONGEST_LIST = 300  # of a longer one, pydevd's XML gives only the length


def hook(patches: Patches) -> None:
    patches.module("_pydev_bundle")
    patches.when_imported("pydevd", lambda later: later.module("pydevd"))
    formatter = patches.module("_pydevd_bundle.pydevd_safe_repr").SafeRepr
    patches.shadow(formatter._repr_obj, repr=guarded_repr)
    patches.shadow(formatter._is_long_iter, hasattr=guarded_hasattr, isinstance=guarded_isinstance)
    patches.wrap(formatter, "_repr", screening)

    resolver = patches.module("_pydevd_bundle.pydevd_resolver")
    patches.wrap(resolver.DictResolver, "key_to_str", _key_to_str)

    frames = patches.module("_pydevd_bundle.pydevd_suspended_frames")
    patches.wrap(frames._ObjectVariable, "__init__", _variable_init)
    patches.wrap(frames, "get_var_scope", _get_var_scope)

    xml = patches.module("_pydevd_bundle.pydevd_xml")
    patches.wrap(xml, "get_variable_details", _get_variable_details)
    if hasattr(xml, "get_var_scope"):
        patches.wrap(xml, "get_var_scope", _get_var_scope)


def _get_var_scope(function: Method) -> Method:
    """It asks whether a value is a function or a class, to put it in a group."""

    def wrapper(name: str, value: object, *args: object) -> Any:
        return function(name, None if is_opaque(value) else value, *args)

    return wrapper


def _key_to_str(method: Method) -> Method:
    def wrapper(self: object, key: object, fmt: dict[str, bool] | None = None) -> Any:
        uses_formatter = fmt is not None and fmt.get("hex", False)
        return method(self, key, fmt) if is_scalar(key) or uses_formatter else guarded_repr(key)

    return wrapper


def _variable_init(method: Method) -> Method:
    def wrapper(
        self: object, debugger: object, name: str, value: object, *args: object, **kwargs: object
    ) -> Any:
        shown = debugger_view(value) if is_opaque(value) else value
        return method(self, debugger, name, shown, *args, **kwargs)

    return wrapper


def _get_variable_details(function: Method) -> Method:
    """For pydevd's XML protocol, which has no formatter: it writes `type: str(value)`."""

    def wrapper(value: Any, *args: object, **kwargs: object) -> Any:
        is_list = type(value) is list or type(value) is tuple
        if not (type(value) is FrameType or (is_list and len(value) > _LONGEST_LIST)):
            kwargs["to_string"] = _labelled
        return function(debugger_view(value) if is_opaque(value) else value, *args, **kwargs)

    return wrapper


def _labelled(value: object) -> str:
    label = type(value) if type(value) is list or type(value) is tuple else class_name(value)
    return f"{label}: {guarded_str(value)}"
