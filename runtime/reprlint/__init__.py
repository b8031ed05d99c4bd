"""A repr that is safe to call on any value, for tracers, debuggers and error reporters.

Importing this package loads the exclude lists and reads the REPRLINT_* variables. It is imported
in every traced process, so it imports little itself. PYTEST_DONT_REWRITE
"""

import atexit
import os
import sys
import warnings

from reprlint import _arrays, _native, _predicates, _stand_ins
from reprlint._native import safe_repr, stats

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import TypeVar

    _Value = TypeVar("_Value")

__all__ = ["configure", "install", "load", "register_summary", "safe_repr", "stats"]

_LIST_NAME = ".reprlint-exclude"
_PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"
_HUGE = 10**9  # a larger count, or time in seconds, is as good as no limit
_FLAGS = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)


def load(path: str | os.PathLike[str]) -> None:
    """Add the entries of an exclude list to those in force.

    Raises OSError if the file cannot be read. A malformed line is a RuntimeWarning.
    """
    for problem in _native.load(path).splitlines():
        _warn(problem)


def install(*, logging: bool = False, asyncio: bool = False) -> None:
    """Make every supported host use the runtime: now if it is imported, else when it is.

    Args:
        logging: Also guard the arguments of `logging`'s messages. So does REPRLINT_LOGGING=1.
        asyncio: Also guard the values in asyncio's messages. So does REPRLINT_ASYNCIO=1.
    """
    from reprlint import _hosts

    _hosts.install_defaults()
    for host, is_wanted in (("logging", logging), ("asyncio", asyncio)):
        if is_wanted or _variable(host, bool):
            _hosts.install(host)


def load_ipython_extension(shell: object) -> None:
    """`%load_ext reprlint` does what `install()` does."""
    install()


def register_summary(
    cls: "type[_Value]",
    facts: "Callable[[_Value], Mapping[str, object]]",
    *,
    size: "Callable[[_Value], int] | None" = None,
) -> None:
    """Say what to show of an instance of `cls`, or of a subclass, when its repr is not shown.

    Both functions run under the guard. The facts go to every host, so leave secrets out.

    Args:
        facts: Gives a few cheap facts by name, such as `{"rows": len(table)}`.
        size: Gives the number of elements. A trace summarises a value with over `large_len`.

    Raises:
        TypeError: `cls` is not a class, or a function cannot be called.
    """
    if not isinstance(cls, type):
        raise TypeError(f"cls must be a class, not {type(cls).__name__}")
    if not callable(facts) or not (size is None or callable(size)):
        raise TypeError("facts and size must be functions")
    _native.register_summary(cls, facts, size)


def configure(
    *,
    max_length: int | None = None,
    max_items: int | None = None,
    large_len: int | None = None,
    max_depth: int | None = None,
    max_calls: int | None = None,
    max_time: float | None = None,
    total_time: float | None = None,
    list_only: bool | None = None,
    library_calls: int | None = None,
    stored_fields: bool | None = None,
    object_fields: bool | None = None,
) -> dict[str, float]:
    """Change the settings that are given, for the whole process, and return all of them.

    Each can also be set by a variable, such as REPRLINT_MAX_CALLS.

    Args:
        max_length: Characters after which a builtin value is shortened.
        max_items: Items written from any one container.
        large_len: The length above which an `over=len` entry hides a value, or a summary
            stands for it.
        max_depth: Nested Python calls after which a repr is cut.
        max_calls: Python calls after which a repr is cut. It sets the budgets of steps and text.
        max_time: Seconds after which a repr is cut.
        total_time: Seconds that one type's slow reprs may take in all before it backs off.
        list_only: Rely on the lists alone, and install no frame-evaluation function.
        library_calls: How much a repr may do for a value that is passed inside a library, in
            calls of 50 steps. Raise it for more detail in a trace, and lower it for more speed.
        stored_fields: Put the values of stored fields in placeholders, and not only their kinds.
        object_fields: Give stored fields to objects that have no repr of their own, too.

    Raises:
        TypeError, ValueError: A value is not a positive number. Nothing is then changed.
    """
    given = dict(locals())
    settings = _native.get_settings()
    for name, current in settings.items():
        if given[name] is not None:
            settings[name] = _checked(name, given[name], type(current))
    _native.set_settings(*settings.values())
    return _native.get_settings()


