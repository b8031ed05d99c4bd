from . import console
from .core import Formula

__all__ = ["Formula", "console"]
