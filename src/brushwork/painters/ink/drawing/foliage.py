"""The stock leaf patterns of the painting manuals. Each puts a cluster at every one of the tips."""

import numpy as np
from numpy.random import Generator

from brushwork.painters.ink.drawing.sheet import Strokes
from brushwork.painters.ink.styles import Style


def needles(sheet: Strokes, tips: np.ndarray, scale: float, rng: Generator, style: Style) -> None:
    """Pine: fans of needles in flat pads."""
    sheet.wet_strokes(tips[:, None] + scale * np.array([-7 - 3j, 7 - 3j]), (0.13 * style.wash, 0.6, 0), 9 * scale)
    for darkness in (0.36, 0.85):
        fans = _around(tips, 2, 10 * scale, 3 * scale, rng)
        angles = np.linspace(-3.0, -0.15, 9) + rng.normal(0, 0.1, (len(fans), 9))
        spokes = np.exp(1j * angles) * scale * rng.uniform(6, 9.5, angles.shape)
        spokes = spokes.real + 0.8j * spokes.imag
        sheet.strokes(fans[:, None, None] + spokes[..., None] * np.array([0.12, 1]), darkness * style.line, 1.0)


def pepper_dots(sheet: Strokes, tips: np.ndarray, scale: float, rng: Generator, style: Style) -> None:
    sheet.wet_strokes(tips[:, None] + scale * np.array([-3, 3]), (0.13 * style.wash, 0.6, 0), 14 * scale)
    # Each clump is pale on top and dark underneath.
    for darkness, count, width, drop in ((0.3, 14, 2.4, -1), (0.55, 11, 2.0, 1), (0.9, 7, 1.8, 3)):
        dots = _around(tips + 1j * drop * scale, count, 12 * scale, (7 - drop) * scale, rng)
        flicks = rng.normal(0, 0.5, len(dots)) + 1j * rng.normal(0.6, 0.5, len(dots))
        sheet.touches(np.stack([dots, dots + flicks], 1), darkness * style.line, width * (scale * style.weight) ** 0.6)


def hanging_leaves(sheet: Strokes, tips: np.ndarray, scale: float, rng: Generator, style: Style) -> None:
    """Groups of three or four drooping strokes."""
    sheet.wet_strokes(tips[:, None] + 2j * scale, (0.1 * style.wash, 0.6, 0.1), 15 * scale)
    for darkness, count in ((0.3, 4), (0.8, 2)):
        groups = _around(tips, count, 11 * scale, 7 * scale, rng) - 3j * scale
        angles = np.array([0.55, 1.25, 1.9, 2.6]) + rng.normal(0, 0.18, (len(groups), 4))
        leaves = np.exp(1j * angles) * scale * rng.uniform(4.5, 7.5, angles.shape)
        paths = groups[:, None, None] + leaves[..., None] * np.array([0.2, 0.7, 1]) + np.array([0, 0.3j, 1.3j])
        sheet.touches(paths, darkness * style.line, 1.6 * (scale * style.weight) ** 0.6)


def level_dabs(sheet: Strokes, tips: np.ndarray, scale: float, rng: Generator, style: Style) -> None:
    """Fir and cedar: the side of the brush, in tiers."""
    sheet.wet_strokes(tips[:, None] + scale * np.array([-6, 6]), (0.18 * style.wash, 0.8, 0), 9 * scale)
    for darkness, width in ((0.3, 2.4), (0.78, 1.6)):
        dabs = _around(tips, 4, 9 * scale, 4 * scale, rng)
        arms = scale * rng.uniform(2, 4.5, len(dabs)) * np.exp(1j * rng.normal(0, 0.14, len(dabs)))
        sheet.touches(
            dabs[:, None] + arms[:, None] * np.array([-1, 0.4, 1]), darkness * style.line, width * style.weight**0.6
        )


