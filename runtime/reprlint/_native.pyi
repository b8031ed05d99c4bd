"""The C++ extension. Only `safe_repr` and `stats` are public, as attributes of `reprlint`."""

from collections.abc import Callable
from contextvars import ContextVar
from os import PathLike
from types import CodeType, ModuleType
from typing import Any, TypeVar

_Value = TypeVar("_Value")
_Result = TypeVar("_Result")

FREE_THREADED: bool

class Hidden(Exception):
    """A value is hidden. `str()` of this is its placeholder."""

    reason: str
    detail: str

# What the values of one report share: a count of the steps left, the values that are unbuilt, and
# the containers that have been walked, by their ids.
LOOK: ContextVar[tuple[memoryview | None, tuple[object, ...], dict[int, object]] | None]

def safe_repr(obj: object, /) -> str:
    """Return repr(obj) if that is short and harmless; else a shortened form or a placeholder."""

def stats() -> dict[str, int]:
    """Count this process's top-level values (calls) and those of them hidden (placeholders)."""

# For hosts.

def full_repr(obj: object, /) -> str:
    """`safe_repr` for a host that does its own shortening.

    It writes up to a million characters and 100,000 items, with five times the call budget,
    and summarises nothing for being large or costly.
    """

def repr_and_reason(obj: object, /) -> tuple[str, str]:
    """`full_repr`, and the reason if that is a placeholder for `obj` itself, else an empty word."""

def guarded(function: Callable[[_Value], _Result], obj: _Value, /) -> _Result:
    """Return `function(obj)`, run under the guard as if it were the repr of `obj`.

    Raises Hidden if `obj` is listed, or if the guard stops the call. Other
    exceptions pass through. Calls may nest, and a cut in an inner one does not stop the outer.
    """

def probe(function: Callable[[_Value], _Result], obj: _Value, /) -> _Result:
    """`guarded`, for a question about a value, not its text.

    No list is consulted, nothing is counted, logged or learned, and Hidden has no placeholder.
    """

def placeholder(obj: object, reason: str, detail: str = "", /) -> str:
    """The text that stands for `obj`. `reason` is one of the documented words."""

def wait_for_reprs(seconds: float, /) -> bool:
    """Let other threads run until none is inside a repr, and say whether that came about."""

def hides(obj: object, /) -> bool:
    """Whether a list hides `obj`. Runs no repr, and counts and logs nothing."""

def may_probe(obj: object, /) -> bool:
    """False if an `on=getattr` entry applies, so that no attribute of `obj` may be looked up."""

def withholds(obj: object, /) -> bool:
    """Whether `obj` is listed by hand, or as hanging or crashing."""

def seals(obj: object, /) -> bool:
    """Whether `obj` is listed by hand, or as crashing."""

def ignore_frames(prefix: str, /) -> None:
    """Treat files whose path starts with `prefix` as a host's: never blamed, and not logged."""

# For the package's own set-up.

def load(path: str | bytes | PathLike[str] | PathLike[bytes], /) -> str:
    """Add a list's entries, and return its warnings, one a line."""

def register_summary(
    cls: type, facts: Callable[[Any], object], size: Callable[[Any], object] | None, /
) -> None: ...
def add_library_folder(prefix: str, /) -> None: ...
def say_at_first_use(message: str, /) -> None: ...
def get_settings() -> dict[str, Any]: ...
def set_settings(*values: float) -> None:
    """Take every setting, already checked, in the order of `get_settings`."""

def start_journal(
    log: str, learn: str, summary: str, debug_type: str, current_location: bool, /
) -> None: ...
def refuse() -> None:
    """For a stand-in that cannot stand in. It does nothing, and the catalog refuses it."""

def add_helpers(module: ModuleType, /) -> None: ...
def after_fork_in_child() -> None: ...
def at_exit() -> None: ...

# For `reprlint audit`.

def try_out(
    value: object, rounds: tuple[Callable[[Any], object], ...], /
) -> tuple[Any, str, str, list[tuple[str, list[Any]]]]:
    """Call each of `rounds` on the value, under one guard.

    Give what the first gave or raised, the reason and the detail of a stop, and what happened.
    """

def listen(listener: Callable[[str, Any], None] | None, /) -> None:
    """Have it told of each class statement, and of the instances that are followed."""

def collecting(phase: str, info: dict[str, int], /) -> None: ...
def follow(cls: type, births: bool, deaths: bool, /) -> None: ...
def append(path: bytes, line: str, /) -> None: ...

# For tests.

def rehearsal(code: CodeType, /) -> CodeType:
    """A checked copy that runs anywhere. Its checks only see that they find their operands."""

def catalog_entry(native: Callable[..., object], /) -> tuple[str, bool]:
    """The catalog's name for a native function or class, and whether it has an entry."""
