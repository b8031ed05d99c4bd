"""Where lists and settings come from, and what a bad one does."""

import json
import os
import sysconfig

import pytest

import reprlint
from isolation import isolated

SHOW = """
    import reprlint
    class A: ...
    class B: ...
    print(*("(listed)" in reprlint.safe_repr(cls()) for cls in (A, B)))
"""


def messages(result):
    return [line for line in result.stderr.splitlines() if "free-threaded" not in line]


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbfmain.A\r\nmain.B\r\n",
        b"\tmain.A \t# why\nmain.B   ",
        "main.A\r\nmain.B\r\n".encode("utf-16"),
        b"# reprlint exclude list, format 1\nmain.A\n# reprlint exclude list, format 1\nmain.B\n",
    ],
)
def test_lists_as_people_save_them(project, saved):
    (project.path / ".reprlint-exclude").write_bytes(saved)
    result = project.script(SHOW)
    assert (result.stdout, messages(result)) == ("True True\n", [])


def test_a_list_in_mixed_encodings_gets_a_message_and_loads_as_far_as_it_can(project):
    saved = "main.A\n".encode("utf-8-sig") + "main.B\r\n".encode("utf-16")
    (project.path / ".reprlint-exclude").write_bytes(saved)
    result = project.script(SHOW)
    (message,) = messages(result)
    assert message.endswith(".reprlint-exclude:2: it is not valid UTF-8; save it as UTF-8")
    assert result.stdout == "True False\n"


def test_the_variable_comes_before_the_nearest_list(project):
    project.write(".reprlint-exclude", "main.A")
    project.write("outer/.reprlint-exclude", "main.B")
    inner = project.write("outer/inner/empty").parent
    assert project.script(SHOW, cwd=inner).stdout == "False True\n"
    assert project.script(SHOW, env={"REPRLINT_EXCLUDE": os.devnull}).stdout == "False False\n"
    both = os.pathsep.join([".reprlint-exclude", "outer/.reprlint-exclude"])
    assert project.script(SHOW, env={"REPRLINT_EXCLUDE": both}).stdout == "True True\n"


@pytest.mark.parametrize("filters", ["default", "error"])
def test_bad_lists_in_the_variable_warn_and_the_rest_loads(project, filters):
    project.write("list", "main.A\n???\n# reprlint exclude list, format 9\nmain.B novel")
    variables = {"REPRLINT_EXCLUDE": f"missing{os.pathsep}list", "PYTHONWARNINGS": filters}
    result = project.script(SHOW, env=variables)
    assert result.stdout == "True True\n"
    assert "cannot read the exclude list missing: No such file" in result.stderr
    assert "list:2: expected a dotted name, found '???'" in result.stderr
    assert "list:3: this list is in format 9, newer than" in result.stderr


def test_problems_in_the_nearest_list_wait_for_first_use(project):
    project.write(".reprlint-exclude", "???")
    assert project.python("-c", "import reprlint").stderr == ""
    (message,) = messages(project.script(SHOW))
    assert ".reprlint-exclude:1: expected a dotted name" in message


def test_load_raises_for_a_file_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing"):
        reprlint.load(tmp_path / "missing")
    with pytest.raises(IsADirectoryError):
        reprlint.load(tmp_path)
    with pytest.raises(TypeError):
        reprlint.load(None)


def test_settings_from_the_environment(project):
    variables = {
        "REPRLINT_MAX_CALLS": "77",
        "REPRLINT_TOTAL_TIME": "inf",
        "REPRLINT_LIST_ONLY": "yes",
        "REPRLINT_MAX_DEPTH": "deep",
    }
    code = "import json, reprlint; print(json.dumps(reprlint.configure()))"
    result = project.python("-c", code, env=variables)
    changed = {"max_calls": 77, "total_time": 1e9, "list_only": True}
    assert json.loads(result.stdout) == reprlint.configure() | changed
    assert "REPRLINT_MAX_DEPTH is ignored: expected a positive integer" in result.stderr


@isolated
def test_a_bad_setting_changes_nothing():
    before = reprlint.configure()
    with pytest.raises(ValueError, match="max_time must be positive, not nan"):
        reprlint.configure(max_calls=5, max_time=float("nan"))
    with pytest.raises(TypeError, match=r"max_depth must be an int, not 1\.5"):
        reprlint.configure(max_depth=1.5)
    assert reprlint.configure() == before


def test_importing_imports_almost_nothing(project):
    code = "import sys; old = {*sys.modules}; import reprlint; print(*{*sys.modules} - old)"
    imported = set(project.python("-c", code).stdout.split())
    needed = {"atexit", "warnings", "_py_warnings", "_contextvars"}
    names = "_arrays", "_backtracking", "_native", "_predicates", "_stand_ins"
    own = {f"reprlint.{name}" for name in names}
    assert imported <= {"reprlint", *own, *needed}


def test_a_free_threaded_build_says_once_that_it_is_list_only(project):
    free_threaded = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
    result = project.script(SHOW.rstrip() + "\n    print(reprlint.configure()['list_only'])")
    assert result.stdout.endswith(f"{free_threaded}\n")
    assert result.stderr.count("list-only mode") == len(result.stderr.splitlines()) == free_threaded
