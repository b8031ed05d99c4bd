"""The VizTracer plugin: `viztracer --plugins reprlint.viztracer --log_func_args -- script.py`."""

from viztracer.vizplugin import VizPluginBase as _VizPluginBase

from reprlint import _hosts

__all__ = ["get_vizplugin"]


class _Plugin(_VizPluginBase):  # type: ignore[misc]
    def support_version(self) -> str:
        return "1.1.1"


def get_vizplugin(arguments: str) -> _VizPluginBase:
    """VizTracer's entry point. It calls this in each traced process, before tracing starts."""
    _hosts.install("viztracer")
    return _Plugin()
