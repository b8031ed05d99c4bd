"""debugpy: the variables pane, watches, hovers and the debug console.

Its `StrPresentationProvider` hook sees only the outermost value, and its answer is cached per type,
so this guards the formatter behind that hook. Other providers still come first.
"""

from collections.abc import Callable
from contextlib import suppress
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import screening_method
from reprlint._hosts._values import (
    StandIn,
    class_attribute,
    class_name,
    guarded_hasattr,
    guarded_isinstance,
    guarded_repr,
    is_opaque,
    is_scalar,
)

Method = Callable[..., Any]


def hook(patches: Patches) -> None:
    for package in ("_pydev_bundle", "pydevd"):
        patches.module(package)
    formatter = patches.module("_pydevd_bundle.pydevd_safe_repr").SafeRepr
    patches.shadow(formatter._repr_obj, repr=guarded_repr)
    patches.shadow(formatter._is_long_iter, hasattr=guarded_hasattr, isinstance=guarded_isinstance)
    patches.wrap(formatter, "_repr", screening_method)

    resolver = patches.module("_pydevd_bundle.pydevd_resolver")
    patches.wrap(resolver.DictResolver, "key_to_str", _key_to_str)

    frames = patches.module("_pydevd_bundle.pydevd_suspended_frames")
    patches.wrap(frames._ObjectVariable, "__init__", _variable_init)
    patches.wrap(frames, "get_var_scope", _get_var_scope)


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
        shown = _view_of(value) if is_opaque(value) else value
        return method(self, debugger, name, shown, *args, **kwargs)

    return wrapper


def _view_of(obj: object) -> StandIn:
    """A stand-in with the type name of `obj`, which expands to what `obj` stores and no more."""
    text = guarded_repr(obj)
    fields = _stored_fields(obj)

    class View(StandIn):
        def __init__(self) -> None:
            pass

        def __repr__(self) -> str:
            return text

        def __dir__(self) -> list[str]:
            return list(fields)

        def __getattr__(self, name: str) -> object:
            if name not in fields:
                raise AttributeError(name)
            return fields[name]

        def __setattr__(self, name: str, value: object) -> None:
            setattr(obj, name, value)
            fields[name] = value

    View.__name__ = View.__qualname__ = class_name(obj)
    return View()


def _stored_fields(obj: object) -> dict[str, object]:
    """The slots and instance dictionary of `obj`, read without running any of its code."""
    fields = {}
    for base in reversed(vars(type)["__mro__"].__get__(type(obj))):
        for name, member in vars(type)["__dict__"].__get__(base).items():
            if type(member) is MemberDescriptorType:
                with suppress(AttributeError, TypeError):
                    fields[name] = member.__get__(obj)
    _, dictionary = class_attribute(obj, "__dict__")
    if type(dictionary) is GetSetDescriptorType or type(dictionary) is MemberDescriptorType:
        fields.update(dictionary.__get__(obj))
    return fields
