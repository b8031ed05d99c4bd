import compileall
import json
import multiprocessing
import os
import sys

import pytest

import reprlint
from harness import Trace

pytestmark = pytest.mark.usefixtures("release")

CALLS = """
    import show, values

    def main():
        hazard = values.Listed()
        point = values.Point(1, 2)
        show.identity(hazard)
        show.identity(point)
        show.identity(values.Exponential())

    main()
"""

CHILDREN = """
    import multiprocessing, subprocess, sys
    import show, values

    def work(name):
        show.identity((name, values.Listed()))

    if __name__ == "__main__":
        for method in multiprocessing.get_all_start_methods():
            child = multiprocessing.get_context(method).Process(target=work, args=(method,))
            child.start()
            child.join()
        subprocess.run([sys.executable, "-c", "import main; main.work('subprocess')"], check=True)
"""


def trace_by_plugin(project, *flags):
    return project.trace("main.py", *flags)


def trace_by_run(project, *flags):
    flags = ("--quiet", "--log_func_args", "--log_func_retval", "-o", "trace.json", *flags)
    process = project.reprlint("run", "--", "viztracer", *flags, "--", "main.py")
    return Trace(process, project.path / "trace.json")


def trace_variables(project, *flags):
    # On CPython 3.15, these flags break VizTracer 1.1.1's import of any module not yet compiled.
    compileall.compile_dir(project.path, quiet=1)
    project.write("main.py", CALLS)
    return project.trace("main.py", *flags)


both_ways = pytest.mark.parametrize("trace", [trace_by_plugin, trace_by_run])


@both_ways
def test_arguments_and_results(project, trace):
    project.write("main.py", CALLS)
    texts = trace(project).values("identity")

    assert [text.split()[0] for text in texts[::2]] == [
        "<values.Listed",
        "Point(x=1,",
        "<values.Exponential",
    ]
    assert texts[2:4] == ["Point(x=1, y=2)"] * 2


@both_ways
def test_child_processes(project, trace, release):
    project.write("main.py", CHILDREN)
    texts = trace(project).values("identity")

    children = ["fork", "subprocess", "spawn", "forkserver"]
    if release == "oldest":  # it traces no fork server
        children.pop()
    for name in set(children) & {"subprocess", *multiprocessing.get_all_start_methods()}:
        assert any(text.startswith(f"('{name}', <values.Listed ") for text in texts)


def test_log_var(project):
    events = trace_variables(project, "--log_var", "hazard", "point").events

    hazard, point = (event["name"] for event in events if event["ph"] == "i")
    assert "hazard = <values.Listed " in hazard
    assert point.endswith("point = Point(x=1, y=2)")


def test_log_func_exec(project):
    (call,) = trace_variables(project, "--log_func_exec", "main").calls("main")

    hazard, point = call["exec_steps"]
    assert hazard.startswith("(4) hazard = <values.Listed ")
    assert point == "(5) point = Point(x=1, y=2)"


def test_reprlint_adds_no_call_of_its_own_to_the_trace(project):
    events = trace_variables(project, "--log_func_exec", "main", "--log_var", "point").events

    package = os.path.dirname(reprlint.__file__)
    assert not [event for event in events if package in event["name"]]


@pytest.mark.parametrize(
    ("options", "point"),
    [
        ("", "<__main__.Point object"),
        ("log_func_repr=repr", "<__main__.Point object"),
        ("log_func_repr=lambda value: f'mine: {value!r}'", "mine: <__main__.Point object"),
        ("log_func_with_objprint=True", "<Point 0x"),
    ],
)
def test_a_tracer_made_in_code(project, options, point):
    project.write(
        "main.py",
        f"""
        import show, values, viztracer

        class Point: ...

        hazard, point = values.Listed(), Point()
        with viztracer.VizTracer(log_func_args=True, register_global=False, {options}) as tracer:
            show.identity(hazard)
            show.identity(point)
            tracer.log_var("logged", hazard)
        """,
    )
    process = project.reprlint("run", "--", sys.executable, "main.py")
    trace = Trace(process, project.path / "result.json")

    shown_hazard, shown_point = trace.values("identity")
    assert shown_hazard.startswith("<values.Listed ")
    assert shown_point.startswith(point)
    (logged,) = (event for event in trace.events if event["name"] == "logged")
    assert json.dumps(logged["args"]).startswith('{"object": "<values.Listed ')


@pytest.mark.parametrize(
    "options",
    ["log_func_args=True", "log_func_retval=True", "log_func_args=True, log_func_repr=mine"],
)
def test_stopping_while_another_thread_is_inside_a_repr(project, options):
    result = project.script(f"""
        import reprlint, threading, time, viztracer

        class Point:
            def __repr__(self):
                return "Point(%s)" % ", ".join(str(n) for n in range(500))

        def use(first, second):
            for _ in range(500):  # to outlast min_duration
                pass
            return first

        def work():
            while is_tracing:
                use(Point(), Point())
                has_called.set()

        def mine(value):
            return repr(value)

        reprlint.install()
        tracer = viztracer.VizTracer(1000, verbose=0, min_duration=2, {options})
        shortest = tracer.min_duration
        for _ in range(10):
            is_tracing, has_called = True, threading.Event()
            tracer.start()
            thread = threading.Thread(target=work, daemon=True)
            thread.start()
            has_called.wait()
            time.sleep(0.02)
            tracer.stop()
            tracer.save("trace.json")
            is_tracing = False
            thread.join()
        print(tracer.min_duration == shortest)
    """)
    assert result.stdout == "True\n"
    texts = Trace(result, project.path / "trace.json").values("use")
    assert any(text.startswith("Point(0, 1, ") for text in texts)
