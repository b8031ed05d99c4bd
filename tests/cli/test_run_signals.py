"""How signals reach the command of `reprlint run`."""

import os
import signal
import sys
import time

import psutil
import pytest

from harness import REPRLINT, TIMEOUT, WINDOWS, eventually, started

if WINDOWS:
    pytest.skip("Windows has no signals between processes", allow_module_level=True)

REAL_TIME = [signal.SIGRTMIN] if sys.platform == "linux" else []


def test_dies_by_the_signal_that_ended_the_command(project):
    command = ("run", "--", sys.executable, "-c", "import os; os.kill(os.getpid(), 15)")
    project.reprlint(*command, env={"REPRLINT_EXCLUDE": os.devnull}, status=-signal.SIGTERM)


# Counts how often it gets a signal, until it gets SIGUSR2.
COUNTER = """if True:
    import os, signal, sys
    wanted = {int(sys.argv[1]), signal.SIGUSR2}
    signal.pthread_sigmask(signal.SIG_BLOCK, wanted)
    print(os.getpid(), flush=True)
    while signal.sigwait(wanted) != signal.SIGUSR2:
        print("got", flush=True)
"""


def counter(project, number):
    command = (REPRLINT, "run", "--", sys.executable, "-c", COUNTER, int(number))
    (project.path / "tmp").mkdir()
    env = {"REPRLINT_EXCLUDE": os.devnull, "TMPDIR": project.path / "tmp"}
    return started(*command, cwd=project.path, env=env)


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["to run", "to the group"])
@pytest.mark.parametrize(
    "number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, *REAL_TIME]
)
def test_a_signal_reaches_the_command_once(project, number, send):
    with counter(project, number) as process:
        process.stdout.readline()
        send(process.pid, number)
        assert process.stdout.readline() == "got\n"
        time.sleep(0.05)  # for a second one to come, if it is going to
        process.send_signal(signal.SIGUSR2)
        assert (process.stdout.read(), process.wait(TIMEOUT)) == ("", 0)


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["run", "the group"])
def test_killing_run_leaves_no_process_and_no_folder(project, send):
    with counter(project, signal.SIGTERM) as process:
        assert psutil.pid_exists(int(process.stdout.readline()))
        assert list((project.path / "tmp").iterdir())
        send(process.pid, signal.SIGKILL)
        assert process.stdout.read() == ""  # which ends only when the command has
        eventually(lambda: not list((project.path / "tmp").iterdir()))
