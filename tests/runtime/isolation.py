"""The runtime's lists, settings and history last for the process, so each test gets its own."""

import faulthandler
import functools
import os
import re
import sys
import tempfile
import traceback
import warnings

import pytest

import reprlint
from harness import TIMEOUT, without_addresses


def isolated(test):
    """Run a test in a forked child, which is killed if it hangs."""

    @functools.wraps(test)
    def in_child(*arguments, **keywords):
        with tempfile.TemporaryFile("w+", errors="backslashreplace") as report:
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                child = os.fork()
            if child == 0:
                try:
                    faulthandler.enable(report)
                    faulthandler.dump_traceback_later(TIMEOUT, exit=True, file=report)
                    test(*arguments, **keywords)
                    os._exit(0)
                except BaseException:
                    traceback.print_exc(file=report)
                    report.flush()
                finally:
                    os._exit(1)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            report.seek(0)
            if status != 0:
                pytest.fail(f"exit status {status}\n{report.read()}", pytrace=False)

    return in_child


def name_of(cls):
    return f"{cls.__module__}.{cls.__qualname__}"


def exclude(*lines):
    """Load a list. A line is text, a class, or a class and its conditions."""
    with tempfile.NamedTemporaryFile("w") as file:
        for line in lines:
            words = line if isinstance(line, tuple) else (line,)
            print(*(word if isinstance(word, str) else name_of(word) for word in words), file=file)
        file.flush()
        reprlint.load(file.name)


def shown(value):
    """`safe_repr(value)`, without the addresses in its placeholders."""
    return without_addresses(reprlint.safe_repr(value))


def reason(value):
    """The reason in the value's placeholder; None if it is shown."""
    placeholder = rf"<{re.escape(name_of(type(value)))} \(([a-z]+)[,)].* at {id(value):#x}>"
    found = re.fullmatch(placeholder, reprlint.safe_repr(value))
    return found and found[1]


needs_guard = pytest.mark.skipif(
    "t" in sys.abiflags, reason="a free-threaded build runs in list-only mode"
)
