"""The hooks, through the real pre-commit, which builds them from a local git URL."""

import pytest
from samples import LOOP, PROXY, listed

from harness import BUILD_TIMEOUT, ROOT, copy_of_checkout, needs_git, run

IDENTITY = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")


@pytest.fixture(scope="module")
def hook_repository(tmp_path_factory):
    """Its entry in a configuration, and a home in which it is built only once."""
    source = copy_of_checkout(tmp_path_factory.mktemp("hooks"))
    revision = run("git", "rev-parse", "HEAD", cwd=source).stdout.strip()
    return f'repo: "{source.as_uri()}", rev: "{revision}"', tmp_path_factory.mktemp("home")


def set_up(project, repository, hook, home):
    """Returns a function that stages everything and runs the hook."""
    project.run("git", "init")
    project.write(".gitignore", ".venv\n")
    project.write(".pre-commit-config.yaml", f"repos: [{{{repository}, hooks: [{{{hook}}}]}}]\n")

    def run_hook(status):
        project.run("git", "add", ".")
        options = {"env": {"PRE_COMMIT_HOME": home}, "timeout": BUILD_TIMEOUT, "status": status}
        return project.python("-m", "pre_commit", "run", **options).stdout

    return run_hook


def commit(project):
    project.run("git", "add", ".")
    project.run("git", *IDENTITY, "commit", "--no-gpg-sign", "-m", "Work")


@pytest.mark.heavy
def test_lint_hook_sees_changed_files_and_their_bases(project, hook_repository):
    repository, home = hook_repository
    run_hook = set_up(project, repository, "id: reprlint, args: [--full], verbose: true", home)
    project.python("-m", "venv", "--without-pip", ".venv")
    project.write(next(project.path.glob(".venv/lib/*/site-packages")) / "library.py", LOOP)
    project.write("reprlint.toml", 'exclude = ["generated.py"]\n')
    project.write("app/__init__.py")
    project.write("app/base.py", PROXY)
    commit(project)

    project.write("app/generated.py", LOOP)
    assert "Passed" in run_hook(status=0)

    project.write("app/a.py", "from .base import Proxy\nclass Near(Proxy): ...\n")
    project.write("app/b.py", "import library\nclass Far(library.Loop): ...\n")
    output = run_hook(status=0)  # both causes lie outside the changed files
    assert "getattr-recursion: app.a.Near" in output
    assert "repr-recursion: app.b.Far" in output

    project.write("app/c.py", LOOP)
    assert "repr-recursion: app.c.Loop" in run_hook(status=1)


@pytest.mark.heavy
def test_list_hook_keeps_the_whole_list_current(project, hook_repository):
    repository, home = hook_repository
    run_hook = set_up(project, repository, "id: reprlint-exclude", home)
    project.write(".reprlint-exclude")
    for n in range(1500):  # names enough for pre-commit to split them over several calls
        project.write(f"m{n}_{'x' * 100}.py", LOOP)
    assert "files were modified by this hook" in run_hook(status=1)
    assert len(listed(project)) == 1500
    run_hook(status=0)

    commit(project)
    project.write("untracked.py", LOOP)
    env = {"PRE_COMMIT_HOME": home}
    project.python("-m", "pre_commit", "run", env=env)
    assert (
        project.python("-m", "pre_commit", "run", "--hook-stage", "pre-push", env=env).stdout == ""
    )
    (project.path / "untracked.py").unlink()

    next(project.path.glob("m7_*")).unlink()
    run_hook(status=1)
    assert len(listed(project)) == 1499


@pytest.mark.heavy
def test_fix_hook_mends_a_changed_file(project, hook_repository):
    repository, home = hook_repository
    run_hook = set_up(project, repository, "id: reprlint-fix", home)
    path = project.write("app.py", PROXY)
    assert "files were modified by this hook" in run_hook(status=1)
    assert "raise AttributeError(name)" in path.read_text()
    run_hook(status=0)


@needs_git
def test_the_manuals_recipe_for_an_installed_wheel(project, tmp_path_factory):
    run_hooks = set_up(project, "", "", tmp_path_factory.mktemp("home"))
    manual = (ROOT / "docs" / "pre-commit.md").read_text()
    project.write(".pre-commit-config.yaml", manual.split("```yaml\n")[1].partition("```")[0])
    project.write(".reprlint-exclude")
    path = project.write("proxy.py", PROXY)
    project.write("loop.py", LOOP)
    assert "repr-recursion: loop.Loop" in run_hooks(status=1)
    assert "raise AttributeError(name)" in path.read_text()
    assert listed(project) == ["loop.Loop"]

    project.write("loop.py")
    run_hooks(status=1)
    assert listed(project) == []
    assert run_hooks(status=0).count("Passed") == 3
