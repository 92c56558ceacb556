"""Cuts the work that numba repeats while it compiles a kernel, which is over a third of it.

The changes hold only while a kernel of flyby's compiles, under numba's lock, so a program's own use
of numba is left as it is.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import cpu_target
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

from flyby.base.jit_arrays import NUMPY

_WRAPPER, _ENVIRONMENT = "_ZN7cpython", "_ZN08NumbaEnv"  # how numba begins their names


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """Optimises and makes machine code only of what Python can call.

    numba would do both for every function, and then again inside each function that calls it.
    """

    _inner = False

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.name.startswith(_WRAPPER):  # it only unpacks the arguments
                function.attributes.update(("noinline", "optnone"))
        super().add_ir_module(module)

    def finalize(self) -> None:
        names = (function.name for function in self._final_module.functions)
        self._inner = not any(name.startswith(_WRAPPER) for name in names)
        super().finalize()

    def _optimize_functions(self, module: Any) -> None:
        """Just enough to drop the counting of references, which would keep loops from vectors."""
        module.data_layout = self._codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_instruction_combine_pass()
        passes.add_refprune_pass()
        passes.run(module, self._codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        if not self._inner:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if not self._inner:
            super()._finalize_final_module()
            return
        # numba goes on to store the address of the function's environment, so that must exist.
        slots = self.create_ir_module(self.name)
        for name in (variable.name for variable in self._final_module.global_variables):
            if name.startswith(_ENVIRONMENT) and not self._codegen._engine.is_symbol_defined(name):
                slot = ir.GlobalVariable(slots, ir.IntType(8).as_pointer(), name)
                slot.linkage, slot.initializer = "common", slot.value_type(None)
        self._codegen._add_module(llvm.parse_assembly(str(slots)))
        self._finalized = True


def _remembering(resolve: Callable[[Any, Any, Any], Any]) -> Callable[[Any, Any, Any], Any]:
    """numba searches all its templates for the type of each `a + b`, several times over."""
    known: dict[Any, Any] = {}

    def remembered(function: Any, args: Any, kws: Any) -> Any:
        if kws or not all(isinstance(arg, types.Type) and arg.is_precise() for arg in args):
            return resolve(function, args, kws)
        if (call := (function, *args)) not in known:
            known[call] = resolve(function, args, kws)
        return known[call]

    return remembered


@contextmanager
def _tuning() -> Iterator[None]:
    codegen, typing = cpu_target.target_context.codegen(), cpu_target.typing_context
    if codegen._library_class is _Library:  # a kernel is compiling its parts
        yield
        return
    try:
        codegen._library_class = _Library
        typing.resolve_function_type = _remembering(typing.resolve_function_type)
        # LLVM unrolls to suit long loops. Ours would end in a long tail of single steps.
        llvm.set_option("flyby", "-force-vector-interleave=1")
        llvm.set_option("flyby", "-unroll-runtime=false")
        yield
    finally:
        llvm.set_option("flyby", "-force-vector-interleave=0")
        llvm.set_option("flyby", "-unroll-runtime=true")
        del codegen._library_class, typing.resolve_function_type


class TunedCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        names = function.__globals__ | {"np": NUMPY}
        seen = FunctionType(
            function.__code__, names, None, function.__defaults__, function.__closure__
        )
        with _tuning():
            return super().compile_extra(seen)

    def define_pipelines(self) -> Any:
        """Without the passes that would search a function in vain: kernels are plain loops."""
        idle = [NopythonRewrites]  # which fuses array expressions
        if not any(map(inspect.iscode, self.state.func_id.code.co_consts)):
            idle.append(InlineClosureLikes)
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0] not in idle]
        return [pipeline]
