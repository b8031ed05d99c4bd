"""Guarded forms of the questions that hosts ask of a value: its class, attributes and length.

Each is asked once, under the guard, and the host gets that answer.
"""

from __future__ import annotations

from types import (
    ClassMethodDescriptorType,
    FunctionType,
    MethodDescriptorType,
    ModuleType,
    WrapperDescriptorType,
)

from reprlint._hosts._values import (
    can_disguise,
    class_attribute,
    has_dynamic_lookup,
    has_type,
    is_computed,
    is_plain,
    namespaces,
    stored_fields,
)
from reprlint._native import Hidden, get_settings, hides, may_probe, probe, seals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

_METHODS = (
    classmethod,
    staticmethod,
    ClassMethodDescriptorType,
    MethodDescriptorType,
    WrapperDescriptorType,
)
_ABSENT = object()


def listed() -> Hidden:
    """What to raise in place of a reading that a list forbids."""
    hidden = Hidden("")
    hidden.reason, hidden.detail = "listed", ""
    return hidden


def is_off_limits(obj: object) -> bool:
    """Whether none of its code may run. Most entries are for what the guard would stop anyway."""
    if seals(obj):
        return True
    if get_settings()["list_only"]:
        return hides(obj) or not may_probe(obj)
    hooks = (class_attribute(obj, name)[1] for name in ("__getattr__", "__getattribute__"))
    return not may_probe(obj) and not any(type(hook) is FunctionType for hook in hooks)


def read(function: Callable[[Any], Any], obj: object) -> Any:
    """Return `function(obj)`, run under the guard. Raises Hidden if that or a list stops it."""
    if is_off_limits(obj):
        raise listed()
    return probe(function, obj)


def read_attribute(obj: object, name: str) -> Any:
    """`getattr`, which raises Hidden if it is stopped. Methods and stored fields never are."""
    found = class_attribute(obj, name)[1]
    runs_code = is_computed(found) and not has_type(found, _METHODS)
    if is_plain(obj) or not (
        runs_code or has_dynamic_lookup(obj) or has_type(obj, type | ModuleType)
    ):
        return getattr(obj, name)
    try:
        return read(lambda value: getattr(value, name), obj)
    except Hidden as hidden:
        if name in (fields := stored_fields(obj)) and not has_type(found, property):
            return fields[name]
        if class_attribute(obj, name)[0] is not None and not runs_code:
            return object.__getattribute__(obj, name)
        if name == "__class__":
            return type(obj)
        if hidden.reason == "listed" and not runs_code and not has_dynamic_lookup(obj):
            raise AttributeError(name) from None
        raise


def claimed_class(obj: object) -> type:
    """`obj.__class__`, which for a proxy is the class of what it stands for."""
    try:
        claimed = read_attribute(obj, "__class__") if can_disguise(obj) else None
    except Exception:
        claimed = None
    return claimed if claimed is not None and has_type(claimed, type) else type(obj)


# Each of the following shadows, in a host's module, the builtin that it is named after.


def guarded_isinstance(obj: object, classes: Any) -> bool:
    return has_type(obj, classes) or issubclass(claimed_class(obj), classes)


def guarded_getattr(obj: object, name: str, *default: object) -> Any:
    """`getattr`, except that a lookup which is stopped finds nothing."""
    try:
        # In `scipy.linalg.solve?`, the import of `linalg` is what was asked for.
        if type(obj) is ModuleType and may_probe(obj):
            return getattr(obj, name)
        return read_attribute(obj, name)
    except (AttributeError, Hidden) as error:
        if default:
            return default[0]
        raise (AttributeError(name) if isinstance(error, Hidden) else error) from None


def guarded_hasattr(obj: object, name: str) -> bool:
    return guarded_getattr(obj, name, _ABSENT) is not _ABSENT


def guarded_len(obj: Any) -> int:
    """Raises Hidden if it is stopped."""
    return len(obj) if is_plain(obj) else int(read(len, obj))


def guarded_dir(obj: object) -> list[str]:
    """If it is stopped, the names that the value and its classes store."""
    try:
        return dir(obj) if is_plain(obj) else list(read(dir, obj))
    except Hidden:
        names = set(stored_fields(obj)).union(*namespaces(obj))
        return sorted(name for name in names if type(name) is str)


def guarded_eval(text: str, *scopes: Mapping[str, Any] | None) -> Any:
    """For an expression that is only pointed at, or half typed. Raises Hidden if it is stopped."""
    compile(text.strip(), "<string>", "eval")  # `a), f(b` would escape the function below
    names = {name: value for scope in scopes for name, value in (scope or {}).items()}
    return probe(eval(f"lambda _reprlint_unused: (\n{text}\n)", names), None)
