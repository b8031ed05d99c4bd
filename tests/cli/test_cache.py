"""The results that a scan keeps of installed packages."""

import contextlib
import json
import os
import random
import shutil
from pathlib import Path

import pytest
from samples import LOOP, PROXY

from harness import (
    REPRLINT,
    TIMEOUT,
    WINDOWS,
    bare_environment,
    in_shell,
    posix_only,
    site_packages_in,
    started,
)

SITE = site_packages_in(Path("env"))
PACKAGES = ("ant", "bee", "cow", "doe")
MODULES = [name + part for name in PACKAGES for part in ("", ".core", ".util")]

OWNER = """\
class Owner:
    def __init__(self, item): self.item = item
    def __repr__(self): return repr(self.item)
"""
OWNED = """\
import {0}
class Item:
    def __init__(self): self.owner = {0}.Owner(self)
    def __repr__(self): return repr(self.owner)
"""
# Each may define `Item`, `Owner` and `show`, or take them from the module named {0} or {1}.
SOURCES = [
    "class Item:\n    def __repr__(self): return repr(self)\ndef show(x): return repr(x)\n",
    "class Item:\n    def __repr__(self): return repr(1234)\ndef show(x): return repr(1)\n",
    "class Item:\n    def __repr__(self): return ' '.join(self.rows)\n",
    "import {0}\nclass Item({0}.Item): ...\n",
    "import {0}, {1}\nclass Item({0}.Item, {1}.Item): ...\n",
    "import {0}\nclass Item({0}.Item):\n    def __repr__(self): return 'cured'\n",
    "from {0} import Item, Owner, show\n",
    "from {0} import *\nfrom {1} import *\n",
    "from . import core\nclass Item(core.Item): ...\n",
    "import {0}\nclass Item:\n    def __repr__(self): return {0}.show(self)\n",
    "import store\nclass Item:\n    def __repr__(self): return store.fetch()\n",
    "def show(x): return repr(x)  # reprlint: ignore\n",
    OWNER,
    OWNED,
    "def __getattr__(name):\n    from . import core\n    return core\n",
    "def show(x):\n    return x x\n",  # only a walk that gets here sees the error
    "class Item:\n    text = 'unclosed\n",
    "\0",
]
CONFIGURATIONS = [
    "",
    "extend-select = ['RL501']",
    "ignore = ['RL102']",
    "exclude = ['util.py']",
    "search-paths = ['vendor']",
    "[[catalog.call]]\nnames = ['store.fetch']\neffect = 'io'",
]


@pytest.fixture
def site(project):
    bare_environment(project.path / "env")
    return project.path / SITE


def outcome(project, *arguments, **options):
    """All that a scan says and lists."""
    (project.path / "list").unlink(missing_ok=True)
    flags = ("--python", "env", "--format", "json", "-o", "list")
    result = project.reprlint(*(arguments or ["env"]), *flags, **options)
    return json.loads(result.stdout), result.stderr, (project.path / "list").read_text()


def stored(cache_folder):
    """When each of the cache's files was written."""
    return {path: path.stat().st_mtime_ns for path in cache_folder.glob("packages/*")}


def written_by(scan, cache_folder):
    """The number of packages that `scan` examines and stores."""
    for path in stored(cache_folder):
        os.utime(path, ns=(0, 0))
    scan()
    return sum(time != 0 for time in stored(cache_folder).values())


def any_source(choose):
    """Mostly a hazard, or a class that inherits one."""
    source = choose([choose(SOURCES), choose(SOURCES), SOURCES[0], SOURCES[3], SOURCES[4]])
    return source.format(choose(MODULES), choose(MODULES))


def pad(project, site):
    """Makes the scan a large one, which parses only what a walk reaches."""
    for number in range(100):
        project.write(site / f"padding/m{number}.py")


def change_something(project, site, choose):
    module = choose(MODULES).replace(".", "/")
    source = any_source(choose)
    existing = sorted(path for path in site.rglob("*.*") if "padding" not in path.parts)
    action = choose(["edit", "add", "remove", "shadow"] * 2 + ["upgrade", "configure"])
    if not existing:
        action = "add"
    if action == "edit":
        path = choose(existing)
        old = path.stat()
        path.write_text(source)
        if not WINDOWS:  # as an installer may
            os.utime(path, ns=(old.st_atime_ns, old.st_mtime_ns))
    elif action == "add":
        project.write(site / f"{module}.py", source)
    elif action == "remove":
        choose(existing).unlink()
    elif action == "shadow":
        ending = choose(["/__init__.py", "/__init__.pyc", ".so", ".py"])
        project.write(choose([site, project.path / "vendor"]) / f"{module}{ending}", source)
    elif action == "upgrade":
        package = site / choose(PACKAGES)
        shutil.rmtree(package, ignore_errors=True)
        project.write(package / "core.py", source)
    else:
        project.write("reprlint.toml", choose(CONFIGURATIONS))


@pytest.mark.parametrize("seed", range(8))
def test_a_scan_with_the_cache_equals_one_without(project, site, cache_folder, seed):
    choose = random.Random(seed).choice
    project.write("vendor/README")
    project.write("app.py", "import ant, bee.core\nclass Own(ant.Item, bee.core.Item): ...")
    for module in MODULES:
        name = module.replace(".", "/") if "." in module else f"{module}/__init__"
        if choose([True, True, False]):
            project.write(site / f"{name}.py", any_source(choose))
    if seed % 2:
        pad(project, site)

    for step in range(25):
        some = [
            SITE / name for name in PACKAGES if choose([True, False]) and (site / name).exists()
        ]
        paths = choose([["env"], ["env"], ["env"], [site], [".", site], ["app.py", *some]])
        assert outcome(project, *paths) == outcome(project, *paths, "--no-cache"), step
        change_something(project, site, choose)
    assert stored(cache_folder)


