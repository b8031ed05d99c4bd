"""Have one host show each value: show.py HOST KIT [expand]. A form feed ends each one."""

import io
import json
import sys

import panes
import values

to_raise = None  # what `fail` raises in place of its own error


def fail(value):
    raise to_raise or ValueError(id(value) and "failed")


def identity(value):
    return value


def with_traceback(value):
    import traceback

    try:
        fail(value)
    except Exception as error:
        frames = traceback.walk_tb(error.__traceback__.tb_next)
        lines = traceback.StackSummary.extract(frames, capture_locals=True).format()
        return "".join(lines + traceback.format_exception_only(error))


def with_pysnooper(value):
    import pysnooper

    out = io.StringIO()
    pysnooper.snoop(out, color=False, normalize=True, watch=("[value]",))(identity)(value)
    return out.getvalue().partition("Elapsed time")[0]


def with_cheap_repr(value):
    from cheap_repr import cheap_repr

    return cheap_repr(value)


def with_snoop(value):
    import snoop

    out = io.StringIO()
    snoop.Config(out=out, columns="").snoop(identity)(value)
    return out.getvalue()


def with_hunter(value, **options):
    import hunter

    out = io.StringIO()
    with hunter.trace(function="identity", action=hunter.CallPrinter(stream=out, **options)):
        identity(value)
    return out.getvalue()


def with_hunter_repr(value):
    return with_hunter(value, repr_func="repr")


def with_pdb(value):
    import pdb

    commands = "args\ndisplay [value]\nreturn\nretval\ncontinue\n"
    out = io.StringIO()
    debugger = pdb.Pdb(stdin=io.StringIO(commands), stdout=out, nosigint=True, readrc=False)
    debugger.use_rawinput = False
    debugger.runcall(identity, value)
    return out.getvalue()


def with_loguru(value):
    from loguru import logger

    out = io.StringIO()
    logger.remove()
    logger.add(out, format="{message}", diagnose=True, backtrace=False)
    try:
        fail(value)
    except Exception:
        logger.exception("caught")
    return out.getvalue()


def with_rich(value):
    from rich.console import Console

    console = Console(file=io.StringIO(), width=200)
    try:
        fail(value)
    except Exception:
        console.print_exception(show_locals=True, width=200, extra_lines=0)
    return console.file.getvalue()


def with_structlog(value):
    from structlog.tracebacks import ExceptionDictTransformer

    try:
        fail(value)
    except Exception:
        stacks = ExceptionDictTransformer(show_locals=True, locals_max_string=200)(sys.exc_info())
    return stacks[0]["frames"][1]["locals"]["value"] + stacks[0]["exc_value"]


def with_sentry(value):
    from sentry_events import exception_for

    exception = exception_for(fail, value)
    return json.dumps([exception["value"], exception["stacktrace"]["frames"][-1]["vars"]])


def with_rollbar(value):
    from reporters import rollbar_frames

    return json.dumps(rollbar_frames(fail, value))


def with_elastic_apm(value):
    from reporters import elastic_apm_frames

    return json.dumps(elastic_apm_frames(fail, value))


def with_logfire(value):
    from reporters import logfire_attributes

    attributes = logfire_attributes(identity, value)
    return str([attributes.get(name) for name in ("value", "return", "logfire.json_schema")])


def with_django(value):
    panes.set_up_django()
    from django.views.debug import ExceptionReporter

    try:
        fail(value)
    except Exception:
        kind, error, traceback = sys.exc_info()
        data = ExceptionReporter(None, kind, error, traceback.tb_next).get_traceback_data()
    return str([data["exception_value"], data["frames"][-1]["vars"]])


def with_pytest(value):
    import pytest

    with pytest.raises(Exception) as caught:  # noqa: PT011
        fail(value)
    caught.traceback = caught.traceback[1:]
    return str(caught.getrepr(showlocals=True, funcargs=True, tbfilter=False))


def with_viztracer(value):
    from viztracer import VizTracer

    with VizTracer(1000, verbose=0, log_func_args=True, output_file="trace.json") as tracer:
        identity(value)
    calls = (each for each in tracer.data["traceEvents"] if each["name"].startswith("identity"))
    return next(calls)["args"]["func_args"]["value"]


def failures(*checks):
    messages = []
    for check, *arguments in checks:
        try:
            check(*arguments)
        except AssertionError as error:
            messages.append(str(error))
    assert len(messages) == len(checks)
    return "\n".join(messages)


def with_unittest(value):
    import unittest

    class Case(unittest.TestCase):
        def runTest(self):
            with self.subTest(value=value):
                self.fail("in a subtest")

    case = Case()
    ((subtest, _),) = case.run().failures
    return subtest.id() + failures(
        (case.assertIsNone, value),
        (case.assertEqual, [value], []),
        (case.assertEqual, {"key": value}, {}),
        (case.assertCountEqual, [[value]], []),
    )


def with_mock(value, module="unittest.mock"):
    from importlib import import_module

    mock = import_module(module)
    ship = mock.Mock(return_value=None)
    ship(value, order=value)
    return failures(
        (ship.assert_not_called,),
        (ship.assert_called_with,),
        (ship.assert_has_calls, [mock.call()]),
    )


def with_mock_backport(value):
    return with_mock(value, "mock")


def with_logging(value):
    import logging

    logger = logging.Logger("shop")
    logger.addHandler(logging.StreamHandler(out := io.StringIO()))
    logger.error("%r", value)
    logger.error("%s and %a", value, value)
    logger.error("%(value)r", {"value": value})
    logger.error(value)
    return out.getvalue()


def with_asyncio(value):
    import asyncio

    loop = asyncio.new_event_loop()
    done, failed = loop.create_future(), loop.create_future()
    done.set_result(value)
    failed.set_exception(ValueError(value))
    failed.exception()
    text = repr([done, failed, loop.call_soon(identity, value)])
    loop.close()
    return text


def kit(name):
    """Yields the values of that name. For `errors`, it sets what `fail` raises."""
    global to_raise  # noqa: PLW0603
    if name == "harmless":
        yield from values.HARMLESS
    elif name == "errors":
        for make, _ in values.ERRORS:
            to_raise = make()
            yield None
    elif name == "rows":
        import rows

        yield from rows.lazy_values()
    else:
        yield from (make() for make, _ in values.HAZARDS)


def text_of(host, value):
    if hasattr(panes, host):
        return getattr(panes, host)(value, expand="expand" in sys.argv)
    return globals()[f"with_{host}"](value)


if __name__ == "__main__":
    for each in kit(sys.argv[2]):
        print(text_of(sys.argv[1], each), end="\f")
