"""Draws training batches: real paintings, and photos with strokes planned for the same attributes."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image

from brushwork.geometry import Extent
from brushwork.images.read import read_picture
from brushwork.painters.oil.attributes import Choice, Vocabulary
from brushwork.painters.oil.glaze import network_input
from brushwork.painters.oil.strokes import plan_strokes
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import WORKING_SHORT_SIDE
from brushwork.training.oil.catalogue import Painting
from brushwork.training.oil.dataset import Index
from brushwork.training.oil.presets import Preset

_EVENING = 0.6
"""Combinations are drawn by their count to this power, so rare ones neither vanish nor dominate."""


class Sampler:
    def __init__(self, folder: Path, index: Index, vocabulary: Vocabulary, preset: Preset) -> None:
        self.folder, self.index, self.vocabulary, self.preset = folder, index, vocabulary, preset
        works: dict[tuple[str, ...], list[Painting]] = defaultdict(list)
        for painting in index.paintings:
            works[tuple(painting.values.values())].append(painting)
        self.combinations = sorted(works)
        self.works = [works[combination] for combination in self.combinations]
        self.leaders = sorted({combination[0] for combination in self.combinations})
        self.groups = np.array([self.leaders.index(combination[0]) for combination in self.combinations])
        self.shares = np.array([len(paintings) for paintings in self.works]) ** _EVENING

    def draw_combinations(self, rng: np.random.Generator) -> list[int]:
        """One batch. Values of the leading attribute take equal turns, and repeat only when they have run out."""
        groups = np.resize(rng.permutation(len(self.leaders)), self.preset.batch)
        return [_pick(rng, self.shares * (self.groups == group)) for group in groups]

    def traits(self) -> np.ndarray:
        """The attribute vector of each combination."""
        return np.stack([self.vocabulary.vector(self.vocabulary.choose(works[0].values)) for works in self.works])

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        samples = [self._sample(rng, combination) for combination in self.draw_combinations(rng)]
        return {key: np.stack([sample[key] for sample in samples]) for key in samples[0]}

    def real(self, rng: np.random.Generator, combination: int) -> np.ndarray:
        paintings, preset = self.works[combination], self.preset
        painting = paintings[_pick(rng, np.array([each.weight for each in paintings]))]
        short_side = WORKING_SHORT_SIDE / 2 * preset.judged / preset.crop * rng.uniform(1, 1.2)
        crop = _crop(rng, read_picture(self.folder / painting.file), short_side, preset.judged)
        return crop.transpose(2, 0, 1) / np.float32(255)

    def start(self, photo: np.ndarray, choice: Choice, seed: int) -> np.ndarray:
        """The generator's input for a photo at the working size."""
        if self.vocabulary.brushes is None:
            return network_input(photo)
        window = Extent(photo.shape[1], photo.shape[0]).bounds
        return network_input(
            plan_strokes(photo, window, self.vocabulary.brush(choice), Noise(seed)).draw(window), photo
        )

    def rehearsal(self, rng: np.random.Generator, old: Vocabulary) -> dict[str, np.ndarray]:
        """One input for a choice that an earlier model knew and these paintings do not show. It may be empty."""
        leader, *others = old.attributes
        absent = [value for value in old.attributes[leader] if value not in self.leaders]
        if not absent:
            return {}
        asked = {name: str(rng.choice(old.attributes[name])) for name in others if rng.random() < 0.4}
        choice = self.vocabulary.choose(asked | {leader: str(rng.choice(absent))})
        start = self.start(self._photo(rng), choice, int(rng.integers(2**32)))
        return {"old_start": start[None], "old_attributes": self.vocabulary.vector(choice)[None]}

    def _sample(self, rng: np.random.Generator, combination: int) -> dict[str, np.ndarray]:
        choice = self.vocabulary.choose(self.works[combination][0].values)
        attributes = self.vocabulary.vector(choice)
        # The paper perturbs the hot entry of the genre, its last attribute.
        perturbed = attributes.copy()
        perturbed[np.flatnonzero(attributes)[-1]] += rng.normal(0, self.preset.genre_noise)
        return {
            "start": self.start(self._photo(rng), choice, int(rng.integers(2**32))),
            "real": self.real(rng, combination),
            "attributes": attributes,
            "perturbed": perturbed,
            "combination": np.array(combination),
            "group": self.groups[combination],
        }

    def _photo(self, rng: np.random.Generator) -> np.ndarray:
        # Photo sets are mostly landscapes. Paintings now and then stand in for the faces and rooms that users bring.
        borrowed = self.preset.underpainted and rng.random() < 0.08
        files = [painting.file for painting in self.index.paintings] if borrowed else self.index.photos
        photo = read_picture(self.folder / files[rng.integers(len(files))])
        return _crop(rng, photo, WORKING_SHORT_SIDE * rng.uniform(0.8, 1.1), 2 * self.preset.crop)


def _pick(rng: np.random.Generator, weights: np.ndarray) -> int:
    return int(rng.choice(len(weights), p=weights / weights.sum()))


def _crop(rng: np.random.Generator, picture: Image.Image, short_side: float, side: int) -> np.ndarray:
    """A random square, perhaps mirrored, of the picture as it would be with this short side."""
    span = min(picture.size) * min(1, side / short_side)
    left, top = (rng.random() * (whole - span) for whole in picture.size)
    pixels = np.asarray(picture.resize((side, side), Image.Resampling.LANCZOS, (left, top, left + span, top + span)))
    return np.ascontiguousarray(pixels[:, ::-1] if rng.random() < 0.5 else pixels)
