"""Usage: play.py MODULE [SCENARIO...]

Plays each of a module's scenarios guarded, untraced and with plain repr. Then it runs each program
under a tracer, which meets the library's own objects in the middle of their work. Each line of
output is JSON that says what happened.
"""

import contextlib
import faulthandler
import importlib
import json
import sys

from viztracer import VizTracer

import reprlint
import scenario

module, *chosen = sys.argv[1:]
library = importlib.import_module(module)
server_activity = getattr(library, "server_activity", scenario.server_activity)
tracer = VizTracer(
    tracer_entries=1000,
    verbose=0,
    log_func_args=True,
    log_func_retval=True,
    log_func_repr=reprlint.safe_repr,
    ignore_c_function=True,
    register_global=False,
)


def end_of(program, look):
    faulthandler.dump_traceback_later(60, exit=True)
    try:
        return {"state": repr(program(look))}
    except Exception as error:
        return {"error": repr(error)}


def play(name, program, action, formatter):
    seen = {}

    def describe(self):
        return f"Value({action(self.subject)!r})"

    def look(subject):
        # A class of its own, since the guard remembers what it has seen of each.
        value = type(name, (), {"__repr__": describe})()
        value.subject = subject
        before = server_activity()
        seen["text"] = formatter(value)
        seen["requests"] = server_activity() - before

    return end_of(program, look) | seen


def trace(program, *, is_traced):
    before = server_activity()
    with contextlib.ExitStack() as stack:
        if is_traced:
            stack.callback(tracer.stop)
            tracer.start()
        end = end_of(program, lambda subject: None)
    return end | {"requests": server_activity() - before}


def report(name, expected, runs):
    print(json.dumps({"name": name, "expected": expected, **runs}), flush=True)


def main():
    scenarios = [each for each in scenario.SCENARIOS if each.name in chosen or not chosen]
    for name, expected, program, action in scenarios:
        # The guard goes first, so that it also meets the library's caches empty.
        ways = {"guarded": reprlint.safe_repr, "untraced": lambda value: None, "plain": repr}
        if expected == "refused_untried":
            del ways["plain"]
        report(name, expected, {way: play(name, program, action, ways[way]) for way in ways})

    for program in dict.fromkeys(each.program for each in scenarios):
        trace(program, is_traced=False)  # so that the next two start alike
        runs = {
            "guarded": trace(program, is_traced=True),
            "untraced": trace(program, is_traced=False),
        }
        report(program.__name__, "traced", runs)


if __name__ == "__main__":  # which it is not in a spawned child
    main()
