"""The scan that `reprlint run` makes, and its cache."""

import json
import signal
import sys
import sysconfig
from pathlib import Path

import pytest

from harness import (
    REPRLINT,
    TIMEOUT,
    WINDOWS,
    WORKLOADS,
    bare_environment,
    in_shell,
    posix_only,
    python_in,
    site_packages_in,
    started,
)

HAZARD = """
    class {name}:
        def __repr__(self):
            return f"{{self!r}}"
"""

# A stand-in for a traced program: it prints the entries of the lists that the runtime would load.
PRINT_ENTRIES = """
    import os

    for path in os.environ["REPRLINT_EXCLUDE"].split(os.pathsep):
        print(*(line.split()[0] for line in open(path, encoding="utf-8") if line[0] != "#"))
"""

SITE = site_packages_in(Path("other"))
PYTHON = python_in(Path("other"))


@pytest.fixture
def run(project):
    """Runs in a project whose environment only the command reveals. Returns (entries, scans)."""
    bare_environment(project.path / "other")
    project.write(f"{SITE}/library.py", HAZARD.format(name="Installed"))
    project.write("shop/pyproject.toml")
    project.write("shop/models.py", HAZARD.format(name="Own"))
    project.write("shop/tools/main.py", PRINT_ENTRIES)

    def run(*flags, command=(project.path / PYTHON, "main.py"), cache="cache"):
        env = {"XDG_CACHE_HOME": project.path / cache}
        folder = project.path / "shop/tools"
        result = project.reprlint("run", *flags, "--", *command, cwd=folder, env=env)
        scans = [
            name for name in ("installed", "project") if f"scanning the {name}" in result.stderr
        ]
        modules = sys.stdlib_module_names
        return {name for name in result.stdout.split() if name.split(".")[0] not in modules}, scans

    return run


BOTH = {"library.Installed", "models.Own"}


def test_scans_the_project_and_the_commands_environment_once(run):
    assert run() == (BOTH, ["installed", "project"])
    assert run() == (BOTH, [])


def test_another_name_for_the_same_python_shares_the_cache(project, run):
    run()
    other_name = "OTHER/scripts/PYTHON" if WINDOWS else "other/bin/python3"
    assert run(command=(project.path / other_name, "main.py")) == (BOTH, [])


def test_an_edit_to_the_project_rescans_only_the_project(project, run):
    run()
    project.write("shop/models.py", HAZARD.format(name="Renamed"))
    assert run() == ({"library.Installed", "models.Renamed"}, ["project"])


def test_a_change_of_packages_rescans_what_it_bears_on(project, run):
    project.write("shop/orders.py", "import base\nclass Order(base.Base): ...")
    run()
    added = project.write(f"{SITE}/added.py", HAZARD.format(name="Added"))
    assert run() == (BOTH | {"added.Added"}, ["installed"])
    added.unlink()
    assert run() == (BOTH, [])
    project.write(f"{SITE}/base.py", HAZARD.format(name="Base"))
    assert run() == (BOTH | {"base.Base", "orders.Order"}, ["installed", "project"])


def test_a_scan_of_the_environment_serves_a_run(project, run):
    project.reprlint("other", env={"XDG_CACHE_HOME": project.path / "cache"}, status=1)
    assert run() == (BOTH, ["project"])


def test_a_change_of_configuration_rescans(project, run):
    run()
    project.write("shop/pyproject.toml", '[tool.reprlint]\nexclude = ["models.py"]\n')
    assert run()[0] == {"library.Installed"}


@posix_only("Windows has no `#!`")
def test_finds_the_environment_behind_a_wrapper_and_a_script(project, run):
    script = project.write("script", f"#!{project.path}/other/bin/python\n")
    script.write_text(script.read_text() + (project.path / "shop/tools/main.py").read_text())
    script.chmod(0o755)
    assert run(command=("env", "A=1", script))[0] == BOTH


def test_python_names_the_environment(project, run):
    python = project.path / PYTHON
    assert run("--python", python, command=in_shell("python main.py"))[0] == BOTH


