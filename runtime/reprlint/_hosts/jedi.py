"""Jedi, which completes names in IPython by reading live objects, their properties included."""

from collections.abc import Callable
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._reading import guarded_getattr, guarded_hasattr
from reprlint._hosts._text import guarded_repr
from reprlint._hosts._views import inspectable, original


def hook(patches: Patches) -> None:
    patches.module("jedi")
    module = patches.module("jedi.inference.compiled.access")
    access = module.DirectObjectAccess
    patches.shadow_within(access.getattr_paths, getattr=_getattr)
    patches.shadow_within(access.is_allowed_getattr, hasattr=guarded_hasattr)
    patches.wrap(module, "getattr_static", lambda find: lambda obj, *a: find(original(obj), *a))
    patches.set(module, "repr", guarded_repr)
    patches.wrap(access, "__init__", _init)


def _getattr(obj: object, name: str) -> object:
    return inspectable(guarded_getattr(obj, name))


def _init(method: Callable[..., None]) -> Callable[..., None]:
    def wrapper(self: Any, state: object, obj: object) -> None:
        self._reprlint_original = obj  # Jedi finds this access again by the object's id
        method(self, state, inspectable(obj))

    return wrapper
