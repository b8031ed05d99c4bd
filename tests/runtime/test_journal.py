"""What the runtime says about the values that it hides."""

import json
import re
import sys
from pathlib import Path

import pytest

from harness import started, without_addresses
from isolation import needs_guard

LIBRARY = """
    import reprlint
    def step(): ...
    class Listed: ...
    class Packet:
        def __getattr__(self, name):
            return getattr(self.target, name)
        def __repr__(self):
            return repr(self.target)
    class Rows:
        def __init__(self, count):
            self.rows = ["s3cret"] * count
        def __repr__(self):
            return str(len([step() for _ in self.rows]))
    class Slow:
        def __repr__(self):
            pow(3, 500_000)
            return "s3cret"
    def show(value):
        return reprlint.safe_repr(value)
"""


@pytest.fixture
def app(project):
    project.write("site-packages/lib.py", LIBRARY)
    project.write(".reprlint-exclude", "lib.Listed")

    def run(source, **variables):
        return project.script(
            source, env={"PYTHONPATH": project.path / "site-packages"} | variables
        )

    return run


def read_log(path):
    """The placeholder records, with each file name looked up as a reader would."""
    names, placeholders = {}, []
    for line in path.read_text("utf-8").splitlines():
        ((kind, body),) = json.loads(line).items()
        if kind == "str":
            assert names.setdefault(body[1], body[0]) == body[0]
        if kind != "placeholder":
            continue
        for frame in body["user_stack"] + body["framework_stack"]:
            frame["filename"] = names[frame["filename"]]
        placeholders.append(body)
    return placeholders


def test_the_log_has_the_first_placeholder_of_each_type_and_reason(project, app):
    project.write(
        "helper.py", 'import lib\ndef work():\n    lib.show([lib.Listed()])  # "é"\nwork()'
    )
    app(
        "import helper, os\nos.chdir('/')\nhelper.work()\nhelper.lib.show(1 << 99_999)",
        REPRLINT_LOG="log",
    )
    first, second = read_log(project.path / "log")
    assert (first["type"], first["reason"]) == ("lib.Listed", "listed")
    assert (second["type"], second["reason"]) == ("builtins.int", "large")
    assert first["user_stack"][-1] == {
        "filename": str(project.path / "helper.py"),
        "line": 3,
        "name": "work",
        "loc": 'lib.show([lib.Listed()])  # "é"',
    }
    names = [frame["name"] for frame in first["framework_stack"]]
    assert names == ["<module>", "<module>", "work", "show"]


@needs_guard
def test_the_log_ends_with_totals(project, app):
    source = """
        import time, lib
        class Sleeps:
            def __repr__(self):
                time.sleep(1)
        for value in [lib.Listed(), Sleeps(), lib.Rows(200_000)] * 2:
            lib.show(value)
    """
    app(source, REPRLINT_LOG="log")
    records = map(json.loads, (project.path / "log").read_text().splitlines())
    totals = {each["total"]["reason"]: each["total"] for each in records if "total" in each}
    facts = ("type", "count", "runs", "detail", "prevented", "entry", "setting")
    assert {reason: tuple(map(total.get, facts)) for reason, total in totals.items()} == {
        "listed": ("lib.Listed", 2, 0, None, None, "lib.Listed", None),
        "barrier": ("__main__.Sleeps", 2, 2, "sleeps", "time.sleep", "main.Sleeps", None),
        "budget": ("lib.Rows", 2, 2, None, None, "lib.Rows", "max_calls"),
    }


def test_the_log_leaves_out_the_tracers_frames(project):
    project.write(".reprlint-exclude", "main.Listed")
    script = project.write("main.py", "class Listed: ...\ndef use(value): ...\nuse(Listed())")
    project.trace(script, env={"REPRLINT_LOG": "log"})
    (record,) = read_log(project.path / "log")
    assert [frame["name"] for frame in record["user_stack"]] == ["<module>", "use"]
    assert not any(
        "viztracer" in Path(frame["filename"]).parts[-2:] for frame in record["framework_stack"]
    )


@needs_guard
def test_many_processes_share_a_log_and_a_list_though_killed(project, app):
    project.write("learned", "# mine\nmy.Own\n")
    source = """
        import multiprocessing, os, lib
        def work(number):
            for index in range(5):
                lib.show(type(f"P{number}_{index}", (lib.Packet,), {})())
            os.kill(os.getpid(), 9)
        if __name__ == "__main__":
            context = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
            children = [context.Process(target=work, args=(number,)) for number in range(16)]
            for child in children:
                child.start()
            for child in children:
                child.join()
    """
    app(source, REPRLINT_LOG="log", REPRLINT_LEARN="learned")
    records = read_log(project.path / "log")
    assert (len(records), len({record["pid"] for record in records})) == (80, 16)
    text = (project.path / "learned").read_text()
    assert "# mine\nmy.Own\n" in text
    assert len(set(re.findall(r"^main\.P\d+_\d ", text, re.MULTILINE))) == 80


