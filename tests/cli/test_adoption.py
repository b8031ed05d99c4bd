"""What lets an existing project take up the linter: blame, severities, baselines and comments."""

import json

import pytest

from harness import site_packages_in

RECURSIVE = "class {}:\n    def __repr__(self):\n        return repr(self)\n"
SLEEPS = (
    "import time\nclass Slow:\n    def __repr__(self):\n        time.sleep(1)\n        return ''\n"
)
GROWS = """\
class Rows:
    def __init__(self):
        self.rows = []
    def add(self, row):
        self.rows.append(row)
    def __repr__(self):
        return repr(self.rows)
"""
BASELINE = ("--baseline", "known.json")


def report(project, *arguments, **options):
    result = project.reprlint("--format", "json", "--exit-zero", *arguments, **options)
    return json.loads(result.stdout)


def types(project, *arguments, **options):
    return [finding["type"] for finding in report(project, *arguments, **options)["findings"]]


@pytest.fixture
def dependent(project):
    project.python("-m", "venv", "--without-pip", ".venv")
    packages = site_packages_in(project.path / ".venv")
    (packages / "library.py").write_text(RECURSIVE.format("Base"))
    project.write("app.py", "import library\nclass Mine(library.Base): pass\n")
    return project


def test_a_cause_in_a_dependency_is_listed_and_marked_but_does_not_fail(dependent):
    assert "1 caused by other code" in dependent.reprlint().stdout
    found = json.loads(dependent.reprlint("--format", "json").stdout)
    assert [(each["type"], each["external"]) for each in found["findings"]] == [("app.Mine", True)]
    assert found["summary"]["external"] == 1
    dependent.reprlint("-o", "list")
    assert "app.Mine" in (dependent.path / "list").read_text()


@pytest.mark.parametrize("form", ["text", "concise", "github", "sarif"])
def test_other_formats_show_it_only_in_full(dependent, form):
    assert "app.Mine" not in dependent.reprlint("--format", form).stdout
    assert "app.Mine" in dependent.reprlint("--format", form, "--full").stdout


def test_it_fails_once_the_trail_or_the_scan_takes_in_the_cause(dependent):
    assert not any(each["external"] for each in report(dependent, ".", ".venv")["findings"])
    dependent.write(
        "own.py",
        """
        import library
        class Own(library.Base):
            def __repr__(self):
                return "own " + super().__repr__()
        """,
    )
    assert "own.Own" in dependent.reprlint(status=1).stdout


def test_every_format_has_severities_and_the_worst_first(project):
    for name, text in (("a.py", GROWS), ("b.py", SLEEPS), ("c.py", RECURSIVE.format("Loop"))):
        project.write(name, text)
    order = ["error", "warning", "note"]

    def lines(form):
        return project.reprlint("--format", form, "--full", status=1).stdout.splitlines()

    assert [each["severity"] for each in report(project)["findings"]] == order
    assert [line.rpartition("[")[2][:-1] for line in lines("concise")] == order
    assert [line.rpartition("[")[2][:-1] for line in lines("text") if line[:2] == "RL"] == order
    assert [line.split()[0] for line in lines("github")] == ["::error", "::warning", "::notice"]
    [run] = json.loads("".join(lines("sarif")))["runs"]
    assert [each["level"] for each in run["results"]] == order


@pytest.mark.parametrize(("level", "status"), [("note", 1), ("warning", 1), ("error", 0)])
def test_fail_on(project, level, status):
    project.write("slow.py", SLEEPS)
    assert "slow.Slow" in project.reprlint("--fail-on", level, status=status).stdout


def test_a_baseline_outlives_moves_and_lets_nothing_new_through(project):
    old = project.write("old.py", RECURSIVE.format("Loop"))
    assert "--update-baseline" in project.reprlint(*BASELINE, status=2).stderr
    assert "1 in the baseline" in project.reprlint(*BASELINE, "--update-baseline").stdout
    written = (project.path / "known.json").read_bytes()

    project.write("old.py", "\n\nx = 1\n" + RECURSIVE.format("Loop").replace("    ", "\t"))
    project.reprlint(*BASELINE, "--update-baseline")
    assert (project.path / "known.json").read_bytes() == written

    project.write("copy.py", RECURSIVE.format("Loop"))
    assert types(project, *BASELINE) == types(project, "copy.py", *BASELINE) == ["copy.Loop"]
    old.unlink()
    project.write("child.py", "import copy_of\nclass Child(copy_of.Loop): pass\n")
    (project.path / "copy.py").rename(project.path / "copy_of.py")
    assert types(project, *BASELINE) == []
    project.write("new.py", RECURSIVE.format("Other"))
    assert "new.Other" in project.reprlint(*BASELINE, status=1).stdout


