"""Reads and writes a library's device variables in a compiled kernel, through the HIP runtime that Triton uses."""

from __future__ import annotations

import ctypes
import difflib
import functools
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from triton.compiler import CompiledKernel

_HIP_ERROR_NOT_FOUND = 500


@functools.cache
def _hip() -> ctypes.CDLL:
    # A process may have several copies of HIP, and only the one that loaded a module knows it.
    from triton.backends.amd.driver import _get_path_to_hip_runtime_dylib

    hip = ctypes.CDLL(_get_path_to_hip_runtime_dylib())
    hip.hipGetErrorString.restype = ctypes.c_char_p
    return hip


@dataclass(frozen=True)
class Variable:
    """A __device__ or __constant__ variable. Each compiled kernel has its own copy."""

    package: str
    name: str
    symbol: str
    files: Collection[str] = field(repr=False)

    def read(self, kernel: CompiledKernel) -> bytes:
        """Waits for the current GPU, and returns the variable's bytes."""
        address, size = self._locate(kernel)
        data = ctypes.create_string_buffer(size.value)
        self._call("hipDeviceSynchronize")
        self._call("hipMemcpyDtoH", data, address, size)
        return data.raw

    def write(self, kernel: CompiledKernel, value: Any) -> None:
        """Waits for the current GPU, and sets the variable from bytes, a ctypes object or a NumPy array of its size."""
        try:
            data = memoryview(value).tobytes()
        except TypeError:
            raise TypeError(
                f"{self} is set from bytes, a ctypes object or a NumPy array, and not from {type(value).__name__}."
                " For a number, pass one such as ctypes.c_int(7)."
            ) from None
        address, size = self._locate(kernel)
        if len(data) != size.value:
            raise ValueError(f"{self} has {size.value} bytes, and the value has {len(data)}. Pass all of it.")
        # A copy alone does not wait for kernels in non-blocking streams, such as PyTorch's.
        self._call("hipDeviceSynchronize")
        self._call("hipMemcpyHtoD", address, data, size)

    def __str__(self) -> str:
        return f"{self.name} of {self.package}"

    def _locate(self, kernel: CompiledKernel) -> tuple[ctypes.c_void_p, ctypes.c_size_t]:
        if not isinstance(kernel, CompiledKernel):
            raise TypeError(
                f"{self} is in a compiled kernel, and not in a {type(kernel).__name__}. Pass the result of"
                " kernel.warmup(...), of a launch or of triton.compile."
            )
        # Another library may have a variable of the same name.
        if not any(file in self.files for _, file in kernel.metadata.extern_libs):
            raise ValueError(
                f"The kernel {kernel.name} does not hold {self}. Compile it with"
                f" extern_libs={self.package}.extern_libs()."
            )
        # Triton loads a kernel only at its first launch.
        kernel._init_handles()
        address, size = ctypes.c_void_p(), ctypes.c_size_t()
        module = ctypes.c_void_p(kernel.module)
        status = _hip().hipModuleGetGlobal(ctypes.byref(address), ctypes.byref(size), module, self.symbol.encode())
        if status == _HIP_ERROR_NOT_FOUND:
            _hip().hipGetLastError()
            raise ValueError(
                f"The kernel {kernel.name} does not hold {self}. Check that the library defines it for"
                f" {kernel.metadata.target.arch}, and that the kernel calls a function that uses it."
            )
        self._check("hipModuleGetGlobal", status)
        return address, size

    def _call(self, function: str, *arguments: object) -> None:
        self._check(function, getattr(_hip(), function)(*arguments))

    def _check(self, function: str, status: int) -> None:
        if status != 0:
            # HIP keeps an error until it is fetched, and PyTorch would report this one as its own.
            _hip().hipGetLastError()
            raise RuntimeError(f"{function} failed for {self}: {_hip().hipGetErrorString(status).decode()}")


class Variables(dict[str, Variable]):
    """A library's variables by their C++ names. A mangled name finds its variable too."""

    def __init__(self, package: str, names: Mapping[str, str], files: Collection[str]) -> None:
        super().__init__({name: Variable(package, name, symbol, files) for symbol, name in names.items()})
        self._package = package

    def __missing__(self, name: str) -> Variable:
        for variable in self.values():
            if variable.symbol == name:
                return variable
        near = difflib.get_close_matches(name, self, 1)
        advice = f"Did you mean {near[0]}?" if near else "It must be __device__ or __constant__, and not static."
        raise KeyError(f"{self._package} has no variable {name}. {advice}")
