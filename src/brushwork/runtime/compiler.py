"""From a kernel's Python to an object file, by Numba and LLVM. Both are slow to import, and are so only when needed."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

ENTRY = "kernel"
"""The name of the C function, which takes a pointer to the packed arguments."""


class Fields(NamedTuple):
    kind: type
    """`tuple`, or a named one."""
    parts: list[Layout]


Layout = type | np.dtype | Fields
"""Of an argument: `int` or `float`, the type of an array's elements, or a tuple of these."""


def machine_for(triple: str, processor: str, features: str) -> Any:
    import llvmlite.binding as llvm

    relocation = "static" if triple.startswith("x86") else "default"  # as Numba has it for its own code
    return llvm.Target.from_triple(triple).create_target_machine(processor, features, reloc=relocation, jit=True)


def compiled(functions: list[Callable[..., Any]], layout: Layout, machine: Any) -> bytes:
    """The first function is the kernel, and the others are all that it calls."""
    import llvmlite.binding as llvm

    assembly, name = _assembly(functions, layout)
    module = llvm.parse_assembly(assembly)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for each in (*module.functions, *module.global_variables):
        if each.name == name:
            each.name = ENTRY
        elif not each.is_declaration:
            each.linkage = "internal"  # so that all that is not used is dropped
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.slp_vectorization = True  # Numba leaves short fixed loops, such as those over channels, scalar
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    # It would run in this process, where Numba is loaded, and crash in the next.
    if foreign := [each.name for each in module.functions if each.name.startswith(("numba_", "NRT_", "Py", "_Py"))]:
        raise TypeError(f"{functions[0].__name__} may raise or allocate, or calls into Numba: {', '.join(foreign)}")
    return machine.emit_object(module)


def _assembly(functions: list[Callable[..., Any]], layout: Layout) -> tuple[str, str]:
    """LLVM's text for the C function, and the name that it has there."""
    from unittest.mock import patch

    import numba

    def typed(part: Layout) -> Any:
        if isinstance(part, Fields):
            return numba.types.BaseTuple.from_types(list(map(typed, part.parts)), part.kind)
        return numba.types.CPointer(numba.from_dtype(part)) if isinstance(part, np.dtype) else numba.typeof(part())

    def entry(packed: Any) -> None:
        function(*packed[0])

    function = functions[0]
    for each in functions:
        _register(each)
    with patch.object(numba.config, "DISABLE_JIT", 0):  # people set it to debug their own code
        made = numba.cfunc(numba.void(numba.types.CPointer(typed(layout))), error_model="numpy")(entry)
    return made.inspect_llvm(), made.native_name


@cache
def _register(function: Callable[..., Any]) -> None:
    from numba.extending import register_jitable

    register_jitable(error_model="numpy", forceinline=True, fastmath={"contract", "nsz", "nnan", "arcp"})(function)
