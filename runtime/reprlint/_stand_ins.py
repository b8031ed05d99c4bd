"""What the guard calls in the place of natives that call, or look up, whatever they are told to.

These run checked, as any of the repr's own code does. The catalog says which stands in for what.
"""

import sys

from reprlint import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
else:
    Any = object


def nothing(*args: Any, **kwargs: Any) -> None:
    pass


def call(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    return function(*args, **kwargs)


def call_wrapped(wrapper: Any, /, *args: Any, **kwargs: Any) -> Any:
    return wrapper.__wrapped__(*args, **kwargs)


def implement(function: Any, public: Any, relevant: Any, args: Any, kwargs: Any, *_: Any) -> Any:
    return function(*args, **kwargs)


def call_partial(partial: Any, /, *args: Any, **kwargs: Any) -> Any:
    rest = list(args)
    gap = getattr(sys.modules.get("functools"), "Placeholder", rest)
    first = [rest.pop(0) if each is gap else each for each in partial.args]
    return partial.func(*first, *rest, **{**partial.keywords, **kwargs})


def get_attributes(getter: Any, obj: Any) -> Any:
    values = []
    for path in getter.__reduce__()[1]:
        value = obj
        for name in path.split("."):
            value = getattr(value, name)
        values.append(value)
    return values[0] if len(values) == 1 else tuple(values)


def get_items(getter: Any, obj: Any) -> Any:
    keys = getter.__reduce__()[1]
    return obj[keys[0]] if len(keys) == 1 else tuple([obj[key] for key in keys])


def call_method(caller: Any, obj: Any) -> Any:
    make, args = caller.__reduce__()
    if make is type(caller):
        return getattr(obj, args[0])(*args[1:])
    return getattr(obj, make.args[0])(*args, **make.keywords)


def get_item(container: Any, key: Any) -> Any:
    return container[key]


def set_item(container: Any, key: Any, value: Any) -> None:
    container[key] = value


def add_in_place(left: Any, right: Any) -> Any:
    left += right
    return left


def or_in_place(left: Any, right: Any) -> Any:
    left |= right
    return left


def modulo(left: Any, right: Any) -> Any:
    return left % right


def get_property(descriptor: Any, obj: Any, cls: Any = None) -> Any:
    if obj is None:
        return descriptor
    if descriptor.fget is None:
        raise AttributeError("property has no getter")
    return descriptor.fget(obj)


def set_property(descriptor: Any, obj: Any, value: Any) -> None:
    if descriptor.fset is None:
        raise AttributeError("property has no setter")
    descriptor.fset(obj, value)


def fill_missing(table: Any, key: Any) -> Any:
    if table.default_factory is None:
        raise KeyError(key)
    value = table[key] = table.default_factory()
    return value


def count_elements(counts: Any, items: Any) -> None:
    for item in items:
        counts[item] = counts.get(item, 0) + 1


def variables(obj: Any = nothing, /) -> Any:
    if obj is nothing:
        return dict(sys._getframe(1).f_locals)
    try:
        return obj.__dict__
    except AttributeError:
        raise TypeError("vars() argument must have __dict__ attribute") from None


def write_line(
    *values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: Any = False
) -> None:
    file = sys.stdout if file is None else file
    if file is None:
        return
    for index, value in enumerate(values):
        if index:
            file.write(" " if sep is None else sep)
        file.write(str(value))
    file.write("\n" if end is None else end)
    if flush:
        file.flush()


class LocalContext:
    def __init__(self, ctx: Any = None, **settings: Any) -> None:
        self._decimal = sys.modules["_decimal"]
        self._outer = self._decimal.getcontext()
        self._own = (ctx or self._outer).copy()
        for name, value in settings.items():
            setattr(self._own, name, value)

    def __enter__(self) -> Any:
        self._decimal.setcontext(self._own)
        return self._own

    def __exit__(self, *error: Any) -> None:
        self._decimal.setcontext(self._outer)


def poll_child(pid: Any, options: Any, /) -> Any:
    os: Any = sys.modules["os"]
    if not hasattr(os, "waitid") or pid <= 0 or options != os.WNOHANG:
        _native.refuse()
    ended = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    if ended is None:
        return 0, 0
    return pid, ended.si_status << (8 if ended.si_code == os.CLD_EXITED else 0)


def dumps(*args: Any, **kwargs: Any) -> Any:
    return __import__("pickle")._dumps(*args, **kwargs)


def loads(*args: Any, **kwargs: Any) -> Any:
    return __import__("pickle")._loads(*args, **kwargs)
