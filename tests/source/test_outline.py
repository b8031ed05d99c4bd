"""The skimmer's outline, and the trees lowered from tree-sitter's, equal CPython's `ast`.

Every comparison also parses every statement, and fails if any part of one is left unknown.
"""

import os
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import run

HERE = Path(__file__).parent
BATCH = 200


@pytest.fixture
def compare():
    """A function that asserts that files have no difference, and returns how many CPython took."""
    program = os.environ.get("REPRLINT_OUTLINE_DUMP")
    assert program, "scripts/test builds outline_dump, and names it in REPRLINT_OUTLINE_DUMP"

    def compare_files(paths, *flags):
        def compare_batch(start):
            batch = paths[start : start + BATCH]
            result = run(sys.executable, HERE / "ast_dump.py", program, *flags, *batch, timeout=600)
            *differences, count = result.stdout.splitlines()
            assert not differences, "\n".join(differences)
            return int(count)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return sum(pool.map(compare_batch, range(0, len(paths), BATCH)))

    return compare_files


def standard_library(*left_out):
    root = Path(sysconfig.get_path("stdlib"))
    return [
        path
        for path in sorted(root.rglob("*.py"))
        if not {"site-packages", *left_out} & set(path.relative_to(root).parts)
    ]


def test_trees_of_awkward_syntax(compare):
    fixtures = [
        path
        for path in (HERE / "fixtures").glob("syntax_3_*.txt")
        if int(path.stem.rpartition("_")[2]) <= sys.version_info.minor
    ]
    assert compare(fixtures, "--trees") == len(fixtures) >= 2


def test_trees_of_the_standard_library(compare):
    assert compare(standard_library("test", "tests", "idlelib", "encodings"), "--trees") > 400


@pytest.mark.heavy
def test_outline_of_the_standard_library_with_its_tests(compare):
    assert compare(standard_library()) > 500


@pytest.mark.heavy
def test_outline_of_the_accuracy_environment(compare, accuracy_packages):
    assert compare(sorted(accuracy_packages.rglob("*.py"))) > 10_000
