"""What can be told of a value from its class and its storage, with none of its code run."""

from __future__ import annotations

from _weakref import CallableProxyType, ProxyType
from types import (
    FunctionType,
    GeneratorType,
    GetSetDescriptorType,
    MappingProxyType,
    MemberDescriptorType,
    MethodDescriptorType,
    WrapperDescriptorType,
)

from reprlint._native import LOOK, hides, may_probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# By identity, since hashing a class can run its metaclass's code.
_SCALARS = frozenset(map(id, (type(None), bool, int, float, complex, str, bytes)))
_PLAIN = _SCALARS | frozenset(map(id, (tuple, list, dict, set, frozenset)))

# Through these a host takes a container apart.
_READERS = frozenset(("__bool__", "__getitem__", "__iter__", "__len__", "items", "keys", "values"))

_mro_of = vars(type)["__mro__"].__get__
_namespace_of = vars(type)["__dict__"].__get__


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


def finished(result: Any) -> Any:
    """A host's generator, run to its end now: it could not go on outside the guard, or a look."""
    return iter(list(result)) if type(result) is GeneratorType else result


def has_type(obj: object, classes: Any) -> bool:
    """`isinstance`, for a host that goes on to use the value: a proxy is not what it stands for."""
    return issubclass(type(obj), classes)


def namespaces(obj: object) -> list[dict[str, Any]]:
    """What each class of `obj` defines, nearest first."""
    return [_namespace_of(base) for base in _mro_of(type(obj))]


def class_attribute(obj: object, name: str) -> tuple[type | None, Any]:
    """The class that gives `type(obj)` this attribute, and its value."""
    for base in _mro_of(type(obj)):
        namespace = _namespace_of(base)
        if name in namespace:
            return base, namespace[name]
    return None, None


def class_name(obj: object) -> str:
    return str(vars(type)["__name__"].__get__(type(obj)))


def stored_fields(obj: object) -> dict[str, object]:
    """The slots and the instance dictionary of `obj`."""
    fields = {}
    for namespace in reversed(namespaces(obj)):
        for name, member in namespace.items():
            if type(member) is MemberDescriptorType:
                try:
                    fields[name] = member.__get__(obj)
                except (AttributeError, TypeError):
                    continue
    for namespace in namespaces(obj):
        dictionary = namespace.get("__dict__")
        if type(dictionary) is GetSetDescriptorType or type(dictionary) is MemberDescriptorType:
            return fields | dict(dictionary.__get__(obj))
    return fields


def can_disguise(obj: object) -> bool:
    """Whether reading `obj.__class__`, as isinstance() does, may run the program's code."""
    return (
        class_attribute(obj, "__class__")[0] is not object
        or type(class_attribute(obj, "__getattribute__")[1]) is not WrapperDescriptorType
        or type(obj) is ProxyType
        or type(obj) is CallableProxyType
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


def declared_fields(obj: object) -> Iterable[Any]:
    """The fields of a dataclass or an attrs class, which pretty-printers read one by one."""
    fields = class_attribute(obj, "__dataclass_fields__")[1]
    if type(fields) is dict:
        return fields.values()
    fields = class_attribute(obj, "__attrs_attrs__")[1]
    return fields if issubclass(type(fields), tuple) else ()


def has_own_reader(obj: object) -> bool:
    """Whether asking for the length or the items of `obj` may run the program's code."""
    for namespace in namespaces(obj):
        for name in _READERS:
            reader = namespace.get(name)
            is_native = (
                type(reader) is WrapperDescriptorType or type(reader) is MethodDescriptorType
            )
            if not is_native and callable(reader):
                return True
    return type(obj) is MappingProxyType


def _is_unbuilt(obj: object) -> bool:
    look = LOOK.get()
    return look is not None and any(obj is each for each in look[1])


def is_opaque(obj: object) -> bool:
    """Whether `obj` is listed, or reading its class, fields or items may run the program's code."""
    return not is_plain(obj) and (
        has_dynamic_lookup(obj)
        or has_own_reader(obj)
        or any(is_computed(class_attribute(obj, field.name)[1]) for field in declared_fields(obj))
        or hides(obj)
        or not may_probe(obj)
        or _is_unbuilt(obj)
    )
