"""marimo: its panels of variables and data sources. A cell's output is asked for."""

from collections.abc import Callable
from typing import Any

from reprlint._hosts._asking import holds, is_withheld
from reprlint._hosts._patches import Patches, wrap_everywhere
from reprlint._hosts._reading import guarded_hasattr
from reprlint._hosts._text import GuardedStr, format_once, guarded_repr
from reprlint._hosts._values import StandIn, can_disguise, has_dynamic_lookup, has_type
from reprlint._hosts._views import by_type, inspected

Function = Callable[..., Any]

_CONTAINERS = (dict, list, tuple, set, frozenset)


def hook(patches: Patches) -> None:
    patches.module("marimo")
    variables = patches.module("marimo._messaging.variables")
    patches.shadow_within(variables.get_variable_preview, str=GuardedStr, hasattr=guarded_hasattr)
    patches.shadow_within(variables._format_variable_value, isinstance=has_type)
    patches.shadow_within(variables._stringify_variable_value, isinstance=has_type)
    patches.wrap(variables, "get_variable_preview", _get_variable_preview)
    for module in (variables, patches.module("marimo._data.get_datasets")):
        patches.wrap(module, "get_table_manager_or_none", _get_table_manager)
    # After each cell, it looks among the variables for its own states and widgets.
    for registry in (
        patches.module("marimo._runtime.state").StateRegistry,
        patches.module("marimo._plugins.ui._core.registry").UIElementRegistry,
    ):
        patches.shadow(registry.register_scope, isinstance=has_type)
    for module_name, name, decorator in (
        ("_data._external_storage.get_storage", "get_storage_backends_from_variables", _finding),
        ("_output.formatting", "try_format", _try_format),
        ("_sql.get_engines", "get_engines_from_variables", _finding),
        ("_utils.methods", "is_callable_method", _is_callable_method),
    ):
        wrap_everywhere(patches, patches.module(f"marimo.{module_name}"), name, decorator, "marimo")


def _get_variable_preview(function: Function) -> Function:
    def wrapper(obj: object, *args: object, **kwargs: object) -> Any:
        if has_type(obj, _CONTAINERS):
            return format_once(lambda value: function(value, *args, **kwargs), obj)
        return function(by_type(obj) if can_disguise(obj) else obj, *args, **kwargs)

    return wrapper


def _may_be_found(find: Callable[[object], object], obj: object) -> bool:
    """marimo knows a table or a connection by its class, or by asking for attributes."""
    return not has_dynamic_lookup(obj) or (not can_disguise(obj) and bool(find(inspected(obj))))


def _get_table_manager(function: Function) -> Function:
    def finds(obj: object) -> bool:
        return function(obj) is not None

    return lambda obj: function(obj) if _may_be_found(finds, obj) else None


def _finding(function: Function) -> Function:
    def finds(obj: object) -> object:
        return function([("", obj)])

    return lambda variables: function([each for each in variables if _may_be_found(finds, each[1])])


def _try_format(function: Function) -> Function:
    def wrapper(obj: object, *args: object, **kwargs: object) -> Any:
        shown = StandIn(guarded_repr(obj)) if holds(obj, is_withheld) else obj
        return function(shown, *args, **kwargs)

    return wrapper


def _is_callable_method(function: Function) -> Function:
    """A value that answers to every name has no `_display_`. Older releases follow it for ever."""

    def wrapper(obj: object, name: str) -> Any:
        invents = has_dynamic_lookup(obj) and guarded_hasattr(obj, "_reprlint_has_no_such_name_")
        return function(obj, name) if hasattr(type(obj), name) or not invents else False

    return wrapper
