"""`reprlint export`"""

import configparser
import sys

import pytest

from harness import WORKLOADS, Project


@pytest.fixture
def project(project):
    for name in ("shop/__init__", "shop/orders", "shop/views/__init__", "shop/views/cart", "tax"):
        project.write(f"{name}.py", "class Thing:\n    def method(self): pass\n")
    return project


def export(project, entries, *flags, **options):
    project.write("list", entries)
    return project.reprlint("export", "list", "--to", "viztracer-files", *flags, **options)


def settings(project, name=".viztracerrc"):
    parser = configparser.ConfigParser()
    parser.read(project.path / name)
    return {section: dict(parser[section]) for section in parser.sections()}


def excluded(project):
    paths = settings(project)["default"]["exclude_files"].split()
    return [path.removeprefix(f"{project.path.as_posix()}/") for path in paths]


@pytest.mark.parametrize(
    ("entries", "paths"),
    [
        ("shop.orders.Thing unless-set=a\ntax.Thing over=len", ["shop/orders.py", "tax.py"]),
        ("shop.Thing", ["shop/__init__.py"]),
        ("shop.orders.*", ["shop/orders.py"]),
        ("shop.views.*", ["shop/views/"]),
        ("tax.Thing\n!tax.*\nshop.Thing on=getattr\nshop.Thing.method barrier", []),
    ],
)
def test_entries_become_the_files_that_define_them(project, entries, paths):
    assert "warning" not in export(project, entries).stderr
    assert excluded(project) == paths


@pytest.mark.parametrize("entry", ["absent.Thing", "shop.Native", "shop.absent.*", "*"])
def test_an_entry_with_no_source_is_a_warning(project, entry):
    assert f"list:2: left out {entry}: " in export(project, f"tax.Thing\n{entry}").stderr
    assert excluded(project) == ["tax.py"]


@pytest.mark.parametrize(
    "rcfile",
    [
        "[default]\n# mine\nmax_stack_depth = 9",
        "[default]\nexclude_files = a\n  b\nmax_stack_depth: 9\n\n[other]\nexclude_files = c\n",
        "[other]\nkey = 1\n[default]\n  Exclude_Files = a b\n  max_stack_depth = 9\n",
        "[default]\r\n    max_stack_depth = 9\r\n",
        "[other]\ninclude_files = a\n",
    ],
)
def test_keeps_the_users_settings_and_replaces_its_own(project, rcfile):
    path = project.write(".viztracerrc")
    path.write_bytes(rcfile.encode())
    before = settings(project)
    own_files = before.setdefault("default", {}).pop("exclude_files", "").split()

    export(project, "tax.Thing")
    export(project, "shop.orders.Thing")

    assert excluded(project) == [*own_files, "shop/orders.py"]
    after = settings(project)
    del after["default"]["exclude_files"]
    assert after == before
    assert set(rcfile.splitlines()) <= set(path.read_text().splitlines())


def test_include_files_is_refused_and_kept(project):
    path = project.write(".viztracerrc", "[default]\ninclude_files = shop\n")
    assert "include_files" in export(project, "tax.Thing", status=2).stderr
    assert path.read_text() == "[default]\ninclude_files = shop\n"


def test_output_names_another_file(project):
    export(project, "tax.Thing", "-o", "other.rc")
    assert settings(project, "other.rc")["default"]["exclude_files"].endswith("/tax.py")
    assert not (project.path / ".viztracerrc").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing", "--to", "viztracer-files"], "missing"),
        (["tax.py", "--to", "coverage"], "coverage"),
        (["tax.py"], "--to"),
        (["--to", "viztracer-files"], "LIST"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(project, arguments, message):
    assert message in project.reprlint("export", *arguments, status=2).stderr
    assert not (project.path / ".viztracerrc").exists()


@pytest.mark.parametrize("folder", ["plain", "100%", "two words"])
def test_viztracer_skips_the_file_without_the_runtime(tmp_path, folder):
    project = Project(tmp_path / folder)
    project.write("tax.py", "class Thing:\n    def __init__(self): pass\n")
    project.write("main.py", "import tax\ndef make(): tax.Thing()\nmake()\n")
    assert project.trace("main.py", plugin=False).calls("Thing.__init__")

    export(project, "tax.Thing")
    trace = project.trace("main.py", plugin=False)
    assert trace.calls("make")
    assert not trace.calls("Thing.__init__")


@pytest.mark.heavy
def test_it_alone_rescues_import_torch(tmp_path, accuracy_packages):
    project = Project(tmp_path)
    workload = WORKLOADS / "torch_import.py"
    project.reprlint("scan", accuracy_packages / "torch", "-o", "list")
    project.reprlint("export", "list", "--to", "viztracer-files", "--python", sys.executable)

    trace = project.trace(workload, plugin=False, timeout=600)
    assert trace.stdout == project.python(workload).stdout
