"""Where arrays keep their numbers. The catalog's summaries name these, and they run checked."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
else:
    Any = object

_TENSOR_CODES = {"float16": "e", "bfloat16": "E", "float32": "f", "float64": "d", "bool": "?"}
_TENSOR_CODES |= dict.fromkeys(("int8", "int16", "int32", "int64"), "q")
_TENSOR_CODES |= dict.fromkeys(("uint8", "uint16", "uint32", "uint64"), "Q")


def tensor_is_at_hand(tensor: Any) -> Any:
    return tensor.device.type in ("cpu", "meta")


def jax_array_is_at_hand(array: Any) -> Any:
    if array.is_deleted():
        return True
    return array.is_ready() and all(each.platform == "cpu" for each in array.sharding.device_set)


def xarray_loads_nothing(value: Any) -> bool:
    """The reprs of earlier releases read small variables from their file."""
    return bool(sys.modules["xarray"].__version__ >= "2023")


def never(array: Any) -> bool:
    return False


def numbers_of_tensor(tensor: Any) -> list[Any]:
    code = _TENSOR_CODES.get(str(tensor.dtype).removeprefix("torch."))
    is_plain = str(tensor.layout) == "torch.strided" and not tensor.is_nested
    if not (code and is_plain and tensor.is_cpu) or tensor.is_neg():
        return []
    try:
        address, room = tensor.data_ptr(), tensor.untyped_storage().nbytes()
    except RuntimeError:  # as inside `vmap`
        return []
    shape, strides, width = tuple(tensor.shape), tensor.stride(), tensor.element_size()
    # A sharded parameter keeps its shape while its storage is freed.
    last = sum((length - 1) * stride for length, stride in zip(shape, strides, strict=True))
    fits = address and (tensor.storage_offset() + last + 1) * width <= room
    return [(address, code, width, shape, strides)] if fits else []


def numbers_of_array(array: Any) -> list[Any]:
    """One that is a view of a mapped file would be read from the disk."""
    ndarray, base = sys.modules["numpy"].ndarray, array
    while isinstance(base, ndarray):
        base = base.base
    return [array] if type(array) is ndarray and type(base).__name__ != "mmap" else []


def numbers_of_column(column: Any) -> list[Any]:
    return numbers_of_array(column._values)


def numbers_of_frame(frame: Any) -> list[Any]:
    return [each for block in frame._mgr.blocks for each in numbers_of_array(block.values)]


def numbers_of_jax_array(array: Any) -> list[Any]:
    return [array] if not array.is_deleted() and jax_array_is_at_hand(array) else []
