"""Sentry: locals, extras and breadcrumb data.

Sentry still walks containers itself. Its secrets are scrubbed by key, so a mapping that reached
it as one string would carry them out.
"""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._values import (
    can_disguise,
    class_attribute,
    guarded_isinstance,
    guarded_repr,
    guarded_str,
    is_opaque,
    is_plain,
    placeholder,
)
from reprlint._native import Hidden, guarded, hides

_BREADTH = 11  # Sentry keeps ten items, and reads one more to see whether it dropped any


def hook(patches: Patches) -> None:
    patches.module("sentry_sdk")
    serializer = patches.module("sentry_sdk.serializer")
    # This is the fallback behind `custom_repr`, so the user's own function still comes first.
    patches.replace(serializer, "safe_repr", guarded_repr)
    patches.set(serializer, "isinstance", guarded_isinstance)
    patches.set(serializer, "str", _Str)
    serializer.add_global_repr_processor(_process)


class _StrType(type):
    def __instancecheck__(cls, obj: object) -> bool:
        return isinstance(obj, str)

    def __subclasscheck__(cls, other: type) -> bool:
        return issubclass(other, str)

    def __call__(cls, obj: object) -> str:
        return guarded_str(obj)


class _Str(metaclass=_StrType):
    """The serializer's `str`, which it calls on keys and also passes to isinstance()."""


def _process(obj: object, hints: object) -> object:
    """Return a placeholder for a value that Sentry must not walk, and decline any other."""
    if is_plain(obj) or class_attribute(obj, "__sentry_repr__")[0] is not None:
        return NotImplemented
    is_mapping = issubclass(type(obj), Mapping)
    try:
        if is_mapping:
            guarded(_peek, obj)
        elif hides(obj):
            guarded(id, obj)
    except Hidden as hidden:
        return str(hidden)
    if not is_mapping and can_disguise(obj) and is_opaque(obj):
        # It may be a proxy for a mapping, and cannot be asked.
        return placeholder(obj, "not inspected")
    return NotImplemented


def _peek(mapping: Any) -> None:
    """Read what Sentry is about to, so that the guard meets a lazy mapping first."""
    len(mapping)
    list(islice(mapping.items(), _BREADTH))
