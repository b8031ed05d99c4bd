"""`reprlint run` with no list: the scan that it makes, and its cache."""

import json
import sysconfig
import venv

import pytest

from harness import WORKLOADS

HAZARD = """
    class {name}:
        def __repr__(self):
            return f"{{self!r}}"
"""

# A stand-in for a traced program: it prints the entries of the lists that the runtime would load.
PRINT_ENTRIES = """
    import os

    for path in os.environ["REPRLINT_EXCLUDE"].split(":"):
        print(*(line.split()[0] for line in open(path) if not line.startswith("#")))
"""

SITE = f"other/lib/python{sysconfig.get_python_version()}/site-packages"


@pytest.fixture
def run(project):
    """Runs in a project whose environment only the command reveals. Returns (entries, scans)."""
    venv.create(project.path / "other", symlinks=True)
    project.write(f"{SITE}/library.py", HAZARD.format(name="Installed"))
    project.write("shop/pyproject.toml")
    project.write("shop/models.py", HAZARD.format(name="Own"))
    project.write("shop/tools/main.py", PRINT_ENTRIES)

    def run(*flags, command=(project.path / "other/bin/python", "main.py"), cache="cache"):
        env = {"XDG_CACHE_HOME": project.path / cache}
        folder = project.path / "shop/tools"
        result = project.reprlint("run", *flags, "--", *command, cwd=folder, env=env)
        scans = [
            name for name in ("installed", "project") if f"scanning the {name}" in result.stderr
        ]
        return set(result.stdout.split()), scans

    return run


BOTH = {"library.Installed", "models.Own"}


def test_scans_the_project_and_the_commands_environment_once(run):
    assert run() == (BOTH, ["installed", "project"])
    assert run() == (BOTH, [])


def test_another_name_for_the_same_python_shares_the_cache(project, run):
    run()
    assert run(command=(project.path / "other/bin/python3", "main.py")) == (BOTH, [])


def test_an_edit_to_the_project_rescans_only_the_project(project, run):
    run()
    project.write("shop/models.py", HAZARD.format(name="Renamed"))
    assert run() == ({"library.Installed", "models.Renamed"}, ["project"])


def test_a_change_of_packages_rescans(project, run):
    run()
    added = project.write(f"{SITE}/added.py", HAZARD.format(name="Added"))
    assert run() == (BOTH | {"added.Added"}, ["installed", "project"])
    added.unlink()
    assert run()[0] == BOTH


def test_a_change_of_configuration_rescans(project, run):
    run()
    project.write("shop/pyproject.toml", '[tool.reprlint]\nexclude = ["models.py"]\n')
    assert run()[0] == {"library.Installed"}


def test_finds_the_environment_behind_a_wrapper_and_a_script(project, run):
    script = project.write("script", f"#!{project.path}/other/bin/python\n")
    script.write_text(script.read_text() + (project.path / "shop/tools/main.py").read_text())
    script.chmod(0o755)
    assert run(command=("env", "A=1", script))[0] == BOTH


def test_python_names_the_environment(project, run):
    python = project.path / "other/bin/python"
    assert run("--python", python, command=("sh", "-c", "python main.py"))[0] == BOTH


def test_scans_a_script_outside_the_project(project, run):
    script = project.write("elsewhere/job.py", PRINT_ENTRIES + HAZARD.format(name="Job"))
    assert run(command=(project.path / "other/bin/python", script))[0] == BOTH | {"job.Job"}


def test_a_cache_that_is_damaged_or_unwritable_costs_only_a_scan(project, run):
    run()
    for cached in (project.path / "cache").rglob("*.exclude"):
        cached.write_text("")
    assert run() == (BOTH, ["installed", "project"])
    assert run(cache="shop/models.py") == (BOTH, ["installed", "project"])


def test_a_list_takes_the_place_of_the_scan(project, run):
    project.write("shop/.reprlint-exclude", "mine.Type\n")
    assert run() == ({"mine.Type"}, [])


def test_a_list_that_was_only_learned_does_not(project, run):
    assert run("--learn", ".reprlint-exclude")[0] == BOTH
    assert run()[0] == BOTH
    project.write("shop/.reprlint-exclude", "slow.Type  # [learn] too slow\n")
    assert run()[0] == BOTH | {"slow.Type"}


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