def test_scans_a_script_outside_the_project(project, run):
    script = project.write("elsewhere/job.py", PRINT_ENTRIES + HAZARD.format(name="Job"))
    assert run(command=(project.path / PYTHON, script))[0] == BOTH | {"job.Job"}


def test_a_cache_that_is_damaged_or_unwritable_costs_only_a_scan(project, run):
    run()
    for cached in (project.path / "cache").glob("reprlint/*/*"):
        cached.write_text("")
    assert run() == (BOTH, ["installed", "project"])
    assert run(cache="shop/models.py") == (BOTH, ["installed", "project"])


def test_the_projects_list_adds_to_the_scan(project, run):
    project.write("shop/.reprlint-exclude", "mine.Type\n")
    assert run()[0] == BOTH | {"mine.Type"}


def test_the_variable_names_exactly_the_lists_to_use(project):
    project.write("models.py", HAZARD.format(name="Own"))
    project.write(".reprlint-exclude", "near.Type\n")
    command = ("run", "--", sys.executable, project.write("main.py", PRINT_ENTRIES))
    result = project.reprlint(*command, env={"REPRLINT_EXCLUDE": project.write("list", "a.B\n")})
    assert (result.stdout, result.stderr) == ("a.B\n", "")


def test_the_standard_library_is_scanned_and_each_place_is_named(project, run):
    command = ("run", "--", ".." / PYTHON, "tools/main.py")
    env = {"XDG_CACHE_HOME": project.path / "cache"}
    result = project.reprlint(*command, cwd=project.path / "shop", env=env)
    library = Path(sysconfig.get_path("stdlib")).resolve()
    assert "codecs.StreamWriter" in result.stdout.split()
    assert [line.partition(" (")[0] for line in result.stderr.splitlines()[:3]] == [
        f"reprlint: scanning the standard library in {library.as_posix()}",
        f"reprlint: scanning the installed packages in {project.path.as_posix()}/other",
        f"reprlint: scanning the project in {project.path.as_posix()}/shop",
    ]


def test_explain_knows_the_scans_entries_by_the_name_in_the_table(project):
    project.write(
        "job.py", HAZARD.format(name="Job") + "    import reprlint\n    reprlint.safe_repr(Job())"
    )
    env = {"XDG_CACHE_HOME": project.path / "cache"}
    advice = project.reprlint("run", "--", sys.executable, "job.py", env=env).stderr.splitlines()[
        -1
    ]
    assert advice == "To see why: reprlint explain __main__.Job"
    for name in "__main__.Job", "job.Job":
        explained = project.reprlint("explain", name, env=env).stdout
        assert explained.startswith("The last run hid 1 value (listed)")
        assert "  job.Job  # [scan] RL102" in explained
        assert "RL102 repr-recursion: job.Job" in explained


def test_a_scan_that_is_interrupted_leaves_no_folder(project):
    (project.path / "tmp").mkdir()
    env = {"XDG_CACHE_HOME": project.path / "cache", "TMPDIR": project.path / "tmp"}
    command = (REPRLINT, "run", "--", sys.executable, "-c", "input()")
    with started(*command, cwd=project.path, env=env) as process:
        assert "scanning" in process.stderr.readline()
        process.terminate()
        assert process.wait(TIMEOUT) == (1 if WINDOWS else -signal.SIGTERM)
    assert not list((project.path / "tmp").iterdir())


@pytest.mark.heavy
@pytest.mark.usefixtures("accuracy_packages")
def test_import_torch_is_traced_with_no_list(project):
    workload = WORKLOADS / "torch_import.py"
    command = ("run", "--", "viztracer", "--log_func_args", workload)
    env = {"XDG_CACHE_HOME": project.path / "cache", "REPRLINT_LOG": "log.jsonl"}
    result = project.reprlint(*command, env=env, timeout=600)

    assert result.stdout.startswith(project.python(workload).stdout)
    assert (project.path / "result.json").exists()
    records = map(json.loads, (project.path / "log.jsonl").read_text().splitlines())
    hidden = [record["placeholder"] for record in records if "placeholder" in record]
    reasons = {each["reason"] for each in hidden if each["type"] == "torch._ops.OpOverloadPacket"}
    assert "unbuilt" in reasons  # from the list: the guard alone would say "recursion"
