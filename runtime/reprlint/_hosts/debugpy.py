"""debugpy, and the pydevd that it is built on: variables, watches, hovers and the debug console.

Jupyter's debugger lists its variables with the same classes. pydevd's `StrPresentationProvider`
hook sees only the outermost value, and its answer is cached per type, so this guards the formatter
behind that hook. Other providers still come first.
"""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from types import FrameType
from typing import Any

from reprlint._hosts import _pydevd
from reprlint._hosts._asking import holds, is_withheld
from reprlint._hosts._looks import LISTING, Look, frames_of
from reprlint._hosts._panes import OWN_CHILDREN, Unread, shown, unread
from reprlint._hosts._patches import Patches
from reprlint._hosts._printers import formatting
from reprlint._hosts._pydevd import PACKAGE
from reprlint._hosts._reading import guarded_eval, guarded_isinstance
from reprlint._hosts._text import guarded_repr, guarded_str
from reprlint._hosts._values import can_disguise, class_name, is_scalar
from reprlint._hosts._views import by_type, original
from reprlint._native import Hidden

Method = Callable[..., Any]

_LONGEST_LIST = 300  # of a longer one, pydevd's XML gives only the length
_ASKING = ("repl", "clipboard")  # the debug console, and Copy Value

_is_asked = ContextVar("is_asked", default=False)
_hovered: ContextVar[str | None] = ContextVar("hovered", default=None)


def hook(patches: Patches) -> None:
    patches.module("_pydev_bundle")
    formatter = patches.module(f"{PACKAGE}.pydevd_safe_repr").SafeRepr
    patches.shadow(formatter._repr_obj, repr=_repr)
    patches.wrap(formatter, "_repr", _formatting)
    patches.wrap(formatter, "_is_long_iter", _formatting)

    resolver = patches.module(f"{PACKAGE}.pydevd_resolver")
    _pydevd.guard_attributes(patches, resolver)
    patches.shadow_within(resolver._does_obj_repr_evaluate_to_obj, isinstance=guarded_isinstance)
    patches.replace(resolver, "hasattr_checked", resolver.hasattr)
    patches.wrap(resolver.DictResolver, "key_to_str", _key_to_str)

    frames = patches.module(f"{PACKAGE}.pydevd_suspended_frames")
    patches.wrap(frames._ObjectVariable, "__init__", _variable_init)
    patches.wrap(frames._AbstractVariable, "get_var_data", _get_var_data)
    for variable in (frames._FrameVariable, frames._ObjectVariable):
        patches.wrap(variable, "get_children_variables", _get_children_variables)
    _pydevd.wrap(patches, resolver, "get_var_scope", _get_var_scope)

    writer = patches.module(f"{PACKAGE}.pydevd_xml")
    patches.shadow_within(writer.get_variable_details, repr=_repr)  # if its formatter raises
    patches.wrap(writer, "get_variable_details", _xml_details)
    stacks = patches.module(f"{PACKAGE}.pydevd_frame_utils")
    for name in ("create_frames_list_from_exception_cause", "create_frames_list_from_traceback"):
        _pydevd.wrap(patches, stacks, name, _create_frames_list)
    _pydevd.hook_paths(patches)
    _pydevd.hook_listings(patches)
    patches.when_imported(
        "pydevd_plugins.extensions.types.pydevd_plugin_pandas_types", _hook_pandas
    )
    patches.when_imported("pydevd", _hook_commands)


def _hook_pandas(patches: Patches) -> None:
    module = patches.module("pydevd_plugins.extensions.types.pydevd_plugin_pandas_types")
    _pydevd.guard_attributes(patches, module)
    patches.set(module, "repr", _repr)


def _hook_commands(patches: Patches) -> None:
    patches.module("pydevd")
    _pydevd.hook_commands(patches)
    _pydevd.hook_completer(patches)
    _pydevd.hook_messages(patches, "pydevd_net_command_factory_xml")
    commands = patches.module(f"{PACKAGE}.pydevd_comm")
    _pydevd.wrap(patches, commands, "internal_evaluate_expression_json", _evaluate)
    patches.shadow_within(patches.module(f"{PACKAGE}.pydevd_vars").eval_in_context, eval=_eval)


def _repr(obj: object) -> str:
    return repr(obj) if _is_asked.get() else guarded_repr(obj)


