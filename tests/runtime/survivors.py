"""Usage: survivors.py WORKLOAD

Runs a program, and then formats the objects that it left alive, a few for each distinct `__repr__`,
guarded and plainly. The last line of output maps each repr to null, or to the text that differed.
"""

import collections
import gc
import json
import runpy
import sys

from reprlint.adapters import guarded_repr

FEW = 3

kept = runpy.run_path(sys.argv[1], run_name="__main__")
samples = collections.defaultdict(list)
for value in gc.get_objects():
    owner = next(base for base in type.mro(type(value)) if "__repr__" in vars(base))
    name = f"{vars(type)['__module__'].__get__(owner)}.{owner.__qualname__}"
    if len(samples[name]) < FEW:
        samples[name].append(value)

# All are guarded first, so that no plain repr fills a cache for them.
texts = {name: [guarded_repr(value) for value in values] for name, values in samples.items()}
outcomes = {}
for name, values in samples.items():
    for value, text in zip(values, texts[name], strict=True):
        try:
            plain = repr(value)
        except Exception:
            continue
        outcomes[name] = outcomes.get(name) or (None if text == plain else text)
print(json.dumps(outcomes))
