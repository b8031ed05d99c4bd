"""hunter: the `repr_func` of every action, those made before this hook included."""

from collections.abc import Callable
from functools import partial
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import guarded_repr, guarded_text
from reprlint._native import hides, safe_repr


def hook(patches: Patches) -> None:
    util = patches.module("hunter.util")
    action = patches.module("hunter.actions").ColorStreamAction

    # hunter's default shows an instance by its address, but gives views and slices to repr().
    default = util.safe_repr
    patches.shadow(default, repr=guarded_repr)
    patches.wrap(util, "safe_repr", _safe_repr)

    replacements = {
        id(default): util.safe_repr,
        id(repr): guarded_repr,
        id(safe_repr): safe_repr,
    }
    chosen = vars(action)["repr_func"]

    def repr_func(self: object) -> Callable[[object], str]:
        function = chosen.fget(self)
        return replacements.get(id(function)) or _Guarded(guarded_text, function)

    patches.set(action, "repr_func", property(repr_func, chosen.fset))


class _Guarded(partial[str]):
    """The user's own function. hunter compares actions by their `repr_func`."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Guarded) and self.args == other.args

    def __hash__(self) -> int:
        return hash(self.args)


def _safe_repr(function: Callable[..., str]) -> Callable[..., str]:
    def wrapper(obj: object, *args: Any, **kwargs: Any) -> str:
        return guarded_repr(obj) if hides(obj) else function(obj, *args, **kwargs)

    return wrapper