def upright_flicks(sheet: Strokes, tips: np.ndarray, scale: float, rng: Generator, style: Style) -> None:
    """Juniper and elm: rows of short strokes that stand on the twigs."""
    sheet.wet_strokes(tips[:, None] + scale * np.array([-5 - 3j, 5 - 3j]), (0.1 * style.wash, 0.6, 0.1), 10 * scale)
    for darkness in (0.3, 0.8):
        roots = _around(tips, 6, 11 * scale, 3.5 * scale, rng)
        rises = scale * rng.uniform(2.5, 6.5, len(roots)) * np.exp(1j * rng.normal(-1.57, 0.2, len(roots)))
        sheet.touches(roots[:, None] + rises[:, None] * np.array([0, 0.6, 1]), darkness * style.line, 1.5)


def outlined_leaves(sheet: Strokes, tips: np.ndarray, scale: float, rng: Generator, style: Style) -> None:
    """Pointed leaves in hanging threes, drawn in outline and left open for colour."""
    sheet.wet_strokes(tips[:, None], (0.1 * style.wash, 0.2, 1.0), 15 * scale)
    leaf = np.array([0, 0.45 + 0.27j, 1, 0.45 - 0.27j, 0])
    for darkness in (0.45, 0.72):
        stalks = _around(tips, 3, 12 * scale, 7 * scale, rng)[:, None] - 3j * scale
        angles = np.array([0.65, 1.57, 2.5]) + rng.normal(0, 0.22, (len(stalks), 3))
        blades = np.exp(1j * angles) * scale**0.7 * rng.uniform(6, 8.5, angles.shape)
        sheet.strokes(stalks + 4j * scale**0.7, 0, 8 * scale**0.7)
        sheet.strokes(stalks[..., None] + blades[..., None] * leaf, darkness * style.line, 1.0)


def bamboo_leaves(sheet: Strokes, tips: np.ndarray, scale: float, rng: Generator, style: Style) -> None:
    """Long blades in hanging sprays."""
    sheet.wet_strokes(tips[:, None] + 4j * scale, (0.06 * style.wash, 0.55, 0), 15 * scale)
    wind = rng.uniform(-0.35, 0.35)
    for darkness, count in ((0.28, 3), (0.85, 2)):
        sprays = _around(tips, count, 10 * scale, 8 * scale, rng) - 4j * scale
        angles = np.array([0.6, 1.25, 1.85, 2.5]) + wind + rng.normal(0, 0.2, (len(sprays), 4))
        blades = np.exp(1j * angles) * scale * rng.uniform(7, 13, angles.shape)
        paths = sprays[:, None, None] + blades[..., None] * np.array([0.15, 0.6, 1]) + np.array([0, 0, 1.2j])
        sheet.touches(paths, darkness * style.line, 1.6 * style.weight**0.6)


def willow_strands(sheet: Strokes, tips: np.ndarray, scale: float, rng: Generator, style: Style) -> None:
    fall, wind = np.linspace(0, 1, 7), rng.uniform(-0.12, 0.12)
    sheet.wet_strokes(tips[:, None] + scale * np.array([2j, 26j]), (0.04 * style.wash, 0.45, 0.1), 13 * scale)
    for darkness in (0.3, 0.45, 0.65):
        starts = _around(tips, 2, 9 * scale, 4 * scale, rng)[:, None]
        lengths = scale * rng.uniform(22, 55, starts.shape)
        arcs = (
            scale * rng.normal(0, 9, starts.shape) * np.sqrt(fall) + lengths * (1j + wind) * (1.25 * fall - 0.25) * fall
        )
        sheet.strokes(starts + arcs, darkness * style.line, 1.0)


def _around(tips: np.ndarray, count: int, across: float, down: float, rng: Generator) -> np.ndarray:
    spots = np.sqrt(rng.random((len(tips), count))) * np.exp(2j * np.pi * rng.random((len(tips), count)))
    return (tips[:, None] + across * spots.real + 1j * down * spots.imag).ravel()
