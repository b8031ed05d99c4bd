"""snoop: the `shape`, `dtype` and `len()` that it reads from every local.

The values themselves go through cheap_repr.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._reading import read
from reprlint._hosts._values import is_plain

Extra = Callable[[str, object], object]


def hook(patches: Patches) -> None:
    patches.wrap(patches.module("snoop.tracer").FrameInfo, "get_local_reprs", _get_local_reprs)


def _get_local_reprs(method: Callable[..., Any]) -> Callable[..., Any]:
    def wrapper(self: object, watch: object, extras: Iterable[Extra], *args: object) -> Any:
        return method(self, watch, [partial(_watch, extra) for extra in extras], *args)

    return wrapper


def _watch(extra: Extra, source: str, value: object) -> object:
    """snoop skips an extra that returns None or raises."""
    return extra(source, value) if is_plain(value) else read(partial(extra, source), value)
