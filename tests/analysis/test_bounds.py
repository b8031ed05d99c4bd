"""Input built to make analysis go on for ever costs a warning at most, and only for its class."""

import pytest

from findings import codes_by_type, scan

HAZARD = "\nclass Hazard:\n  def __repr__(self): return str(self)\n"


def test_a_walk_that_runs_out_of_steps_is_reported(project):
    methods = "".join(f"  def f{n}(s): s.f{n + 1}(); s.f{n + 1}()\n" for n in range(40))
    source = f"class Wide:\n{methods}  def __repr__(s): return s.f0()\n"
    report = scan(project.write("m.py", source + HAZARD))

    [warning] = report["skipped"]
    assert "m.Wide reached its limit of steps" in warning["reason"]
    assert codes_by_type(report) == {"m.Hazard": {"RL102"}}


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(
            "class C0: pass\n" + "".join(f"class C{n + 1}(C{n}): pass\n" for n in range(3000)),
            id="deep inheritance",
        ),
        pytest.param("from other import B\nclass A(B):\n  class C(B.C): pass", id="circular bases"),
        pytest.param("from other import *\nclass A(Nowhere): pass", id="circular star imports"),
        pytest.param(
            "a0 = 0\n"
            + "".join(f"a{n + 1} = (a{n}, a{n})\n" for n in range(3000))
            + "class A(a3000):\n  __slots__ = a3000\n  def __repr__(s): return repr(a3000)",
            id="chain of constants",
        ),
        pytest.param(
            "class A:\n  def __repr__(s):\n    x = []\n    x.append(x)\n"
            "    while True: x = [x, x] if s.y else x + x\n",
            id="endless loop",
        ),
        pytest.param(
            "class A:\n  def __repr__(s): return " + " + ".join(["s.x"] * 900),
            id="long expression",
        ),
        pytest.param(
            "class A:\n  def __iter__(s): return s\n  def __bool__(s): return s\n"
            "  def __len__(s): return 0\n  def __repr__(s): return str(list(s)) if s.x else ''",
            id="methods that return their object",
        ),
        pytest.param("@object.__new__\nclass A: pass", id="native method as a decorator"),
    ],
)
def test_the_rest_of_the_file_is_still_analysed(project, source):
    project.write("other.py", "from m import *\nfrom m import A\nclass B(A): pass")
    project.write("m.py", source + HAZARD)
    assert codes_by_type(scan(project.path))["m.Hazard"] == {"RL102"}
