"""Real programs and hazards under the real VizTracer, with arguments and results logged."""

import json
from pathlib import Path

import pytest

from harness import REPRLINT, ROOT, WORKLOADS, every_case, installed, run, without_addresses

PROGRAMS = sorted([*WORKLOADS.glob("*.py"), *Path(__file__).with_name("programs").glob("*.py")])


@pytest.fixture(scope="session")
def scanned_list(accuracy_packages, tmp_path_factory):
    path = tmp_path_factory.mktemp("scan") / "list"
    run(REPRLINT, accuracy_packages, "-o", path)
    return path


@pytest.mark.heavy
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_a_traced_program_prints_the_same(project, program, scanned_list):
    expected = project.python(program)
    for lists in (scanned_list, None):
        trace = project.trace(program, "--tracer_entries=1000", env={"REPRLINT_EXCLUDE": lists})
        assert trace.stdout == expected.stdout, f"with {lists}"
        assert "Exception ignored" not in trace.stderr


@pytest.mark.heavy
@pytest.mark.parametrize(
    "name", ["django_request", "pandas_pipeline", "sqlalchemy_session", "sympy_solve"]
)
def test_nearly_every_value_in_a_whole_trace_is_shown(project, name, scanned_list):
    command = ROOT / "benchmarks" / "workloads.py", "--trace-for=count", name
    output = project.python(*command, env={"REPRLINT_EXCLUDE": scanned_list}).stdout
    whole, bare, _ = json.loads(output.splitlines()[-1])
    assert whole >= 0.9
    assert bare <= 0.005


@pytest.mark.heavy
def test_nearly_every_repr_that_the_workloads_leave_alive_gives_its_own_text(project):
    differences = {}
    for program in WORKLOADS.glob("*.py"):
        output = project.python(Path(__file__).with_name("survivors.py"), program).stdout
        for name, text in json.loads(output.splitlines()[-1]).items():
            differences[name] = differences.get(name) or text
    differing = {name: text[:200] for name, text in differences.items() if text}
    assert len(differences) > 200
    assert len(differing) <= 0.03 * len(differences), differing


@pytest.mark.heavy
@pytest.mark.parametrize("name", ["torch_import", "torch_train"])
def test_the_scans_list_alone_rescues_torch(project, name, scanned_list):
    variables = {"REPRLINT_EXCLUDE": scanned_list, "REPRLINT_LIST_ONLY": "1"}
    trace = project.trace(WORKLOADS / f"{name}.py", "--tracer_entries=1000", env=variables)
    assert trace.stdout == project.python(WORKLOADS / f"{name}.py").stdout


@pytest.mark.heavy
def test_the_trace_hides_only_unbuilt_packets_and_large_storages(project, scanned_list):
    source = """
        import torch, viztracer
        def use(value): ...
        viztracer.get_tracer().clear()
        use(torch.ops.aten.special_airy_ai)
        use(torch._ops.OpOverloadPacket("aten::add", "add", torch.ops.aten.add._op, []))
        use(torch.UntypedStorage(100_000_000))
        use(torch.ones(2))
    """
    trace = project.trace(project.write("main.py", source), env={"REPRLINT_EXCLUDE": scanned_list})
    selves = [call["func_args"]["self"] for call in trace.calls("OpOverloadPacket.__init__")]
    assert any(text.startswith("<torch._ops.OpOverloadPacket (unbuilt") for text in selves)
    assert [without_addresses(call["func_args"]["value"]) for call in trace.calls("use")][1:] == [
        "<OpOverloadPacket(op='aten.add')>",
        "<torch.storage.UntypedStorage (large, len=100000000)>",
        "tensor([1., 1.])",
    ]


@pytest.mark.heavy
def test_everyday_values_are_shown_with_a_whole_environments_list(project, scanned_list):
    program = Path(__file__).with_name("everyday.py")
    *differing, total = project.python(
        program, env={"REPRLINT_EXCLUDE": scanned_list}
    ).stdout.splitlines()
    assert differing == []
    assert int(total.split()[0]) > 300


@pytest.mark.heavy
def test_a_listed_repr_never_runs_inside_other_libraries(project):
    project.write(".reprlint-exclude", "main.Storage")
    source = """
        import attrs, numpy, pandas, pydantic, reprlint
        class Storage:
            def __repr__(self):
                print("ran")
                return "real"
        @attrs.define
        class WithAttrs:
            data: object
        class WithPydantic(pydantic.BaseModel):
            data: object
        data = Storage()
        arrays = numpy.array([data]), pandas.Series([data])
        for value in WithAttrs(data), WithPydantic(data=data), *arrays:
            print(reprlint.safe_repr(value))
    """
    hidden = "<__main__.Storage (listed)>"
    lines = without_addresses(project.script(source).stdout).splitlines()
    assert lines == [
        f"WithAttrs(data={hidden})",
        f"WithPydantic(data={hidden})",
        f"array([{hidden}], dtype=object)",
        f"0    {hidden}",
        "dtype: object",
    ]


@pytest.mark.heavy
def test_autograd_survives_every_cut_point(project):
    source = """
        import torch, reprlint
        values = torch.ones(2, 2, requires_grad=True) * 2
        expected = repr(values)
        for enabled in (True, False):
            torch.set_grad_enabled(enabled)
            cuts = 0
            for budget in range(1, 200):
                reprlint.configure(max_calls=budget)
                fresh = type("Fresh", (), {"__repr__": lambda self: repr(values)})  # no back-off
                text = reprlint.safe_repr(fresh())
                assert torch.is_grad_enabled() == enabled, budget
                assert text == expected or "(budget)" in text, text
                cuts += text != expected
            print(cuts)
    """
    with_grad, without_grad = map(int, project.script(source).stdout.split())
    assert 20 < with_grad <= 199
    assert 20 < without_grad <= 199


