"""Statistics of a picture that tell one hand from another. They need no network."""

import cv2
import numpy as np

from brushwork.painters.look.flow import slopes, smoothed
from brushwork.painters.oil.palette import TO_OPPONENT

SIDE = 256
"""Pictures are measured at this short side, which is half the working grid's."""
_OCTAVES = 4
_QUANTILES = (0.15, 0.5, 0.9)
"""Calm passages, usual ones and busy ones."""
_FLOOR = 0.4
"""In 8-bit levels: less than this is the noise of a reproduction."""


def texture(picture: np.ndarray) -> np.ndarray:
    """Of uint8 RGB. At each octave: the contrast of tone and of colour, and how long, slanting and dark marks are."""
    level = cv2.transform(picture.astype(np.float32), TO_OPPONENT)
    measures: list[float] = []
    for _ in range(_OCTAVES):
        soft = cv2.GaussianBlur(level, (5, 5), 1)
        light, red, yellow = cv2.split(level - soft)
        for band in (np.abs(light), np.hypot(red, yellow)):
            measures += np.log(np.quantile(cv2.blur(band, (5, 5))[::2, ::2], _QUANTILES) + _FLOOR).tolist()
        # Every place has one vote, so that a horizon does not drown out the strokes.
        slope = slopes(cv2.extractChannel(level, 0))
        votes = -slope * slope / (np.square(np.abs(slope)) + 2)
        near, far = smoothed(votes, 1.2), smoothed(votes, 3.5)
        skew = np.mean(np.tanh(light / (3 * np.abs(light).mean() + _FLOOR)) ** 3)
        measures += [
            4 * np.abs(near).mean(),
            4 * np.abs(far).mean(),
            3 * votes.imag.mean(),
            3 * (near**2).real.mean(),
            20 * skew,
        ]
        level = soft[::2, ::2].copy()
    return np.array(measures)


def traits(picture: np.ndarray) -> np.ndarray:
    """Its texture, then the spread of its tones and colours."""
    colours = picture[::3, ::3].reshape(-1, 3) @ TO_OPPONENT.T
    chroma = np.hypot(colours[:, 1], colours[:, 2])
    spread = np.quantile(np.column_stack([colours / (60, 15, 25), chroma / 25]), (0.03, 0.25, 0.5, 0.75, 0.97), 0)
    return np.concatenate(
        [texture(picture), spread.ravel(), np.corrcoef(colours.T + np.eye(3, len(colours)))[(0, 0, 1), (1, 2, 2)]]
    )
