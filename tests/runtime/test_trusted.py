"""Trusted reprs and native hazards, each in an old and a new release of its library."""

import sys
import textwrap
from pathlib import Path

import pytest

import reprlint
from harness import ROOT, installed
from isolation import needs_guard

pytestmark = [pytest.mark.heavy, needs_guard]

COMPARE = """
    from reprlint.adapters import guarded_repr
    class Holder:
        def __init__(self, value):
            self.value = value
        def __repr__(self):
            return f"Holder({self.value!r}, {self.value}, {[self.value]})"
    for value in [*values, *map(Holder, values)]:
        text = guarded_repr(value)
        assert text == repr(value), text
"""

VALUES = {
    "jax": """
        import jax, jax.numpy as jnp
        values = [jnp.arange(5000.0), jnp.float32(1.5), jnp.ones(2, "bfloat16")]
        jax.block_until_ready(values)
    """,
    "numpy": """
        import numpy as np
        values = [
            np.arange(5000.0).reshape(50, 100), np.array(["a", None]), np.float32(1.5),
            np.zeros(2, "i4,f8"), np.zeros(2, "i4,f8")[0], np.dtype("i4,f8"), np.iinfo("i1"),
            np.finfo("f4"), np.ma.array([1, 2], mask=[0, 1]), np.array(["2020-01-02"], "M8[D]"),
        ]
    """,
    "pandas": """
        import pandas as pd
        days = pd.date_range("2020-01-01", periods=200, tz="UTC")
        frame = pd.DataFrame({"n": range(200), "kind": pd.Categorical(["a"] * 200), "day": days})
        values = [
            frame, frame.n, frame.set_index(["kind", "n"]), days, days[0], frame.kind.dtype,
            frame.columns, pd.array([1, None]), pd.Series(["a", None, [1]]), frame.iloc[:0],
        ]
    """,
    "polars": """
        import polars as pl
        frame = pl.DataFrame({"n": [1, 2], "name": ["a", None]})
        values = [frame, frame["n"], pl.col("n") + 1]
    """,
    "pyarrow": """
        import pyarrow as pa
        table = pa.table({"n": [1, 2], "name": ["a", None]})
        values = [table, table.schema, table["n"], table["n"][0], *table.to_batches()]
    """,
    "sympy": """
        import sympy
        x = sympy.Symbol("x")
        values = [
            x, (x + 1) ** 2 / sympy.sin(x), sympy.Matrix([[x, 1]]), sympy.Float("1.5"),
            sympy.Integral(x, x), sympy.Poly(x**2 + 1), sympy.FiniteSet(1, x),
        ]
    """,
    "torch": """
        import torch
        values = [
            torch.ones(2, 2), torch.arange(5000.0), torch.tensor(1.5), torch.eye(2).to_sparse(),
            torch.ones(2, requires_grad=True) * 2, torch.nn.Parameter(torch.ones(2)),
            torch.ones(2, device="meta"), torch.nn.Sequential(torch.nn.Linear(2, 3)),
            torch.ones(2).max(0),
        ]
    """,
    "xarray": """
        import pandas, xarray
        array = xarray.DataArray([1.5, 2], {"day": pandas.date_range("2020", periods=2)}, name="n")
        values = [array, array.to_dataset(), array.day, array.variable]
    """,
}


@pytest.fixture(params=["old", "new"])
def run(request, project):
    """Runs a program with that release of each library."""

    def run(*parts):
        source = "".join(map(textwrap.dedent, parts))
        python, folder = sys.executable, installed(f"values-{request.param}")
        if "import torch" in source and request.param == "old":
            python, folder = ROOT / "build/old-torch/bin/python", project.path / "product"
            folder.mkdir()
            (folder / "reprlint").symlink_to(Path(reprlint.__file__).parent)
        script = project.write("main.py", source)
        return project.run(python, script, env={"PYTHONPATH": folder}).stdout

    return run


@pytest.mark.parametrize("library", VALUES)
def test_a_trusted_value_gives_its_own_text(run, library):
    run(VALUES[library], COMPARE)


def test_what_a_debugger_reads_from_a_new_frame(run):
    source = """
        import pandas
        from reprlint.adapters import guarded
        for source in [
            "'price' in dir(frame)", "hasattr(frame, 'absent')", "frame.price.is_unique",
            "frame.name.hasnans", "frame.price.is_monotonic_increasing", "list(frame.price.array)",
            "frame.columns.inferred_type", "frame.loc.name",
        ]:
            read = eval(f"lambda frame: {source}")
            frame = pandas.DataFrame({"price": [1.5, 2.5], "name": ["a", None]})
            assert guarded(read, frame) == read(frame), source
    """
    run(source)


def test_what_trusted_code_calls_outside_its_library_is_checked(run):
    source = """
        import numpy, pandas, reprlint
        class Item:
            count = 0
            def __repr__(self):
                self.count += 1
                return f"Item({self.count})"
        class Talks:
            def __repr__(self):
                print("talks")
        item = Item()
        for make in numpy.array, pandas.Series:
            assert "Item(" in reprlint.safe_repr(make([item]))
            assert "(barrier, prints)" in reprlint.safe_repr(make([Talks()]))
        assert vars(item) == {}
    """
    assert run(source) == ""


