"""A checked copy of code does what the code does. CPython's own tests of the language say so."""

import importlib.util
import json
import os
import sysconfig
from pathlib import Path

import pytest

from isolation import needs_guard

pytestmark = needs_guard

LANGUAGE = """asyncgen augassign class contextlib coroutines decorators dictcomps except_star
    exception_variations fstring generators genexps grammar keywordonlyarg listcomps
    named_expressions patma positional_only_arg raise scope setcomps super unpack with yield_from
""".split()  # noqa: SIM905


def outcomes(project, way, module):
    script = Path(__file__).with_name("language_tests.py")
    output = project.python(
        script, way, f"test.test_{module}", env={"REPRLINT_EXCLUDE": os.devnull}
    )
    return json.loads(output.stdout.splitlines()[-1])


def has_tests():
    return importlib.util.find_spec("test") and importlib.util.find_spec("test.test_grammar")


@pytest.mark.skipif(not has_tests(), reason="this Python comes without its own tests")
@pytest.mark.parametrize("module", LANGUAGE)
def test_cpythons_tests_pass_with_every_function_checked(project, module):
    plain, checked = (outcomes(project, way, module) for way in ("plain", "rehearsed"))
    assert checked["copies"] > 0
    assert checked["run"] == plain["run"]
    assert checked["failed"] == plain["failed"]


def test_a_copy_of_any_code_in_the_standard_library_has_its_instructions_lines_and_handlers(
    project,
):
    """By `dis`, and so also on a Python that has no tests."""
    modules = ["argparse", "asyncio/base_events", "contextlib", "dataclasses", "tarfile", "typing"]
    paths = [Path(sysconfig.get_path("stdlib"), f"{module}.py") for module in modules]
    output = project.python(Path(__file__).with_name("compare_copies.py"), *paths).stdout
    assert int(output) > 800
