"""The two programs that hang under VizTracer without reprlint, as their reporters ran them."""

import pytest

from harness import ROOT, WINE, WORKLOADS, Trace, windows_only

pytestmark = windows_only

TORCH = ROOT / "build" / "wine" / "torch"  # scripts/test-windows installs it
TRAINING = "--tracer_entries 10000000 --ignore_frozen --ignore_c_function --max_stack_depth 30"


@pytest.mark.parametrize(
    ("name", "flags", "printed"),
    [("torch_import", "", "sum: 6\n"), ("torch_train", TRAINING, "saved MB: 100\n")],
    ids=["import", "training"],
)
def test_it_finishes_with_its_arguments_logged(project, name, flags, printed):
    tracer = ("viztracer", "--quiet", "--log_func_args", *flags.split(), "-o", "trace.json")
    variables = {"PYTHONPATH": TORCH, "XDG_CACHE_HOME": project.path / "cache"}
    if WINE:  # which cannot answer what torch asks about the cores
        variables |= {"KMP_AFFINITY": "disabled", "OMP_NUM_THREADS": 1}
    result = project.reprlint(
        "run", "--", *tracer, WORKLOADS / f"{name}.py", env=variables, timeout=900
    )
    assert result.stdout.endswith(printed)
    assert "\nreprlint hid " in result.stderr
    assert len(Trace(result, project.path / "trace.json").values()) > 1000
