"""Sentry: locals, messages, extras, breadcrumb data, and the attributes of spans and logs.

Sentry still walks containers itself. Its secrets are scrubbed by key, so a mapping that reached
it as one string would carry them out.
"""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial
from types import ModuleType
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import GuardedStr, guarded_repr, uninspected
from reprlint._hosts._values import (
    can_disguise,
    class_attribute,
    guarded_isinstance,
    is_opaque,
    is_plain,
    read_first_items,
)
from reprlint._native import Hidden, guarded, hides


def hook(patches: Patches) -> None:
    patches.module("sentry_sdk")
    utils = patches.module("sentry_sdk.utils")
    serializer = patches.module("sentry_sdk.serializer")
    # This is the fallback behind `custom_repr`, so the user's own function still comes first.
    patches.shadow_within(utils.safe_repr, repr=guarded_repr)
    text_type = "text_type" if hasattr(utils, "text_type") else "str"  # the former until 2.0
    patches.shadow_within(utils.safe_str, **{text_type: GuardedStr})
    patches.set(serializer, text_type, GuardedStr)
    patches.set(serializer, "isinstance", guarded_isinstance)
    for name in vars(utils).keys() & {"format_attribute", "serialize_attribute"}:
        patches.shadow_within(getattr(utils, name), isinstance=_is_readable_instance)
    for integration in ("logging", "loguru"):
        module = f"sentry_sdk.integrations.{integration}"
        patches.when_imported(module, partial(_hook_integration, module))
    serializer.add_global_repr_processor(partial(_process, serializer))


def _is_readable_instance(obj: object, classes: Any) -> bool:
    """An attribute that is of no type that Sentry knows is sent as its repr."""
    return not is_opaque(obj) and isinstance(obj, classes)


def _hook_integration(module: str, patches: Patches) -> None:
    patches.set(patches.module(module), "isinstance", guarded_isinstance)


def _process(serializer: ModuleType, obj: object, hints: object) -> object:
    """Return a placeholder for a value that Sentry must not walk, and decline any other."""
    if is_plain(obj) or class_attribute(obj, "__sentry_repr__")[0] is not None:
        return NotImplemented
    is_disguised = can_disguise(obj) and is_opaque(obj)
    try:
        if read := _reading(serializer, obj):
            guarded(read, obj)  # what Sentry is about to do, so that the guard meets it first
        elif hides(obj):
            guarded(id, obj)
        elif is_disguised:
            return uninspected(obj)  # it may be a proxy for a mapping
    except Hidden as hidden:
        return str(hidden)
    return NotImplemented


def _reading(serializer: ModuleType, obj: object) -> Callable[[Any], object] | None:
    """How this release of Sentry would walk `obj`, if it would."""
    if guarded_isinstance(obj, Mapping):
        return read_first_items if hasattr(serializer, "islice") else _read_every_item
    sequences = tuple(getattr(serializer, "sequence_types", (Set, Sequence)))
    return read_first_items if guarded_isinstance(obj, sequences) else None


def _read_every_item(mapping: Any) -> None:
    list(mapping.items())
