"""Has a tool that lists variables show one, within this process."""

import io
import os
import sys
from contextlib import redirect_stdout
from functools import cache
from types import SimpleNamespace
from urllib.parse import unquote


def is_compared(name):
    """With no guard, looking at a `Path` fills in private attributes."""
    return not name.startswith("_")


def jupyter_debugger(value, *, expand):
    from ipykernel.debugger import VariableExplorer

    shell().user_ns["value"] = value
    explorer = VariableExplorer()
    explorer.track()
    rows = [row for row in explorer.get_children_variables() if row["name"] == "value"]
    if expand and rows[0]["variablesReference"]:
        rows += explorer.get_children_variables(rows[0]["variablesReference"])
    explorer.untrack_all()
    return str([(row["name"], row["value"]) for row in rows if is_compared(row["name"])])


def pydevd(value, *, expand):
    import pydevd  # noqa: F401
    from _pydevd_bundle import pydevd_vars, pydevd_xml

    text = pydevd_xml.var_to_xml(value, "value")
    if expand and "isContainer" in text:
        frame = SimpleNamespace(f_globals={}, f_locals={"value": value})
        if hasattr(pydevd_vars, "find_frame"):  # PyCharm's
            pydevd_vars.find_frame = lambda *_: frame
            place = ()
        else:
            place = (SimpleNamespace(find_frame=lambda *_: frame),)
        _, children = pydevd_vars.resolve_compound_variable_fields(*place, 1, 1, "FRAME", "value")
        text += "".join(
            pydevd_xml.var_to_xml(child, name)
            for name, child in children.items()
            if is_compared(name)
        )
    return unquote(text).replace("&lt;", "<")


@cache
def shell():
    os.environ["IPYTHONDIR"] = os.path.abspath(".ipython")
    from IPython.core.interactiveshell import InteractiveShell

    return InteractiveShell.instance(colors="nocolor", display_page=True)


def ipython(value, *, expand):
    from IPython.core.completer import provisionalcompleter

    shell().user_ns["value"] = value
    with redirect_stdout(out := io.StringIO()), provisionalcompleter():
        shell().run_line_magic("whos", "")
        print(shell().object_inspect_text("value"))
        for uses_jedi in (True, False) * expand:
            shell().Completer.use_jedi = uses_jedi
            for typed in ("value.", "value['", "value.y."):
                found = shell().Completer.completions(typed, len(typed))
                print(sorted({each.text for each in found} - {"%unguarded"}))
    return out.getvalue()


def pudb(value, *, expand):
    os.environ["XDG_CONFIG_HOME"] = os.path.abspath(".config")
    import pudb.debugger
    from pudb.var_view import FrameVarInfo, make_var_view

    text = ""
    for stringifier in ("default", "repr"):
        pudb.debugger.CONFIG["stringifier"] = stringifier
        info = FrameVarInfo()
        info.get_inspect_info("value", read_only=False).show_detail = expand
        rows = make_var_view(info, {"value": value}, {})
        text += "".join(f"{row.var_label}: {row.value_str}\n" for row in rows)
    return text


def spyder(value, *, expand):
    from spyder_kernels.utils.nsview import REMOTE_SETTINGS, make_remote_view

    settings = dict.fromkeys(REMOTE_SETTINGS, False) | {"excluded_names": [], "filter_on": True}
    return str(make_remote_view({"value": value, "values": [value]}, settings))


def marimo(value, *, expand):
    from marimo._data._external_storage.get_storage import get_storage_backends_from_variables
    from marimo._data.get_datasets import get_datasets_from_variables
    from marimo._messaging.variables import create_variable_value
    from marimo._plugins.ui._core.registry import UIElementRegistry
    from marimo._runtime.state import StateRegistry
    from marimo._sql.get_engines import get_engines_from_variables

    variables = [("value", value)]
    for registry in (StateRegistry(), UIElementRegistry()):
        registry.register_scope(dict(variables))
    finders = (
        get_datasets_from_variables,
        get_engines_from_variables,
        get_storage_backends_from_variables,
    )
    found = [find(variables) for find in finders]
    return str([create_variable_value("value", value), *found])


def set_up_django():
    import django
    from django.conf import settings

    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # a kernel runs cells in an event loop
    if settings.configured:
        return
    has_toolbar = "debug_toolbar" in sys.argv
    templates = {"page.html": "<body></body>"}
    loaders = [
        ("django.template.loaders.locmem.Loader", templates),
        "django.template.loaders.app_directories.Loader",
    ]
    settings.configure(
        ALLOWED_HOSTS=["testserver"],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
        DEBUG=has_toolbar,
        DEBUG_TOOLBAR_CONFIG={"RENDER_PANELS": True, "ENABLE_STACKTRACES_LOCALS": True},
        INSTALLED_APPS=["django.contrib.staticfiles", "debug_toolbar"] * has_toolbar,
        INTERNAL_IPS=["127.0.0.1"],
        MIDDLEWARE=["debug_toolbar.middleware.DebugToolbarMiddleware"] * has_toolbar,
        ROOT_URLCONF=__name__,
        SECRET_KEY="for tests",
        STATIC_URL="/static/",
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "OPTIONS": {"loaders": loaders},
            }
        ],
    )
    django.setup()


urlpatterns = []


def debug_toolbar(value, *, expand):
    """The context of a template, from the toolbar in its page. Two more panels meet the value."""
    import html
    import re

    set_up_django()
    from django.conf import settings
    from django.core.cache import cache
    from django.shortcuts import render
    from django.test import Client
    from django.urls import clear_url_caches, include, path

    def view(request):
        settings.EXTRA = [value]
        cache.get("key")  # which records this frame's locals
        render(request, "page.html", {"value": [None]})  # a layer to compare the next with
        return render(request, "page.html", {"value": value})

    urlpatterns[:] = [path("", view), path("__debug__/", include("debug_toolbar.urls"))]
    clear_url_caches()
    page = html.unescape(Client().get("/").content.decode())
    assert "EXTRA" in page
    assert "djdt-locals" in page
    panel = page.partition('id="TemplatesPanel"')[2].partition('Panel" class="djdt-panelContent')[0]
    return re.findall(r"\{'value':.*?</code>", panel, re.S)[-1]