def _checked(name: str, value: object, kind: type) -> float:
    if kind is bool:
        if not isinstance(value, bool):
            raise TypeError(f"{name} must be True or False, not {value!r}")
        return value
    if not isinstance(value, int | float) or (kind is int and not isinstance(value, int)):
        raise TypeError(f"{name} must be {'an int' if kind is int else 'a number'}, not {value!r}")
    if not value > 0:
        raise ValueError(f"{name} must be positive, not {value!r}")
    return min(value, _HUGE)


def _warn(problem: str) -> None:
    try:
        warnings.warn(f"reprlint: {problem}", RuntimeWarning, stacklevel=3)
    except RuntimeWarning as warning:  # under -W error, which must not make this fatal
        print(warning, file=sys.stderr)


def _variable(name: str, kind: type) -> float | None:
    """The value of REPRLINT_<NAME>, or None if it is empty or, with a warning, invalid."""
    variable = f"REPRLINT_{name.upper()}"
    text = os.environ.get(variable, "").strip()
    if not text:
        return None
    try:
        return _FLAGS[text.lower()] if kind is bool else _checked(name, kind(text), kind)
    except (KeyError, ValueError):
        expected = {bool: "1 or 0", int: "a positive integer", float: "a positive number"}[kind]
        _warn(f"{variable} is ignored: expected {expected}, found {text!r}")
        return None


def _path_variable(name: str) -> str:
    path = os.environ.get(name, "")
    try:
        return path and os.path.abspath(path)
    except OSError:  # the working directory has been removed
        return path


def _nearest_list() -> str | None:
    try:
        folder = os.getcwd()
    except OSError:
        return None
    while not os.path.isfile(path := os.path.join(folder, _LIST_NAME)):
        folder, child = os.path.split(folder)
        if not child:
            return None
    return path


def _load_lists() -> None:
    named = [path for path in os.environ.get("REPRLINT_EXCLUDE", "").split(os.pathsep) if path]
    # Nobody asked for the nearest list, so its problems wait until the runtime is used.
    report = _warn if named else _native.say_at_first_use
    for path in named or filter(None, [_nearest_list()]):
        try:
            problems = _native.load(path).splitlines()
        except OSError as error:
            problems = [f"cannot read the exclude list {path}: {error.strerror}"]
        for problem in problems:
            report(problem)


def _start_journal() -> None:
    _native.ignore_frames(os.path.dirname(__file__) + os.sep)
    _native.add_library_folder(os.path.dirname(warnings.__file__) + os.sep)
    _native.add_library_folder(os.path.join(sys.prefix, _PROGRAMS, ""))
    _native.start_journal(
        _path_variable("REPRLINT_LOG"),
        _path_variable("REPRLINT_LEARN"),
        _path_variable("_REPRLINT_SUMMARY"),
        os.environ.get("REPRLINT_DEBUG_TYPE", ""),
        bool(_variable("debug_current_loc", bool)),
    )


def _start() -> None:
    for module in _arrays, _predicates, _stand_ins:
        _native.add_helpers(module)
    settings = _native.get_settings()
    for name, default in settings.items():
        if (value := _variable(name, type(default))) is not None:
            settings[name] = value
    _native.set_settings(*settings.values())
    if _native.FREE_THREADED:
        _native.say_at_first_use(
            "this Python is free-threaded, so the guard is off and only the lists apply "
            "(list-only mode)"
        )
    _load_lists()
    _start_journal()
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=_native.after_fork_in_child)
    atexit.register(_native.at_exit)


_start()
