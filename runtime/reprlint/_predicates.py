"""What the guard asks before it lets some natives be called. The catalog says which is for what.

These run unchecked, so none may call the program's code. Each predicate takes the native's own
arguments, and says whether the call is to be refused. The last two functions are for
the guard itself.
"""

import sys

from reprlint._backtracking import is_ambiguous

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
else:
    Any = object

# Even a pattern that doubles its work at each character soon comes to the end of this.
_SHORT_TEXT = 16


def may_backtrack(pattern: Any, /, *args: Any, **kwargs: Any) -> bool:
    texts = [each for each in (*args, *kwargs.values()) if type(each) in (str, bytes)]
    if texts and max(map(len, texts)) <= _SHORT_TEXT:
        return False
    return is_ambiguous(pattern)


def sets_locale(category: Any, locale: Any = None, /) -> bool:
    return locale is not None


def is_empty(queue: Any, /, *args: Any, **kwargs: Any) -> bool:
    return sys.modules["_queue"].SimpleQueue.empty(queue) is True


def would_reap(kind: Any, pid: Any, options: Any, /) -> bool:
    posix = sys.modules["posix"]
    wanted = posix.WNOHANG | posix.WNOWAIT
    return type(options) is not int or bool(options & wanted != wanted)


def would_wait(handle: Any, milliseconds: Any, /) -> bool:
    """Even a wait of no length takes a semaphore, so only a process may be polled."""
    try:
        sys.modules["_winapi"].GetExitCodeProcess(handle)
    except OSError:
        return True
    return type(milliseconds) is not int or milliseconds != 0


def has_failed(future: Any, /) -> bool:
    return sys.modules["_asyncio"].Future._exception.__get__(future) is not None


def is_unresolved(proxy: Any, /, *args: Any) -> bool:
    flag = getattr(type(proxy), "__resolved__", None)
    return flag is not None and flag.__get__(proxy) is not True


def is_on_a_device(tensor: Any, /, *args: Any, **kwargs: Any) -> bool:
    with sys.modules["torch"]._C.DisableTorchFunction():
        return tensor.is_cpu is not True


def is_overridden(function: Any, /, *args: Any, **kwargs: Any) -> bool:
    """Whether some argument, such as a dask array, would have NumPy call its own code instead."""
    own = sys.modules["numpy"].ndarray.__array_function__
    rows = [each if type(each) in (list, tuple) else [each] for each in (*args, *kwargs.values())]
    kinds = {id(type(item)): type(item) for row in rows for item in row}
    return any(
        vars(base).get("__array_function__", own) is not own
        for kind in kinds.values()
        for base in type.mro(kind)
    )


def copy_decimal_context() -> object:
    decimal = sys.modules["_decimal"]
    decimal.setcontext(decimal.getcontext().copy())
    return decimal.getcontext()


def forget_warning(shown: Any, /) -> None:
    """Native code has marked it as seen, so the program would never get it."""
    kind = str(shown.message), shown.category
    frame: Any = sys._getframe()
    while frame and (frame.f_code.co_filename, frame.f_lineno) != (shown.filename, shown.lineno):
        frame = frame.f_back
    registry = frame.f_globals.get("__warningregistry__", {}) if frame else {}
    for key in kind, (*kind, 0), (*kind, shown.lineno):
        registry.pop(key, None)
