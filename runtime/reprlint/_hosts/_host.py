"""Runs one host's adapter, and gives at most one warning about it."""

from __future__ import annotations

import sys
from importlib import import_module

from reprlint._hosts._imports import when_imported
from reprlint._hosts._patches import Patches
from reprlint._hosts._releases import unsupported_release

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Host:
    def __init__(self, name: str) -> None:
        self._name = name
        self._is_hooked = False
        self._has_warned = False

    def guard(self, adapter: str) -> None:
        """Run the adapter, which is named as `module:function`."""

        def hook(patches: Patches) -> None:
            module, _, path = adapter.partition(":")
            target = import_module(module.strip())
            for name in path.strip().split("."):
                target = getattr(target, name)
            target(patches)  # type: ignore[operator]

        self._apply(hook)
        if problem := unsupported_release(self._name):
            self._warn(f"{problem}, so some values may escape the guard")

    def _apply(self, hook: Callable[[Patches], object]) -> None:
        patches = Patches()
        try:
            hook(patches)
        except Exception as error:
            patches._undo_all()
            what = "some of it" if self._is_hooked else "it"
            self._warn(
                f"this version of {self._name} is not supported, "
                f"so {what} is left unguarded ({error})"
            )
            return
        self._is_hooked = True
        for module, later in patches._later:
            self._apply_when_imported(module, later)

    def _apply_when_imported(self, module: str, hook: Callable[[Patches], object]) -> None:
        when_imported(module, lambda: self._apply(hook))

    def _warn(self, message: str) -> None:
        # Not warnings.warn(), which under -W error would break the program's import of the host.
        if not self._has_warned and sys.stderr is not None:
            sys.stderr.write(f"reprlint: warning: {message}\n")
        self._has_warned = True
