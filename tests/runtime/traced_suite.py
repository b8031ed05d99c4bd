"""A pytest plugin that runs each test under VizTracer, and writes down how it ended."""

import json
from pathlib import Path

import pytest
from viztracer import VizTracer

import reprlint

# `callable` does nothing, is native, and accepts the NULL that VizTracer passes.
CALLBACKS = {"nothing": callable, "safe_repr": reprlint.safe_repr}


def pytest_addoption(parser):
    parser.addoption("--callback", choices=CALLBACKS)
    parser.addoption("--outcomes", type=Path)


def pytest_configure(config):
    config.pluginmanager.register(Tracing(config.option.callback, config.option.outcomes))


class Tracing:
    def __init__(self, callback, path):
        self.path = path
        self.outcomes = {}
        self.tracer = VizTracer(
            tracer_entries=1000,
            verbose=0,
            log_func_args=True,
            log_func_retval=True,
            log_func_repr=CALLBACKS[callback],
            ignore_c_function=True,
            register_global=False,
        )

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self):
        self.tracer.start()
        try:
            return (yield)
        finally:
            self.tracer.stop()

    def pytest_runtest_logreport(self, report):
        """A test has a report for each phase and subtest. The first that did not pass stands."""
        if self.outcomes.get(report.nodeid, ["passed"])[0] == "passed":
            self.outcomes[report.nodeid] = [report.outcome, report.longreprtext[-1500:]]

    def pytest_sessionfinish(self):
        self.path.write_text(json.dumps({"tests": self.outcomes, **reprlint.stats()}))
