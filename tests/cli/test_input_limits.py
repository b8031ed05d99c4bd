"""Past each limit on a file that a command is given come a message and exit code 2, under a cap."""

import json
import os

import pytest
from samples import PROXY

from harness import REPRLINT, WINDOWS, posix_only, started

CAPPED = () if WINDOWS else ("sh", "-c", 'ulimit -d 1000000; ulimit -t 20; exec "$@"', "sh")
AS_BASELINE = ("--baseline", "input")
AS_LOG = ("report", "--log", "input", "-o", "page.html")
AS_CONFIG = ("--config", "input")


def many_values():
    return '{"x":[' + "0," * 20_000_000 + "0]}\n"


def sight(name, frames=0):
    stack = [{"filename": 1}] * frames
    record = {"type": name, "reason": "listed", "pid": 1, "user_stack": stack}
    return json.dumps({"placeholder": record}) + "\n"


def long_stacks():
    return json.dumps({"str": ["x" * 10**6, 1]}) + "\n" + sight("a", frames=100_000)


PAST_A_LIMIT = {
    "values of a baseline": (AS_BASELINE, many_values, "limit of 1000000 values"),
    "depth of a baseline": (AS_BASELINE, lambda: "[" * 10**7 + "]" * 10**7, "is not a baseline"),
    "values of a record": (AS_LOG, many_values, "limit of 1000000 values"),
    "broken lines": (AS_LOG, lambda: sight("a") + "x\n" * 10**7, "over 10000 of its lines"),
    "types": (AS_LOG, lambda: "".join(map(sight, map(str, range(100_001)))), "100000 types"),
    "stacks": (AS_LOG, long_stacks, "64 MiB of stacks"),
    "parts of a key": (AS_CONFIG, lambda: "a." * 50_000 + "a = 1\n", "input:1: a key has more"),
    "quoted parts": (AS_CONFIG, lambda: "# '\n[" + '"=,".' * 50_000 + "a]", "input:2: a key has"),
    "brackets": (AS_CONFIG, lambda: "a = " + "[" * 10**6, "input:1: "),
    "size of a configuration": (AS_CONFIG, many_values, "limit of 4 MiB"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_past_a_limit(project, limit):
    words, make, message = PAST_A_LIMIT[limit]
    project.write("a.py")
    (project.path / "input").write_text(make())
    assert message in project.run(*CAPPED, REPRLINT, *words, status=2).stderr


@posix_only("it makes a FIFO and a sparse file")
@pytest.mark.parametrize(
    "words", [AS_BASELINE, AS_LOG, AS_CONFIG, ("explain", "--list", "input", "a.B")]
)
def test_a_vast_file_and_a_fifo_are_refused(project, words):
    project.write("a.py")
    path = project.write("input")
    os.truncate(path, 1 << 33)
    assert "input: File too large" in project.run(*CAPPED, REPRLINT, *words, status=2).stderr
    path.unlink()
    os.mkfifo(path)
    assert "cannot read input" in project.reprlint(*words, status=2).stderr


def test_dots_that_are_in_no_key_do_not_count(project):
    dots = "." * 100
    triple = "'" * 3
    others = f'a = {triple}\n{dots}\'{triple} # {dots}\nb = "\\"{dots}"\nc = [{"1.5, " * 100}]\n'
    project.write("pyproject.toml", f"[tool.other]\n{others}[tool.reprlint]\nignore = ['RL101']\n")
    project.write("a.py", PROXY)
    project.reprlint()


def test_a_long_log_is_read(project):
    types = "".join(sight(f"T{n}", frames=3) for n in range(50_000))
    (project.path / "input").write_text(types * 4)
    assert "50,000 types" in project.run(*CAPPED, REPRLINT, *AS_LOG).stdout


def notebook(output, cells=0):
    cell = {"cell_type": "code", "source": "x = 1", "outputs": [], "metadata": {"a": output}}
    last = cell | {"source": PROXY, "outputs": [{"data": output}]}
    return json.dumps({"cells": [cell] * cells + [last], "nbformat": 4})


NOTEBOOKS = {
    "nan.ipynb": lambda: notebook([float("nan"), -float("inf")]),
    "cut.ipynb": lambda: notebook("\ud83d"),
    "STUDY.IPYNB": lambda: notebook(1),
    "long.ipynb": lambda: notebook(1, cells=100_000),
    "plot.ipynb": lambda: notebook(1).replace('"data": 1', '"data": [' + "{}," * 10**7 + "1e999]"),
}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_that_jupyter_opens_is_scanned(project, name):
    (project.path / name).write_text(NOTEBOOKS[name]())
    result = project.run(*CAPPED, REPRLINT, status=1)
    assert "RL101" in result.stdout
    assert result.stderr == ""


def test_the_closing_line_counts_the_files_that_were_skipped(project):
    project.write("broken.ipynb", "{")
    project.write("slip.py", "class A(\n")
    (project.path / "bytes.py").write_bytes(b"class A: pass\n\xff\n")
    assert "; 2 files skipped; 3 warnings." in project.reprlint().stdout


@posix_only("it limits the size of files")
@pytest.mark.parametrize(
    "words", ["fix", "-o list", "report -o page.html", "--baseline old --update-baseline"]
)
def test_a_write_that_fails_leaves_nothing_behind(project, words):
    path = project.write("a.py", PROXY)
    result = project.run("sh", "-c", f"ulimit -f 0; exec reprlint {words}", status=2)
    assert "File too large" in result.stderr
    assert (list(project.path.iterdir()), path.read_text()) == ([path], PROXY)


@posix_only("Windows allows no such names")
def test_a_patch_quotes_names_as_git_does(project):
    names = ["a\x1b[2J.py", "b\n::error::c.py", '"d\\.py', "##[e].py", "größe x.py"]
    paths = [project.write(name, PROXY) for name in names]
    patch = project.reprlint("fix", "--diff", status=1).stdout
    assert not [text for text in ("\x1b", "\n::", "##[") if text in patch]
    assert '--- "a\\033[2J.py"' in patch
    assert "--- größe x.py" in patch
    project.run("git", "apply", "-p0", stdin=patch)
    assert all("raise AttributeError" in path.read_text() for path in paths)


def test_the_server_outlives_a_message_past_a_limit(project):
    bodies = [
        many_values().strip(),
        '{"id": 1, "method": "initialize", "params": {"capabilities": {}}}',
    ]
    frames = "".join(f"Content-Length: {len(body)}\n\n{body}" for body in bodies)
    with started(*CAPPED, REPRLINT, "server", cwd=project.path) as process:
        replies = process.communicate(frames)[0]
    assert "passes a limit" in replies
    assert "capabilities" in replies
