"""Programs whose reprs do something end as if nobody had looked: see tests/truth/heisenbugs.py."""

import collections
import sys

import pytest

from harness import ROOT, installed
from isolation import needs_guard

pytestmark = [pytest.mark.heavy, needs_guard]

# Its native repr crashes, which is outside the guard's promise.
CRASHES = {"half_built_arrow_type"}
# One draws from the program's iterator, and the other imports a module.
HIDDEN_THOUGH_HARMLESS = {"iterator_split_and_kept", "rich_capture"}


@pytest.mark.parametrize(("names", "count"), [("[a-l]*", 30), ("[m-z]*", 45)])
def test_with_and_without_a_list(project, names, count):
    script = ROOT / "tests/truth/heisenbugs.py"
    variables = {"PYTHONPATH": installed("values-new")}
    output = project.run(sys.executable, script, names, env=variables, status=None, timeout=1500)
    rows = [line.split() for line in output.stdout.partition("\n\n")[0].splitlines()[1:]]
    verdicts = collections.defaultdict(set)
    for name, _, *rest in rows:
        for verdict in rest[:2]:
            verdicts[verdict].add(name)
    assert len(rows) == count
    assert verdicts.keys() <= {"UNTRACED", "UNTRACED+", "CRASH"}, output.stdout
    assert verdicts["CRASH"] <= CRASHES
    harmless = {row[0] for row in rows if len(row) > 4}  # only those get a note, if they are hidden
    assert harmless <= HIDDEN_THOUGH_HARMLESS, output.stdout
