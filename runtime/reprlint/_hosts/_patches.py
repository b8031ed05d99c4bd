"""The changes made to one host, all of which are taken back if any does not fit."""

from __future__ import annotations

import os
from importlib import import_module
from types import CodeType

from reprlint import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

    Function = Callable[..., Any]

_ABSENT = object()


class Patches:
    """Every method raises if the host is not as its adapter expects."""

    def __init__(self) -> None:
        self._undo: list[Callable[[], object]] = []

    def module(self, name: str) -> ModuleType:
        """Return a module of the host, and leave its package out of the stacks in logs."""
        module = import_module(name)
        folder = os.path.dirname(module.__file__ or "") + os.sep
        _native.ignore_frames(folder if module.__package__ else module.__file__ or name)
        return module

    def set(self, owner: object, name: str, value: object) -> None:
        previous = vars(owner).get(name, _ABSENT)
        setattr(owner, name, value)
        if previous is _ABSENT:
            self.on_undo(lambda: delattr(owner, name))
        else:
            self.on_undo(lambda: setattr(owner, name, previous))

    def replace(self, owner: object, name: str, value: object) -> None:
        """Set an attribute that must already be there."""
        getattr(owner, name)
        self.set(owner, name, value)

    def wrap(self, owner: object, name: str, decorator: Callable[[Function], Function]) -> None:
        """Replace a function or method with what `decorator` makes of it."""
        original = getattr(owner, name)
        wrapper = decorator(original)
        for attribute in ("__name__", "__qualname__", "__doc__"):
            setattr(wrapper, attribute, getattr(original, attribute))
        vars(wrapper)["__wrapped__"] = original
        self.set(owner, name, wrapper)

    def shadow(self, function: Function, **replacements: object) -> None:
        """Replace global or builtin names that `function` uses, throughout its module."""
        for name, replacement in replacements.items():
            if not _uses(function.__code__, name):
                raise LookupError(f"{function.__qualname__} does not use {name}")
            self._set_global(function.__globals__, name, replacement)

    def on_undo(self, action: Callable[[], object]) -> None:
        self._undo.append(action)

    def undo(self) -> None:
        while self._undo:
            self._undo.pop()()

    def _set_global(self, namespace: dict[str, object], name: str, value: object) -> None:
        previous = namespace.get(name, _ABSENT)
        namespace[name] = value
        if previous is _ABSENT:
            self.on_undo(lambda: namespace.pop(name))
        else:
            self.on_undo(lambda: namespace.update({name: previous}))


def _uses(code: CodeType, name: str) -> bool:
    nested = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return name in code.co_names or any(_uses(inner, name) for inner in nested)
