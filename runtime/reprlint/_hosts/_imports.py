"""Calls a function once a module has been imported, without importing it."""

from __future__ import annotations

import sys
from _thread import get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

_waiting: dict[str, list[Callable[[], None]]] = {}


def when_imported(name: str, callback: Callable[[], None]) -> None:
    """Call `callback` now if that module is loaded, else as its first import ends."""
    if sys.modules.get(name) is not None:
        callback()
        return
    _waiting.setdefault(name, []).append(callback)
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)


class _Finder:
    """Has the other finders locate an awaited module, and wraps the loader that they choose."""

    def __init__(self) -> None:
        # Another delegating finder may ask this one in turn.
        self._searches: set[tuple[int, str]] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _waiting or (search := (get_ident(), name)) in self._searches:
            return None
        self._searches.add(search)
        try:
            for finder in sys.meta_path:
                spec = (
                    finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
                )
                if spec is not None:
                    if hasattr(spec.loader, "exec_module"):
                        spec.loader = _Loader(name, spec)  # type: ignore[assignment]
                    return spec
            return None
        finally:
            self._searches.discard(search)


class _Loader:
    """Stands in for a spec's loader until the module runs, which then sees only the real one."""

    def __init__(self, name: str, spec: ModuleSpec) -> None:
        self._name = name
        self._spec = spec
        self._loader: Any = spec.loader

    def __getattr__(self, attribute: str) -> Any:
        return getattr(object.__getattribute__(self, "_loader"), attribute)

    def exec_module(self, module: ModuleType) -> None:
        self._spec.loader = module.__loader__ = self._loader
        self._loader.exec_module(module)
        # A private copy of the module, which sys.modules does not hold, is not its import.
        if self._name in sys.modules:
            for callback in _waiting.pop(self._name, ()):
                callback()


_FINDER = _Finder()
