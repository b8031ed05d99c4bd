"""Jupyter's kernel: the message of an exception, which it sends beside IPython's traceback."""

from reprlint._hosts._patches import Patches
from reprlint._hosts._text import GuardedStr


def hook(patches: Patches) -> None:
    kernel = patches.module("ipykernel.ipkernel").IPythonKernel
    shell = patches.module("ipykernel.zmqshell").ZMQInteractiveShell
    patches.shadow_within(kernel.do_execute, str=GuardedStr)
    patches.shadow_within(shell._showtraceback, str=GuardedStr)
