"""Hooks the tools that call repr() on a program's values.

Each host has a module here with one function, `hook(patches)`, which runs once the host has been
imported. `reprlint run` imports this package in every process, so it loads nothing else until then.
"""

import sys

from reprlint._hosts._imports import when_imported

# The module whose import brings each host in, and its adapter in this package.
_ADAPTERS = {
    "_pydevd_bundle.pydevd_suspended_frames": "debugpy",
    "_pytest.assertion": "pytest",
    "cheap_repr": "cheap_repr",
    "hunter": "hunter",
    "loguru": "loguru",
    "pdb": "pdb",
    "pysnooper": "pysnooper",
    "rich.pretty": "rich",
    "rich.traceback": "rich_traceback",
    "sentry_sdk": "sentry",
    "snoop": "snoop",
    "traceback": "traceback",
    "viztracer": "viztracer",
}


def install(*hosts: str) -> None:
    """Hook the named hosts, or all of them, now or when they are imported. Repeats do nothing."""
    for module, host in _ADAPTERS.items():
        if host in hosts or not hosts:
            when_imported(module, _hook)


def _hook(module: str) -> None:
    from importlib import import_module

    from reprlint._hosts._patches import Patches

    host = _ADAPTERS[module]
    patches = Patches()
    try:
        import_module(f"{__name__}.{host}").hook(patches)
    except Exception as error:
        patches.undo()
        # Not warnings.warn(), which under -W error would break the program's import of the host.
        if sys.stderr is not None:
            sys.stderr.write(
                f"reprlint: warning: this version of {host} is not supported, "
                f"so it is left unguarded ({error})\n"
            )
