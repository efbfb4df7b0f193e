"""A short run of numbers as one value in numba code, so that it stays in vector registers.

numba vectorises long loops well, but the kernels here are made of very short ones, where its
set-up costs more than the arithmetic. LLVM maps these operations to whatever vector
instructions the processor has. Nothing checks bounds: callers pad their arrays.

numba's cache does not notice a change to this file: delete `__pycache__` after one.
"""

import math
import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

_compiled = partial(njit, error_model="numpy", no_cfunc_wrapper=True)
kernel: Any = _compiled(cache=True, nogil=True)
inlined: Any = _compiled(forceinline=True)
# For sums that may be taken in any order, which lets LLVM vectorise them.
kernel_any_order: Any = _compiled(cache=True, nogil=True, fastmath={"reassoc", "contract"})


def padded(*shape: int, multiple: int) -> np.ndarray:
    """Zeros that start on a cache line, with the last axis rounded up to `multiple`."""
    shape = (*shape[:-1], -(-shape[-1] // multiple) * multiple)
    size = math.prod(shape)
    memory = np.zeros(size + 8)
    start = -memory.ctypes.data % 64 // 8
    return memory[start : start + size].reshape(shape)


def plain(table: np.ndarray) -> np.ndarray:
    """The one kind of table that kernels are compiled for: any other would be compiled anew."""
    view = np.ascontiguousarray(table, np.float64).view()
    view.flags.writeable = False
    return view


# Given its arguments' types, an intrinsic returns its signature and a generator of code.
Typed = tuple[Any, Callable[..., Any]]
_operation: Callable[..., Any] = intrinsic(prefer_literal=True)


class _Vector(types.Type):
    def __init__(self, dtype: Any, size: int) -> None:
        self.dtype, self.size = dtype, size
        super().__init__(f"Vector({dtype}, {size})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.size))


def _address(context: Any, builder: Any, signature: Any, values: Any, vector: _Vector) -> Any:
    array, index = signature.args[:2]
    positions = [
        context.cast(builder, position, kind, types.intp)
        for position, kind in zip(cgutils.unpack_tuple(builder, values[1]), index, strict=True)
    ]
    view = context.make_array(array)(context, builder, values[0])
    first = cgutils.get_item_pointer(context, builder, array, view, positions)
    return builder.bitcast(first, context.get_value_type(vector).as_pointer())


def _pick(builder: Any, positions: Iterable[int], one: Any, other: Any = None) -> Any:
    """Rearrange a vector, or two laid end to end."""
    picks = list(positions)
    mask = ir.VectorType(ir.IntType(32), len(picks))(picks)
    return builder.shuffle_vector(one, other or one, mask)


def _spread(context: Any, builder: Any, value: Any, kind: Any, vector: _Vector) -> Any:
    """Repeat a number across a vector; leave a vector as it is."""
    if isinstance(kind, _Vector):
        return value
    empty = context.get_value_type(vector)(ir.Undefined)
    number = context.cast(builder, value, kind, vector.dtype)
    first = builder.insert_element(empty, number, ir.IntType(32)(0))
    return _pick(builder, [0] * vector.size, first)


@_operation
def spread(typing: Any, number: Any, size: Any) -> Typed | None:
    """A vector of `size` copies of a float."""
    if not isinstance(size, types.IntegerLiteral):
        return None
    vector = _Vector(types.float64, size.literal_value)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _spread(context, builder, values[0], number, vector)

    return vector(number, size), generate


@_operation
def load(typing: Any, array: Any, index: Any, size: Any) -> Typed | None:
    """`size` numbers of a C-ordered array, from the tuple `index` along its last axis."""
    if array.layout != "C" or not isinstance(size, types.IntegerLiteral):
        return None
    vector = _Vector(array.dtype, size.literal_value)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, vector), align=1)

    return vector(array, index, size), generate


@_operation
def gather(typing: Any, table: Any, rows: Any, column: Any, size: Any, copies: Any) -> Typed | None:
    """From each of a vector of `rows`, `size` numbers from `column` on, each `copies` times."""
    if table.layout != "C" or not all(isinstance(n, types.IntegerLiteral) for n in (size, copies)):
        return None
    piece, times = _Vector(table.dtype, size.literal_value), copies.literal_value

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        view, pieces = context.make_array(table)(context, builder, values[0]), []
        for lane in range(rows.size):
            index = [builder.extract_element(values[1], ir.IntType(32)(lane)), values[2]]
            first = cgutils.get_item_pointer(context, builder, table, view, index)
            numbers = builder.load(
                builder.bitcast(first, context.get_value_type(piece).as_pointer()), align=1
            )
            pieces.append(_pick(builder, [i // times for i in range(piece.size * times)], numbers))
        while len(pieces) > 1:
            both = range(2 * pieces[0].type.count)
            pieces = [_pick(builder, both, *pieces[i : i + 2]) for i in range(0, len(pieces), 2)]
        return pieces[0]

    whole = _Vector(table.dtype, rows.size * piece.size * times)
    return whole(table, rows, types.intp, size, copies), generate


@_operation
def store(typing: Any, array: Any, index: Any, vector: Any) -> Typed:
    """The reverse of `load`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values, vector), align=1)

    return types.none(array, index, vector), generate


@_operation
def prefetch(typing: Any, array: Any, index: Any) -> Typed:
    """Ask for one place of an array to be brought into cache."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        place = _address(context, builder, signature, values, _Vector(array.dtype, 1))
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        read, keep, data = number(0), number(3), number(1)
        builder.call(hint, [builder.bitcast(place, cgutils.voidptr_t), read, keep, data])

    return types.none(array, index), generate


def _elementwise(operation: Callable[[Any, Any, Any], Any]) -> Any:
    """Make a function of a vector and a second vector or a number."""

    @_operation
    def function(typing: Any, vector: Any, other: Any) -> Typed:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return operation(
                builder, values[0], _spread(context, builder, values[1], other, vector)
            )

        return vector(vector, other), generate

    return function


def _define(symbol: Any, instruction: str) -> None:
    function = _elementwise(lambda code, a, b: getattr(code, instruction)(a, b, flags=["contract"]))

    @overload(symbol)
    def implement(vector: Any, other: Any) -> Any:
        def apply(vector: Any, other: Any) -> Any:
            return function(vector, other)

        return apply if isinstance(vector, _Vector) else None


def _lesser(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), a, b)


def _greater(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
minimum = _elementwise(_lesser)
maximum = _elementwise(_greater)


def _reduction(operation: Callable[[Any, Any, Any], Any]) -> Any:
    """Make a function that folds a vector in half until one number is left."""

    @_operation
    def function(typing: Any, vector: Any) -> Typed:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            value, size = values[0], vector.size
            while size > 1:
                size //= 2
                halves = range(size), range(size, 2 * size)
                value = operation(builder, *(_pick(builder, half, value) for half in halves))
            return builder.extract_element(value, ir.IntType(32)(0))

        return vector.dtype(vector), generate

    return function


least = _reduction(_lesser)
greatest = _reduction(_greater)


@_operation
def totals(typing: Any, vector: Any, size: Any) -> Typed | None:
    """Replace each number by the sum of its group of `size` neighbours."""
    if not isinstance(size, types.IntegerLiteral):
        return None
    group = size.literal_value

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        value, half = values[0], group // 2
        while half:
            lanes = range(value.type.count)
            low, high = ([i for i in lanes if i & half == bit] for bit in (0, half))
            value = builder.fadd(_pick(builder, low, value), _pick(builder, high, value))
            half //= 2
        return _pick(builder, [i // group for i in range(vector.size)], value)

    return vector(vector, size), generate


@_operation
def at_most(typing: Any, vector: Any, bound: Any) -> Typed:
    """An integer whose bit i is set where element i is at most `bound`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        limit = _spread(context, builder, values[1], bound, vector)
        within = builder.fcmp_ordered("<=", values[0], limit)
        return builder.zext(builder.bitcast(within, ir.IntType(vector.size)), ir.IntType(64))

    return types.int64(vector, bound), generate


@_operation
def where_at_most(typing: Any, vector: Any, bound: Any, chosen: Any) -> Typed:
    """`chosen` where `vector` is at most `bound`, and zero elsewhere."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        limit = _spread(context, builder, values[1], bound, vector)
        picked = _spread(context, builder, values[2], chosen, vector)
        within = builder.fcmp_ordered("<=", values[0], limit)
        return builder.select(within, picked, picked.type(None))

    return vector(vector, bound, chosen), generate


@_operation
def pop_bit(typing: Any, bits: Any) -> Typed:
    """The position of the lowest set bit, and the integer without that bit."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (value,) = values
        position = builder.cttz(value, cgutils.false_bit)
        rest = builder.and_(value, builder.sub(value, value.type(1)))
        return context.make_tuple(builder, signature.return_type, [position, rest])

    return types.UniTuple(bits, 2)(bits), generate
