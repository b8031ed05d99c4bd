"""cheap_repr, which formats values for snoop and birdseye.

`register_repr(object)` would miss each class that has a formatter of its own, such as every
Mapping, so this guards the call through which all formatters run.
"""

from collections.abc import Callable

from reprlint._hosts._patches import Patches
from reprlint._hosts._reading import guarded_getattr
from reprlint._hosts._text import guarded_repr, guarded_text
from reprlint._hosts._values import can_disguise, is_plain, is_scalar
from reprlint._native import Hidden, may_probe, repr_and_reason

Formatter = Callable[..., str]


def hook(patches: Patches) -> None:
    module = patches.module("cheap_repr")
    fallback = module.repr_object
    patches.shadow(module.cheap_repr, getattr=guarded_getattr)
    patches.shadow(fallback, repr=_repr_or_raise)

    def guard(try_repr: Formatter) -> Formatter:
        # No exception reaches cheap_repr, which after one would hide the class for good.
        def wrapper(formatter: Formatter, obj: object, *args: object) -> str:
            if is_plain(obj):
                return try_repr(formatter, obj, *args)
            if not may_probe(obj) or (formatter is fallback and can_disguise(obj)):
                return guarded_repr(obj)
            if formatter is not fallback:
                return guarded_text(lambda value: formatter(value, *args), obj)
            try:
                # Outside the guard, which would silence its warning.
                return str(formatter(obj, *args))
            except Hidden as hidden:
                return str(hidden)

        return wrapper

    patches.wrap(module, "_try_repr", guard)


def _repr_or_raise(obj: object) -> str:
    """Raises a placeholder, which cheap_repr would cut short if it were returned."""
    text, reason = (repr(obj), "") if is_scalar(obj) else repr_and_reason(obj)
    if reason:
        raise Hidden(text)
    return text
