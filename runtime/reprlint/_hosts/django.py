"""Django: the debug page, and the e-mail that reports an error to a site's admins."""

from collections.abc import Callable
from typing import Any

from reprlint._hosts._looks import reporting_own
from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import guarded_pprint
from reprlint._hosts._reading import read
from reprlint._hosts._text import GuardedStr, guarded_repr, guarded_str, stand_in, uninspected
from reprlint._hosts._values import StandIn, can_disguise, has_type, is_opaque
from reprlint._native import Hidden

Method = Callable[..., Any]


def hook(patches: Patches) -> None:
    debug = patches.module("django.views.debug", alone=True)
    get_data = debug.ExceptionReporter.get_traceback_data
    patches.shadow_within(get_data, pprint=_pprint, str=GuardedStr)
    patches.wrap(debug.ExceptionReporter, "get_traceback_data", _get_traceback_data)
    patches.wrap(debug.ExceptionReporter, "get_traceback_data", reporting_own("exc_value"))
    cleanser = debug.SafeExceptionReporterFilter
    patches.wrap(cleanser, "cleanse_special_types", _cleanse_special_types)
    patches.wrap(cleanser, "cleanse_setting", _cleansing)


def _pprint(value: object) -> str:
    try:
        return str(guarded_pprint().pformat(value))
    except Exception:
        return guarded_repr(value)


def _cleanse_special_types(method: Method) -> Method:
    cleanse = _cleansing(method)

    def wrapper(self: Any, request: object, value: object) -> Any:
        has_secrets = getattr(request, "sensitive_post_parameters", None)
        return cleanse(self, request, value) if has_secrets and self.is_active(request) else value

    return wrapper


def _cleansing(method: Method) -> Method:
    """Secrets go by key, so a mapping that cannot be read, or a proxy for one, is not shown."""

    def wrapper(self: object, where: object, value: object) -> Any:
        if not is_opaque(value):
            return method(self, where, value)
        try:
            return read(lambda each: method(self, where, each), value)
        except Hidden:
            may_be_walked = has_type(value, dict | list | tuple) or can_disguise(value)
            text = uninspected(value) if may_be_walked else guarded_repr(value)
            return method(self, where, StandIn(text))

    return wrapper


def _get_traceback_data(method: Method) -> Method:
    """Guards what the templates would format themselves."""

    def wrapper(self: object) -> Any:
        data = method(self)
        for table in data.keys() & {"settings", "request_meta"}:
            data[table] = _written(data[table])
        if "exception_value" in data:  # since Django 6, the exception itself
            data["exception_value"] = _message(data["exception_value"])
        causes: dict[int, StandIn] = {}  # the templates compare one frame's with the next's
        for frame in data["frames"]:
            if (cause := frame.get("exc_cause")) is not None:
                if id(cause) not in causes:
                    causes[id(cause)] = StandIn(_message(cause))
                frame["exc_cause"] = causes[id(cause)]
        return data

    return wrapper


def _message(error: object) -> str:
    try:
        return guarded_str(error)
    except Exception:
        return guarded_repr(error)


def _written(value: object) -> object:
    """Django has already copied these containers, so they hold no cycle."""
    if type(value) is dict:
        return {_written(key): _written(item) for key, item in value.items()}
    if type(value) is list or type(value) is tuple:
        return type(value)(map(_written, value))
    return stand_in(value)