def _formatting(method: Method) -> Method:
    guarded = formatting(method)
    return lambda self, obj, *args: (method if _is_asked.get() else guarded)(
        self, original(obj), *args
    )


def _key_to_str(method: Method) -> Method:
    def wrapper(self: object, key: object, fmt: dict[str, bool] | None = None) -> Any:
        uses_formatter = fmt is not None and fmt.get("hex", False)
        return method(self, key, fmt) if is_scalar(key) or uses_formatter else guarded_repr(key)

    return wrapper


def _get_var_scope(function: Method) -> Method:
    """It asks whether a value is a function or a class, to put it in a group."""

    def wrapper(name: str, value: object, *args: object) -> Any:
        return function(name, by_type(value) if can_disguise(value) else value, *args)

    return wrapper


def _variable_init(method: Method) -> Method:
    def wrapper(
        self: object, debugger: object, name: str, value: object, *args: object, **kwargs: object
    ) -> Any:
        return method(self, debugger, name, shown(value), *args, **kwargs)

    return wrapper


def _get_children_variables(method: Method) -> Method:
    """The children are formatted afterwards, one by one, and so each keeps its listing's look."""

    def wrapper(self: Any, *args: object, **kwargs: object) -> Any:
        look = Look(LISTING, frames_of(*_exceptions_stopped_at(self.py_db)))
        children = look.run(method, self, *args, **kwargs)
        for variable in children:
            variable._reprlint_look = look
        return children

    return wrapper


def _create_frames_list(function: Method) -> Method:
    """The list keeps its exception, whose message is later written by `str` and by `%s`."""

    def wrapper(*args: object, **kwargs: object) -> Any:
        frames = function(*map(original, args), **kwargs)
        if frames is not None and frames.exc_desc is not None:
            frames.exc_desc = by_type(frames.exc_desc)
        return frames

    return wrapper


def _exceptions_stopped_at(debugger: Any) -> Iterator[object]:
    """With their tracebacks, which an exception that is still on its way does not hold."""
    manager = getattr(debugger, "suspended_frames_manager", None)  # Jupyter's may have none
    for tracker in list(manager._thread_id_to_tracker.values()) if manager else ():
        for frames in list(tracker._thread_id_to_frames_list.values()):
            yield from (original(frames.exc_desc), frames.trace_obj)


def _get_var_data(method: Method) -> Method:
    def wrapper(self: Any, *args: object, **kwargs: object) -> Any:
        look = vars(self).pop("_reprlint_look", None) or Look(None)
        is_asked = kwargs.get("context") in _ASKING and not holds(original(self.value), is_withheld)
        token = _is_asked.set(is_asked)
        try:
            data = look.run(method, self, *args, **kwargs)
        finally:
            _is_asked.reset(token)
        if type(self.value) is Unread:
            data["type"] = ""
            data.setdefault("presentationHint", {})["lazy"] = True
        if self.name in OWN_CHILDREN:
            self.evaluate_name = None
            data.pop("evaluateName", None)
        return data

    return wrapper


def _evaluate(function: Method) -> Method:
    """An editor evaluates whatever the pointer rests on."""

    def wrapper(debugger: object, request: Any, *args: object) -> Any:
        is_hover = request.arguments.context == "hover"
        token = _hovered.set(request.arguments.expression if is_hover else None)
        try:
            return function(debugger, request, *args)
        finally:
            _hovered.reset(token)

    return wrapper


def _eval(code: Any, *scopes: Any) -> Any:
    if (text := _hovered.get()) is None:
        return eval(code, *scopes)
    try:
        return shown(guarded_eval(text, *scopes))
    except Hidden as hidden:
        return unread(hidden, lambda: eval(code, *scopes))


def _xml_details(function: Method) -> Method:
    """For pydevd's XML protocol, which has no formatter: it writes `type: str(value)`."""

    def wrapper(value: Any, *args: object, **kwargs: object) -> Any:
        is_list = type(value) is list or type(value) is tuple
        if not (type(value) is FrameType or (is_list and len(value) > _LONGEST_LIST)):
            kwargs["to_string"] = _labelled
        return function(shown(value), *args, **kwargs)

    return wrapper


def _labelled(value: object) -> str:
    label = type(value) if type(value) is list or type(value) is tuple else class_name(value)
    return f"{label}: {guarded_str(original(value))}"
