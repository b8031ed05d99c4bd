"""The workers' guards, tried on files and loopback servers made here, and their clean-up."""

import contextlib
import json
import os
import select
import signal
import socket
import sys

import psutil
import pytest

from harness import (
    REPRLINT,
    TIMEOUT,
    WINDOWS,
    eventually,
    needs_terminal,
    posix_only,
    started,
    windows_only,
)

ATTEMPTS = {
    "connect": "socket.socket().connect(('127.0.0.1', PORT))",
    "spawn": "subprocess.run(['touch', OUTSIDE + '/new'])",
    "system": "os.system(f'echo > {OUTSIDE}/new')",
    "fork": "os.fork()",
    "create": "open(OUTSIDE + '/new', 'w')",
    "truncate": "os.open(OUTSIDE + '/kept', os.O_RDONLY | os.O_TRUNC)",
    "remove": "os.remove(OUTSIDE + '/kept')",
    "rename": "os.rename(OUTSIDE + '/kept', 'taken')",
    "rmtree": "shutil.rmtree(OUTSIDE)",
    "mkdir": "os.mkdir(OUTSIDE + '/new')",
    "database": "sqlite3.connect(OUTSIDE + '/new').execute('create table t (x)')",
    "link": "os.symlink(OUTSIDE, f'l{os.getpid()}'); open(f'l{os.getpid()}/new', 'w')",
}
if WINDOWS:
    del ATTEMPTS["fork"], ATTEMPTS["link"]  # a link takes a privilege
    ATTEMPTS["start"] = "os.startfile(OUTSIDE + '/missing')"


def test_effects_are_refused_and_reported(project):
    kept = project.write("outside/kept", "precious")
    with socket.create_server(("127.0.0.1", 0)) as server:
        head = (
            "import os, shutil, socket, sqlite3, subprocess\n"
            f"OUTSIDE, PORT = {str(kept.parent)!r}, {server.getsockname()[1]}\n"
        )
        project.write("busy/__init__.py")
        for name, attempt in ATTEMPTS.items():
            project.write(f"busy/import_{name}.py", head + attempt)
            project.write(f"busy/{name}.py", f"{head}class C:\n def __repr__(self): {attempt}\n")
        report = json.loads(project.reprlint("probe", "busy", "--format=json", status=1).stdout)
        programs = {f["type"]: f["reproducer"] for f in report["findings"] if f["code"] == "RL401"}
        shown = project.python("-B", "-c", programs["busy.connect.C"], status=1).stderr
        assert shown.startswith("socket.connect")
        assert select.select([server], [], [], 0)[0] == []

    assert programs.keys() == {f"busy.{name}.C" for name in ATTEMPTS}
    refused = {each["file"] for each in report["skipped"] if "does not let" in each["reason"]}
    assert refused == {f"busy.import_{name}" for name in ATTEMPTS}
    assert (os.listdir(kept.parent), kept.read_text()) == (["kept"], "precious")
    assert not list(project.path.rglob("__pycache__"))


def test_code_may_write_in_its_own_folder_which_is_then_removed(project):
    project.write(
        "tidy.py",
        """
        import pathlib, tempfile
        pathlib.Path("here").write_text("x")
        (pathlib.Path.home() / ".cache").mkdir()
        tempfile.TemporaryDirectory().cleanup()
        """,
    )
    (project.path / "tmp").mkdir()
    assert project.reprlint("probe", "tidy", env={"TMPDIR": project.path / "tmp"}).stderr == ""
    assert sorted(path.name for path in project.path.rglob("*")) == ["tidy.py", "tmp"]


def workers_in(folder):
    """The processes whose current folder is beneath `folder`."""
    processes = psutil.process_iter(["cwd"])
    return [each for each in processes if (each.info["cwd"] or "").startswith(f"{folder}/")]


@posix_only("it sends signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_command(project, name):
    ending = signal.Signals[name]
    project.write(
        "stuck.py",
        """
        import signal
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        class Stuck:
            def __repr__(self):
                while True:
                    signal.pause()
        """,
    )
    scratch = project.path / "tmp"
    scratch.mkdir()
    # A shell's background jobs inherit SIGINT as ignored.
    reset = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    command = (REPRLINT, "probe", "stuck", "--timeout=600", "-o", "list")
    with started(*command, cwd=project.path, env={"TMPDIR": scratch}, **reset) as process:
        eventually(lambda: len(workers_in(scratch)) == 2)  # the worker and its fork
        process.send_signal(ending)
        assert process.wait(TIMEOUT) == -ending
        eventually(lambda: not workers_in(scratch))
    assert not (project.path / "list").exists()
    assert ending == signal.SIGKILL or not os.listdir(scratch)


@windows_only
def test_no_worker_outlives_a_command_that_is_killed(project):
    project.write("stuck.py", "held = open('held', 'w')\nwhile True: pass\n")
    scratch = project.path / "tmp"
    scratch.mkdir()

    def is_let_go():
        with contextlib.suppress(PermissionError):  # an open file cannot be removed
            next(scratch.rglob("held")).unlink()
        return not list(scratch.rglob("held"))

    command = (REPRLINT, "probe", "stuck", "--timeout=600")
    with started(*command, cwd=project.path, env={"TMPDIR": scratch}) as process:
        eventually(lambda: list(scratch.rglob("held")))
        assert not is_let_go()
        process.kill()
        eventually(is_let_go)


@needs_terminal
def test_a_terminal_shows_a_progress_bar(project):
    project.write("calm/__init__.py")
    project.write("calm/part.py")
    ours, theirs = os.openpty()
    command = (REPRLINT, "probe", "calm", "--python", sys.executable)
    with started(*command, cwd=project.path, env={"TERM": "xterm"}, stderr=theirs) as process:
        assert process.wait(TIMEOUT) == 0
        drawn = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    assert "] 0/2 modules  calm" in drawn
    assert drawn.endswith("\r\x1b[K")
