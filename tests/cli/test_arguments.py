"""Commands, flags and exit codes."""

import re

import pytest
from samples import LOOP, PLAIN, PROXY, assert_snapshot, found

from harness import REPRLINT, linux_only


def test_exit_codes(project):
    project.write("clean.py", PLAIN)
    assert project.reprlint().stdout == "No findings in 1 file (1 class).\n"
    project.write("loop.py", LOOP)
    project.reprlint(status=1)
    assert "loop.Loop" in project.reprlint("--exit-zero").stdout


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["absent"], "absent"),
        (["absent", "--exit-zero"], "absent"),
        (["--bogus"], "--bogus"),
        (["--format", "xml"], "xml"),
        (["--check"], "--output"),
        (["--select", "RL999"], "RL999"),
        (["--ignore", "repr-recursoin"], "did you mean `repr-recursion`"),
        (["--python", "no-such-python"], "no-such-python"),
        (["--config", "absent.toml"], "absent.toml"),
        (["--threads", "0"], "--threads"),
        (["-o", "absent/list"], "absent/list"),
        (["-o", "."], "."),
        (["probe"], "PACKAGE"),
        (["explain", "RL10l"], "did you mean `RL101`"),
        (["explain", "a.B", "--list", "absent.txt"], "absent.txt"),
    ],
)
def test_bad_input_exits_2_and_is_named(project, arguments, named):
    result = project.reprlint(*arguments, status=2)
    assert result.stdout == ""
    assert result.stderr.startswith("error: ")
    assert named in result.stderr


@pytest.mark.parametrize("word", ["fix", "audit", "report", "server", "run", "probe", "export"])
def test_a_first_word_that_names_a_command_is_no_folder(project, word):
    project.write(f"{word}/loop.py", LOOP)
    assert "Loop" not in project.reprlint(word, status={"fix": 0, "server": 1}.get(word, 2)).stdout
    for arguments in ([f"./{word}"], ["scan", "--", word], ["scan", word], ["-j1", word]):
        assert "Loop" in project.reprlint(*arguments, status=1).stdout


@pytest.mark.parametrize(
    ("flags", "codes"),
    [
        ("", "RL101 RL102"),
        ("--select RL101", "RL101"),
        ("--select rl101,repr-recursion", "RL101 RL102"),
        ("--select RL101 --select RL5", "RL101 RL501"),
        ("--select ALL --ignore RL1", "RL501"),
        ("--select RL101 --ignore RL1", "RL101"),
        ("--extend-select RL501", "RL101 RL102 RL501"),
        ("--ignore getattr-recursion", "RL102"),
    ],
)
def test_choosing_rules(project, flags, codes):
    project.write("app.py", PROXY + LOOP + PLAIN)
    assert {each.split()[0] for each in found(project, *flags.split(), "app.py")} == {
        *codes.split()
    }


def test_a_file_that_cannot_be_read_is_a_counted_warning(project):
    (project.path / "binary.py").write_bytes(b"class \0\1\2")
    project.write("loop.py", LOOP)
    result = project.reprlint(status=1)
    assert result.stderr.startswith("warning: binary.py")
    assert "; 1 warning." in result.stdout


@linux_only("it writes to /dev/full")
def test_a_full_disk_is_not_a_clean_run(project):
    result = project.run("sh", "-c", '"$0" > /dev/full', REPRLINT, status=2)
    assert "standard output" in result.stderr


def test_version(project):
    assert re.fullmatch(r"reprlint \d+\.\d+\.\d+\n", project.reprlint("--version").stdout)


@pytest.mark.parametrize("command", ["scan", "probe", "explain"])
def test_help_has_examples(project, command):
    text = project.reprlint(command, "--help").stdout
    assert "\nExamples:\n  reprlint" in text
    assert ("no sandbox" in text) == (command == "probe")


def test_explain_lists_the_rules(project):
    assert_snapshot("rules.txt", project.reprlint("explain").stdout)


def test_python_dash_m_is_the_same_command(project):
    project.write("loop.py", LOOP)
    result = project.python("-m", "reprlint", "loop.py", status=1, env={"PATH": "/nowhere"})
    assert result.stdout == project.reprlint("loop.py", status=1).stdout