def test_only_the_packages_that_a_change_bears_on_are_examined_again(project, site, cache_folder):
    def examined(path="env"):
        return written_by(lambda: outcome(project, path), cache_folder)

    project.write(site / "base/__init__.py", LOOP)
    project.write(site / "base/unused.py")
    project.write(site / "heir.py", "import base, absent\nclass A(base.Loop, absent.B): ...")
    project.write(site / "other.py", PROXY)
    assert (examined(), examined(), examined(site)) == (3, 0, 0)
    project.write(site / "base/unused.py", "x = 1")
    assert examined() == 1
    project.write(site / "base/__init__.py", "class Loop: ...")
    assert examined() == 2
    project.write(site / "absent.py", "class B: ...")
    assert examined() == 2
    project.write("reprlint.toml", "ignore = ['RL101']")
    assert examined() == 4


def test_a_file_that_cannot_be_decoded_is_kept_with_its_warning(project, site, cache_folder):
    project.write(site / "broken.py", "\0")
    first = outcome(project)
    assert first[0]["skipped"]
    assert len(stored(cache_folder)) == 1
    assert outcome(project) == first


def test_a_syntax_error_is_reported_only_while_some_walk_reaches_it(project, site):
    pad(project, site)
    project.write(site / "helper.py", "def show(x):\n    return x x\n")
    user = "import helper\nclass A:\n    def __repr__(self): return helper.show(self)"
    project.write(site / "user.py", user)
    for _ in range(2):
        assert len(outcome(project)[0]["skipped"]) == 1
    (site / "user.py").unlink()
    assert outcome(project)[0]["skipped"] == []


def test_a_cycle_across_packages_is_found_from_the_cache(project, site):
    project.write(site / "owner.py", OWNER)
    project.write(site / "item.py", OWNED.format("owner"))
    for _ in range(2):
        findings = outcome(project)[0]["findings"]
        assert {each["type"] for each in findings} == {"item.Item", "owner.Owner"}


def test_another_executable_does_not_reuse_the_results(project, site, cache_folder):
    project.write(site / "library.py", LOOP)
    outcome(project)
    copy = Path(shutil.copy(REPRLINT, project.path))
    assert written_by(lambda: project.run(copy, "env", status=1), cache_folder) == 0
    copy.write_bytes(copy.read_bytes() + b"\0")
    assert written_by(lambda: project.run(copy, "env", status=1), cache_folder) == 1


def test_the_project_is_not_kept_and_nothing_is_with_no_cache(project, site, cache_folder):
    project.write("app.py", LOOP)
    project.write(site / "library.py", LOOP)
    outcome(project, "app.py")
    outcome(project, "env", "--no-cache")
    assert not cache_folder.exists()


def test_standard_input_is_scanned_in_the_place_of_a_kept_file(project, site):
    path = project.write(site / "library.py", LOOP)
    project.reprlint(path, status=1)
    project.reprlint("-", "--stdin-filename", path, stdin="class Loop: ...")
    project.reprlint(path, status=1)


def test_a_damaged_cache_costs_only_time(project, site, cache_folder):
    project.write(site / "library.py", LOOP + PROXY)
    expected = outcome(project)
    [path] = stored(cache_folder)
    whole = path.read_bytes()
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in (0, 9, 200, -20)]
    for damaged in b"", whole[:-1], whole[: len(whole) // 2], whole * 2, *flipped:
        path.write_bytes(damaged)
        assert outcome(project) == expected
        assert path.read_bytes() == whole
    path.unlink()
    path.mkdir()
    assert outcome(project) == expected
    assert outcome(project, env={"REPRLINT_CACHE_DIR": site / "library.py"}) == expected


@posix_only("Windows has no ulimit")
def test_a_full_cache_costs_only_time(project, site, cache_folder):
    project.write(site / "library.py", LOOP)
    full = project.run(*in_shell("ulimit -f 0; reprlint env"), status=1)
    assert not stored(cache_folder)
    usual = project.reprlint("env", status=1)
    assert (full.stdout, full.stderr) == (usual.stdout, usual.stderr)


def test_scans_at_the_same_time_agree(project, site):
    for number in range(30):
        project.write(site / f"library{number}.py", LOOP)
    command = (REPRLINT, "env", "--format", "concise")
    expected = project.run(*command, "--no-cache", status=1).stdout
    with contextlib.ExitStack() as stack:
        scans = [stack.enter_context(started(*command, cwd=project.path)) for _ in range(6)]
        assert {scan.communicate(timeout=TIMEOUT)[0] for scan in scans} == {expected}
    assert project.run(*command, status=1).stdout == expected


def test_the_oldest_files_are_pruned(project, site, cache_folder):
    folder = cache_folder / "packages"
    folder.mkdir(parents=True)
    older, newer, foreign = folder / ("0" * 16), folder / ("1" * 16), folder / "notes.txt"
    for time, (path, size) in enumerate([(foreign, 1), (older, 65 << 20), (newer, 65 << 20)]):
        path.touch()
        os.truncate(path, size)
        os.utime(path, (time, time))
    project.write(site / "library.py", LOOP)
    outcome(project)
    assert (older.exists(), newer.exists(), foreign.exists()) == (False, True, True)
    assert len(stored(cache_folder)) == 3
