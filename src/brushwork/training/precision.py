"""Where bf16 is quicker than fp32."""

import torch


def has_bf16(device: str) -> bool:
    """Whether the device computes in it. Older GPUs only emulate it, slowly."""
    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
