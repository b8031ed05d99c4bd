"""A small project with a hang, a query and a listed type, and a run of it."""

import sys
from pathlib import Path

RELEASED_LOG = Path(__file__).parent / "fixtures" / "released.jsonl"

SHOP = """
    import subprocess


    class Order:
        def __repr__(self):
            return f"Order({self.name})"

        def __getattr__(self, key):
            try:
                return self.fields[key]
            except Exception:
                raise AttributeError(f"{self!r} has no {key}") from None


    class RushOrder(Order):
        pass


    class Stock:
        def __repr__(self):
            # Asks the warehouse.
            return subprocess.check_output(["echo", "7"], text=True)


    class Storage:
        def __repr__(self):
            return "Storage()"
"""

MAIN = """
    import reprlint, shop

    def publish(value):
        reprlint.safe_repr(value)

    for _ in range(3):
        publish(shop.Stock())
    for _ in range(1200):
        publish(shop.Storage())
    publish(shop.Order())
"""


def write_shop(project):
    project.write("shop.py", SHOP)
    project.write("main.py", MAIN)
    project.write("list", "shop.Storage\n")


def run_shop(project):
    """Appends to run.jsonl."""
    project.run(
        sys.executable, "main.py", env={"REPRLINT_LOG": "run.jsonl", "REPRLINT_EXCLUDE": "list"}
    )
