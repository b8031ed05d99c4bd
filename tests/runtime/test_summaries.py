"""The catalog's summaries, against the real libraries: numbers, devices, and lazy data."""

import re

import pytest

from harness import installed
from isolation import needs_guard

pytestmark = [pytest.mark.heavy, needs_guard]


@pytest.fixture
def run(project):
    def run(source, **variables):
        variables["PYTHONPATH"] = installed("values-new")
        return re.sub(r" at 0x\w+", "", project.script(source, env=variables).stdout).splitlines()

    return run


def test_a_large_value_gives_its_range_and_first_numbers(run):
    source = """
        import jax.numpy, numpy, pandas, reprlint, torch
        series = pandas.Series(range(5000))
        spoilt = torch.arange(6400.0).reshape(32, 200)
        spoilt[5, 7:9], spoilt[31, 199] = torch.nan, torch.inf
        for value in [
            torch.nn.Parameter(spoilt), torch.full((2000,), -1.5, dtype=torch.bfloat16),
            torch.ones(5000, device="meta"), numpy.eye(50, dtype="int8"), numpy.full(2000, "a"),
            series, pandas.DataFrame({"n": series, "gaps": series.where(series > 9), "name": "a"}),
            jax.numpy.arange(2000).block_until_ready(), torch.tensor(1.5),
        ]:
            print(reprlint.safe_repr(value).replace("(summary) ", "").split(" ", 1)[-1])
    """
    assert run(source) == [
        "shape=(32, 200) dtype=float32 device=cpu min=0 max=6398 nan=2 inf=1 first=[0, 1, 2]>",
        "shape=(2000,) dtype=bfloat16 device=cpu min=-1.5 max=-1.5 first=[-1.5, -1.5, -1.5]>",
        "shape=(5000,) dtype=float32 device=meta>",
        "shape=(50, 50) dtype=int8 min=0 max=1 first=[1, 0, 0]>",
        "shape=(2000,) dtype=<U1>",
        "shape=(5000,) dtype=int64 min=0 max=4999 first=[0, 1, 2]>",
        "shape=(5000, 3) min=0 max=4999 nan=10 first=[0, 1, 2]>",
        "shape=(2000,) dtype=int32 device=cpu:0 min=0 max=1999 first=[0, 1, 2]>",
        "tensor(1.5000)",
    ]


def test_the_numbers_are_numpys_own_for_any_type_and_layout(run):
    source = """
        import numpy as np, random, re, reprlint, torch
        random.seed(1)
        draws = np.random.default_rng(1)
        reprlint.configure(large_len=1)
        for _ in range(600):
            dtype = np.dtype(random.choice("bhilBHIefd?"))
            shape = [random.choice([1, 2, 7, 40]) for _ in range(random.randint(1, 3))]
            array = draws.uniform(0 if dtype.kind == "u" else -100, 100, shape).astype(dtype)
            for _ in range(random.choice([0, 1, 30]) * (dtype.kind == "f")):
                array.flat[random.randrange(array.size)] = random.choice([np.nan, np.inf, -np.inf])
            steps = [random.choice([1, 1, 2, -1]) for _ in shape]
            array = array[tuple(slice(None, None, step) for step in steps)]
            array = array.transpose(draws.permutation(len(shape)))
            if random.random() < 0.1:
                array = np.broadcast_to(array, (3, *array.shape))
            if array.size == 1:
                continue
            numbers = array.astype(float).ravel()
            finite = numbers[np.isfinite(numbers)]
            expected = {"min": finite.min(), "max": finite.max()} if finite.size else {}
            expected = {name: f"{number:.4g}" for name, number in expected.items()}
            for name, count in ("nan", np.isnan(numbers).sum()), ("inf", np.isinf(numbers).sum()):
                expected |= {name: str(count)} if count else {}
            expected["first"] = "[" + ", ".join(f"{each:.4g}" for each in numbers[:3]) + "]"
            is_shareable = min(array.strides) > 0 and array.flags.writeable
            for value in [array, *([torch.from_numpy(array)] if is_shareable else [])]:
                text = reprlint.safe_repr(value)
                facts = re.findall(r" (min|max|nan|inf|first)=(\\[.*\\]|\\S+)", text)
                assert dict(facts) == expected, (text, expected, array.strides)
    """
    run(source)


