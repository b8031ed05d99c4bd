"""The worker of `reprlint probe`, which runs in the interpreter being probed.

The executable embeds these files and unpacks them under another name, so they import nothing
else from reprlint. That interpreter may be as old as Python 3.9.
"""
