"""The device of a run, and what is quick on it."""

from collections.abc import Sequence

import torch
from accelerate.state import PartialState, is_initialized
from torch import Tensor


def run_device() -> torch.device:
    """That of the run in progress, or the CPU if there is none."""
    return PartialState().device if is_initialized() else torch.device("cpu")


def has_bf16(device: str) -> bool:
    """Whether the device computes in it. Older GPUs only emulate it, slowly."""
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def constant(values: Sequence, like: Tensor) -> Tensor:
    """As `like.new_tensor(values)`, which would wait for a GPU to finish all its work."""
    return torch.tensor(values, dtype=like.dtype).to(like.device, non_blocking=True)
