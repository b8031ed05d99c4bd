"""django-debug-toolbar: templates' contexts, settings, locals in stacks, and what it stores."""

from collections.abc import Callable
from typing import Any

from reprlint._hosts._looks import reporting
from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import guarded_pprint
from reprlint._hosts._reading import guarded_hasattr
from reprlint._hosts._text import guarded_repr, guarded_str
from reprlint._hosts._values import StandIn, has_type, is_opaque, is_scalar

Function = Callable[..., Any]


def hook(patches: Patches) -> None:
    patches.module("debug_toolbar")
    patches.when_imported("debug_toolbar.panels.settings", _hook_settings)
    patches.when_imported("debug_toolbar.panels.templates.panel", _hook_templates)
    patches.when_imported("debug_toolbar.store", _hook_store)
    patches.when_imported("debug_toolbar.utils", _hook_stacks)


def _hook_templates(patches: Patches) -> None:
    module = patches.module("debug_toolbar.panels.templates.panel")
    patches.shadow(
        module.TemplatesPanel.process_context_list,
        hasattr=guarded_hasattr,
        isinstance=has_type,
        pformat=guarded_pprint().pformat,
        repr=guarded_repr,
        saferepr=id,  # its trial, to see whether a value runs a query
    )
    patches.wrap(module, "force_str", _force_str)
    patches.wrap(module.TemplatesPanel, "process_context_list", _process_context_list)
    patches.wrap(module.TemplatesPanel, "generate_stats", reporting)


class _Layer(dict[object, object]):
    """The panel compares each layer of a context with those before, which forces lazy values."""

    def __eq__(self, other: Any) -> bool:
        return self.keys() == other.keys() and all(self[key] is other[key] for key in self)

    __hash__ = None


def _process_context_list(method: Function) -> Function:
    return lambda self, layers: method(self, [_Layer(layer.items()) for layer in layers])


def _force_str(function: Function) -> Function:
    return lambda obj: function(obj) if is_scalar(obj) else guarded_str(obj)


def _hook_settings(patches: Patches) -> None:
    module = patches.module("debug_toolbar.panels.settings")
    if hasattr(module, "force_str"):  # in older releases
        patches.wrap(module, "force_str", _force_str)
    else:
        patches.replace(module, "pformat", guarded_pprint().pformat)


def _hook_store(patches: Patches) -> None:
    def default(method: Function) -> Function:
        return lambda self, obj: method(self, StandIn(guarded_str(obj)) if is_opaque(obj) else obj)

    module = patches.module("debug_toolbar.store")
    patches.wrap(module, "force_str", _force_str)
    patches.wrap(module.DebugToolbarJSONEncoder, "default", default)


def _hook_stacks(patches: Patches) -> None:
    module = patches.module("debug_toolbar.utils")
    patches.replace(module, "pformat", guarded_pprint().pformat)
    patches.replace(module._StackTraceRecorder, "pretty_printer", guarded_pprint().PrettyPrinter())
    patches.wrap(module._StackTraceRecorder, "get_stack_trace", reporting)
