"""A style's two pigments: laying them over grey ink, and reading them off a painting."""

import cv2
import numpy as np

from brushwork.painters.ink.drawing import Underdrawing
from brushwork.painters.ink.styles import Style

_FAINTEST = 0.055
"""Plain ink on old paper is never quite grey, so a hue that absorbs less than this counts as none."""
_GAIN, _STRONGEST = 6.0, 0.8
_BODY = 0.52
"""The share of a cool pigment's strength by which it absorbs every primary. Indigo and malachite are dull."""


def tinted(clear: np.ndarray, drawing: Underdrawing, style: Style) -> np.ndarray:
    """Grey ink on white, as RGB under the style's pigments."""
    cool, warm = style.pigments
    if not any(cool + warm):
        return cv2.cvtColor(clear, cv2.COLOR_GRAY2RGB)
    # Pigment pools where the brush left more ink than the even wash, and so takes on the ink's texture.
    pooling = cv2.addWeighted(clear, -2.2, drawing.wash, -2.2, 2.2 * 255 + 100).clip(30, 150)
    amounts = cv2.merge([cv2.multiply(plane, pooling, scale=1 / 136) for plane in (drawing.cool, drawing.warm)])
    passed = cv2.transform(amounts, np.column_stack([np.negative(cool), np.negative(warm), [255.0] * 3]))
    return cv2.multiply(cv2.cvtColor(clear, cv2.COLOR_GRAY2RGB), passed, scale=1 / 255)


def pigments_of(ink: np.ndarray) -> dict[str, float]:
    """The settings of both pigments, from uint8 RGB ink on white."""
    soft = cv2.blur(ink, (5, 5))[::2, ::2].reshape(-1, 3).astype(np.float32)
    colours = soft[(soft.min(1) < 240) & (soft.max(1) > 70)]
    absorbed = 1 - colours / colours.max(1, keepdims=True)
    # Ochre absorbs hardly any red, and blues and greens absorb more of it than of green.
    found: dict[str, float] = {}
    cool = absorbed[:, 0] > np.maximum(absorbed[:, 1], 0.4 * absorbed[:, 2])
    for pigment, these, body in (("cool", cool, _BODY), ("warm", ~cool, 0.1)):
        hues, hue = absorbed * these[:, None], np.zeros(3)
        if len(hues):
            strengths = hues.max(1)
            # A seal is too small and too strong to reach these ranks.
            low, high = np.percentile(strengths, (82, 97))
            hue = hues[(strengths >= low) & (strengths <= high)].mean(0)
        strength = min(_GAIN * max(hue.max() - _FAINTEST, 0), _STRONGEST)
        parts = strength * (body + (1 - body) * hue / (hue.max() + 1e-6))
        if pigment == "warm":  # or a reddish cast would be pink on white paper
            parts[2] = max(parts[2], 1.8 * parts[1])
        found |= {f"{pigment}_{name}": float(part) for name, part in zip(("red", "green", "blue"), parts, strict=True)}
    return found
