"""Spyder's variable explorer, which its kernel fills after every command."""

from collections.abc import Callable
from typing import Any

from reprlint._hosts._looks import listing
from reprlint._hosts._patches import Patches, wrap_everywhere
from reprlint._hosts._text import GuardedStr, guarded_repr
from reprlint._hosts._values import can_disguise, has_type
from reprlint._hosts._views import by_type, inspected, original

Function = Callable[..., Any]


def hook(patches: Patches) -> None:
    module = patches.module("spyder_kernels.utils.nsview")
    patches.shadow_within(
        module.value_to_display, isinstance=has_type, repr=guarded_repr, str=GuardedStr
    )
    for name, decorator in {
        "get_remote_data": _get_remote_data,
        "get_size": lambda measure: lambda obj: measure(inspected(original(obj))),
        "make_remote_view": listing,
    }.items():
        wrap_everywhere(patches, module, name, decorator, "spyder_kernels")


def _get_remote_data(function: Function) -> Function:
    """Each value that it returns is asked a dozen times for its class."""

    def wrapper(data: dict[str, object], settings: object, mode: str, **kwargs: object) -> Any:
        if mode == "editable":  # and not being saved
            data = {name: by_type(obj) if can_disguise(obj) else obj for name, obj in data.items()}
        return function(data, settings, mode, **kwargs)

    return wrapper
