"""Runs the installed product, and Python programs that use it, in processes of their own.

Many inputs hang on purpose, so every process runs in a new session, or on Windows in a job object,
that is killed on timeout.
"""

import contextlib
import ctypes
import importlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import textwrap
import time
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"
WORKLOADS = ROOT / "tests" / "workloads"
BIN = Path(sys.executable).parent
WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
REPRLINT = BIN / ("reprlint.exe" if WINDOWS else "reprlint")

# One that a test may catch and raise, and that nothing else uses.
SPARE_SIGNAL = signal.SIGBREAK if WINDOWS else signal.SIGUSR1


def posix_only(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


def linux_only(reason):
    return pytest.mark.skipif(sys.platform != "linux", reason=reason)


def not_under_wine(reason):
    return pytest.mark.skipif(WINE, reason=f"Wine: {reason}")


windows_only = pytest.mark.skipif(not WINDOWS, reason="needs Windows")
needs_fork = posix_only("Windows has no fork")
needs_git = pytest.mark.skipif(WINE, reason="Wine: no git for Windows is installed")
needs_terminal = posix_only("Windows has no pty")

TIMEOUT = 120  # seconds; only ends a hang, so generous
BUILD_TIMEOUT = 3600  # for a machine with nothing in its compiler cache

# Gives a test each folder of tests/cases as `case`. Running one that needs SQLAlchemy is heavy.
every_case = pytest.mark.parametrize(
    "case",
    [
        pytest.param(
            path.parent,
            id=path.parent.name,
            marks=[pytest.mark.heavy]
            * ("sqlalchemy" in json.loads(path.read_text()).get("needs", [])),
        )
        for path in sorted(CASES.glob("*/case.json"))
    ],
)


def environment(extra=None):
    """This process's variables, without those that steer reprlint, and with BIN first on PATH.

    A value of None in `extra` removes that variable. The cache is the test's own, unless `extra`
    gives XDG_CACHE_HOME.
    """
    steering = ("REPRLINT_", "VIRTUAL_ENV", "CONDA_PREFIX", "NO_COLOR", "FORCE_COLOR", "PYTEST_")
    variables = {key: value for key, value in os.environ.items() if not key.startswith(steering)}
    variables["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    if "XDG_CACHE_HOME" not in (extra or {}):
        variables["REPRLINT_CACHE_DIR"] = os.environ.get("REPRLINT_CACHE_DIR")
    if WINDOWS:
        variables["PYTHONIOENCODING"] = "utf-8"  # as `started` reads it
    variables.update(extra or {})
    return {key: str(value) for key, value in variables.items() if value is not None}


@contextlib.contextmanager
def ending_descendants(process):
    if WINDOWS:
        kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p
        kernel.CreateJobObjectW.restype = handle
        job, child = handle(kernel.CreateJobObjectW(None, None)), handle(int(process._handle))
        assert kernel.AssignProcessToJobObject(job, child)
        ctypes.WinDLL("ntdll").NtResumeProcess(child)
    try:
        yield
    finally:
        if WINDOWS:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)
        else:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextlib.contextmanager
def started(*command, env=None, **options):
    """Yield a running Popen with text pipes. Leaving the block kills it and its descendants."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    suspended = 4  # until it is in its job
    apart = {"creationflags": suspended} if WINDOWS else {"start_new_session": True}
    variables = environment(env)
    # Windows would search this process's PATH, and not the child's.
    program = shutil.which(command[0], path=variables.get("PATH")) if WINDOWS else None
    with (
        subprocess.Popen(
            [str(word) for word in command],
            executable=program,
            env=variables,
            encoding="utf-8",
            errors="backslashreplace",
            **(pipes | apart | options),
        ) as process,
        ending_descendants(process),
    ):
        yield process


def run(*command, cwd=None, env=None, stdin="", timeout=TIMEOUT, status=0):
    """Run `command` and assert that it exits with `status`, unless that is None.

    Returns a CompletedProcess; raises subprocess.TimeoutExpired on a hang.
    """
    with started(*command, cwd=cwd, env=env) as process:
        out, err = process.communicate(stdin, timeout=timeout)
    assert status in (None, process.returncode), (
        f"{' '.join(process.args)} exited with {process.returncode}, not {status}\n"
        f"--- stdout\n{out[-4000:]}\n--- stderr\n{err[-4000:]}"
    )
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def peak_kibibytes():
    """The most memory that this process has held."""
    if not WINDOWS:
        usage = importlib.import_module("resource")
        return usage.getrusage(usage.RUSAGE_SELF).ru_maxrss >> (10 * (sys.platform == "darwin"))
    counters = (ctypes.c_size_t * 9)()  # PROCESS_MEMORY_COUNTERS
    assert ctypes.WinDLL("psapi").GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, 72)
    return counters[1] >> 10


def eventually(holds):
    deadline = time.monotonic() + TIMEOUT
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def in_shell(line):
    """The command that has the system's shell run `line`."""
    return ("cmd", "/c", line) if WINDOWS else ("sh", "-c", line)


def python_in(environment):
    return environment / ("Scripts/python.exe" if WINDOWS else "bin/python")


def site_packages_in(environment):
    return Path(sysconfig.get_path("purelib", "venv", {"base": environment}))


def bare_environment(folder):
    """Make a virtual environment with no packages, and return its interpreter."""
    venv.create(folder, symlinks=not WINDOWS)
    return python_in(folder)


def without_addresses(text):
    """`text`, with each placeholder cut after its reason: `<pkg.Type (listed)>`."""
    return re.sub(
        r"(<[^\s<>]+(?:<locals>[^\s<>]+)* \([a-z]+[^()]*\))[^<>]* at 0x[0-9a-fA-F]+>", r"\1>", text
    )


def installed(name):
    """The folder that holds what a file in tests/requirements/releases pins."""
    folder = ROOT / "build" / "releases" / sysconfig.get_python_version() / name
    assert folder.exists(), f"{folder} is missing: scripts/test --all makes it"
    return folder


def copy_of_checkout(folder):
    """A git repository at `folder` whose one commit holds the working tree."""
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.stdout.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, folder / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init",), ("add", "."), (*identity, "commit", "--no-gpg-sign", "-m", "Copy")):
        run("git", *command, cwd=folder)
    return folder


class Trace:
    """What a traced program printed, and the events that VizTracer saved."""

    def __init__(self, process, path):
        self.stdout = process.stdout
        self.stderr = process.stderr
        self.events = json.loads(path.read_bytes())["traceEvents"]

    def calls(self, function=None):
        """The `args` of each call of the function with this qualified name, or of any."""
        return [
            event.get("args", {})
            for event in self.events
            if event["ph"] == "X" and function in (None, event["name"].partition(" (")[0])
        ]

    def values(self, function=None):
        """The text of every argument and result of those calls."""
        texts = []
        for call in self.calls(function):
            texts += call.get("func_args", {}).values()
            if "return_value" in call:
                texts.append(call["return_value"])
        return texts


class Project:
    """A folder to work in. Each method runs there, and takes the options of `run`."""

    def __init__(self, path):
        self.path = path

    def write(self, name, text=""):
        """Write a file, dedented, and return its path."""
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8", newline="")
        return path

    def run(self, *command, **options):
        return run(*command, **({"cwd": self.path} | options))

    def reprlint(self, *arguments, **options):
        return self.run(REPRLINT, *arguments, **options)

    def python(self, *arguments, **options):
        return self.run(sys.executable, *arguments, **options)

    def script(self, source, *arguments, **options):
        """Run `source` as main.py."""
        return self.python(self.write("main.py", source), *arguments, **options)

    def trace(self, script, *flags, plugin=True, **options):
        """Run a script under VizTracer, with arguments and results logged."""
        output = self.path / "trace.json"
        flags = ("--quiet", "--log_func_args", "--log_func_retval", "-o", output, *flags)
        if plugin:
            flags += ("--plugins", "reprlint.viztracer")
        return Trace(self.python("-m", "viztracer", *flags, "--", script, **options), output)
