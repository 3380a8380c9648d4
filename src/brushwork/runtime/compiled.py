"""Loops over pixels, written in plain Python and run as machine code that lets other threads run.

A kernel is compiled once for each kind of processor, and the code is kept in the user's cache. Later runs load it with
llvmlite alone, because importing Numba and opening its own cache take longer than a whole painting.
"""

import contextvars
import ctypes
import inspect
import os
import struct
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from hashlib import blake2b
from pathlib import Path
from types import CodeType
from typing import Annotated, Any, get_args, get_origin

import numpy as np

from brushwork.errors import BrushworkError
from brushwork.files import write_bytes
from brushwork.runtime import compiler

Bytes = Annotated[np.ndarray, np.uint8]
Integers = Annotated[np.ndarray, np.int32]
Keys = Annotated[np.ndarray, np.uint32]
Floats = Annotated[np.ndarray, np.float32]
Doubles = Annotated[np.ndarray, np.float64]
Points = Annotated[np.ndarray, np.complex128]


_LOCK = threading.Lock()
if hasattr(os, "register_at_fork"):  # a child must not inherit a compiler that another thread was halfway through
    os.register_at_fork(before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release)


def kernel[**Arguments](function: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """Compiles a function, and the functions that it names, when it is first called.

    Each argument is annotated as an int, a float, one of the arrays above or a tuple of these. An array arrives
    flat, with no length and no check of indices. One that is written to must be contiguous and of the stated type.
    Nothing in a kernel may raise or allocate, since it runs without Numba's own library.
    """
    layout, run = _layout(function), None

    @wraps(function)
    def call(*values: Any, **_: Any) -> None:
        nonlocal run
        if run is None:
            with _LOCK:
                run = _loaded(function)[1]
        arrays: list[np.ndarray] = []  # converted copies must outlive the call
        run(_packed(layout, values, arrays))

    return call


def _layout(hint: Any) -> compiler.Layout:
    if hint in (int, float):
        return hint
    if get_origin(hint) is Annotated:
        return np.dtype(get_args(hint)[1])
    if get_origin(hint) is tuple:
        return compiler.Fields(tuple, [_layout(each) for each in get_args(hint)])
    fields = [_layout(each) for name, each in inspect.get_annotations(hint).items() if name != "return"]
    return compiler.Fields(tuple if inspect.isfunction(hint) else hint, fields)


def _packed(layout: compiler.Layout, value: Any, arrays: list[np.ndarray]) -> bytes:
    """Everything takes eight bytes, so that no platform pads it."""
    if isinstance(layout, compiler.Fields):
        return b"".join([_packed(*each, arrays) for each in zip(layout.parts, value, strict=True)])
    if isinstance(layout, np.dtype):
        arrays.append(np.ascontiguousarray(value, layout))
        return struct.pack("P", arrays[-1].ctypes.data)
    return struct.pack("q" if layout is int else "d", value)


@cache
def _loaded(function: Callable[..., None]) -> tuple[object, Callable[[bytes], None]]:
    """What owns the machine code, and the way into it."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    host = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    machine, layout = compiler.machine_for(*host), _layout(function)
    # By the code that is loaded and not by its files, which an upgrade may have replaced since.
    identity = host, llvm.llvm_version_info, _essence([layout, *_named(function), *_named(compiler.compiled)])
    name = f"{function.__name__}-{blake2b(repr(identity).encode(), digest_size=12).hexdigest()}"
    try:
        code = zlib.decompress(_stored(name).read_bytes())  # for its checksum
    except OSError, RuntimeError, zlib.error:
        code = compiler.compiled(list(filter(inspect.isfunction, _named(function))), layout, machine)
        with suppress(BrushworkError, RuntimeError):  # the next run compiles again
            contextvars.Context().run(write_bytes, _stored(name), zlib.compress(code))  # clear of `files.finishing`
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine, ctypes.CFUNCTYPE(None, ctypes.c_char_p)(engine.get_function_address(compiler.ENTRY))


def _stored(name: str) -> Path:
    """Raises RuntimeError for a user with no home."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "brushwork", name)


def _named(function: Any) -> list[Any]:
    """The function and every global that it reaches."""
    found = [function]
    for each in filter(inspect.isfunction, found):  # it grows as it is read
        values = map(each.__globals__.get, each.__code__.co_names)
        found += [value for value in values if not (inspect.isfunction(value) and any(value is old for old in found))]
    return found


def _essence(value: Any) -> Any:
    """All of it that bears on the machine code, in a form that is the same in every process and folder."""
    if inspect.isfunction(value):
        return _essence([value.__code__, value.__defaults__])
    if isinstance(value, CodeType):
        return _essence([value.co_code, value.co_names, value.co_varnames, value.co_consts])
    if isinstance(value, tuple | list):
        return [*getattr(value, "_fields", ()), *map(_essence, value)]
    if isinstance(value, type):
        return value.__name__, getattr(value, "_fields", ()), getattr(value, "_field_defaults", {})
    if isinstance(value, frozenset):
        return sorted(value)
    return value if isinstance(value, int | float | complex | str | bytes | np.generic | np.dtype) else None
