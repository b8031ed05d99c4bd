"""The changes made to one host, all of which are taken back if any does not fit."""

from __future__ import annotations

import os
import sys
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
    """What an adapter changes its host with. Every method raises if the host is not as expected."""

    def __init__(self) -> None:
        self._undo: list[Callable[[], object]] = []
        self._later: list[tuple[str, Callable[[Patches], object]]] = []

    def module(self, name: str, *, alone: bool = False) -> ModuleType:
        """Return a module of the host, and leave its package out of the stacks in logs.

        With `alone`, only the module itself is left out.
        """
        module = import_module(name)
        file = module.__file__ or name
        is_whole = module.__package__ and not alone
        _native.ignore_frames(os.path.dirname(file) + os.sep if is_whole else file)
        return module

    def when_imported(self, name: str, hook: Callable[[Patches], object]) -> None:
        """Run `hook` once that module is loaded. It succeeds or fails on its own.

        The module must not be in the middle of its import, so ask from a top-level package's hook.
        """
        self._later.append((name, hook))

    def set(self, owner: object, name: str, value: object) -> None:
        """Set an attribute of a module or class, whether or not it is there."""
        previous = vars(owner).get(name, _ABSENT)
        setattr(owner, name, value)
        if previous is _ABSENT:
            self._undo.append(lambda: delattr(owner, name))
        else:
            self._undo.append(lambda: setattr(owner, name, previous))

    def replace(self, owner: object, name: str, value: object) -> None:
        """Set an attribute that must already be there."""
        getattr(owner, name)
        self.set(owner, name, value)

    def wrap(self, owner: object, name: str, decorator: Callable[[Function], Function]) -> None:
        """Replace a function or method with what `decorator` makes of it."""
        member: Any = vars(owner).get(name)
        is_bound = isinstance(member, classmethod | staticmethod)
        original = vars(owner)[name].__func__ if is_bound else getattr(owner, name)
        wrapper = decorator(original)
        for attribute in ("__name__", "__qualname__", "__doc__"):
            setattr(wrapper, attribute, getattr(original, attribute))
        vars(wrapper)["__wrapped__"] = original
        self.set(owner, name, type(member)(wrapper) if is_bound else wrapper)

    def shadow(self, function: Function, **replacements: object) -> None:
        """Replace global or builtin names that `function` uses, throughout its module."""
        for name, replacement in replacements.items():
            _require_use(function, name)
            self._set_global(function.__globals__, name, replacement)

    def shadow_within(self, function: Function, **replacements: object) -> None:
        """Replace global or builtin names that `function` uses, in that function alone.

        The function is changed in place, so modules that have already imported it follow.
        """
        for name, replacement in replacements.items():
            _require_use(function, name)
            alias = f"_reprlint_{name}_in_{function.__code__.co_firstlineno}"
            self._set_global(function.__globals__, alias, replacement)
            self._set_code(function, _renamed(function.__code__, name, alias))

    def _undo_all(self) -> None:
        while self._undo:
            self._undo.pop()()

    def _set_code(self, function: Function, code: CodeType) -> None:
        previous = function.__code__
        function.__code__ = code
        self._undo.append(lambda: setattr(function, "__code__", previous))

    def _set_global(self, namespace: dict[str, object], name: str, value: object) -> None:
        previous = namespace.get(name, _ABSENT)
        namespace[name] = value
        if previous is _ABSENT:
            self._undo.append(lambda: namespace.pop(name))
        else:
            self._undo.append(lambda: namespace.update({name: previous}))


def wrap_everywhere(
    patches: Patches,
    module: ModuleType,
    name: str,
    decorator: Callable[[Function], Function],
    packages: str | tuple[str, ...],
) -> None:
    """Wrap a function, also in the modules of these packages that have already imported it."""
    original = getattr(module, name)
    patches.wrap(module, name, decorator)
    for other, importer in list(sys.modules.items()):
        if other.startswith(packages) and importer and vars(importer).get(name) is original:
            patches.set(importer, name, getattr(module, name))


def uses(function: Function, name: str) -> bool:
    """Whether `function`, or one defined in it, mentions a global or an attribute of that name."""
    return _mentions(function.__code__, name)


def _mentions(code: CodeType, name: str) -> bool:
    nested = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return name in code.co_names or any(_mentions(inner, name) for inner in nested)


def _require_use(function: Function, name: str) -> None:
    if not uses(function, name):
        raise LookupError(f"{function.__qualname__} does not use {name}")


def _renamed(code: CodeType, name: str, alias: str) -> CodeType:
    """A copy of `code` that loads the global `alias` in place of `name`."""
    import dis

    # Globals and attributes share one table of names.
    for step in dis.get_instructions(code) if name in code.co_names else ():
        if step.opcode in dis.hasname and step.argval == name and step.opname != "LOAD_GLOBAL":
            raise LookupError(f"{code.co_qualname} has another use for {name}")
    return code.replace(
        co_names=tuple(alias if each == name else each for each in code.co_names),
        co_consts=tuple(
            _renamed(each, name, alias) if isinstance(each, CodeType) else each
            for each in code.co_consts
        ),
    )