def test_an_update_keeps_what_the_scan_did_not_look_at(project):
    for name in "abc":
        project.write(f"src/{name}.py", RECURSIVE.format(name.upper()) + SLEEPS)
    project.reprlint(*BASELINE, "--update-baseline")
    project.write("src/a.py", SLEEPS)
    (project.path / "src/c.py").unlink()
    project.reprlint(
        *("a.py", "--select", "RL1", "--baseline", "../known.json", "--update-baseline"),
        cwd=project.path / "src",
    )
    known = json.loads((project.path / "known.json").read_text())["baseline"]
    assert [each["type"] for each in known] == ["a.Slow", "b.B", "b.Slow", "c.Slow"]
    assert known[0]["file"] == "src/a.py"


@pytest.mark.parametrize(
    "content", [b"<<<<<<< HEAD\n", b'{"version": 1}', b'{"version": 2}', b"\xe9"]
)
def test_what_is_no_baseline_is_never_overwritten(project, content):
    (project.path / "known.json").write_bytes(content)
    assert "known.json" in project.reprlint(*BASELINE, "--update-baseline", status=2).stderr
    assert (project.path / "known.json").read_bytes() == content


def test_exclude_adds_to_the_configuration(project):
    project.write("reprlint.toml", 'exclude = ["a.py"]')
    for name in ("a.py", "b.py", "old/c.py", "d.py"):
        project.write(name, RECURSIVE.format("A"))
    assert types(project, "--exclude", "./old", "--exclude", "b*", ".") == ["d.A"]
    assert types(project, "--exclude", "b*", "b.py") == ["b.A"]
    assert types(project, "--exclude", "b*", "--force-exclude", "b.py") == []


def test_standard_input_stands_in_for_a_file(project):
    project.write("pkg/__init__.py")
    project.write("pkg/base.py", "class Base:\n    def __repr__(self): return self.text()\n")
    project.write("pkg/saved.py", "x = 1\n")
    source = "from .base import Base\nclass A(Base):\n    def text(self): return repr(self)\n"
    for name in ("saved", "unsaved"):
        assert types(project, "-", "--stdin-filename", f"pkg/{name}.py", stdin=source) == [
            f"pkg.{name}.A"
        ]
    assert types(project, "-", stdin=RECURSIVE.format("A")) == ["stdin.A"]
    assert "standard input" in project.reprlint("-", "-o", "list", status=2).stderr
    assert sorted(path.name for path in project.path.rglob("*.py")) == [
        "__init__.py",
        "base.py",
        "saved.py",
    ]


def notebook(*sources, language="python"):
    cells = [{"cell_type": "markdown", "source": RECURSIVE.format("Prose")}]
    cells += [
        {"cell_type": "code", "source": source.splitlines(keepends=True), "outputs": []}
        for source in sources
    ]
    return json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": language}}})


def test_notebooks_are_scanned_cell_by_cell(project):
    magics = "%load_ext x\nif 1:\n    !ls 'a \\\n b\nfiles = !ls\nlen?\nx = (1\n% 2\n!= 3)"
    cells = (magics, "%%bash\nclass (", "%%time\n\n" + RECURSIVE.format("A"))
    project.write("study.ipynb", notebook(*cells))
    project.write("other.ipynb", notebook("class (", language="R"))
    project.write("broken.ipynb", "{")

    found = report(project)
    [finding] = found["findings"]
    assert (finding["type"], finding["cell"], finding["line"]) == ("study.A", 4, 3)
    assert (finding["trail"][-1]["cell"], finding["trail"][-1]["line"]) == (4, 5)
    assert [each["file"] for each in found["skipped"]] == ["broken.ipynb"]
    concise = project.reprlint("--format", "concise", status=1).stdout
    assert concise.startswith("study.ipynb:cell 4:3:1: RL102")
    assert "file=study.ipynb::" in project.reprlint("--format", "github", status=1).stdout
    assert "0 entries" in project.reprlint("-o", "list").stdout


