"""The pytest plugin. It does nothing without `--reprlint`, or `reprlint = true` in the ini file."""

# pytest loads this in every run, and before 7.0 it lacks the types named here.
from __future__ import annotations

import pytest

from reprlint import _hosts

_HELP = "guard the reprs in tracebacks, assertion messages and --pdb with reprlint"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("reprlint").addoption("--reprlint", action="store_true", help=_HELP)
    parser.addini("reprlint", _HELP, type="bool", default=False)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("reprlint") or config.getini("reprlint"):
        _hosts.install("pytest", "pdb", "traceback", "unittest", "mock")
