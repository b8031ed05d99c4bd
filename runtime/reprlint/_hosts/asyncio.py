"""asyncio, on request: the values in the reprs of tasks, futures and handles, and in its errors."""

import reprlib
from types import SimpleNamespace
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import guarded_reprlib
from reprlint._hosts._reading import guarded_hasattr
from reprlint._hosts._text import guarded_repr, stand_in
from reprlint._hosts._values import has_type


def hook(patches: Patches) -> None:
    shortener = SimpleNamespace(repr=guarded_reprlib(reprlib.Repr))
    helpers = patches.module("asyncio.format_helpers", alone=True)
    patches.shadow(helpers._format_args_and_kwargs, reprlib=shortener)
    patches.shadow(
        helpers._format_callback,
        repr=guarded_repr,
        hasattr=guarded_hasattr,
        isinstance=has_type,
    )
    futures = patches.module("asyncio.base_futures", alone=True)
    patches.shadow(futures._future_repr_info, reprlib=shortener)
    patches.wrap(futures, "_future_repr_info", lambda describe: lambda f: describe(_Future(f)))
    loop = patches.module("asyncio.base_events", alone=True).BaseEventLoop
    patches.shadow_within(loop.default_exception_handler, repr=guarded_repr)


class _Future:
    """A future whose exception, which asyncio writes by `!r`, has been through the guard."""

    def __init__(self, future: Any) -> None:
        self._future = future
        self._exception = stand_in(future._exception)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._future, name)
