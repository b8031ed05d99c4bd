"""Have one host show each value: show.py HOST hazards|harmless. A form feed ends each one."""

import io
import json
import sys

import values


def fail(value):
    raise ValueError(id(value) and "failed")


def identity(value):
    return value


def with_traceback(value):
    import traceback

    try:
        fail(value)
    except ValueError as error:
        frames = traceback.walk_tb(error.__traceback__.tb_next)
        return "".join(traceback.StackSummary.extract(frames, capture_locals=True).format())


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

    commands = "args\np value\npp value\nvalue\ndisplay [value]\nreturn\nretval\ncontinue\n"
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
    except ValueError:
        logger.exception("caught")
    return out.getvalue()


def with_rich(value):
    from rich.console import Console

    console = Console(file=io.StringIO(), width=200)
    try:
        fail(value)
    except ValueError:
        console.print_exception(show_locals=True, width=200, extra_lines=0)
    return console.file.getvalue()


def with_structlog(value):
    from structlog.tracebacks import ExceptionDictTransformer

    try:
        fail(value)
    except ValueError:
        stacks = ExceptionDictTransformer(show_locals=True)(sys.exc_info())
    return stacks[0]["frames"][-1]["locals"]["value"]


def with_sentry(value):
    from sentry_events import event_for

    return json.dumps(event_for(fail, value)["vars"])


if __name__ == "__main__":
    show = globals()[f"with_{sys.argv[1]}"]
    shown = values.HARMLESS if sys.argv[2] == "harmless" else (f() for f, _ in values.HAZARDS)
    for each in shown:
        print(show(each), end="\f")
