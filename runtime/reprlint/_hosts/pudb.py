"""pudb: its pane of variables. What is not read there is read when you expand it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from reprlint._hosts._looks import listing
from reprlint._hosts._panes import Unread, child, child_names, shown, unread
from reprlint._hosts._patches import Patches, wrap_everywhere
from reprlint._hosts._reading import guarded_len, read
from reprlint._hosts._text import GuardedStr, guarded_repr, guarded_str
from reprlint._hosts._values import is_plain
from reprlint._hosts._views import original
from reprlint._native import Hidden, full_repr

Function = Callable[..., Any]


def hook(patches: Patches) -> None:
    module = patches.module("pudb.var_view")
    patches.shadow_within(module.default_stringifier, len=_len, repr=full_repr, str=GuardedStr)
    patches.replace(
        module, "STRINGIFIERS", module.STRINGIFIERS | {"repr": full_repr, "str": guarded_str}
    )
    patches.wrap(module, "get_stringifier", _get_stringifier)
    patches.shadow(module.ValueWalker.walk_attributes, dir=child_names, getattr=child)
    patches.shadow_within(module.PudbMapping._safe_key_repr.__func__, repr=guarded_repr)
    patches.wrap(module.ValueWalker, "walk_value", _walk_value)
    for container in module.CONTAINER_CLASSES:
        patches.wrap(container, "entries", _entries)
        patches.wrap(
            container, "length", lambda measure: lambda cls, obj: read(partial(measure, cls), obj)
        )
    wrap_everywhere(patches, module, "make_var_view", listing, "pudb")


def _len(obj: object) -> int:
    try:
        return guarded_len(original(obj))
    except Hidden:
        raise TypeError from None  # pudb then shows the type alone


def _get_stringifier(function: Function) -> Function:
    return lambda info: lambda obj: repr(obj) if type(obj) is Unread else function(info)(obj)


def _walk_value(method: Function) -> Function:
    def wrapper(
        self: Any, parent: object, label: str, obj: Any, path: Any = None, *args: Any, **kwargs: Any
    ) -> Any:
        info = self.frame_var_info.get_inspect_info(path or label, read_only=True)
        is_asked = type(obj) is Unread and info.show_detail
        return method(
            self, parent, label, obj.value if is_asked else shown(obj), path, *args, **kwargs
        )

    return wrapper


def _entries(method: Function) -> Function:
    def wrapper(cls: type, container: Any, label: str) -> Any:
        if is_plain(container):
            return method(cls, container, label)
        try:
            return read(lambda value: list(method(cls, value, label)), container)
        except Hidden as hidden:
            return [("items", unread(hidden, lambda: list(container)), "[items]")]

    return wrapper
