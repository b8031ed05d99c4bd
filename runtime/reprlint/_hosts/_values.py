"""Guarded forms of the questions that hosts ask of a value: its class, attributes and length."""

from __future__ import annotations

from itertools import islice
from types import FunctionType, MemberDescriptorType

from reprlint._native import Hidden, hides, may_probe, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

# By identity, since hashing a class can run its metaclass's code.
_SCALARS = frozenset(map(id, (type(None), bool, int, float, complex, str, bytes)))
_CONTAINERS = (tuple, list, dict, set, frozenset)
_PLAIN = _SCALARS | frozenset(map(id, _CONTAINERS))

_SLOT_WRAPPER = type(object.__getattribute__)
_mro_of = vars(type)["__mro__"].__get__
_namespace_of = vars(type)["__dict__"].__get__
_ABSENT = object()

_FIRST_ITEMS = 11  # a lazy container shows itself at the first, and Sentry reads this many


class StandIn:
    """Takes the place of a value that a host must not look into, and prints as that value would."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text


def is_scalar(obj: object) -> bool:
    return id(type(obj)) in _SCALARS


def is_plain(obj: object) -> bool:
    """Whether `obj` is a scalar or a builtin container, whatever it holds."""
    return id(type(obj)) in _PLAIN or issubclass(type(obj), StandIn)


def namespaces(obj: object) -> list[dict[str, Any]]:
    """What each class of `obj` defines, nearest first. Runs no metaclass code."""
    return [_namespace_of(base) for base in _mro_of(type(obj))]


def class_attribute(obj: object, name: str) -> tuple[type | None, Any]:
    """The class that gives `type(obj)` this attribute, and its value. Runs no metaclass code."""
    for base in _mro_of(type(obj)):
        namespace = _namespace_of(base)
        if name in namespace:
            return base, namespace[name]
    return None, None


def class_name(obj: object) -> str:
    return str(vars(type)["__name__"].__get__(type(obj)))


def can_disguise(obj: object) -> bool:
    """Whether reading `obj.__class__`, as isinstance() does, may run the program's code."""
    return (
        class_attribute(obj, "__class__")[0] is not object
        or type(class_attribute(obj, "__getattribute__")[1]) is not _SLOT_WRAPPER
    )


def has_dynamic_lookup(obj: object) -> bool:
    """Whether looking up a name that no class of `obj` defines may run the program's code."""
    return class_attribute(obj, "__getattr__")[0] is not None or can_disguise(obj)


def is_computed(attribute: object) -> bool:
    """Whether a class's attribute is a property or the like, which runs code when it is read."""
    return (
        type(attribute) is not FunctionType
        and type(attribute) is not MemberDescriptorType
        and class_attribute(attribute, "__get__")[0] is not None
    )


def _lookup_runs_code(obj: object, name: str) -> bool:
    return has_dynamic_lookup(obj) or is_computed(class_attribute(obj, name)[1])


def placeholder_if_stopped(read: Callable[[Any], object], obj: object) -> str | None:
    """Try what a host is about to do to `obj`, and return its placeholder if the guard stops it."""
    try:
        probe(read, obj)
    except Hidden as hidden:
        return str(hidden)
    except Exception:
        pass  # the host will meet it too, and has its own way to show it
    return None


def stops(read: Callable[[Any], object], obj: object) -> bool:
    return placeholder_if_stopped(read, obj) is not None


def blameless(function: Callable[[], Any]) -> Any:
    """Call it under the guard. Whatever it does, no type's repr is hidden for that afterwards."""
    return probe(lambda _: function(), ())


def read_first_items(container: Any) -> None:
    len(container)
    items = container.items() if class_attribute(container, "items")[0] else container
    list(islice(items, _FIRST_ITEMS))


def declared_fields(obj: object) -> Iterable[Any]:
    """The fields of a dataclass or an attrs class, which pretty-printers read one by one."""
    fields = class_attribute(obj, "__dataclass_fields__")[1]
    if type(fields) is dict:
        return fields.values()
    fields = class_attribute(obj, "__attrs_attrs__")[1]
    return fields if issubclass(type(fields), tuple) else ()


def has_lazy_field(obj: object, names: list[str]) -> bool:
    """Whether the guard stops the reading of these fields, as of a mapped row that has expired."""
    computed = [name for name in names if _lookup_runs_code(obj, name)]
    return bool(computed) and stops(
        lambda value: [getattr(value, name, None) for name in computed], obj
    )


def _is_lazy_container(obj: object) -> bool:
    return (
        issubclass(type(obj), _CONTAINERS)
        and any(
            type(class_attribute(obj, name)[1]) is FunctionType
            for name in ("__iter__", "__len__", "items")
        )
        and stops(read_first_items, obj)
    )


def is_opaque(obj: object) -> bool:
    """Whether a host must leave `obj` unread: it is listed, or taking it apart is a hazard."""
    if is_plain(obj):
        return False
    if hides(obj) or not may_probe(obj):
        return True
    if can_disguise(obj):
        try:
            probe(lambda value: value.__class__, obj)
        except Exception:
            return True
    shown = [field.name for field in declared_fields(obj) if field.repr]
    return has_lazy_field(obj, shown) or _is_lazy_container(obj)


def _missing(name: str, default: tuple[object, ...]) -> Any:
    if not default:
        raise AttributeError(name)
    return default[0]


# Each of the following shadows, in a host's module, the builtin that it is named after.


def guarded_isinstance(obj: object, classes: Any) -> bool:
    if issubclass(type(obj), classes):
        return True
    if is_plain(obj) or not can_disguise(obj):
        return isinstance(obj, classes)
    return not is_opaque(obj) and isinstance(obj, classes)


def guarded_getattr(obj: object, name: str, *default: object) -> Any:
    """`getattr`, except that a hidden value has no attributes, and a stopped lookup finds none."""
    if is_plain(obj):
        return getattr(obj, name, *default)
    if not is_opaque(obj):
        if not _lookup_runs_code(obj, name):
            return getattr(obj, name, *default)
        try:
            if class_attribute(obj, name)[0] is not None:  # a property says nothing of the repr
                return blameless(lambda: getattr(obj, name, *default))
            return probe(lambda value: getattr(value, name, *default), obj)
        except Hidden:
            pass
    return _missing(name, default)


def guarded_hasattr(obj: object, name: str) -> bool:
    return guarded_getattr(obj, name, _ABSENT) is not _ABSENT


def stored_getattr(obj: object, name: str, *default: object) -> Any:
    """As `guarded_getattr`, but a hidden value keeps its methods and the fields that it stores."""
    if not is_opaque(obj):
        return guarded_getattr(obj, name, *default)
    if is_computed(class_attribute(obj, name)[1]):
        return _missing(name, default)
    try:
        return object.__getattribute__(obj, name)
    except AttributeError:
        return _missing(name, default)


def guarded_len(obj: Any) -> int:
    """Raises Hidden if the guard stops it."""
    is_native = type(class_attribute(obj, "__len__")[1]) is _SLOT_WRAPPER
    return len(obj) if is_native and not can_disguise(obj) else probe(len, obj)
