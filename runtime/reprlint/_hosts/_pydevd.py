"""What debugpy's pydevd and PyCharm's fork of it share: their resolvers, which list children."""

import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any

from reprlint._hosts._looks import listing
from reprlint._hosts._panes import OWN_CHILDREN, Unread, child, child_names, has_child, shown
from reprlint._hosts._patches import Patches, wrap_everywhere
from reprlint._hosts._reading import guarded_eval
from reprlint._hosts._text import GuardedStr
from reprlint._hosts._views import inspectable

Function = Callable[..., Any]

PACKAGE = "_pydevd_bundle"

_RESULT = "(result)"


def wrap(
    patches: Patches, module: ModuleType, name: str, decorator: Callable[[Function], Function]
) -> None:
    """The debugger's modules may have imported the function before the program called install()."""
    wrap_everywhere(patches, module, name, decorator, ("_pydev", "pydev"))


class _UnreadResolver:
    """A `TypeResolveProvider`. What was not read has one child, and listing that reads it."""

    def can_provide(self, type_object: type, type_name: str) -> bool:
        return type_object is Unread

    def get_dictionary(self, unread: Unread) -> dict[str, object]:
        return {_RESULT: unread.value}

    def get_contents_debug_adapter_protocol(self, unread: Unread, fmt: object = None) -> object:
        return [(_RESULT, unread.value, "")]

    def resolve(self, unread: Unread, name: str) -> object:
        return unread.value


def guard_attributes(patches: Patches, module: ModuleType) -> None:
    """For a module of resolvers."""
    for name, replacement in {"dir": child_names, "getattr": child, "hasattr": has_child}.items():
        patches.set(module, name, replacement)


def hook_listings(patches: Patches) -> None:
    interface = patches.module(f"{PACKAGE}.pydevd_extension_api").TypeResolveProvider
    providers = patches.module(f"{PACKAGE}.pydevd_extension_utils").extensions_of_type(interface)
    wrap(patches, patches.module(f"{PACKAGE}.pydevd_xml"), "frame_vars_to_xml", listing)
    providers.insert(0, _UnreadResolver())


class _PathResolver:
    """In the XML protocol a child is found again by its path of names, from its frame down."""

    def __init__(self, resolver: Any) -> None:
        self._resolver = resolver

    def __getattr__(self, name: str) -> Any:
        return getattr(self._resolver, name)

    def resolve(self, parent: object, name: str) -> object:
        if name == _RESULT and type(parent) is not Unread:
            return parent  # it has been loaded since, and is now read like any other
        if name in OWN_CHILDREN:
            return child(parent, name)
        return shown(self._resolver.resolve(parent, name))


def hook_paths(patches: Patches) -> None:
    module = patches.module(f"{PACKAGE}.pydevd_vars")
    get_type, evaluate = module.get_type, module.evaluate_expression

    def get_path_type(obj: object) -> object:
        *description, resolver = get_type(obj)
        return *description, _PathResolver(resolver)

    patches.shadow_within(
        inspect.unwrap(module.getVariable),
        get_type=get_path_type,
        evaluate_expression=lambda *args: shown(evaluate(*args)),
    )


def hook_commands(patches: Patches) -> None:
    patches.wrap(patches.module(f"{PACKAGE}.pydevd_comm").InternalGetVariable, "do_it", listing)


def hook_messages(patches: Patches, module: str) -> None:
    factory = patches.module(f"{PACKAGE}.{module}").NetCommandFactory
    patches.shadow_within(factory._make_send_curr_exception_trace_str, str=GuardedStr)


def hook_completer(patches: Patches) -> None:
    patches.shadow_within(
        patches.module("_pydev_bundle._pydev_completer").Completer.attr_matches,
        eval=lambda *args: inspectable(guarded_eval(*args)),
    )
