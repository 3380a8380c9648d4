"""What every part of a plan works from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from brushwork.geometry import Bounds
from brushwork.painters.ink.drawing.dice import Dice
from brushwork.painters.ink.drawing.strokes import pressures
from brushwork.painters.ink.drawing.terrain import ALIGNMENT, Terrain
from brushwork.painters.ink.photo.emphasis import Emphasis
from brushwork.painters.ink.photo.tones import Tones
from brushwork.painters.ink.styles import Style
from brushwork.painters.look.flow import grain, headings, slopes, smoothed
from brushwork.painters.look.look import Look
from brushwork.painters.look.planes import blurred, halved, ramp
from brushwork.painters.marks.marks import Marks
from brushwork.runtime.fields import sampled, traced
from brushwork.runtime.noise import Noise

_MIST = 0.82
"""How much of the land the thickest mist hides."""
# Pressure from landing to lifting.
DAB = (0.75, 1.1, 0.35)
STROKE = (0.6, 1.1, 1.05, 0.9, 0.75, 0.5, 0.12)
SWEEP = (0.55, 0.95, 1.1, 1.05, 0.95, 0.75, 0.35)


@dataclass(frozen=True, eq=False)
class Sketch:
    look: Look
    emphasis: Emphasis
    tones: Tones
    style: Style
    noise: Noise

    def sites(self, purpose: str, across: float, down: float | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Points scattered over the picture, and their keys."""
        x, y, keys = self.noise.fork(purpose).sites(self.look.extent.bounds, across, down)
        return x + 0.5 + 1j * (y + 0.5), keys

    def chosen_sites(
        self, purpose: str, odds: np.ndarray, across: float, down: float | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each is kept with the probability that the plane `odds` has there."""
        points, keys = self.sites(purpose, across, down)
        kept = Dice(~keys).chance(sampled(odds, points))
        return points[kept], keys[kept]

    def keys(self, purpose: str, points: np.ndarray) -> np.ndarray:
        return self.noise.fork(purpose).bits((8 * points.real).astype(np.int64), (8 * points.imag).astype(np.int64))

    def patches(self, purpose: str, across: float, down: float | None = None) -> np.ndarray:
        """A plane of noise about zero."""
        return self.noise.fork(purpose).smooth(self.look.extent.bounds, across, down) - np.float32(0.5)

    def coarse_patches(self, purpose: str, across: float) -> np.ndarray:
        """The same on a `halved` plane."""
        width, height = self.look.extent
        return self.noise.fork(purpose).smooth(Bounds(0, 0, -(-width // 2), -(-height // 2)), across / 2) - np.float32(
            0.5
        )

    def along(
        self,
        flow: np.ndarray,
        starts: np.ndarray,
        lengths: np.ndarray,
        room: np.ndarray,
        least: np.ndarray | float,
        steps: int = 3,
    ) -> np.ndarray:
        """Paths of `steps` each way from the starts, which stop where the plane `room` falls below `least`."""
        return traced(
            lambda points: headings(sampled(flow, points)),
            starts,
            lengths / (2 * steps),
            steps,
            lambda points: np.where(sampled(room, points) >= least, 1, 0.12),
        )

    @cached_property
    def sweep(self) -> np.ndarray:
        """The flow as a broad brush follows it, carried on into empty places."""
        near = smoothed(self.look.flow, 4)
        sweep = near + 0.7 * smoothed(near, 16) + np.complex64(2e-4 * (-0.5 - 0.8j))
        if self.look.chances["person"].max() > 0.3:  # where cloth shows no folds, it hangs from the figure's outline
            outline = smoothed(grain(slopes(blurred(self.look.subject, 6)), 4), 40)
            sweep += self.look.subject * self.look.chance("person") * (0.9 * outline - 0.0012)
        return sweep

    @cached_property
    def charge(self) -> np.ndarray:
        """About 1, and `halved`. The brush is full beside a face, and runs from dark to pale across wide clothes."""
        look = self.look
        if not look.subject.any():
            return halved(np.ones_like(look.light))
        wide = ramp(blurred(halved(look.subject * (self.tones.wanted > 0.25)), 8), 0.55, 0.9) * halved(
            look.chance("person")
        )
        head = ramp(blurred(halved(look.chance("face")), 22), 0.02, 0.16)
        return 1 + 0.25 * head + wide * (1 - head) * (1.3 * self.coarse_patches("charge", 120) - 0.1)

    @cached_property
    def land(self) -> np.ndarray:
        """From 0 to 1: how fully each place is dressed as the land of a landscape."""
        return (
            self.emphasis.scenery**2
            * self.emphasis.presence
            * self.clearness
            * self.look.land
            * (1 - 0.6 * self.tones.lit)
        )

    @cached_property
    def terrain(self) -> Terrain:
        """The photo's regions as the drawing takes them, on the style's own grid."""
        scene = self.look.regions.shrunk(self.style.zoom)
        return Terrain(scene, scene.extent.bounds.grown(ALIGNMENT).aligned(ALIGNMENT), self.noise, self.style)

    @cached_property
    def tangle(self) -> np.ndarray:
        """From 0 to 1: where there is much edge that agrees on no direction, as in leaves, blossom or gravel."""
        edges = blurred(np.abs(slopes(blurred(self.look.light, 0.8))), 7)
        agreed = blurred(np.abs(smoothed(self.look.flow, 3.5)), 6)
        return ramp(agreed / (edges + 1e-4), 0.42, 0.28) * ramp(edges, 0.01, 0.022)

    @cached_property
    def features(self) -> np.ndarray:
        """Where faces are, from 0 to 1. They are drawn by themselves, and nothing else crosses them."""
        plane = np.zeros_like(self.look.light)
        for face in self.look.faces:
            y, x = (each.astype(np.float32) for each in np.ogrid[face.box.slices])
            reaches = dict.fromkeys(face.eyes, 1.0 if face.human else 0.55)
            if face.mouth:
                reaches |= {face.mouth: 1.0, (face.mouth + face.centre) / 2: 1.0}
            if face.human and not (len(face.eyes) == 2 and face.mouth):  # what was not found is somewhere on the face
                reaches[face.centre] = 1.7
            for place, reach in reaches.items():
                away = np.hypot(x - place.real, y - place.imag) / (face.size * reach)
                plane[face.box.slices] = np.maximum(plane[face.box.slices], ramp(away, 0.24, 0.17))
        return plane

    @cached_property
    def clearness(self) -> np.ndarray:
        """From 1 to 0 in mist, and at an uneven distance from the frame, where a painter lifts the brush."""
        width, height = self.look.extent
        x, y = (np.minimum(np.arange(side), np.arange(side)[::-1]).astype(np.float32) for side in (width, height))
        inside = 1 / (1 / (x + 6) + 1 / (y[:, None] + 6)) / min(width, height)
        fade = ramp(inside + 0.1 * self.patches("frame", 90) + 0.04 * self.patches("frame", 24), -0.015, 0.075)
        held = np.maximum(0.75 * self.emphasis.scenery, ramp(blurred(self.tones.skin + self.features, 40), 0.04, 0.25))
        shown = fade + (1 - fade) * np.maximum(held, 0.3 * self.look.subject)
        return shown * self._clear_air() if self.look.outdoors else shown

    def _clear_air(self) -> np.ndarray:
        """Each mass of land is told at its crest and lost in mist below, unless it holds something to be seen."""
        look, tones = self.look, self.tones
        drifts = self.patches("mist", 190, 58) + 0.35 * self.patches("wisps", 60, 24)
        striking = ramp(blurred(np.abs(blurred(look.light, 2) - blurred(look.light, 9)), 7), 0.035, 0.08)
        shadowed = ramp(blurred(tones.relief, 6), 0.1, 0.9)
        told = np.maximum.reduce([1.2 * tones.crest, striking, 0.8 * shadowed]) - 0.7 * tones.foot
        clear = ramp(told - 0.9 * drifts - 0.15 * self.style.mist, -0.35, 0.55)
        deep = ramp(blurred(self.emphasis.solid, 9), 0.7, 0.98) * self.emphasis.scenery
        return 1 - _MIST * deep * (1 - clear) * (1 - 0.4 * tones.forest.stems)


def brushed(
    spines: np.ndarray,
    keys: np.ndarray,
    pressure: tuple[float, ...],
    widths: np.ndarray | float,
    loads: np.ndarray | float,
    dryness: np.ndarray | float = 0.0,
    wetness: np.ndarray | float = 0.0,
    shows_from: float = 0.0,
) -> Marks:
    """Marks whose widths follow a profile of pressure. `widths` has one value for all, each mark, or each point."""
    profile = pressures(pressure, spines.shape[1])
    widths = np.asarray(widths)
    widths = np.broadcast_to((widths if widths.ndim == 2 else widths.reshape(-1, 1)) * profile, spines.shape)
    loads, dryness, wetness = (np.broadcast_to(each, len(spines)).clip(0, 1) for each in (loads, dryness, wetness))
    return Marks(spines, widths, loads, dryness, wetness, keys, shows_from)


def downward(paths: np.ndarray) -> np.ndarray:
    """A hand draws from the top and from the left."""
    span = paths[:, -1:] - paths[:, :1]
    return np.where(span.imag + 0.5 * span.real < 0, paths[:, ::-1], paths)


def swept(paths: np.ndarray, points: int) -> np.ndarray:
    """As an arm would swing them: evenly paced, and with no bend too tight for a broad brush."""
    gone = np.cumsum(np.abs(np.diff(paths, prepend=paths[:, :1])) + 1e-6, 1)
    powers = (gone / gone[:, -1:])[..., None] ** np.arange(4)
    terms = np.linalg.solve(powers.mT @ powers + 1e-3 * np.diag([0, 0, 0.3, 3]), powers.mT @ paths[..., None])
    return terms[..., 0] @ np.vander(np.linspace(0, 1, points), 4, increasing=True).T


def rounded(paths: np.ndarray) -> np.ndarray:
    """With twice the points and no corners, by Chaikin's cutting."""
    cuts = np.stack([0.75 * paths[:, :-1] + 0.25 * paths[:, 1:], 0.25 * paths[:, :-1] + 0.75 * paths[:, 1:]], -1)
    return np.hstack([paths[:, :1], cuts.reshape(len(paths), 2 * paths.shape[1] - 2)[:, 1:-1], paths[:, -1:]])
