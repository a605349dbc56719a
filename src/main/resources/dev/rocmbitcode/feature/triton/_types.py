"""The types of parameters and results: which Triton values each takes, and how it passes them."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import triton.language as tl

Value: TypeAlias = "tl.tensor | tl.constexpr | bool | int | float | None"

# How well a value fits a type. Among overloads, the lowest sum wins.
EXACT, CONVERTED, LOOSE = range(3)

# A number beyond these would become infinite. Each is the type's largest, with the room that rounding leaves.
_LARGEST = {"fp16": 65519.0, "bf16": 3.396e38, "fp32": 3.4028235e38, "fp64": sys.float_info.max}


class Type(Protocol):
    def fit(self, value: Value) -> int | None:
        """How well a value fits, or None if it does not."""

    def is_castable(self, value: Value) -> bool:
        """Whether tl.cast would make a value fit, and keep its kind."""

    def passed(self) -> tl.dtype:
        """The type that the call has in its place."""

    def to_call(self, value: Value, semantic: Any) -> tl.tensor:
        """Converts a value that fits."""

    def from_call(self, value: tl.tensor, semantic: Any) -> tl.tensor:
        """Converts a result."""


def describe(value: Value) -> str:
    return _name(value.dtype) if isinstance(value, tl.tensor) else repr(value)


def _name(dtype: tl.dtype) -> str:
    if dtype.is_ptr():
        return "a block pointer" if dtype.element_ty.is_block() else f"a pointer to {_name(dtype.element_ty)}"
    return "tl." + str(dtype).replace("fp", "float").replace("bf16", "bfloat16")


def _is_pointer(value: tl.tensor) -> bool:
    return bool(value.dtype.is_ptr() and not value.dtype.element_ty.is_block())


def _holds(dtype: tl.dtype, lowest: int, highest: int) -> bool:
    return bool(dtype.get_int_min_value() <= lowest and highest <= dtype.get_int_max_value())


@dataclass(frozen=True)
class Number:
    """Takes its own type, narrower integers, and the constants that it can hold."""

    dtype: tl.dtype
    passed_as: tl.dtype | None = None

    def __str__(self) -> str:
        return _name(self.dtype)

    def fit(self, value: Value) -> int | None:
        if isinstance(value, tl.tensor):
            given = value.dtype
            if given == self.dtype:
                return EXACT
            integers = given.is_int() and self.dtype.is_int()
            widens = integers and _holds(self.dtype, given.get_int_min_value(), given.get_int_max_value())
            return CONVERTED if widens else None
        if isinstance(value, int | float) and self.dtype.is_floating():
            if _LARGEST[self.dtype.name] < abs(value) < math.inf:
                return None
            return LOOSE if isinstance(value, int) else EXACT if self.dtype == tl.float32 else CONVERTED
        if not isinstance(value, int) or not _holds(self.dtype, value, value):
            return None
        return EXACT if self.dtype == (tl.int1 if isinstance(value, bool) else tl.int32) else CONVERTED

    def is_castable(self, value: Value) -> bool:
        return isinstance(value, tl.tensor) and not value.dtype.is_ptr()

    def passed(self) -> tl.dtype:
        return self.passed_as or self.dtype

    def to_call(self, value: Value, semantic: Any) -> tl.tensor:
        if isinstance(value, tl.tensor):
            own = semantic.cast(value, self.dtype)
        else:
            own = semantic.scalar_constant(value, self.dtype)
        return own if self.passed_as is None else semantic.bitcast(own, self.passed_as)

    def from_call(self, value: tl.tensor, semantic: Any) -> tl.tensor:
        return value if self.passed_as is None else semantic.bitcast(value, self.dtype)


class AnyInteger(Number):
    """An integer whose source is not at hand, so that only its width is known."""

    def fit(self, value: Value) -> int | None:
        signed = super().fit(value)
        return Number(getattr(tl, f"u{self.dtype}")).fit(value) if signed is None else signed


@dataclass(frozen=True)
class Pointer:
    """Takes a pointer to its element, and None. With no element, it takes any pointer, and a 64-bit address."""

    element: tl.dtype | None = None

    def __str__(self) -> str:
        return "a pointer" if self.element is None else f"a pointer to {_name(self.element)}"

    def fit(self, value: Value) -> int | None:
        if not isinstance(value, tl.tensor):
            return CONVERTED if value is None else None
        if self.element is None:
            return LOOSE if _is_pointer(value) or value.dtype in (tl.int64, tl.uint64) else None
        if not _is_pointer(value):
            return None
        given = value.dtype.element_ty
        if given == self.element:
            return EXACT
        # PyTorch has few unsigned types, and a bool takes a byte.
        sizes = {max(8, each.primitive_bitwidth) for each in (given, self.element)}
        return CONVERTED if given.is_int() and self.element.is_int() and len(sizes) == 1 else None

    def is_castable(self, value: Value) -> bool:
        return isinstance(value, tl.tensor) and _is_pointer(value)

    def passed(self) -> tl.dtype:
        # Triton's own pointers are in another address space, and LLVM would not inline such a call.
        return tl.uint64

    def to_call(self, value: Value, semantic: Any) -> tl.tensor:
        return semantic.scalar_constant(0, tl.uint64) if value is None else semantic.cast(value, tl.uint64)

    def from_call(self, value: tl.tensor, semantic: Any) -> tl.tensor:
        return value if self.element is None else semantic.cast(value, tl.pointer_type(self.element))
