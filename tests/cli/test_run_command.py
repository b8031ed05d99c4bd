"""`reprlint run`: the process tree, and the table that closes a run."""

import json
import multiprocessing
import re
import signal
import sys

import pytest

from harness import (
    WINDOWS,
    in_shell,
)

APP = """
    import traceback

    class Listed:
        def __repr__(self):
            return "not guarded"

    class Endless:
        def __repr__(self):
            try:
                return repr(self)
            except RecursionError:
                return repr(self)

    def text(value):
        return traceback.FrameSummary("", 1, "", locals={"value": value}).locals["value"]

    def show(name):
        print(name, text(Listed()), flush=True)
"""


@pytest.fixture
def project(project):
    project.write("app.py", APP)
    project.write("list", "app.Listed\n")
    run = project.run
    lists = {"REPRLINT_EXCLUDE": project.path / "list", "XDG_CACHE_HOME": project.path / "cache"}
    project.run = lambda *command, env=None, **options: run(
        *command, env=lists | (env or {}), **options
    )
    return project


def run_python(project, code, *flags, **options):
    return project.reprlint("run", *flags, "--", sys.executable, "-c", code, **options)


def test_guards_the_whole_process_tree(project):
    project.write(
        "main.py",
        """
        import multiprocessing, os, subprocess, sys
        import app

        if __name__ == "__main__":
            app.show("parent")
            for method in multiprocessing.get_all_start_methods():
                child = multiprocessing.get_context(method).Process(target=app.show, args=(method,))
                child.start()
                child.join()
            code = f"import sys; sys.path += [{os.getcwd()!r}]; import app; app.show(sys.argv[1])"
            subprocess.run([sys.executable, "-c", code, "elsewhere"], cwd="/")
            subprocess.run([sys.executable, "-I", "-c", code, "isolated"])
            os.environ["PYTHONPATH"] = ""
            subprocess.run([sys.executable, "-c", code, "own-path"])
        """,
    )
    result = project.reprlint("run", "--", *in_shell("python main.py"))

    names = [
        "parent",
        *multiprocessing.get_all_start_methods(),
        "elsewhere",
        "isolated",
        "own-path",
    ]
    assert [line.split()[:2] for line in result.stdout.splitlines()] == [
        [name, "<app.Listed"] for name in names
    ]
    assert result.stderr.startswith(f"reprlint hid {len(names)} values:\n")


def test_nothing_is_guarded_outside_a_run(project):
    assert project.python("-c", "import app; app.show('')").stdout == " not guarded\n"


def test_keeps_an_existing_sitecustomize_and_the_search_path(project):
    custom = project.write("custom/sitecustomize.py", "print('customised')").parent
    code = "import sitecustomize, sys; print(sitecustomize.__file__, sys.path)"
    env = {"PYTHONPATH": custom}

    result = run_python(project, code, env=env)
    assert result.stdout == project.python("-c", code, env=env).stdout
    assert result.stdout.startswith("customised\n")


def test_a_broken_sitecustomize_is_reported_and_the_run_is_still_guarded(project):
    custom = project.write("custom/sitecustomize.py", "import no_such_module").parent
    result = run_python(project, "import app; app.show('')", env={"PYTHONPATH": custom})
    assert "no_such_module" in result.stderr
    assert "<app.Listed " in result.stdout


def test_passes_on_input_arguments_and_the_exit_code(project):
    words = ["--log", "--", "[a,b]", "", "-h"]
    code = "import sys; print(input(), sys.argv[1:]); sys.exit(7)"
    for dashes in (["--"], []):
        command = ("run", *dashes, sys.executable, "-c", code, *words)
        result = project.reprlint(*command, stdin="typed\n", status=7)
        assert (result.stdout, result.stderr) == (f"typed {words}\n", "")


