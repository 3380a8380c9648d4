"""Draws training batches: real paintings, and photos to paint with the same attributes."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from brushwork.images.read import read_picture
from brushwork.names import name_key
from brushwork.painters.oil.attributes import Choice, Vocabulary
from brushwork.training.oil.catalogue import Painting
from brushwork.training.oil.dataset import Index

_EVENING = 0.6
"""Combinations are drawn by their count to this power, so rare ones neither vanish nor dominate."""
_GENRE_NOISE = 0.1
"""The deviation of what is added to the hot entry of the genre."""
_BORROWED_SHARE = 0.08

NetworkInput = Callable[[np.ndarray, Choice, int], np.ndarray]
"""From a uint8 photo, attributes and a seed to what a generator takes. Its last three channels are the photo."""


@dataclass(frozen=True, kw_only=True)
class Crops:
    batch: int
    photo: tuple[int, int]
    painting: tuple[int, int]
    """Each is the side of a crop, and about the short side of the whole picture that it is cut from, in pixels."""


class Sampler:
    def __init__(
        self, folder: Path, index: Index, vocabulary: Vocabulary, crops: Crops, network_input: NetworkInput
    ) -> None:
        self.folder, self.index, self.vocabulary = folder, index, vocabulary
        self.crops, self.network_input = crops, network_input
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
        groups = np.resize(rng.permutation(len(self.leaders)), self.crops.batch)
        return [_pick(rng, self.shares * (self.groups == group)) for group in groups]

    def traits(self) -> np.ndarray:
        """The attribute vector of each combination."""
        return np.stack([self.vocabulary.vector(self.vocabulary.choose(works[0].values)) for works in self.works])

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        samples = [self._sample(rng, combination) for combination in self.draw_combinations(rng)]
        return {key: np.stack([sample[key] for sample in samples]) for key in samples[0]}

    def real(self, rng: np.random.Generator, combination: int) -> np.ndarray:
        paintings, (side, short_side) = self.works[combination], self.crops.painting
        painting = paintings[_pick(rng, np.array([each.weight for each in paintings]))]
        crop = _crop(rng, read_picture(self.folder / painting.file), short_side * rng.uniform(1, 1.2), side)
        return crop.transpose(2, 0, 1) / np.float32(255)

    def rehearsal(self, rng: np.random.Generator, old: Vocabulary) -> dict[str, np.ndarray]:
        """One input for a choice that an earlier model knew and these paintings do not show. It may be empty."""
        leader, *others = old.attributes
        absent = [value for value in old.attributes[leader] if value not in self.leaders]
        if not absent:
            return {}
        asked = {name: str(rng.choice(old.attributes[name])) for name in others if rng.random() < 0.4}
        choice = self.vocabulary.choose(asked | {leader: str(rng.choice(absent))})
        start = self.network_input(self._photo(rng), choice, int(rng.integers(2**32)))
        return {"old_start": start[None], "old_attributes": self.vocabulary.vector(choice)[None]}

    def _sample(self, rng: np.random.Generator, combination: int) -> dict[str, np.ndarray]:
        choice = self.vocabulary.choose(self.works[combination][0].values)
        attributes = self.vocabulary.vector(choice)
        genres = [name_key(name) == "genre" for name, values in self.vocabulary.attributes.items() for _ in values]
        perturbed = attributes + attributes * np.float32(rng.normal(0, _GENRE_NOISE)) * np.array(genres)
        return {
            "start": self.network_input(self._photo(rng), choice, int(rng.integers(2**32))),
            "real": self.real(rng, combination),
            "attributes": attributes,
            "perturbed": perturbed,
            "combination": np.array(combination),
            "group": self.groups[combination],
        }

    def _photo(self, rng: np.random.Generator) -> np.ndarray:
        # Photo sets are mostly landscapes. Paintings now and then stand in for the faces and rooms that users bring.
        borrowed = rng.random() < _BORROWED_SHARE
        files = [painting.file for painting in self.index.paintings] if borrowed else self.index.photos
        photo = read_picture(self.folder / files[rng.integers(len(files))])
        side, short_side = self.crops.photo
        return _crop(rng, photo, short_side * rng.uniform(0.8, 1.1), side)


def _pick(rng: np.random.Generator, weights: np.ndarray) -> int:
    return int(rng.choice(len(weights), p=weights / weights.sum()))


def _crop(rng: np.random.Generator, picture: Image.Image, short_side: float, side: int) -> np.ndarray:
    """A random square, perhaps mirrored, of the picture as it would be with this short side."""
    span = min(picture.size) * min(1, side / short_side)
    left, top = (rng.random() * (whole - span) for whole in picture.size)
    pixels = np.asarray(picture.resize((side, side), Image.Resampling.LANCZOS, (left, top, left + span, top + span)))
    return np.ascontiguousarray(pixels[:, ::-1] if rng.random() < 0.5 else pixels)