def test_numbers_are_sampled_only_past_the_stated_size_and_never_unmasked_or_fetched(run):
    source = """
        import numpy, reprlint, torch
        for size in 2**24, 2**25:
            array = numpy.zeros(size, "float16")
            array[-1] = numpy.nan
            print(reprlint.safe_repr(array).partition("max=0 ")[2])
        class Masked(numpy.ndarray):
            def __repr__(self): return "***"
        freed = torch.ones(2000)
        freed.untyped_storage().resize_(0)
        mapped = numpy.asarray(numpy.memmap("data", mode="w+", shape=2000))
        for value in numpy.ones(2000).view(Masked), freed, mapped:
            text = reprlint.safe_repr(value)
            assert "shape=(2000,)" in text and "min=" not in text, text
    """
    assert run(source) == ["nan=1 first=[0, 0, 0]>", "sampled=1048576 first=[0, 0, 0]>"]


def test_a_traces_first_nan_is_in_the_layer_that_made_it(project):
    source = """
        import torch, viztracer
        class Block(torch.nn.Module):
            def __init__(self, depth):
                super().__init__()
                self.depth = depth
                self.layer = torch.nn.TransformerEncoderLayer(64, 4, 128, batch_first=True)
                self.scale = torch.nn.Parameter(torch.ones(2, 16, 64))
            def __repr__(self):
                return f"Block({self.depth})"
            def forward(self, tokens):
                return self.layer(tokens) * self.scale
        model = torch.nn.Sequential(*map(Block, range(4)))
        model[2].scale.data[1, 9, 33] = torch.nan
        viztracer.get_tracer().clear()
        model(torch.randn(2, 16, 64))
    """
    trace = project.trace(project.write("main.py", source), "--ignore_c_function")
    calls = [event for event in trace.events if "return_value" in event.get("args", {})]
    spoilt = [call for call in calls if " nan=" in call["args"]["return_value"]]
    first = min(spoilt, key=lambda call: call["ts"] + call["dur"])["args"]
    assert first["func_args"]["self"] == "Block(2)"
    assert (" nan=1 " in first["return_value"], "nan" in first["func_args"]["tokens"]) == (
        True,
        False,
    )


def test_an_array_that_is_being_computed_is_not_waited_for(run):
    source = """
        import jax, reprlint
        from reprlint.adapters import guarded_repr
        class Step:
            def __repr__(self): return f"Step({loss:.1f})"
        @jax.jit
        def work(matrix, rounds):
            return jax.lax.fori_loop(0, rounds, lambda _, last: last @ matrix, matrix).mean()
        for rounds in 1, 10**9:
            loss = work(jax.numpy.eye(200), rounds)
            if rounds == 1:
                loss.block_until_ready()
            for value in loss, Step():
                print(reprlint.safe_repr(value), guarded_repr(value), sep="\\n", flush=True)
        __import__("os")._exit(loss.is_ready())
    """
    assert run(source) == [
        *["Array(0.005, dtype=float32)"] * 2,
        *["Step(0.0)"] * 2,
        *["<jaxlib._jax.ArrayImpl (summary) shape=() dtype=float32 device=cpu:0>"] * 2,
        *["<__main__.Step (barrier, reads a device)>"] * 2,
    ]


def test_a_tensor_on_a_device_is_not_read(run):
    source = """
        import reprlint, torch
        from reprlint.adapters import guarded_repr
        from torch._subclasses import FakeTensorMode
        with FakeTensorMode():
            loss = torch.empty((), device="cuda")
        for write in reprlint.safe_repr, guarded_repr:
            print(write(loss).split(" ", 1)[1])
    """
    assert run(source) == ["(summary) shape=() dtype=float32 device=cuda:0>"] * 2


def test_lazy_and_large_data_is_shown_and_never_computed(run):
    source = """
        import dask.array, dask.dataframe, numpy, pandas, polars, pyarrow, reprlint
        import scipy.sparse, xarray
        calls = []
        def noted(part):
            calls.append(1)
            return part
        array = dask.array.ones((10**5, 10**5), chunks=10**4).map_blocks(noted, dtype=float)
        prices = pandas.DataFrame({"price": [1.0, 2.0]})
        frame = dask.dataframe.from_pandas(prices, 2).map_partitions(noted, meta=prices)
        wide = {"price": numpy.arange(10.0**6)}
        values = [
            array, xarray.DataArray(array, name="price"), xarray.DataArray([1.5], {"x": [1]}),
            xarray.Dataset({"price": (("x", "y"), array)}),
            polars.DataFrame(wide), polars.LazyFrame(wide).map_batches(noted), pyarrow.table(wide),
            scipy.sparse.eye_array(10**6, format="csr"), scipy.sparse.coo_matrix([[1, 0]]),
        ]
        calls.clear()
        texts = [reprlint.safe_repr(value) for value in values]
        for value in frame, frame.query("price > 0"), frame.price:
            assert " columns=['price'] " in reprlint.safe_repr(value), reprlint.safe_repr(value)
        assert calls == []
        for value, text in zip(values, texts):
            assert text == repr(value), text
    """
    run(source)