def test_leaves_no_temporary_files(project):
    (project.path / "tmp").mkdir()
    run_python(project, "import app; app.show('')", env={"TMPDIR": project.path / "tmp"})
    assert not list((project.path / "tmp").iterdir())


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        ([], {}, "no command to run"),
        (["--"], {}, "no command to run"),
        (["--", "no-such-program"], {}, "no-such-program"),
        (["--lern", "list", "--", "python"], {}, "--lern"),
        (["--log", "missing/log", "--", "python"], {}, "missing/log"),
        (["--learn", "missing/list", "--", "python"], {}, "missing/list"),
        (["--learn", "/", "--", "python"], {}, "it is a folder"),
        (["--", "python"], {"REPRLINT_EXCLUDE": "missing.txt"}, "missing.txt"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(project, arguments, env, message):
    assert message in project.reprlint("run", *arguments, env=env, status=2).stderr


def test_the_closing_table_blames_the_users_line(project):
    result = run_python(project, "import app; app.show(''); app.show('')")

    assert result.stderr.splitlines() == [
        "reprlint hid 2 values:",
        "  2  app.Listed  listed  app.py:15",
        "     to try its repr, list: !app.Listed",
        "To see why: reprlint explain app.Listed",
    ]


def test_following_the_closing_table_shows_each_value(project):
    project.write("list", "__main__.Wide over=len\n__main__.Shy\n")
    source = """
        import reprlint
        class Wide(list):
            def __repr__(self): return "wide"
        class Shy:
            def __repr__(self): return "shy"
        class Busy:
            def __repr__(self): return "busy" if all(abs(1) for _ in range(200_000)) else ""
        class Half:
            def __init__(self): reprlint.safe_repr(self)
            def __repr__(self): return self.name
        Half()
        print(*map(reprlint.safe_repr, [Wide(range(2000)), Shy(), Busy()]))
    """
    command = "run", "--", sys.executable, project.write("main.py", source)
    table = project.reprlint(*command, env={"REPRLINT_EXCLUDE": "list"}).stderr.partition("hid 3")[
        2
    ]
    assert "Half" not in table
    allowed = re.findall(r"list: (.*)", table)
    project.write("list", "\n".join(["__main__.Wide over=len", "__main__.Shy", *allowed]))
    raised = dict.fromkeys(re.findall(r"raise (\w+)", table), 10**7)
    again = project.reprlint(*command, env={"REPRLINT_EXCLUDE": "list", **raised})
    assert (again.stdout, again.stderr) == ("wide shy busy\n", "")


def test_the_closing_table_only_counts_what_a_trace_met_inside_libraries(project):
    project.write(
        "site-packages/lib.py", "class Own: ...\ndef use(value): ...\ndef work(): use(Own())"
    )
    project.write("list", "lib.Own\n")
    script = project.write("main.py", "import lib\nlib.work()")
    env = {"PYTHONPATH": project.path / "site-packages", "REPRLINT_EXCLUDE": "list"}
    tracer = "viztracer", "--quiet", "--log_func_args", script
    assert (
        "reprlint hid 1 value inside libraries.\n"
        in project.reprlint("run", *tracer, env=env).stderr
    )


def test_quiet_prints_no_table(project):
    for flag in "-q", "--quiet":
        result = project.reprlint("run", flag, sys.executable, "-c", "import app; app.show('')")
        assert ("<app.Listed" in result.stdout, result.stderr) == (True, "")


def test_explain_knows_what_the_guard_hid(project):
    run_python(project, "import app; app.text(app.Endless())")
    explained = project.reprlint("explain", "app.Endless").stdout
    assert explained.startswith("The last run hid 1 value (recursion), first at app.py:15.\n")


def test_the_table_is_small_and_survives_a_killed_process(project):
    project.write("list", "__main__.*\n")
    code = """if True:
        import app, os
        for n in range(25, 0, -1):
            app.text(type("Wide" * n + "型" * n, (), {})())
        os.kill(os.getpid(), 9)
    """
    lines = run_python(project, code, status=9 if WINDOWS else -signal.SIGKILL).stderr.splitlines()
    lines = [line for line in lines if "to try its repr" not in line]
    assert lines[0] == "reprlint hid 25 values:"
    assert lines[6] == "  and 20 more rows, which --log FILE records"
    assert len(lines) == 8
    assert max(len(line) + line.count("型") for line in lines) <= 80


def test_log_and_learn_follow_a_command_that_changes_folder(project):
    code = "import app, os; os.chdir('/'); print(app.text(app.Endless()))"
    run_python(project, code, "--log", "log.jsonl", "--learn=learned")

    records = map(json.loads, (project.path / "log.jsonl").read_text().splitlines())
    assert [r["placeholder"]["type"] for r in records if "placeholder" in r] == ["app.Endless"]
    assert "\napp.Endless " in (project.path / "learned").read_text()


def test_the_next_run_uses_what_was_learned(project):
    project.write("learned", "app.Endless\n")
    code = "import app; app.Endless.__repr__ = lambda _: exit(1); print(app.text(app.Endless()))"
    assert run_python(project, code, "--learn", "learned").stdout.startswith("<app.Endless ")
