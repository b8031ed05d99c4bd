"""Hooks the tools that call repr() on a program's values.

Each host has an adapter here: a module whose `hook(patches)` runs once the host has been imported.
`reprlint run` imports this package in every process, so it loads little else until then.
"""

from __future__ import annotations

from reprlint._hosts._imports import when_imported

# Each adapter, and the module whose import brings its host in.
_ADAPTERS = {
    "asyncio": "asyncio",
    "cheap_repr": "cheap_repr",
    "debug_toolbar": "debug_toolbar",
    "debugpy": "_pydevd_bundle.pydevd_suspended_frames",
    "django": "django.views.debug",
    "elastic_apm": "elasticapm",
    "hunter": "hunter",
    "ipykernel": "ipykernel.ipkernel",
    "ipython": "IPython",
    "jedi": "jedi",
    "logfire": "logfire",
    "logging": "logging",
    "loguru": "loguru",
    "marimo": "marimo",
    "mock": "mock.mock",
    "pdb": "pdb",
    "pudb": "pudb.var_view",
    "pycharm": "_pydevd_bundle",
    "pysnooper": "pysnooper",
    "pytest": "_pytest",
    "rich": "rich",
    "rollbar": "rollbar",
    "sentry": "sentry_sdk",
    "snoop": "snoop",
    "spyder": "spyder_kernels.utils.nsview",
    "structlog": "structlog",
    "traceback": "traceback",
    "unittest": "unittest",
    "viztracer": "viztracer",
    "werkzeug": "werkzeug.debug.repr",
}

# What these print is the program's own output.
_ON_REQUEST = ("asyncio", "logging")

_requested: set[object] = set()


def install(*hosts: str) -> None:
    """Hook the named hosts, now or when they are imported. Repeats do nothing."""
    for host in hosts:
        _request(host, _ADAPTERS[host], f"{__name__}.{host}:hook")


def install_defaults() -> None:
    """Hook every host but those on request, with the adapters of other packages too."""
    from reprlint._hosts._entry_points import installed_adapters

    install(*(host for host in _ADAPTERS if host not in _ON_REQUEST))
    for module, adapter in installed_adapters():
        _request(module, module, adapter)


def _request(host: str, module: str, adapter: str) -> None:
    def guard() -> None:
        from reprlint._hosts._host import Host

        Host(host).guard(adapter)

    if (module, adapter) not in _requested:
        _requested.add((module, adapter))
        when_imported(module, guard)
