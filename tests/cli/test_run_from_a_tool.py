"""`reprlint run` from an environment of its own, as pipx and uv make, for a Python without it."""

import json
import os
import shutil
import sysconfig
from pathlib import Path

import pytest

import reprlint
from harness import REPRLINT, bare_environment, in_shell, python_in, site_packages_in, windows_only

SHOW = """
    import traceback

    class Endless:
        def __repr__(self):
            return repr(self)

    print(traceback.FrameSummary("", 1, "", locals={"value": Endless()}).locals["value"])
"""


class Tool:
    """A copy of the installed product, and the user's environment."""

    def __init__(self, project):
        self.project = project
        self.prefix = project.path / "tools" / "reprlint"
        self.executable = bare_environment(self.prefix).with_name(REPRLINT.name)
        self.site = site_packages_in(self.prefix)
        shutil.copy(REPRLINT, self.executable)
        shutil.copytree(Path(reprlint.__file__).parent, self.site / "reprlint")
        (self.site / "reprlint-1.2.3.dist-info").mkdir()
        self.python = bare_environment(project.path / "own")

    def run(self, *command, env=None):
        variables = {"REPRLINT_EXCLUDE": os.devnull} | (env or {})
        return self.project.run(self.executable, "run", "-q", "--", *command, env=variables)

    def build_for_another_python(self):
        (extension,) = self.site.glob(f"reprlint/_native{sysconfig.get_config_var('EXT_SUFFIX')}")
        extension.rename(extension.with_name(extension.name.replace("3", "4", 1)))


@pytest.fixture
def tool(project):
    project.write("show.py", SHOW)
    return Tool(project)


def test_guards_a_python_of_the_same_version_and_its_children(tool):
    code = "import show, subprocess, sys; subprocess.run([sys.executable, 'show.py'])"
    result = tool.run(tool.python, "-c", code)
    assert [line.split()[1][:10] for line in result.stdout.splitlines()] == ["(recursion"] * 2
    assert "unguarded" not in result.stderr


def test_lends_nothing_but_the_runtime(project, tool):
    for name in ("both", "tools_own"):
        project.write(tool.site / f"{name}.py", "whose = 'the tool'")
    project.write(site_packages_in(project.path / "own") / "both.py", "whose = 'the user'")
    code = """if True:
        import both, importlib.util, sys
        print(both.whose, importlib.util.find_spec("tools_own"), sys.path)
    """
    guarded = tool.run(tool.python, "-c", code).stdout
    assert guarded.startswith("the user None ")
    assert guarded == project.run(tool.python, "-c", code).stdout


def test_the_users_own_runtime_comes_first(project, tool):
    own = site_packages_in(project.path / "own") / "reprlint"
    shutil.copytree(tool.site / "reprlint", own)
    result = tool.run(tool.python, "-c", "import reprlint; print(reprlint.__file__)")
    assert Path(result.stdout.strip()).parent == own


def test_a_module_of_the_programs_is_not_hidden(project, tool):
    project.write("app/reprlint.py", "whose = 'the user'")
    result = tool.run(
        tool.python, project.write("app/main.py", "import reprlint as r; print(r.whose)")
    )
    assert result.stdout == "the user\n"
    assert "it would hide the program's own reprlint.py" in result.stderr


def test_another_version_runs_unguarded_and_is_told_of_once(tool):
    tool.build_for_another_python()
    python = python_in(Path("own"))
    result = tool.run(*in_shell(f"{python} -c pass && {python} -c pass"))

    (warning,) = result.stderr.splitlines()
    version = sysconfig.get_python_version()
    assert f"{tool.python} lacks the reprlint runtime for Python {version}, " in warning


COMMIT = {"vcs": "git", "commit_id": "abc"}


@pytest.mark.parametrize(
    ("marker", "origin", "expected"),
    [
        ("pip", None, "PYTHON -m pip install reprlint==1.2.3"),
        (
            "uv",
            {"url": "file:///src", "dir_info": {}},
            "uv pip install --python PYTHON file:///src",
        ),
        (
            "",
            {"url": "file:///src", "vcs_info": COMMIT},
            "pip --python PYTHON install git+file:///src@abc",
        ),
        (
            "pip",
            {"url": "file:///dist/a.whl"},
            "PYTHON -m pip install --find-links file:///dist reprlint==1.2.3",
        ),
    ],
)
def test_the_command_that_installs_the_runtime(project, tool, marker, origin, expected):
    tool.build_for_another_python()
    if origin:
        project.write(tool.site / "reprlint-1.2.3.dist-info/direct_url.json", json.dumps(origin))
    if marker == "pip":
        (site_packages_in(project.path / "own") / "pip").mkdir()
    if marker == "uv":
        with (project.path / "own/pyvenv.cfg").open("a") as config:
            config.write("uv = 0.13\n")
    advice = tool.run(tool.python, "-c", "pass").stderr.partition("To install it: ")[2]
    assert advice == expected.replace("PYTHON", str(tool.python)) + "\n"


@windows_only
def test_a_copy_of_the_executable_finds_its_environment(project, tool):
    (project.path / "on-path/bin").mkdir(parents=True)
    tool.executable = shutil.copy(tool.executable, project.path / "on-path/bin")
    result = tool.run(tool.python, "show.py", env={"UV_TOOL_DIR": tool.prefix.parent})
    assert "(recursion" in result.stdout