@pytest.mark.parametrize(
    "source",
    [
        "class A:\n    def __repr__(self):  # reprlint: ignore[RL102]\n        return repr(self)",
        "class A:\n def __repr__(\n  self,\n ):  # reprlint: ignore\n  return repr(self)",
        "class A(\n    object\n):  # reprlint: ignore\n    def __repr__(self): return repr(self)",
        "class A:\n def f(self):  # reprlint: ignore[RL1]\n  return repr(self)\n __repr__ = f",
    ],
)
def test_a_comment_works_on_a_header(project, source):
    project.write("mod.py", source)
    found = report(project, "--extend-select", "RL901")
    assert (found["findings"], found["summary"]["ignored"]) == ([], 1)


def test_unused_comments_can_be_reported(project):
    project.write(
        "mod.py",
        """
        class A:
            '''
            # reprlint: ignore
            '''
            def other(self):  # reprlint: ignore
                pass
            def __repr__(self):  # reprlint: ignore[RL301, RL501]
                return repr(self)
        """,
    )

    def findings(*flags):
        return [(each["code"], each["line"]) for each in report(project, *flags)["findings"]]

    assert findings() == [("RL102", 1)]
    assert findings("--extend-select", "RL901") == [("RL102", 1), ("RL901", 5), ("RL901", 7)]
    assert findings("--select", "RL901,RL102") == [("RL102", 1)]


def test_github_names_a_file_from_the_top_of_the_repository(project):
    (project.path / ".git").mkdir()
    project.write("services/shop/mod.py", RECURSIVE.format("A"))
    options = {"cwd": project.path / "services", "status": 1}
    assert ",file=services/shop/mod.py," in project.reprlint("--format", "github", **options).stdout
    assert "primaryLocationLineHash" not in project.reprlint("--format", "sarif", **options).stdout


def test_a_folder_without_init_still_finds_its_bases(project):
    project.write("space/inner/base.py", "class Base:\n    def __repr__(self): return self.text()")
    method = "\n    def text(self): return repr(self)"
    project.write("space/inner/a.py", "from .base import Base\nclass A(Base):" + method)
    project.write("space/inner/b.py", "from . import base\nclass B(base.Base):" + method)
    project.write("space/other/c.py", "from ..inner.base import Base\nclass C(Base):" + method)
    project.write("space/d.py", "from space.inner.base import Base\nclass D(Base):" + method)
    assert sorted(types(project)) == ["a.A", "b.B", "c.C", "d.D"]


def test_an_entry_still_applies_when_that_folder_is_imported_as_a_namespace(project):
    project.write("space/loose.py", RECURSIVE.format("A"))
    project.write("space/pkg/__init__.py", RECURSIVE.format("B"))
    heirs = "class C(Base): pass\nclass Safe(Base): __repr__ = object.__repr__"
    project.write("space/pkg/mod.py", RECURSIVE.format("Base") + heirs)
    project.reprlint("-o", ".reprlint-exclude")
    shown = project.script("""
        import reprlint, space.loose, space.pkg.mod
        print(reprlint.safe_repr([space.loose.A(), space.pkg.B(), space.pkg.mod.C()]))
    """)
    assert shown.stdout.count("(listed") == 3


@pytest.mark.parametrize("content", [b"a.B  # caf\xe9\n", "a.B\n".encode("utf-16-le")])
def test_a_list_in_another_encoding_is_never_overwritten(project, content):
    project.write("mod.py", RECURSIVE.format("A"))
    (project.path / "list").write_bytes(content)
    assert "list:1: " in project.reprlint("-o", "list", status=2).stderr
    assert (project.path / "list").read_bytes() == content


def test_a_file_that_cannot_be_decoded_keeps_its_entries(project):
    path = project.write("mod.py", RECURSIVE.format("A"))
    project.reprlint("-o", "list")
    path.write_bytes(path.read_bytes() + b"x = '\xe9'\n")
    assert "mod.py:4: not valid UTF-8" in project.reprlint("-o", "list").stderr
    assert "mod.A" in (project.path / "list").read_text()
