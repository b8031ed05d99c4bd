"""`-o` and `--check`."""

import shutil

import pytest
from samples import HANG, LOOP, PLAIN, PROXY, assert_snapshot, listed

from harness import WINDOWS, needs_git, posix_only, site_packages_in

LIST = ".reprlint-exclude"


def scan(project, *arguments, **options):
    project.reprlint(*arguments, "-o", project.path / LIST, **options)
    return listed(project)


def test_snapshot(project):
    project.write("src/shop/__init__.py", LOOP + "class Sub(Loop): ...\n")
    project.write("src/shop/ops.py", HANG)
    project.write(LIST, "# Ours.\nshop.secrets.*\n!shop.Sub\n")
    closing = project.reprlint("-o", LIST).stdout.splitlines()[-2:]
    assert closing == [
        "Wrote .reprlint-exclude: 5 entries (3 added, 0 removed).",
        "To trace with it: reprlint run -- COMMAND",
    ]
    assert_snapshot("list.txt", (project.path / LIST).read_text())


def test_the_list_does_not_depend_on_where_or_how_the_path_is_named(project):
    project.write("one/pkg/__init__.py", LOOP)
    project.reprlint("-o", LIST, cwd=project.path / "one")
    (project.path / "one").rename(project.path / "two")
    if WINDOWS:
        others = ["two\\pkg\\", "TWO/Pkg", str(project.path / "two/pkg").swapcase()]
    else:
        others = ["link"]
        (project.path / "link").symlink_to("two")
    for path in ("two", "two/pkg/", project.path / "two/pkg/__init__.py", *others):
        project.reprlint(path, "-o", f"two/{LIST}", "--check")


def test_check_writes_nothing(project):
    project.write("a.py", LOOP)
    project.reprlint("-o", LIST, "--check", status=1)
    assert not (project.path / LIST).exists()
    scan(project)
    assert "is up to date" in project.reprlint("-o", LIST, "--check").stdout

    project.write("a.py", PROXY)
    said = project.reprlint("-o", LIST, "--check", status=1).stdout
    assert "\n- a.Loop " in said
    assert "\n+ a.Proxy " in said
    assert said.endswith("To update it: reprlint scan -o .reprlint-exclude\n")
    project.reprlint("-o", LIST, "--check", "--exit-zero")
    assert listed(project) == ["a.Loop"]


@pytest.mark.parametrize(
    ("gone", "left"),
    [
        ("top.py", ["pkg.Loop", "pkg.sub.mod.Loop"]),
        ("pkg/sub/mod.py", ["pkg.Loop", "top.Loop"]),
        ("pkg/sub", ["pkg.Loop", "top.Loop"]),
        ("pkg", ["top.Loop"]),
        (".", []),
    ],
)
def test_a_rescan_drops_what_was_deleted(project, gone, left):
    for name in ("top.py", "pkg/__init__.py", "pkg/sub/mod.py"):
        project.write(f"src/{name}", LOOP)
    project.write("src/pkg/sub/__init__.py")
    assert len(scan(project)) == 3
    path = project.path / "src" / gone
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert scan(project) == left


def test_scanning_another_path_loses_nothing(project):
    project.write("a/util.py", LOOP)
    project.write("a/only.py", LOOP)
    project.write("b/util.py", PROXY)
    project.write("b/pkg/__init__.py", PLAIN)
    project.write("b/pkg/mod.py", LOOP)
    everything = ["only.Loop", "pkg.mod.Loop", "util.Loop", "util.Proxy"]
    scan(project, "a")
    assert scan(project, "b") == everything
    for path in ("a", "a/util.py", "b/pkg/__init__.py", "b/pkg"):
        assert scan(project, path) == everything
    assert scan(project, "--select", "RL101") == everything


def make_environment(project, name):
    project.python("-m", "venv", "--without-pip", name)
    return site_packages_in(project.path / name)


def test_the_project_and_its_environment_share_a_list(project):
    packages = make_environment(project, ".venv")
    project.write(packages / "one/__init__.py", LOOP)
    project.write(packages / "two.py", LOOP)
    project.write("app.py", LOOP)
    scan(project, packages)
    assert scan(project) == ["app.Loop", "one.Loop", "two.Loop"]
    assert "site-packages" not in (project.path / LIST).read_text()

    (packages / "two.py").unlink()
    assert scan(project, packages) == ["app.Loop", "one.Loop"]
    shutil.rmtree(project.path / ".venv")  # as on a machine that only lints
    assert scan(project) == ["app.Loop", "one.Loop"]


def test_paths_outside_the_lists_folder(project):
    project.write("a/pkg/__init__.py", LOOP)
    project.write("a/pkg/mod.py", LOOP)
    project.write("b/other.py", LOOP)
    project.write("out/list")
    project.reprlint("a", "-o", "out/list")
    project.reprlint("b", "-o", "out/list")
    (project.path / "a/pkg/mod.py").unlink()
    project.reprlint("a", "-o", "out/list")
    assert listed(project, "out/list") == ["other.Loop", "pkg.Loop"]
    assert ".." not in (project.path / "out/list").read_text()


def test_a_file_that_cannot_be_read_keeps_its_entries(project):
    project.write("app.py", LOOP)
    scan(project)
    (project.path / "app.py").write_bytes(b"class \0")
    assert scan(project) == ["app.Loop"]


@posix_only("a name cannot hold a star on Windows")
def test_a_star_in_a_name_is_no_wildcard(project):
    project.write("a*.py", LOOP)
    assert scan(project) == [r"a\x2a.Loop"]
    code = """if True:
        import reprlint
        for module in "a*", "ab":
            print("(listed" in reprlint.safe_repr(type("Loop", (), {"__module__": module})()))
    """
    assert project.python("-c", code).stdout.split() == ["True", "False"]


def test_moving_code_changes_no_line(project):
    helper = "def show(value):\n    return repr(value)\n"
    loop = "class Loop:\n    def __repr__(self):\n        return show(self)\n"
    project.write("a.py", helper + loop + PROXY)
    assert scan(project) == ["a.Loop", "a.Proxy"]

    project.write("helpers.py", helper)
    project.write("a.py", "# A comment.\nfrom helpers import show\n" + PROXY + loop)
    project.reprlint("-o", LIST, "--check")


def test_entries_are_kept_while_a_base_cannot_be_found(project):
    project.write("reprlint.toml", 'search-paths = ["vendor"]\nexclude = ["vendor"]\n')
    base = project.write("vendor/library.py", LOOP)
    project.write("a.py", "import library\nclass Order(library.Loop): ...\n" + PROXY)
    assert scan(project) == ["a.Order", "a.Proxy"]

    base.unlink()
    project.write("a.py", "import library\nclass Order(library.Loop): ...\n")
    warning = project.reprlint("-o", LIST).stderr
    assert "cannot find library.Loop, a base of a.Order" in warning
    assert listed(project) == ["a.Order"]

    base.write_text("class Loop: ...")
    assert project.reprlint("-o", LIST).stderr == ""
    assert listed(project) == []


@needs_git
def test_tracked_only_leaves_out_what_git_has_not_been_given(project):
    for name in "added.py", "sub/añadido.py", "scratch.py":
        project.write(name, LOOP)
    assert "git repository" in project.reprlint("--tracked-only", status=2).stderr
    project.run("git", "init")
    project.run("git", "add", "added.py", "sub")
    assert scan(project, "--tracked-only") == ["added.Loop", "añadido.Loop"]
    assert scan(project, "--tracked-only", "..", cwd=project.path / "sub") == listed(project)
