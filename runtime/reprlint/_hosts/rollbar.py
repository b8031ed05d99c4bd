"""Rollbar: the locals and the message of an exception, and the extra data of any report."""

from types import SimpleNamespace

from reprlint._hosts._looks import reporting
from reprlint._hosts._patches import Patches
from reprlint._hosts._reports import affordable, serializing
from reprlint._hosts._text import GuardedStr, guarded_repr, guarded_str
from reprlint._hosts._values import is_scalar


def hook(patches: Patches) -> None:
    rollbar = patches.module("rollbar")
    patches.wrap(rollbar, "_walk_trace_chain", reporting)
    patches.wrap(rollbar, "_serialize_frame_data", lambda write: lambda obj: write(affordable(obj)))
    patches.shadow_within(rollbar._trace_data, str=GuardedStr)
    patches.wrap(patches.module("rollbar.lib.traverse"), "traverse", serializing)
    keys = patches.module("rollbar.lib")
    patches.wrap(
        keys,
        "force_lower",
        lambda lower: lambda key: lower(key if is_scalar(key) else guarded_str(key)),
    )
    patches.shadow_within(keys.circular_reference_label, str=GuardedStr)
    # It draws the number of stars for a secret at random, which the guard would refuse.
    scrubber = patches.module("rollbar.lib.transforms.scrub").ScrubTransform
    patches.shadow(scrubber.redact, random=SimpleNamespace(randint=max))
    serializer = patches.module("rollbar.lib.transforms.serializable").SerializableTransform
    patches.shadow_within(serializer.transform_custom, repr=guarded_repr)
    patches.shadow_within(serializer.transform_dict, str=GuardedStr)
