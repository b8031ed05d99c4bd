"""VizTracer: arguments and results through its `log_func_repr` hook, and logged variables."""

import sys
import time
from _thread import get_ident
from collections.abc import Callable
from importlib import import_module
from types import BuiltinFunctionType, FrameType
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import guarded_text
from reprlint._hosts._values import StandIn, class_attribute, is_scalar
from reprlint._native import get_settings, safe_repr, wait_for_reprs

Method = Callable[..., Any]

_PLUGIN = "reprlint.viztracer"
_PATIENCE = 5  # seconds to wait for a repr after the time at which the guard cuts it


def hook(patches: Patches) -> None:
    module = patches.module("viztracer.viztracer")
    tracer = module.VizTracer
    if not hasattr(tracer, "log_func_repr"):
        raise LookupError("VizTracer has no log_func_repr")
    patches.shadow(tracer.add_variable, repr=safe_repr)
    patches.wrap(tracer, "add_func_exec", _add_func_exec)
    patches.wrap(tracer, "log_var", _log_var)
    patches.wrap(tracer, "start", _start)
    patches.wrap(tracer, "stop", _stop)
    patches.replace(tracer, "init_kwargs", _with_plugin(tracer.init_kwargs))
    if (running := module.get_tracer()) is not None:
        _guard(running)


class _GuardedFormatter:
    """The user's own `log_func_repr`, such as objprint's."""

    def __init__(self, formatter: Callable[[object], str]) -> None:
        self._formatter = formatter

    def __call__(self, obj: object) -> str:
        return guarded_text(self._formatter, obj)


def _guard(tracer: Any) -> None:
    # VizTracer can pass a C NULL, which only a native function survives, so none is ever wrapped.
    formatter = tracer.log_func_repr
    if formatter is None or formatter is repr:
        tracer.log_func_repr = safe_repr
    elif not isinstance(formatter, BuiltinFunctionType | _GuardedFormatter):
        tracer.log_func_repr = _GuardedFormatter(formatter)


def _with_plugin(init_kwargs: Any) -> property:
    """A spawned child may make its tracer from these, and VizTracer leaves the plugins out."""

    def wrapper(self: object) -> Any:
        plugins = {"plugins": [_PLUGIN]} if _PLUGIN in sys.modules else {}
        return plugins | init_kwargs.fget(self)

    return property(_untraced(wrapper, init_kwargs.fget))


def _untraced(wrapper: Method, original: Method) -> Method:
    """Give `wrapper` the file name of `original`.

    VizTracer leaves its own files out of the trace, with all that they call, and attaches a
    logged value to the innermost frame that it did trace.
    """
    wrapper.__code__ = wrapper.__code__.replace(co_filename=original.__code__.co_filename)
    return wrapper


def _start(start: Method) -> Method:
    def wrapper(self: object, *args: object, **kwargs: object) -> Any:
        _guard(self)
        return start(self, *args, **kwargs)

    return _untraced(wrapper, start)


def _stop(stop: Method) -> Method:
    """Stopping frees what another thread is filling with reprs, which then crashes the process.

    So this first lets no thread start on a call's values, and waits for those that have.
    """

    def wrapper(self: Any, *args: object, **kwargs: object) -> Any:
        if not (self.enable and (self.log_func_args or self.log_func_retval)):
            return stop(self, *args, **kwargs)
        before = self.log_func_args, self.min_duration / 1000  # it is read in ns, and set in us
        # No call is then long enough to be recorded, so its result is not formatted either.
        self.log_func_args, self.min_duration = False, 1e12
        try:
            _wait_for_formatters(self.log_func_repr)
            return stop(self, *args, **kwargs)
        finally:
            self.log_func_args, self.min_duration = before

    return _untraced(wrapper, stop)


def _wait_for_formatters(formatter: object) -> None:
    deadline = time.monotonic() + get_settings()["max_time"] + _PATIENCE
    while wait_for_reprs(max(deadline - time.monotonic(), 0)) and time.monotonic() < deadline:
        # Ours for the user's formatter is Python, so a thread can be in it but not in the guard.
        if not isinstance(formatter, _GuardedFormatter) or not _is_formatter_running():
            return
        time.sleep(0.001)


def _is_formatter_running() -> bool:
    """Whether it is on another thread's stack."""
    frames = sys._current_frames()
    del frames[get_ident()]
    for top in frames.values():
        frame: FrameType | None = top
        while frame is not None:
            if frame.f_code is _GuardedFormatter.__call__.__code__:
                return True
            frame = frame.f_back
    return False


def _add_func_exec(add_func_exec: Method) -> Method:
    def wrapper(self: object, name: str, val: object, lineno: int) -> Any:
        # VizTracer formats the value as an f-string does.
        if class_attribute(val, "__format__")[0] is not object:
            text = guarded_text(format, val)
        elif class_attribute(val, "__str__")[0] is not object:
            text = guarded_text(str, val)
        else:
            text = safe_repr(val)
        return add_func_exec(self, name, text, lineno)

    return _untraced(wrapper, add_func_exec)


def _log_var(log_var: Method) -> Method:
    def wrapper(self: object, name: str, var: object, cond: bool = True) -> Any:
        if cond and not is_scalar(var) and not issubclass(type(var), int | float):
            objstr = import_module("objprint").objstr
            var = StandIn(guarded_text(lambda value: objstr(value, color=False), var))
        return log_var(self, name, var, cond)

    return _untraced(wrapper, log_var)
