"""Django: the debug page, and the e-mail that reports an error to a site's admins."""

from collections.abc import Callable
from typing import Any

from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import guarded_pprint
from reprlint._hosts._text import GuardedStr, guarded_repr, guarded_str, stand_in, uninspected
from reprlint._hosts._values import StandIn, can_disguise, guarded_isinstance, is_opaque

Method = Callable[..., Any]


def hook(patches: Patches) -> None:
    debug = patches.module("django.views.debug", alone=True)
    get_data = debug.ExceptionReporter.get_traceback_data
    patches.shadow_within(get_data, pprint=_pprint, str=GuardedStr)
    patches.wrap(debug.ExceptionReporter, "get_traceback_data", _get_traceback_data)
    cleanser = debug.SafeExceptionReporterFilter
    patches.shadow(cleanser.cleanse_special_types, isinstance=guarded_isinstance)
    patches.wrap(cleanser, "cleanse_special_types", _cleanse_special_types)
    patches.wrap(cleanser, "cleanse_setting", _cleanse_setting)


def _pprint(value: object) -> str:
    try:
        return str(guarded_pprint().pformat(value))
    except Exception:
        return guarded_repr(value)


def _cleanse_special_types(method: Method) -> Method:
    def wrapper(self: Any, request: object, value: object) -> Any:
        has_secrets = getattr(request, "sensitive_post_parameters", None) and self.is_active(
            request
        )
        if has_secrets and can_disguise(value) and is_opaque(value):
            return StandIn(uninspected(value))  # it may be a proxy for the posted form
        return method(self, request, value)

    return wrapper


def _cleanse_setting(method: Method) -> Method:
    def wrapper(self: object, key: object, value: object) -> Any:
        may_be_walked = issubclass(type(value), dict | list | tuple) or can_disguise(value)
        is_hazard = may_be_walked and is_opaque(value)
        return method(self, key, StandIn(uninspected(value)) if is_hazard else value)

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