@needs_guard
def test_learned_entries_are_narrow_and_spare_the_next_run(project, app):
    source = """
        import lib
        built = lib.Packet()
        built.target = 1
        for value in lib.Packet(), lib.Rows(200_000), built, lib.Rows(2):
            print(lib.show(value))
    """
    first = app(source, REPRLINT_LEARN="learned", REPRLINT_LOG="log")
    cause = "print(lib.show(value))  # main.py:5 in <module>"
    assert (project.path / "learned").read_text().splitlines()[1:] == [
        f"lib.Packet  unless-set=target  # [learn] recursed too deeply: {cause}",
        f"lib.Rows  over=len(rows)  # [learn] took too many steps: {cause}",
    ]
    assert "s3cret" not in first.stderr + (project.path / "log").read_text()
    second = app(source, REPRLINT_EXCLUDE="learned")
    assert without_addresses(second.stdout) == (
        "<lib.Packet (unbuilt, no target)>\n<lib.Rows (large, len=200000)>\n1\n2\n"
    )
    assert second.stderr == ""


def test_a_slow_repr_is_reported_once(project, app):
    stderr = app(
        "import lib\nfor _ in range(9):\n    lib.show(lib.Slow())", REPRLINT_TOTAL_TIME=0.01
    ).stderr
    assert re.sub(r"\d+ ms", "N ms", stderr[stderr.index("reprlint: the repr") :]).splitlines() == [
        "reprlint: the repr of lib.Slow is slow (N ms so far), so its values may be hidden",
        f"  defined in: {project.path / 'site-packages/lib.py'}:15",
        f"  reached from: lib.show(lib.Slow())  # {project.path / 'main.py'}:3 in <module>",
        "  to show more, raise REPRLINT_TOTAL_TIME",
        "  to skip it from the start, add to the exclude list: lib.Slow",
    ]


def test_a_stuck_process_has_named_the_culprit(project):
    source = """
        import _thread, reprlint
        class Stuck:
            def __repr__(self, lock=_thread.allocate_lock()):
                lock.acquire()
                print("stuck", flush=True)
                lock.acquire()
        def work():
            reprlint.safe_repr([1, "no line for builtins", Stuck()])
        work()
    """
    script = project.write("main.py", source)
    project.write(".reprlint-exclude", "!main.Stuck.__repr__ barrier")
    variables = {"REPRLINT_DEBUG_CURRENT_LOC": "1"}
    with started(sys.executable, script, cwd=project.path, env=variables) as process:
        assert process.stdout.readline() == "stuck\n"
        process.kill()
        assert process.stderr.read().splitlines()[-1] == f"__main__.Stuck at {script}:8 in work"


def test_one_types_full_stacks(project, app):
    source = "import lib\nfor _ in range(2):\n    lib.show([lib.Listed(), 1 << 99_999])"
    stderr = app(source, REPRLINT_DEBUG_TYPE="lib.Listed").stderr
    stack = (
        "reprlint: lib.Listed hidden (listed), most recent call last:\n"
        f"  lib.show([lib.Listed(), 1 << 99_999])  # {project.path / 'main.py'}:3 in <module>\n"
        "  return reprlint.safe_repr(value)"
        f"  # {project.path / 'site-packages/lib.py'}:19 in show\n"
    )
    assert stderr.endswith(2 * stack)
    assert stderr.count("hidden") == 2


def test_the_summary_counts_every_placeholder(project, app):
    app("import lib\nfor _ in range(7):\n    lib.show(lib.Listed())", _REPRLINT_SUMMARY="summary")
    last = json.loads((project.path / "summary").read_text().splitlines()[-1])
    assert (last["type"], last["count"], last["user"]["line"]) == ("lib.Listed", 7, 3)


@needs_guard
def test_files_that_cannot_be_written_are_reported_once(app):
    source = "import lib\nfor name in 'AB':\n    print(lib.show(type(name, (lib.Packet,), {})()))"
    result = app(source, REPRLINT_LOG="no/log", REPRLINT_LEARN="no/list")
    assert result.stdout.count("(recursion)") == 2
    assert re.findall(r"cannot write .*/(no/\w+): No such file", result.stderr) == [
        "no/list",
        "no/log",
    ]
