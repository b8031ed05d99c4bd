"""mock, from PyPI or the standard library: the arguments of the calls in a failure's message."""

from collections.abc import Callable

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import stand_in


def hook(patches: Patches) -> None:
    guard(patches, "mock.mock")


def guard(patches: Patches, module: str) -> None:
    patches.wrap(patches.module(module), "_format_call_signature", _format_call_signature)


def _format_call_signature(function: Callable[..., str]) -> Callable[..., str]:
    def wrapper(name: str, args: tuple[object, ...], kwargs: dict[str, object]) -> str:
        return function(
            name,
            [stand_in(value) for value in args],
            {key: stand_in(value) for key, value in kwargs.items()},
        )

    return wrapper
