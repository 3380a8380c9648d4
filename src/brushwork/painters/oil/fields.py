"""Flat fields: shading and texture gathered into areas of one colour."""

import cv2
import numpy as np

_ROUNDS, _PLAINLY_FLAT = 3, 0.6
_SAME = 26
"""Colours within about this many 8-bit levels run together."""


def flattened(picture: np.ndarray, amount: np.ndarray) -> np.ndarray:
    """uint8 RGB. `amount` is a plane of any size, from 0 to 1."""
    size = picture.shape[1::-1]
    flat = cv2.medianBlur(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 5)
    # The last rounds show only where much of the result is taken.
    for _ in range(min(_ROUNDS, round(_ROUNDS * float(amount.max()) / _PLAINLY_FLAT))):
        flat = cv2.bilateralFilter(flat, 9, _SAME, 6)
    amount = cv2.resize(amount, size)
    return cv2.blendLinear(cv2.resize(flat, size, interpolation=cv2.INTER_CUBIC), picture, amount, 1 - amount)
