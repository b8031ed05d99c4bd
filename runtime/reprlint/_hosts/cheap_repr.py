"""cheap_repr, which formats values for snoop and birdseye.

`register_repr(object)` would miss each class that has a formatter of its own, such as every
Mapping, so this guards the call through which all formatters run.
"""

from collections.abc import Callable

from reprlint._hosts._patches import Patches
from reprlint._hosts._values import guarded_getattr, guarded_repr, is_opaque, is_plain, text_of

Formatter = Callable[..., str]


def hook(patches: Patches) -> None:
    module = patches.module("cheap_repr")
    patches.shadow(module.cheap_repr, getattr=guarded_getattr)
    patches.wrap(module, "_try_repr", _try_repr)


def _try_repr(try_repr: Formatter) -> Formatter:
    def wrapper(formatter: Formatter, obj: object, *args: object) -> str:
        if is_plain(obj):
            return try_repr(formatter, obj, *args)
        if is_opaque(obj):
            return guarded_repr(obj)
        # No exception reaches cheap_repr, which after one would hide the class for good.
        return text_of(lambda value: formatter(value, *args), obj)

    return wrapper
