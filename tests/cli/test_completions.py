"""Completion, as its scripts ask for it and then in real shells on a terminal."""

import os
import re
import select

import pytest

from harness import TIMEOUT, needs_terminal, started

SHELLS = {
    "bash": (["--norc", "-i"], 'eval "$(reprlint --completions bash)"'),
    "zsh": (
        ["-f", "-i"],
        'bindkey -e; autoload compinit; compinit -uD; eval "$(reprlint --completions zsh)"',
    ),
    "fish": (["--no-config", "-i"], "reprlint --completions fish | source"),
}

# What is typed before Tab, and the line afterwards.
LINES = {
    "expl": "explain",
    "--exit-z": "--exit-zero",
    "--format sar": "--format sarif",
    "--format=sar": "--format=sarif",
    "scan --select RL101,repr-unb": "scan --select RL101,repr-unbounded",
    "explain swall": "explain swallowed-recursion",
    "report --log night": "report --log nightly.jsonl",
    "report --log=night": "report --log=nightly.jsonl",
    "scan night": "scan nightly.jsonl",
    "--threads night": "--threads night",
    "run --log x -- viztrac": "run --log x -- viztracer",
    "run -- cat night": "run -- cat nightly.jsonl",
}


def answer(project, *words):
    kind, *lines = project.reprlint("--complete", *words).stdout.splitlines()
    return kind, {line.partition("\t")[0] for line in lines}


def test_offers_every_command_and_option_that_help_names(project):
    listed = project.reprlint("--help").stdout.partition("Commands")[2].partition("\n\n")[0]
    commands = set(re.findall(r"^  (\w+)", listed, re.M))
    assert answer(project, "") == ("files", commands)
    assert {"scan", "report"} <= commands

    for command in commands:
        lines = re.findall(
            r"^ +(-[\w-]+)(?:, ?(--[\w-]+))?", project.reprlint(command, "-h").stdout, re.M
        )
        assert answer(project, command, "-") == ("words", {n for pair in lines for n in pair if n})


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["probe", "--format", ""], ("words", {"json", "text"})),
        (["--fail-on", "="], ("words", {"error", "note", "warning"})),
        (["--format", "json", "--ful"], ("words", {"--full"})),
        (["--full", "rep"], ("files", set())),
        (["--", "--ful"], ("files", set())),
        (["--unknown=x"], ("words", set())),
        (["run", "--log", ""], ("files", set())),
        (["run", "--log", "x", "python", "-"], ("command 4", set())),
        (["run", "--", ""], ("command 3", set())),
        ([], ("words", set())),
    ],
)
def test_what_a_word_may_be(project, words, expected):
    assert answer(project, *words) == expected


def test_an_unknown_shell(project):
    assert "bash" in project.reprlint("--completions", "csh", status=2).stderr


@pytest.mark.heavy
@pytest.mark.parametrize("shell", SHELLS)
@needs_terminal
def test_in_a_real_shell(project, shell):
    flags, setup = SHELLS[shell]
    project.write("nightly.jsonl")
    terminal, line = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), line)
    env = {"TERM": "xterm", "HOME": project.path, "XDG_DATA_HOME": None, "XDG_CONFIG_HOME": None}

    def enter(keys, number):
        """Type a command, and wait for it to end."""
        os.write(terminal, f"{keys}; printf 'done%s\\n' {number}\r".encode())
        shown = b""
        while f"done{number}".encode() not in shown:
            assert select.select([terminal], [], [], TIMEOUT)[0], shown
            shown += os.read(terminal, 4096)

    # Opening the terminal by name makes it the new session's own, which fish insists on.
    on_terminal = ("sh", "-c", 'exec "$@" <>"$0"', os.ttyname(line))
    with started(*on_terminal, shell, *flags, cwd=project.path, env=env, **streams):
        enter(setup, 0)
        for number, typed in enumerate(LINES, 1):
            # Ctrl-A and Ctrl-E turn the completed line into one that writes itself down.
            enter(f"reprlint {typed}\t\x01echo \x05 >>lines", number)
    os.close(terminal)
    os.close(line)

    written = (project.path / "lines").read_text().splitlines()
    assert written == [f"reprlint {completed}" for completed in LINES.values()]
