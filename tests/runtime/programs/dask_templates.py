"""Render lazy Dask and xarray values with Jinja, and record the order in which work is done."""

import dask
import dask.array
import jinja2
import numpy as np
import xarray

dask.config.set(scheduler="synchronous")
events = []


def load(number):
    events.append(f"load {number}")
    return np.full(4, number)


def rows(table):
    for index in range(table.sizes["row"]):
        events.append(f"row {index}")
        yield table.isel(row=index).sum()


parts = [dask.array.from_delayed(dask.delayed(load)(n), (4,), int) for n in range(2)]
table = xarray.DataArray(dask.array.stack(parts), dims=("row", "column"))
print("before:", events)
template = jinja2.Template("{% for row in rows %}{{ loop.index }}={{ row.values }} {% endfor %}")
print(template.render(rows=rows(table)))
print("after:", events)
