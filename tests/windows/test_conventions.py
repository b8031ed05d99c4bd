"""What only Windows has: its paths, its open files, its command lines and its jobs."""

import json
import os
import sys

import pytest

from harness import REPRLINT, ROOT, eventually, started, windows_only

pytestmark = windows_only

LOOP = "class Loop:\n    def __repr__(self):\n        return repr(self)\n"
UNSCANNED = {"REPRLINT_EXCLUDE": os.devnull}


def places(project, *paths, **options):
    report = json.loads(project.reprlint("--format=json", *paths, status=1, **options).stdout)
    return [(finding["type"], finding["file"]) for finding in report["findings"]]


def test_a_path_may_be_in_any_script_and_case_and_have_either_slash(project):
    project.write("Übung 型 🐍/Pkg/__init__.py")
    file = project.write("Übung 型 🐍/Pkg/Модуль.py", LOOP)
    for spelling in (
        "Übung 型 🐍\\Pkg\\Модуль.py",
        "übung 型 🐍/PKG/модуль.PY",
        str(file).lower(),
        str(file).removeprefix(file.drive),
        f"\\\\?\\{file}",
    ):
        assert places(project, spelling) == [("Pkg.Модуль.Loop", spelling.replace("\\", "/"))]


def test_paths_on_two_drives(project):
    if ROOT.drive.lower() == project.path.drive.lower():
        pytest.skip("needs the checkout and the temporary folder on different drives")
    project.write("loop.py", LOOP)
    paths = (".", ROOT / "examples", "--exclude=other", "--force-exclude", "--baseline=known.json")
    project.reprlint(*paths, "--update-baseline")
    project.reprlint(*paths, ROOT / "examples/pipeline.py")
    known = (project.path / "known.json").read_text()
    assert '"loop.py"' in known
    assert f'"{ROOT.as_posix()}/examples/pipeline.py"' in known


def test_a_path_longer_than_max_path(project):
    deep = "\\".join(["folder-" * 10] * 5)
    project.write(f"\\\\?\\{project.path}\\{deep}\\loop.py", LOOP)
    assert [name for name, _ in places(project)] == ["loop.Loop"]


def test_a_list_that_is_open_is_replaced_once_it_is_closed(project):
    project.write("loop.py", LOOP)
    path = project.write("list", "mine.Type\n")
    with path.open():
        error = project.reprlint("-o", path, status=2).stderr
    assert "cannot replace the open file" in error
    assert (path.read_text(), sorted(os.listdir(project.path))) == (
        "mine.Type\n",
        ["list", "loop.py"],
    )

    with path.open() as reader, started(REPRLINT, "-o", path, cwd=project.path) as process:
        eventually(path.with_name("list.reprlint-draft").exists)
        reader.close()
        process.communicate()
    assert b"\nmine.Type\n\nloop.Loop " in path.read_bytes()


def test_run_passes_on_awkward_words(project):
    words = ["型 🐍", 'a"b', "end\\", "two words\\", '\\"', "%PATH%", "&", "*"]
    command = ("run", "--", sys.executable, "-c", "import sys; print(ascii(sys.argv[1:]))", *words)
    assert project.reprlint(*command, env=UNSCANNED).stdout == f"{words!a}\n"


def test_run_starts_a_batch_file(project):
    project.write("job.bat", "@echo %~1\r\n@exit /b 5\r\n")
    result = project.reprlint("run", "--", ".\\job", "two words", env=UNSCANNED, status=5)
    assert result.stdout == "two words\n"


def test_run_ends_with_the_status_of_a_crash(project):
    code = "import ctypes; ctypes.c_char.from_address(8).value"
    for start in ([REPRLINT], [sys.executable, "-m", "reprlint"]):
        command = (*start, "run", "--", sys.executable, "-c", code)
        project.run(*command, env=UNSCANNED, status=0xC0000005)


CHILD = "import sys; print('here', flush=True); print(sys.stdin.readline(), end='')"
PARENT = (
    "import subprocess, sys; streams = dict(stdin=sys.stdin, stdout=sys.stdout);"
    f"child = subprocess.Popen([sys._base_executable, '-c', {CHILD!r}], **streams)"
)


def test_killing_run_ends_the_whole_tree(project):
    command = (REPRLINT, "run", "--", sys._base_executable, "-c", f"{PARENT}; child.wait()")
    with started(*command, cwd=project.path, env=UNSCANNED | {"TMPDIR": project.path}) as process:
        assert process.stdout.readline() == "here\n"
        process.kill()
        assert process.stdout.read() == ""  # which ends only when both have


def test_what_the_command_leaves_running_outlives_run(project):
    command = (REPRLINT, "run", "--", sys._base_executable, "-c", PARENT)
    with started(*command, cwd=project.path, env=UNSCANNED) as process:
        assert process.wait() == 0
        assert process.communicate("still\n")[0] == "here\nstill\n"


def test_a_conda_environment_and_a_virtual_one(project):
    for name, marker in (("conda", "conda-meta/history"), ("virtual", "pyvenv.cfg")):
        project.write(f"{name}/{marker}", f"home = {sys.base_prefix}\n")
        project.write(f"{name}/Lib/site-packages/base.py", LOOP)
    for name in ("python.exe", "python312.dll", "Lib/os.py"):
        project.write(f"conda/{name}")
    project.write("virtual/Scripts/python.exe")
    project.write("app/main.py", "import base\nclass Own(base.Loop): ...\n")
    for variable, name in (("CONDA_PREFIX", "conda"), ("VIRTUAL_ENV", "virtual")):
        result = project.reprlint(
            "app", "--format=json", "--exit-zero", env={variable: project.path / name}
        )
        assert f"{name}/Lib/site-packages/base.py" in result.stdout