def test_a_librarys_options_are_never_missed_nor_left_changed(run, project):
    source = """
        import numpy, pandas, reprlint
        def rounded(options, value):
            def write(self):
                with options():
                    return repr(value)
            return type("Rounded", (), {"__repr__": write})()
        thirds = numpy.array([1 / 3])
        before = repr(thirds), repr(pandas.Series(thirds))
        for value in (
            rounded(lambda: numpy.printoptions(precision=2), thirds),
            rounded(lambda: pandas.option_context("display.precision", 2), pandas.Series(thirds)),
        ):
            text = reprlint.safe_repr(value)
            assert "(barrier" in text or text == repr(value), text
        assert (repr(thirds), repr(pandas.Series(thirds))) == before
        frame = pandas.DataFrame({"n": [1]})
        saves = type("Saves", (), {"__repr__": lambda self: str(frame.to_string("saved"))})
        assert "(barrier, uses a file)" in reprlint.safe_repr(saves())
    """
    run(source)
    assert not (project.path / "saved").exists()


def test_numpys_common_natives_read_and_change_only_what_is_new(run):
    source = """
        import numpy as np, numpy.ma, numpy.random, reprlint  # which it would import when used
        data = np.arange(6.0).reshape(2, 3)
        def showing(source):
            return type("Value", (), {"__repr__": eval(f"lambda self: repr(({source}))")})()
        for source in [
            "data.shape, data.dtype.name, data.nbytes", "data.mean(), data.std(axis=0), data.max()",
            "np.round(data / 7, 2).tolist()", "np.isnan(data).any(), np.count_nonzero(data)",
            "np.concatenate([data, data]).T", "np.sort(data), np.sum(data), np.median(data)",
            "np.array2string(data[0], precision=1)", "np.zeros(2).__iadd__(data[0, :2])",
            "np.linalg.norm(data)", "[float(each) for each in data.flat]", "np.where(data > 1)",
        ]:
            text = reprlint.safe_repr(showing(source))
            assert text == repr(showing(source)), (source, text)
        for source in [
            "data.fill(9)", "data[0].fill(9)", "data.T.__imul__(2)", "np.add(data, 1, data)",
            "np.add(data, 1, out=data[:])", "data.clip(1, 2, data)", "np.copyto(data, 9)",
            "setattr(data, 'shape', (6,))", "setattr(data[0], 'real', 9)", "np.random.random()",
            "data.flat.__setitem__(0, 9)", "np.cumsum(data, 0, out=data)", "data.resize(9)",
        ]:
            assert "(barrier" in reprlint.safe_repr(showing(source)), source
        assert data.tolist() == [[0, 1, 2], [3, 4, 5]]
    """
    run(source)


def test_xarray_reads_nothing_from_a_file(run):
    source = """
        import reprlint, xarray
        xarray.Dataset({"price": ("x", [1.5, 2])}, {"x": [1, 2]}).to_netcdf("a.nc", engine="scipy")
        repr(xarray.open_dataset("a.nc", engine="scipy"))  # which imports what it may meet
        data = xarray.open_dataset("a.nc", engine="scipy")
        assert reprlint.safe_repr(data.price).startswith("<xarray.DataArray")
        # An old release tries to import `sparse` each time.
        starts = "<xarray.Dataset>", "<xarray.core.dataset.Dataset (import, sparse) sizes={'x': 2}"
        assert reprlint.safe_repr(data).startswith(starts)
        assert not data.price.variable._in_memory
    """
    run(source)


def test_an_exponential_expression_is_cut(run):
    source = """
        import reprlint, sympy
        f, tree = sympy.Function("f"), sympy.Symbol("x")
        for _ in range(18):
            tree = f(tree, tree)
        reprlint.configure(max_time=1000)
        print(reprlint.safe_repr(tree))
    """
    assert "(budget)" in run(source)


HAZARDS = {
    "duckdb": """
        import duckdb
        db = duckdb.connect()
        calls = []
        db.create_function("noted", lambda n: calls.append(n) or n, ["BIGINT"], "BIGINT")
        value = db.sql("select noted(range) from range(3)")
        runs = calls.__len__
    """,
    "datafusion": """
        import datafusion, pyarrow
        calls = []
        kind = pyarrow.int64()
        noted = datafusion.udf(lambda n: calls.append(1) or n, [kind], kind, "volatile")
        frame = datafusion.SessionContext().from_pydict({"n": [1]})
        value = frame.select(noted(datafusion.col("n")))
        runs = calls.__len__
    """,
}


@pytest.mark.parametrize("library", HAZARDS)
def test_a_repr_that_runs_a_query_does_not_run(run, library):
    source = """
        import reprlint
        class Holder:
            def __repr__(self):
                return f"Holder({value!r}, {[value]})"
        for each in value, [value], Holder():
            text = reprlint.safe_repr(each)
            assert any(f" ({word}" in text for word in ("listed", "nested", "barrier")), text
        assert runs() == 0
        repr(value)
        assert runs() > 0
    """
    run(HAZARDS[library], source)
