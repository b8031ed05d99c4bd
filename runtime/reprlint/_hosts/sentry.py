"""Sentry: locals, messages, extras, breadcrumb data, and the attributes of spans and logs.

Sentry still walks containers itself. Its secrets are scrubbed by key, so a mapping that reached
it as one string would carry them out.
"""

import sys
from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial
from itertools import islice
from types import ModuleType, SimpleNamespace
from typing import Any

from reprlint._hosts._looks import REPORT, Look, frames_of, reporting
from reprlint._hosts._patches import Patches
from reprlint._hosts._reading import read
from reprlint._hosts._text import GuardedStr, guarded_repr, uninspected
from reprlint._hosts._values import (
    can_disguise,
    class_attribute,
    has_type,
    is_opaque,
)
from reprlint._native import Hidden, guarded, hides

# How far the walk has come, in the function that calls a processor.
_PLACE = (
    "is_databag",
    "is_request_body",
    "remaining_breadth",
    "remaining_depth",
    "should_repr_strings",
)


def hook(patches: Patches) -> None:
    patches.module("sentry_sdk")
    utils = patches.module("sentry_sdk.utils")
    serializer = patches.module("sentry_sdk.serializer")
    # This is the fallback behind `custom_repr`, so the user's own function still comes first.
    patches.shadow_within(utils.safe_repr, repr=guarded_repr)
    text_type = "text_type" if hasattr(utils, "text_type") else "str"  # the former until 2.0
    patches.shadow_within(utils.safe_str, **{text_type: GuardedStr})
    patches.set(serializer, text_type, GuardedStr)
    patches.set(serializer, "isinstance", has_type)
    for name in vars(utils).keys() & {"format_attribute", "serialize_attribute"}:
        patches.shadow_within(getattr(utils, name), isinstance=_is_readable_instance)
    for integration in ("logging", "loguru"):
        module = f"sentry_sdk.integrations.{integration}"
        patches.when_imported(module, partial(_hook_integration, module))
    patches.wrap(utils, "exceptions_from_error_tuple", reporting)
    patches.wrap(patches.module("sentry_sdk.client")._Client, "_prepare_event", _prepare_event)
    serializer.add_global_repr_processor(partial(_process, serializer))


def _prepare_event(method: Callable[..., Any]) -> Callable[..., Any]:
    """It writes the extras, and in older releases the locals too."""

    def wrapper(self: object, event: object, hint: Any, scope: object) -> Any:
        look = Look(REPORT, frames_of((hint or {}).get("exc_info")))
        return look.run(method, self, event, hint, scope)

    return wrapper


def _is_readable_instance(obj: object, classes: Any) -> bool:
    """An attribute that is of no type that Sentry knows is sent as its repr."""
    return not is_opaque(obj) and isinstance(obj, classes)


def _hook_integration(module: str, patches: Patches) -> None:
    patches.set(patches.module(module), "isinstance", has_type)


def _process(serializer: ModuleType, obj: object, hints: object) -> object:
    """Where reading a container runs code, do it under the guard, and have Sentry walk the copy."""
    if not is_opaque(obj) or class_attribute(obj, "__sentry_repr__")[0] is not None:
        return NotImplemented
    try:
        cls = read(lambda value: value.__class__, obj) if can_disguise(obj) else type(obj)
    except Exception:
        if not has_type(obj, Mapping):
            return uninspected(obj)  # it may be a proxy for one
        cls = type(obj)
    sequences = tuple(getattr(serializer, "sequence_types", (Set, Sequence)))
    is_text = issubclass(cls, serializer.serializable_str_types)
    if is_text or not issubclass(cls, (Mapping, *sequences)):
        return guarded_repr(obj) if hides(obj) else NotImplemented

    walk = sys._getframe(1).f_locals
    place = {name: walk[name] for name in _PLACE if name in walk}
    breadth = place["remaining_breadth"] if type(place["remaining_breadth"]) is int else None
    try:
        items, length = guarded(partial(_first_items, issubclass(cls, Mapping), breadth), obj)
    except Hidden as hidden:
        return str(hidden)
    helpers = walk["self"] if "self" in walk else SimpleNamespace(**walk)  # once closures
    if length is not None:
        helpers._annotate(len=length)
    return helpers._serialize_node(items, **place)


def _first_items(is_mapping: bool, count: int | None, container: Any) -> tuple[object, int | None]:
    """With the length of it all, if there are more. Django's template context has no length."""
    items = list(islice(container.items() if is_mapping else container, count and count + 1))
    length = len(container) if count is not None and len(items) > count else None
    return dict(items[:count]) if is_mapping else items[:count], length
