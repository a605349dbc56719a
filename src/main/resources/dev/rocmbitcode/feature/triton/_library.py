"""Picks a library's file for a GPU, and turns Python calls into calls of its exports."""

from __future__ import annotations

import difflib
import inspect
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

import triton
import triton.language as tl
from triton.language import core

from ._types import Type, Value, describe
from ._variables import Variables

if "_semantic" not in inspect.signature(core.extern_elementwise).parameters:
    raise ImportError(f"These bindings need Triton 3.4 or later, and this is {triton.__version__}.")

_Function = TypeVar("_Function", bound=Callable[..., Any])
_ANY_GPU = "amdgcn"


def builtin(function: _Function) -> _Function:
    """Marks a function that runs while Triton compiles a kernel."""
    return cast(_Function, core.extern(function))


def _once(builder: Any, result: Any, emit: Callable[[], Any]) -> Any:
    """Puts a call in the condition of a while loop that never repeats, and returns the call's result.

    Triton's RemoveLayoutConversions copies a call, pure or not, for each layout in which its result is needed. It
    copies nothing that comes out of a while loop. LLVM removes the loop again.
    """
    loop = builder.create_while_op([result], [])
    after_loop = builder.get_insertion_point()
    builder.set_insertion_point_to_start(builder.create_block_with_parent(loop.get_before(), []))
    value = emit()
    # With a constant as the condition, MLIR would be free to remove the loop too early. It cannot fold umulhi.
    zero = builder.get_int32(0)
    builder.create_condition_op(builder.create_icmpNE(builder.create_umulhi(zero, zero), zero), [value])
    builder.set_insertion_point_to_start(builder.create_block_with_parent(loop.get_after(), [result]))
    builder.create_yield_op([])
    builder.restore_insertion_point(after_loop)
    return loop.get_result(0)


class _Key(str):
    """A key of extern_libs, which also tells other packages what its library defines.

    Triton links a file if its key is part of the name of a called function. This key is empty, so it always is. It
    equals no other key, so that the dictionaries of several libraries can be merged.
    """

    package = ""
    symbols: frozenset[str] = frozenset()

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    def __repr__(self) -> str:
        return f"<{self.package}>"


@dataclass(frozen=True)
class Export:
    function: str
    symbol: str
    callee: str
    declaration: str
    targets: Sequence[str]
    parameters: dict[str, Type] = field(default_factory=dict)
    result: Type | None = None
    obstacle: str = ""

    def complaint(self, values: Sequence[Value]) -> str:
        """Why it cannot be called with some values, or nothing if it can."""
        if self.obstacle:
            return f"Triton cannot call {self.declaration}, as {self.obstacle}."
        if len(values) != len(self.parameters):
            return f"{self.declaration} takes {len(self.parameters)} arguments, not {len(values)}."
        for (name, wanted), value in zip(self.parameters.items(), values, strict=True):
            if wanted.fit(value) is None:
                remedy = " Convert it with tl.cast." if wanted.is_castable(value) else ""
                return f"{self.declaration} takes {wanted} for {name}, not {describe(value)}.{remedy}"
        return ""

    def distance(self, values: Sequence[Value]) -> int:
        return sum(wanted.fit(value) or 0 for wanted, value in zip(self.parameters.values(), values, strict=True))

    def call(self, values: Sequence[Value], semantic: Any) -> tl.tensor | None:
        passed = [
            wanted.to_call(value, semantic) for wanted, value in zip(self.parameters.values(), values, strict=True)
        ]
        widest = passed[0] if passed else None
        try:
            for value in passed:
                widest, _ = semantic.broadcast_impl_value(widest, value)
        except ValueError as error:
            raise ValueError(f"The arguments of {self.declaration} have no common shape: {error}") from None
        handles = [semantic.broadcast_impl_value(value, widest)[0].handle for value in passed]

        # Triton's call must have a result. LLVM drops an unused one when it inlines a function that has none.
        dtype = tl.int32 if self.result is None else self.result.passed()
        if widest is not None and widest.type.is_block():
            dtype = widest.type.with_element_ty(dtype)
        builder = semantic.builder
        result = dtype.to_ir(builder)

        def emit() -> Any:
            return builder.create_extern_elementwise("", "", self.callee, handles, result, False)

        # A scalar has no layout. Its call may be in the function of a tl.reduce, where Triton allows no loop.
        handle = _once(builder, result, emit) if dtype.is_block() else emit()
        return None if self.result is None else self.result.from_call(tl.tensor(handle, dtype), semantic)


