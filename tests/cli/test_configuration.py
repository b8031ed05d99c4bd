"""Configuration files and ignore comments."""

import pytest
from samples import HANG, LOOP, PLAIN, PROXY, found, listed

BOTH = {"RL101 app.Proxy", "RL102 app.Loop"}


@pytest.fixture
def app(project):
    project.write("app.py", PROXY + LOOP + PLAIN)
    return project


def test_the_nearest_file_with_our_table_is_found_upward(project):
    project.write("pyproject.toml", '[tool.reprlint]\nselect = ["RL101"]\n')
    project.write("sub/pyproject.toml", '[project]\nname = "sub"\n')
    project.write("sub/app.py", PROXY + LOOP)
    assert found(project, cwd=project.path / "sub") == {"RL101 app.Proxy"}
    assert found(project, project.path / "sub/app.py", cwd="/") == {"RL101 app.Proxy"}

    project.write("reprlint.toml", 'select = ["repr-recursion"]\n')
    assert found(project, "sub") == {"RL102 app.Loop"}
    assert found(project, "sub", "--config", "pyproject.toml") == {"RL101 app.Proxy"}


def test_flags_win(app):
    app.write("reprlint.toml", 'ignore = ["RL101"]\nextend-select = ["RL5"]\n')
    assert found(app) == {"RL102 app.Loop", "RL501 app.Point"}
    assert found(app, "--select", "RL1") == BOTH
    assert found(app, "--extend-select", "RL101", "--ignore", "RL501") == BOTH


def test_excluded_paths_are_scanned_when_named(project):
    project.write("reprlint.toml", 'exclude = ["old/", "*_pb2.py"]\n')
    for name in ("old/a.py", "b_pb2.py", "c.py"):
        project.write(name, LOOP)
    assert found(project) == {"RL102 c.Loop"}
    assert len(found(project, "old/a.py", "b_pb2.py")) == 2
    assert found(project, "--force-exclude", "old/a.py", "b_pb2.py") == set()
    assert found(project, "--force-exclude", "old/a.py", "c.py") == {"RL102 c.Loop"}


def test_per_file_ignores_leave_the_type_in_the_list(app):
    app.write("other.py", LOOP)
    app.write("reprlint.toml", '[per-file-ignores]\n"a*.py" = ["RL102"]\n')
    assert found(app, "-o", "list") == {"RL101 app.Proxy", "RL102 other.Loop"}
    assert "app.Loop" in listed(app, "list")


def test_search_paths_are_relative_to_the_file(project):
    project.write("third/party/base.py", PROXY)
    project.write("src/app.py", "from base import Proxy\nclass Mine(Proxy): ...\n")
    assert found(project, cwd=project.path / "src") == set()
    project.write("reprlint.toml", 'search-paths = ["third/party"]\n')
    assert found(project, cwd=project.path / "src") == {"RL101 app.Mine"}


CATALOG = """
[[tool.reprlint.catalog.call]]
names = ["_billing.fetch"]
effect = "io"
does = "asks the billing service"

[[tool.reprlint.catalog.barrier]]
functions = ["client.send"]
effect = "io"
does = "sends a request"
"""


def test_catalog_additions_reach_the_scan_and_the_list(project):
    project.write("app.py", "import _billing\n" + LOOP.replace("repr(self)\n", "_billing.fetch()"))
    assert found(project) == set()
    project.write("pyproject.toml", CATALOG)
    assert found(project, "-o", "list") == {"RL401 app.Loop"}
    assert listed(project, "list") == ["app.Loop", "client.send"]

    project.write("pyproject.toml", CATALOG.partition("\n\n")[0])
    project.reprlint("-o", "list")
    assert listed(project, "list") == ["app.Loop"]

    project.write("pyproject.toml", CATALOG.replace("does", "dose", 1))
    assert "error: pyproject.toml:4: " in project.reprlint(status=2).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nselcet = []", "3: unknown key `selcet`; did you mean `select`?"),
        ("extend_select = []", "2: unknown key `extend_select`; did you mean `extend-select`?"),
        ('ignore = [\n"RL101",\n"RL1O2"]', "4: unknown rule `RL1O2`; did you mean `RL102`?"),
        ('per-file-ignores = {"a" = ["repr-cylce"]}', "did you mean `repr-cycle`?"),
        ('per-file-ignores = {a.py = ["RL1"]}', "2: a pattern with a dot needs quotes"),
        ('select = "RL101"', "2: `select` must be a list of strings"),
        ("exclude = [1]", "2: `exclude` must be a list of strings"),
        ("catalog = 1", "2: `catalog` must be a table"),
        ("select = [RL101]", "2: "),
    ],
)
def test_a_mistake_names_its_file_and_line(app, text, message):
    app.write("pyproject.toml", f"[tool.reprlint]\n{text}\n")
    error = app.reprlint(status=2).stderr
    assert error.startswith("error: pyproject.toml:")
    assert message in error


def test_a_broken_file_that_is_not_for_us_is_passed_over(app):
    app.write("pyproject.toml", "[project\n")
    assert found(app) == BOTH


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(app, encoding, newline):
    text = '# Zoë\n[tool.reprlint]\nselect = [\n\t"RL102",\n]'
    (app.path / "pyproject.toml").write_text(text, encoding=encoding, newline=newline)
    assert found(app) == {"RL102 app.Loop"}


@pytest.mark.parametrize("line", ["class Loop:", "return repr(self)"])
@pytest.mark.parametrize(
    ("tail", "silenced"),
    [
        ("# reprlint: ignore[RL102]", True),
        ("# reprlint: ignore[RL101, repr-recursion] it's meant", True),
        ("# noqa  #reprlint:ignore[RL1]", True),
        ("# reprlint: ignore", True),
        ("# reprlint: ignore[RL101]", False),
        ("# reprlint: ignore[]", False),
        ("# reprlint: ignore[RL102", False),
        ("# reprlint: ignored", False),
    ],
)
def test_ignore_comments(project, line, tail, silenced):
    project.write("app.py", LOOP.replace(line, f"{line}  {tail}"))
    project.reprlint(status=0 if silenced else 1)
    project.reprlint("-o", "list")
    assert listed(project, "list") == ["app.Loop"]


def test_a_string_is_no_comment(project):
    project.write(
        "app.py", LOOP.replace("repr(self)\n", 'repr(self) + "# reprlint: ignore[RL102]"')
    )
    assert found(project) == {"RL102 app.Loop"}


def test_ignoring_a_base_silences_its_subclasses_but_not_its_other_rules(project):
    source = HANG.replace("class Packet:", "class Packet:  # reprlint: ignore[RL101, RL102]")
    project.write("app.py", source + "class Sub(Packet): ...\n")
    assert found(project) == {"RL103 app.Packet", "RL103 app.Sub"}
    assert "; 4 ignored." in project.reprlint(status=1).stdout


def test_an_unknown_rule_in_a_comment_is_a_warning(project):
    project.write("app.py", LOOP.replace("Loop:", "Loop:  # reprlint: ignore[RL1O2]"))
    warning = "warning: app.py:1: unknown rule `RL1O2`; did you mean `RL102`?\n"
    assert project.reprlint(status=1).stderr == warning
