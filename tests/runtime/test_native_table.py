"""The catalog has an entry for each of the standard library's natives, on this CPython."""

import json
from pathlib import Path

import reprlint
from harness import WINE


def test_no_native_of_the_standard_library_lacks_an_entry(project):
    script = Path(__file__).with_name("native_census.py")
    variables = {"PYTHONPATH": Path(reprlint.__file__).parent.parent}
    crashing = ["_tkinter"] if WINE else []  # on import
    natives = json.loads(project.python("-S", script, *crashing, env=variables).stdout)
    assert len(natives) > 3000
    assert {"builtins.list.append", "os.stat", "_io.StringIO", "time.sleep"} <= natives.keys()
    assert [name for name, has_entry in natives.items() if not has_entry] == []
