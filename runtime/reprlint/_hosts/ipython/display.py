"""Results and `display()`, which are asked for, and so run unless the value is withheld.

The `%unguarded` magic shows even that one.
"""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from reprlint._hosts._asking import asked_repr, holds, is_overruled, is_withheld, unless_withheld
from reprlint._hosts._patches import Patches
from reprlint._hosts._text import guarded_str

Function = Callable[..., Any]


@cache
def _say_how_to_see_it() -> None:
    print("reprlint: to see a hidden value anyway, run %unguarded EXPRESSION", file=sys.stderr)


def _withholding(method: Function) -> Function:
    def wrapper(self: object, obj: object, *args: object, **kwargs: object) -> Any:
        if (shown := unless_withheld(obj)) is not obj:
            _say_how_to_see_it()
        return method(self, shown, *args, **kwargs)

    return wrapper


def _hook_printer(patches: Patches) -> None:
    module = patches.module("IPython.lib.pretty")
    patches.shadow(module._repr_pprint, repr=asked_repr)
    patches.shadow_within(module._sorted_for_pprint, sorted=_sorted)
    patches.wrap(module.RepresentationPrinter, "pretty", _withholding)


def _sorted(items: list[object], key: Function | None = None) -> list[Any]:
    """A set whose items have no order is sorted by their text."""
    return sorted(items, key=guarded_str if key is str and holds(items, is_withheld) else key)


def _hook_formatters(patches: Patches) -> None:
    module = patches.module("IPython.core.formatters")
    patches.set(module, "repr", asked_repr)  # for `%pprint`
    patches.wrap(module.DisplayFormatter, "format", _withholding)


def _hook_shell(patches: Patches) -> None:
    shell = patches.module("IPython.core.interactiveshell").InteractiveShell

    def init_magics(method: Function) -> Function:
        def wrapper(self: object) -> None:
            method(self)
            _add_magic(self)

        return wrapper

    patches.wrap(shell, "init_magics", init_magics)
    if shell.initialized() and getattr(shell.instance(), "magics_manager", None):
        _add_magic(shell.instance())


def _add_magic(shell: Any) -> None:
    def unguarded(line: str, local_ns: dict[str, object] | None = None) -> None:
        """Show the value of an expression without reprlint's guard: %unguarded EXPRESSION"""
        if not line.strip():
            raise import_module("IPython.core.error").UsageError("%unguarded needs an expression")
        value = eval(line, shell.user_global_ns, local_ns)
        token = is_overruled.set(True)
        try:
            import_module("IPython.display").display(value)
        finally:
            is_overruled.reset(token)

    vars(unguarded).update(needs_local_scope=True, _ipython_magic_no_var_expand=True)
    shell.register_magic_function(unguarded)


HOOKS = {
    "core.formatters": _hook_formatters,
    "core.interactiveshell": _hook_shell,
    "lib.pretty": _hook_printer,
}
