"""Results and `display()`, and the `%unguarded` magic, which shows a value as IPython alone would.

A method that writes text, such as `_repr_html_`, runs under the guard. One that draws may rightly
take seconds or start a program, so it runs freely, unless the value's plain repr is hidden.
"""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from io import StringIO
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import guarded_call, guarded_repr, guarded_str, reason_in
from reprlint._hosts._values import (
    StandIn,
    blameless,
    class_attribute,
    guarded_getattr,
    is_opaque,
    is_plain,
    placeholder_if_stopped,
    stored_getattr,
)
from reprlint._native import Hidden, hides

Function = Callable[..., Any]

_TEXT_METHODS = ("_repr_html_", "_repr_json_", "_repr_latex_", "_repr_markdown_")

# Reasons to stop a repr that are ordinary in such a method, which may load a template, say.
_PART_OF_RENDERING = (
    "(import",
    "(barrier, fills ",
    "(barrier, loads a lazy module)",
    "(barrier, starts a process)",
    "(barrier, uses a file)",
    "(barrier, writes a log)",
)

_is_unguarded = ContextVar("is_unguarded", default=False)
_is_trial = ContextVar("is_trial", default=False)


def _unless_asked(guard: Function, original: Function) -> Function:
    def wrapper(*args: object, **kwargs: object) -> Any:
        chosen = original if _is_unguarded.get() else guard
        return chosen(*args, **kwargs)

    return wrapper


@cache
def _say_how_to_see_it() -> None:
    print("reprlint: to see a hidden value anyway, run %unguarded EXPRESSION", file=sys.stderr)


def _is_hidden(text: str, obj: object) -> bool:
    return reason_in(text, obj) not in (None, "error", "summary")


def _repr(obj: object) -> str:
    text = guarded_repr(obj)
    if _is_hidden(text, obj):
        _say_how_to_see_it()
    elif reason_in(text, obj) == "error":
        return guarded_call(repr, obj)  # for IPython to show the traceback
    return text


def _hook_printer(patches: Patches) -> None:
    module = patches.module("IPython.lib.pretty")
    patches.shadow(module._repr_pprint, repr=_unless_asked(_repr, repr))
    patches.shadow_within(module._sorted_for_pprint, sorted=_unless_asked(_sorted, sorted))

    def guard(pretty: Function) -> Function:
        def wrapper(printer: Any, obj: object) -> Any:
            if not is_plain(obj):
                text = _repr(obj) if is_opaque(obj) else _text_if_stopped(printer, obj)
                obj = obj if text is None else StandIn(text)
            return pretty(printer, obj)

        return _unless_asked(wrapper, pretty)

    patches.wrap(module.RepresentationPrinter, "pretty", guard)


def _sorted(items: list[object], key: Function | None = None) -> list[Any]:
    """A set whose items have no order is sorted by their text."""
    return sorted(items, key=guarded_str if key is str else key)


def _text_if_stopped(printer: Any, obj: object) -> str | None:
    """Try `_repr_pretty_` on a printer of its own, since a stopped one leaves groups open.

    The plain repr is no substitute for it: that may show what the printer leaves out.
    """
    if _is_trial.get() or class_attribute(obj, "_repr_pretty_")[0] is None:
        return None
    token = _is_trial.set(True)
    try:
        text = placeholder_if_stopped(lambda value: type(printer)(StringIO()).pretty(value), obj)
    finally:
        _is_trial.reset(token)
    if text is not None:
        _say_how_to_see_it()
    return text


def _hook_formatters(patches: Patches) -> None:
    module = patches.module("IPython.core.formatters")
    patches.set(module, "repr", _unless_asked(_repr, repr))  # for `%pprint`
    patches.wrap(module, "_get_type", _get_type)
    patches.wrap(module, "get_real_method", _get_real_method)
    patches.wrap(module.DisplayFormatter, "format", _format)


def _format(method: Function) -> Function:
    """No formatter that is registered for a listed type gets to see its values."""

    def wrapper(self: object, obj: object, *args: object, **kwargs: object) -> Any:
        return method(self, StandIn(_repr(obj)) if hides(obj) else obj, *args, **kwargs)

    return _unless_asked(wrapper, method)


def _get_type(function: Function) -> Function:
    return _unless_asked(lambda obj: type(obj) if is_opaque(obj) else function(obj), function)


def _get_real_method(function: Function) -> Function:
    def wrapper(obj: object, name: str) -> Any:
        method = stored_getattr(obj, name, None) if is_opaque(obj) else function(obj, name)
        if not callable(method):
            return None
        if name in _TEXT_METHODS:
            return lambda: _text_or_none(method)
        return None if _is_hidden(guarded_repr(obj), obj) else method

    return _unless_asked(wrapper, function)


def _text_or_none(method: Callable[[], object]) -> object:
    try:
        return blameless(method)
    except Hidden as hidden:
        if not any(words in str(hidden) for words in _PART_OF_RENDERING):
            _say_how_to_see_it()
            return None
    return method()  # the guard stopped it before it changed anything


def _hook_lookups(patches: Patches) -> None:
    module = patches.module("IPython.utils.dir2")
    patches.shadow(module.get_real_method, getattr=_unless_asked(guarded_getattr, getattr))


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
        token = _is_unguarded.set(True)
        try:
            import_module("IPython.display").display(value)
        finally:
            _is_unguarded.reset(token)

    vars(unguarded).update(needs_local_scope=True, _ipython_magic_no_var_expand=True)
    shell.register_magic_function(unguarded)


HOOKS = {
    "core.formatters": _hook_formatters,
    "core.interactiveshell": _hook_shell,
    "lib.pretty": _hook_printer,
    "utils.dir2": _hook_lookups,
}
