"""What `reprlint probe` finds to try, and what it does with the list."""

import json
import sys

import pytest

from harness import REPRLINT, run

LOOP = "class Loop:\n    def __repr__(self):\n        return repr(self)\n"
CRASH = "import os\nclass Crash:\n    def __repr__(self):\n        os.abort()\n"
PROXY = """\
class Proxy:
    def __init__(self, target):
        self._target = target
    def __getattr__(self, name):
        return getattr(self._target, name)
    def __repr__(self):
        return f"Proxy({self._target!r})"
"""


def probe(project, *arguments):
    result = project.reprlint("probe", "--format=json", "--exit-zero", *arguments)
    return json.loads(result.stdout)


def found(project, *arguments):
    return {f"{f['code']} {f['type']}" for f in probe(project, *arguments)["findings"]}


@pytest.mark.parametrize("name", ["no_such_package", "json.no_such_module", "no_such.sub", "src/"])
def test_a_package_that_is_not_installed_exits_2(project, name):
    assert f"cannot probe {name}: " in project.reprlint("probe", "json", name, status=2).stderr


def test_a_package_that_does_not_import_is_not_clean(project):
    project.write("broken/__init__.py", "raise RuntimeError('configure me')")
    project.write("broken/part.py")
    error = project.reprlint("probe", "broken", status=2).stderr
    assert "warning: broken.part: not imported: its package broken failed" in error
    assert "error: cannot probe broken: not imported: RuntimeError: configure me" in error


def test_setup_code_runs_first_and_is_part_of_the_reproducer(project):
    project.write("fussy.py", "import os\nos.environ['CONFIGURED']\n" + LOOP)
    setup = "import os; os.environ['CONFIGURED'] = '1'"
    (finding,) = probe(project, "fussy", "--setup", setup)["findings"]
    assert "RecursionError" in project.script(finding["reproducer"], status=1).stderr
    error = project.reprlint("probe", "fussy", "--setup", "1/0", status=2).stderr
    assert "--setup failed: ZeroDivisionError" in error


def test_programs_and_test_suites_are_imported_only_when_named(project):
    project.write("lib/__init__.py")
    for name in ("__main__", "test_it", "tests/helper", "namespace/part", "0001_first"):
        project.write(f"lib/{name}.py", LOOP)
    assert found(project, "lib") == {"RL102 lib.namespace.part.Loop", "RL102 lib.0001_first.Loop"}
    assert probe(project, "lib")["not_reproduced"] == []
    assert found(project, "lib.tests") == {"RL102 lib.tests.helper.Loop"}


def test_types_are_named_as_a_scan_names_them(project):
    project.write("lib/__init__.py", "from .core import Loop\nLoop.__module__ = 'elsewhere'\n")
    project.write("lib/core.py", LOOP)
    project.write("lib/lazy.py", "def __getattr__(name):\n    return __getattr__(name)\n")
    project.write(
        "lib/meta.py", "class Meta(type):\n    def __getattr__(cls, name):\n        cls._table\n"
    )
    project.write(
        "lib/swapped.py",
        """
        import sys, types
        class Module(types.ModuleType):
            def __getattr__(self, name):
                return getattr(self.real, name)
        stand_in = Module(__name__)
        stand_in.real = sys.modules[__name__]
        sys.modules[__name__] = stand_in
        """,
    )
    findings = [
        f for f in probe(project, "lib")["findings"] if f["code"] != "RL102" or "Loop" in f["type"]
    ]
    assert {(f["type"], f["file"], f["line"]) for f in findings} == {
        ("lib.core.Loop", "lib/core.py", 1),
        ("lib.lazy", "lib/lazy.py", 1),
        ("lib.meta.Meta", "lib/meta.py", 1),
        ("lib.swapped.Module", "lib/swapped.py", 2),
    }
    for finding in findings:
        assert "RecursionError" in project.script(finding["reproducer"], status=1).stderr


def test_what_new_sets_is_there_on_entry_to_init(project):
    new = "    def __new__(cls, target):\n        self = super().__new__(cls)\n"
    project.write("app.py", f"{PROXY}{new}        self._target = target\n        return self\n")
    assert found(project, "app") == set()


def test_a_plain_exception_is_a_finding_only_on_request(project):
    project.write("app.py", "class Point:\n    def __repr__(self):\n        return self.x\n")
    assert found(project, "app") == set()
    (finding,) = probe(project, "app", "--extend-select", "RL501")["findings"]
    assert (finding["code"], finding["missing"]) == ("RL501", ["x"])


def test_a_class_is_not_blamed_for_what_another_left_behind(project):
    project.write(
        "app.py",
        """
        import threading
        lock = threading.Lock()
        class First:
            def __repr__(self):
                return str(lock.acquire())
        class Second(First): ...
        """,
    )
    assert found(project, "app", "--timeout=0.5") == set()


def test_the_report_is_the_same_for_any_number_of_workers(project):
    project.write("big/__init__.py", PROXY)
    for n in range(150):
        project.write(f"big/m{n}.py", "from . import Proxy\nclass Sub(Proxy): ...\n")
    alone, together = (probe(project, "big", "-j", threads) for threads in (1, 4))
    assert len(alone["findings"]) == 302
    assert alone == together


def test_the_list_keeps_other_lines_and_its_entries_stay_conditional(project):
    project.write("app.py", CRASH + PROXY)
    project.write("other.py", CRASH)
    exclude = project.write(".reprlint-exclude", "mine.*  # by hand\n")
    project.reprlint("-o", exclude)
    scanned = set(exclude.read_text().splitlines())
    project.reprlint("probe", "other", "-o", exclude)
    project.reprlint("probe", "app", "-o", exclude)
    project.reprlint("-o", exclude, "--check")
    assert scanned < set(exclude.read_text().splitlines())

    shown = project.script(
        """
        import app, other, reprlint
        for value in (app.Crash(), other.Crash(), object.__new__(app.Proxy), app.Proxy(1)):
            print(reprlint.safe_repr(value).split()[0])
        """
    )
    assert shown.stdout.split() == ["<app.Crash", "<other.Crash", "<app.Proxy", "Proxy(1)"]

    project.write("app.py", PROXY)
    project.write("other.py", "import no_such_module\n")
    project.reprlint("probe", "app", "other", "-o", exclude, status=2)
    assert "\napp.Crash " not in exclude.read_text()
    assert "\nother.Crash " in exclude.read_text()


@pytest.mark.heavy
def test_torch(tmp_path, accuracy_python):
    flags = ("--python", accuracy_python, "--format=json", "-o", ".reprlint-exclude")
    result = run(REPRLINT, "probe", "torch", *flags, cwd=tmp_path, timeout=1800)
    findings = json.loads(result.stdout)["findings"]
    assert "torch._ops.OpOverloadPacket" in {f["type"] for f in findings if f["code"] == "RL103"}
    crashes = [f["reproducer"] for f in findings if f["code"] == "RL601"]
    assert len(crashes) >= 35

    # Each reproducer, with its last line swapped for safe_repr.
    lines = ["import os, reprlint, torch", "kept = []"]
    for program in crashes:
        lines += [*program.splitlines()[:-1], "kept.append(blank)", "reprlint.safe_repr(blank)"]
    lines += ["print(reprlint.safe_repr(torch.ones(2)), len(kept), flush=True)", "os._exit(0)"]
    survived = run(sys.executable, "-c", "\n".join(lines), cwd=tmp_path)
    assert survived.stdout == f"tensor([1., 1.]) {len(crashes)}\n"
