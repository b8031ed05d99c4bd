"""A correct program that never finishes under `viztracer --log_func_args`.

A tracer calls repr(self) as `Operator.__init__` begins, before `_name` is set. scripts/quickstart
finds that hazard and the unbounded repr of `Samples`, and then traces this file.
"""

from collections.abc import Callable, Iterable


class Operator:
    def __init__(self, name: str, overloads: dict[str, Callable[[Iterable[int]], int]]) -> None:
        self._name = name
        self._overloads = overloads

    def __repr__(self) -> str:
        return f"Operator({self._name!r})"

    def __getattr__(self, key: str) -> Callable[[Iterable[int]], int]:
        try:
            return self._overloads[key]
        except Exception:
            raise AttributeError(f"{self!r} has no overload {key!r}") from None


class Samples:
    def __init__(self, values: Iterable[int]) -> None:
        self.values = list(values)

    def __repr__(self) -> str:
        return "Samples(" + " ".join(str(value) for value in self.values) + ")"


def apply(operator: Operator, samples: Samples) -> int:
    return operator.default(samples.values)


if __name__ == "__main__":
    total = Operator("total", {"default": sum})
    print(apply(total, Samples([1, 2, 3])))
    print(apply(total, Samples(range(1_000_000))))