@pytest.mark.heavy
def test_torch_compile_works_beside_the_guard(project):
    source = """
        import threading, torch, reprlint
        from torch._dynamo.utils import counters

        class Busy:
            data = torch.ones(2)
            def __repr__(self):
                return repr(self.data)

        def format_values():
            while not done.is_set():
                reprlint.safe_repr(type("Fresh", (Busy,), {})())
                done.wait(0.001)

        @torch.compile(backend="eager")
        def scale(x):
            y = x * 2
            texts.append(reprlint.safe_repr(Busy()))
            return y + 1

        texts, done = [], threading.Event()
        thread = threading.Thread(target=format_values, daemon=True)
        assert scale(torch.ones(2)).tolist() == [3, 3]
        thread.start()
        for _ in range(200):
            assert scale(torch.ones(2)).tolist() == [3, 3]
        done.set()
        thread.join()
        assert set(texts) <= {"tensor([1., 1.])"}, texts
        graphs = counters["stats"]["unique_graphs"]
        assert torch.compile(lambda x: x - 1, backend="eager")(torch.ones(1)).item() == 0
        assert counters["stats"]["unique_graphs"] == graphs + 1 >= 3
    """
    project.script(source)


@pytest.mark.heavy
def test_coverage_counts_the_programs_lines_and_not_a_guarded_reprs(project):
    source = """
        import reprlint
        class Point:
            def label(self):
                return "label"
            def __repr__(self):
                self.seen = True
                return self.label()
        point = Point()
        assert reprlint.safe_repr(point) == "label" == point.label()
        assert vars(point) == {}
    """
    variables = {"PYTHONPATH": installed("values-new")}
    project.python("-m", "coverage", "run", project.write("main.py", source), env=variables)
    report = project.python("-m", "coverage", "json", "-qo-", "--include=main.py", env=variables)
    assert json.loads(report.stdout)["files"]["main.py"]["missing_lines"] == [6, 7]


@pytest.mark.heavy
def test_a_greenlet_that_a_repr_switches_to_is_not_guarded(project):
    source = """
        import greenlet, reprlint
        def step(): ...
        def other():
            for _ in range(1000):
                step()
            print(reprlint.safe_repr(Switches(main)))
        class Switches:
            def __init__(self, target):
                self.target = target
            def __repr__(self):
                self.target.switch()
                return "back"
        reprlint.configure(max_calls=100)
        main, second = greenlet.getcurrent(), greenlet.greenlet(other)
        print(reprlint.safe_repr(Switches(second)))
        second.switch()
    """
    project.write(".reprlint-exclude", "!greenlet.greenlet.switch barrier")
    assert project.script(source).stdout == "back\nback\n"


@every_case
def test_with_the_scans_list_a_hazard_returns_and_has_no_effect(project, case):
    project.reprlint(case, "-o", ".reprlint-exclude")
    source = """
        import gc, sys, types, reprlint, witness

        def snapshot(root):
            shared = (type, types.ModuleType, types.FunctionType)
            found, pending = {}, [root]
            while pending:
                item = pending.pop()
                if id(item) not in found and not issubclass(type(item), shared):
                    if type(item).__dictoffset__:
                        object.__getattribute__(item, "__dict__")
                    found[id(item)] = (item, referents := gc.get_referents(item))
                    pending += referents
            return found

        value = witness.make_hazard()
        before = snapshot(value)
        print(reprlint.safe_repr(value))
        after = snapshot(value)
        for key, (_, referents) in before.items():
            assert list(map(id, referents)) == list(map(id, after[key][1]))
    """
    result = project.script(source, env={"PYTHONPATH": case, "PYTHONDONTWRITEBYTECODE": "1"})
    assert len(result.stdout) < 2000


def test_a_deleted_parameter_and_an_exception_do_not_crash(project):
    source = """
        def deletes(value):
            del value
            len("")
        def resumes(value):
            del value
            yield
        def raises(value):
            raise KeyError(value)
        deletes(1)
        list(resumes(1))
        try:
            raises(1)
        except KeyError:
            print("finished")
    """
    trace = project.trace(project.write("main.py", source))
    assert trace.stdout == "finished\n"
    assert "<NULL>" in trace.values()
    assert trace.calls("raises")[0]["func_args"] == {"value": "1"}


@pytest.mark.parametrize(
    ("action", "error"),
    [
        ("signal.raise_signal(signal.SIGINT)", "KeyboardInterrupt()"),
        ("signal.raise_signal(signal.SIGTERM)", "SystemExit(3)"),
    ],
)
def test_an_interrupt_inside_a_repr_reaches_the_traced_program(project, action, error):
    source = f"""
        import signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, lambda *arguments: sys.exit(3))
        class Interrupted:
            def __repr__(self):
                {action}
                return "finished"
        class Next:
            def __repr__(self):
                return str([number for number in range(100)])
        def use(first, second):
            for _ in range(1000):
                pass
        try:
            use(Interrupted(), Next())
            print("lost")
        except BaseException as error:
            print(repr(error))
    """
    project.write(".reprlint-exclude", "!_signal.raise_signal barrier")
    assert project.trace(project.write("main.py", source)).stdout == error + "\n"


def test_a_reprs_own_exit_does_not_end_the_traced_program(project):
    source = """
        import sys
        class Exits:
            def __repr__(self):
                sys.exit()
        def use(value):
            for _ in range(1000):
                pass
        use(Exits())
        print("finished")
    """
    trace = project.trace(project.write("main.py", source))
    assert trace.stdout == "finished\n"
    assert trace.values("use")[0].startswith("<__main__.Exits (error, SystemExit)")
