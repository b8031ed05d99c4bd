"""Runs the installed product, and Python programs that use it, in processes of their own.

Many inputs hang on purpose, so every process runs in a new session that is killed on timeout.
"""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"
WORKLOADS = ROOT / "tests" / "workloads"
BIN = Path(sys.executable).parent
REPRLINT = BIN / "reprlint"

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

    A value of None in `extra` removes that variable.
    """
    steering = ("REPRLINT_", "VIRTUAL_ENV", "CONDA_PREFIX", "NO_COLOR", "FORCE_COLOR", "PYTEST_")
    variables = {key: value for key, value in os.environ.items() if not key.startswith(steering)}
    variables["PATH"] = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    variables.update(extra or {})
    return {key: str(value) for key, value in variables.items() if value is not None}


@contextlib.contextmanager
def started(*command, env=None, **options):
    """Yield a running Popen with text pipes. Leaving the block kills it and its descendants."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [str(word) for word in command],
        env=environment(env),
        encoding="utf-8",
        errors="backslashreplace",
        start_new_session=True,
        **(pipes | options),
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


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


def without_addresses(text):
    """`text`, with each placeholder cut after its reason: `<pkg.Type (listed)>`."""
    return re.sub(
        r"(<[^\s<>]+(?:<locals>[^\s<>]+)* \([a-z]+[^()]*\))[^<>]* at 0x[0-9a-f]+>", r"\1>", text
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
        self.events = json.loads(path.read_text())["traceEvents"]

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
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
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