class Library:
    def __init__(
        self,
        package: str,
        files: dict[str, str],
        refused: dict[str, str],
        exports: Sequence[Export],
        uncallable: dict[str, str],
        contested: dict[str, str],
        variables: Sequence[str],
        host_variables: dict[str, str],
    ) -> None:
        self.package = package
        self.files = {target: str(Path(__file__).resolve().parent / name) for target, name in files.items()}
        self.refused = refused
        self.exports = exports
        self.uncallable = uncallable
        self.contested = contested
        self.variables = variables
        self.host_variables = Variables(package, host_variables, self.files.values())
        self._key = _Key()
        self._key.package = package
        self._key.symbols = frozenset([*variables, *(export.symbol for export in exports)])
        self._named: dict[str, list[Export]] = {}
        for export in exports:
            for name in {export.function, export.symbol}:
                self._named.setdefault(name, []).append(export)

    def extern_libs(self, target_id: Any = None) -> dict[str, str]:
        """The value for Triton's option extern_libs.

        target_id is a GPU's ID, such as "gfx942" or "gfx90a:sramecc+:xnack-", or a GPUTarget. It defaults to the
        current GPU.
        """
        if target_id is None:
            target_id = triton.runtime.driver.active.get_current_target()
        gpu = str(getattr(target_id, "arch", target_id)).strip().lower()
        processor, *features = gpu[max(0, gpu.find("gfx")) :].split(":")
        fitting = [target for target in self.files if set(target.split(":")) <= {processor, *features}]
        if not fitting and _ANY_GPU in self.files and processor.startswith("gfx"):
            fitting = [_ANY_GPU]
        if not fitting:
            reasons = [reason for target, reason in self.refused.items() if target.split(":")[0] == processor]
            if any(target.startswith(processor + ":") for target in self.files):
                reasons.append("Give the GPU's full target ID, or add it to <gpuTargets>.")
            remedy = reasons[0] if reasons else "Add it to <gpuTargets>."
            raise ValueError(f"{self.package} has no bitcode for {gpu}, only for {', '.join(self.files)}. {remedy}")
        file = self.files[max(fitting, key=len)]
        if not Path(file).is_file():
            raise FileNotFoundError(
                f"{file} is gone, as the library has been built again. Run 'mvn rocm-bitcode:bindings', and start"
                " Python again."
            )
        return {self._key: file}

    def call(self, name: str, arguments: Sequence[Value], semantic: Any) -> Any:
        target = self._linked_target(name, semantic.builder.options)
        values = [value.value if isinstance(value, tl.constexpr) else value for value in arguments]
        overloads = [export for export in self._named[name] if target in export.targets]
        if not overloads:
            raise TypeError(f"{name} is not in the library for {target}.")
        fitting = [export for export in overloads if not export.complaint(values)]
        if not fitting:
            raise TypeError("\n".join(export.complaint(values) for export in overloads))
        least = min(export.distance(values) for export in fitting)
        best = [export for export in fitting if export.distance(values) == least]
        best = [export for export in best if export.symbol == name] or best
        if len({export.callee for export in best}) > 1:
            choices = "".join(f"\n  {export.symbol}  {export.declaration}" for export in best)
            raise TypeError(f"This call of {name} fits several overloads. Call one of them by its symbol:{choices}")
        self._refuse_clash(best[0], self.files[target], semantic.builder.options)
        return best[0].call(values, semantic)

    def _refuse_clash(self, export: Export, file: str, options: Any) -> None:
        """Triton takes each symbol from the first library that has it, and says nothing."""
        for key, _ in itertools.takewhile(lambda entry: entry[1] != file, options.extern_libs):
            if clashes := sorted(getattr(key, "symbols", set()) & {export.callee, *self.variables}):
                raise ValueError(
                    f"{export.declaration} of {self.package} would be linked with the {', '.join(clashes)} of"
                    f" {key.package}, as both define that. Rename it or make it static in one of them. If it comes"
                    " from a dependency of both, use one library that gathers them."
                )

    def _linked_target(self, name: str, options: Any) -> str:
        """The target of the file that the kernel will be linked with. Without one, LLVM would end the process."""
        given = {path for _, path in options.extern_libs}
        for target, file in self.files.items():
            if file in given and target.split(":")[0] in (options.arch, _ANY_GPU):
                return target
        raise ValueError(
            f"The kernel calls {name}, and its extern_libs lack the library for {options.arch}."
            f" Launch it with extern_libs={self.package}.extern_libs({options.arch!r})."
        )

    def by_symbol(self, name: str) -> Callable[..., Any]:
        """The function for a C++ export's mangled name. For any other name, an error that says what is known of it."""
        exports = self._named.get(name)
        if exports is None and name in self.contested:
            raise AttributeError(f"{self.package} has no {name!r}. {self.contested[name]}")
        if exports is None:
            near = difflib.get_close_matches(name, {export.function for export in self.exports}, 1)
            raise AttributeError(f"{self.package} has no {name!r}." + (f" Did you mean {near[0]!r}?" if near else ""))
        if all(export.obstacle for export in exports):
            raise AttributeError(exports[0].complaint([]))

        def function(*arguments: Value, _semantic: Any = None) -> Any:
            return self.call(name, arguments, _semantic)

        return builtin(function)
