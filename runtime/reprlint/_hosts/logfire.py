"""Logfire: the attributes of spans and logs, among them an instrumented function's arguments."""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from reprlint._hosts._asking import holds
from reprlint._hosts._looks import reporting
from reprlint._hosts._patches import Patches, wrap_everywhere
from reprlint._hosts._reports import serializing
from reprlint._hosts._text import GuardedStr, guarded_repr
from reprlint._hosts._values import can_disguise, class_attribute, is_opaque

Function = Callable[..., Any]

_PACKAGE = "logfire._internal"


def hook(patches: Patches) -> None:
    patches.module("logfire")
    patches.shadow_within(patches.module(f"{_PACKAGE}.utils").safe_repr, repr=guarded_repr)
    encoder = patches.module(f"{_PACKAGE}.json_encoder")
    schemas = patches.module(f"{_PACKAGE}.json_schema")
    main = patches.module(f"{_PACKAGE}.main")
    patches.shadow_within(encoder._to_str, str=GuardedStr)
    patches.shadow_within(schemas._mapping_schema, str=GuardedStr)
    for module, name, table in (
        (encoder, "to_json_value", "encoder_by_type"),
        (schemas, "create_json_schema", "type_to_schema"),
    ):
        wrap_everywhere(patches, module, name, partial(_guard, module, table), _PACKAGE)
    wrap_everywhere(patches, encoder, "is_attrs", lambda _: _is_attrs, _PACKAGE)
    wrap_everywhere(patches, encoder, "logfire_json_dumps", partial(_dumps, encoder), _PACKAGE)
    patches.wrap(main, "prepare_otlp_attribute", partial(_prepare, encoder))
    patches.wrap(main, "prepare_otlp_attributes", reporting)


def _runs_code(obj: object) -> bool:
    return is_opaque(obj) or class_attribute(obj, "to_dict")[0] is not None


def _is_attrs(cls: type) -> bool:
    """Logfire's own imports attrs to ask, which the guard would refuse."""
    return hasattr(cls, "__attrs_attrs__")


def _guard(module: ModuleType, table: str, function: Function) -> Function:
    """The table of known types is made by importing their packages, so that is done beforehand."""
    make_table = getattr(module, table)
    guarded = serializing(function, _runs_code)

    def wrapper(obj: object, *args: object) -> Any:
        if getattr(module, table) is make_table and _runs_code(obj):
            known = make_table()
            setattr(module, table, lambda: known)
        return guarded(obj, *args)

    return wrapper


def _dumps(encoder: ModuleType, function: Function) -> Function:
    """`json` would go through a subclass of list or dict by itself."""
    return lambda obj: function(encoder.to_json_value(obj, set()) if holds(obj, is_opaque) else obj)


def _prepare(encoder: ModuleType, function: Function) -> Function:
    return lambda obj: encoder.logfire_json_dumps(obj) if can_disguise(obj) else function(obj)
