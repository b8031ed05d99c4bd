"""The runtime's lists, settings and history last for the process, so each test gets its own."""

import atexit
import faulthandler
import functools
import marshal
import os
import pickle
import re
import sys
import sysconfig
import tempfile
import traceback
import warnings
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest

import reprlint
from harness import TIMEOUT, WINDOWS, run, without_addresses

# Those of the catalog that this Python's library does not define.
ABSENT_BARRIERS = set()
if not WINDOWS or sys.version_info >= (3, 13):
    ABSENT_BARRIERS.add("asyncio.windows_events.ProactorEventLoop.run_forever")


def in_a_fork(test):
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


def parameters_of(test):
    """All that the test's `parametrize` marks hold, in the same order in every process."""
    marks = [mark for mark in getattr(test, "pytestmark", []) if mark.name == "parametrize"]
    rows = [row for mark in marks for row in mark.args[1]]
    rows = [row.values if isinstance(row, type(pytest.param())) else row for row in rows]
    return rows + [value for row in rows if isinstance(row, tuple | list) for value in row]


@functools.cache
def bytecode_file():
    """The modules that this process has imported from source, for run_alone.py."""
    modules = {}
    for name, module in sys.modules.copy().items():
        spec = getattr(module, "__spec__", None)
        if spec and spec.name == name and str(spec.origin).endswith(".py"):
            code = marshal.dumps(SourceFileLoader(name, spec.origin).get_code(name))
            folders = spec.submodule_search_locations
            modules[name] = spec.origin, None if folders is None else list(folders), code
    descriptor, path = tempfile.mkstemp()
    atexit.register(os.remove, path)
    with open(descriptor, "wb") as file:
        marshal.dump(modules, file)
    return path


def in_a_new_interpreter(test):
    """The same, where there is no fork. A parameter may not pickle, so it is given by its place."""

    @functools.wraps(test)
    def in_child(**arguments):
        known = {id(value): place for place, value in enumerate(parameters_of(in_child))}
        places = {name: known[id(value)] for name, value in arguments.items() if id(value) in known}
        plain = {
            name: None if name == "capfd" else value
            for name, value in arguments.items()
            if name not in places
        }
        command = (
            Path(__file__).with_name("run_alone.py"),
            bytecode_file(),
            test.__module__,
            test.__name__,
        )
        run(sys.executable, "-Xfaulthandler", *command, stdin=pickle.dumps((plain, places)).hex())

    return in_child


isolated = in_a_fork if hasattr(os, "fork") else in_a_new_interpreter


def name_of(cls):
    return f"{cls.__module__}.{cls.__qualname__}"


def exclude(*lines):
    """Load a list. A line is text, a class, or a class and its conditions."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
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
    bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
    reason="a free-threaded build runs in list-only mode",
)
