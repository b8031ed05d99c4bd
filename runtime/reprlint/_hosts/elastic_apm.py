"""Elastic APM: the locals of errors and spans, messages, and custom context."""

from collections.abc import Callable
from typing import Any

from reprlint._hosts._looks import reporting
from reprlint._hosts._patches import Patches, wrap_everywhere
from reprlint._hosts._reports import affordable, serializing
from reprlint._hosts._text import GuardedStr, guarded_repr
from reprlint._hosts._values import is_opaque

Function = Callable[..., Any]

_SEQUENCES = (tuple, list, set, frozenset)


def hook(patches: Patches) -> None:
    patches.module("elasticapm")
    encoding = patches.module("elasticapm.utils.encoding")
    patches.shadow_within(encoding.transform, repr=guarded_repr)
    patches.shadow_within(encoding.force_text, str=GuardedStr)
    wrap_everywhere(patches, encoding, "transform", _transform, "elasticapm")
    stacks = patches.module("elasticapm.utils.stacks")
    patches.wrap(stacks, "get_frame_info", _get_frame_info)
    wrap_everywhere(patches, stacks, "get_stack_info", reporting, "elasticapm")
    patches.wrap(patches.module("elasticapm.events").Exception, "capture", reporting)


def _transform(function: Function) -> Function:
    def as_plain_data(obj: Any, *args: object) -> Any:
        # It would make another of the same class, and later go through that with no guard.
        is_sequence = is_opaque(obj) and isinstance(obj, _SEQUENCES)
        return function(list(obj) if is_sequence else obj, *args)

    return serializing(as_plain_data)


def _get_frame_info(function: Function) -> Function:
    def wrapper(*args: object, locals_processor_func: Any = None, **kwargs: object) -> Any:
        def process(obj: object) -> object:
            obj = affordable(obj)
            return obj if locals_processor_func is None else locals_processor_func(obj)

        return function(*args, locals_processor_func=process, **kwargs)

    return wrapper
