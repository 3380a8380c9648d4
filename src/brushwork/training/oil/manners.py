"""Each attribute value's brush and palette, fitted to its paintings before the network learns on top."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression

from brushwork.images.read import read_picture
from brushwork.painters.oil.attributes import UNKNOWN, Vocabulary
from brushwork.painters.oil.fitting import Sample, crop_of, fit_brush, measured
from brushwork.painters.oil.palette import pigments_of
from brushwork.painters.oil.traits import traits
from brushwork.training.oil.catalogue import Painting

Name = tuple[str, str]
"""An attribute, and one of its values."""

_SAMPLES, _PALETTE_WORKS, _LIKENESS_WORKS = 15, 60, 200
"""At most, for each value."""
_LESSER_FREEDOM = 0.3
"""A period or a genre is shown by few artists, whose own hands must not be taken for its."""


def with_fitted_manners(
    vocabulary: Vocabulary,
    folder: Path,
    paintings: Sequence[Painting],
    known: Collection[Name],
    given: Collection[Name],
) -> Vocabulary:
    """Names that a fine-tuned model has `known` are left alone, and so are brushes that the user has `given`."""
    assert vocabulary.brushes
    leader, rng = vocabulary.leader, np.random.default_rng(0)
    brushes = {name: dict(values) for name, values in vocabulary.brushes.items()}
    palettes = {name: dict(vocabulary.palettes.get(name, {})) for name in brushes}
    picture = cache(lambda file: measured(read_picture(folder / file)))

    def some(works: list[Painting], count: int) -> list[Painting]:
        """Evenly through the works, by their weights. Of a few, each comes twice."""
        ends, count = np.cumsum([work.weight for work in works]), min(count, 2 * len(works))
        return [works[index] for index in np.searchsorted(ends, (np.arange(count) + 0.5) / count * ends[-1])]

    # The leading attribute goes last, and takes up whatever the others leave unexplained.
    for name, values in reversed(vocabulary.attributes.items()):
        for value in values:
            works = [work for work in paintings if work.values[name] == value]
            if name == leader:  # an artist is fitted at their most usual, which is what users get by default
                works = [work for work in works if vocabulary.typical[value].items() <= work.values.items()] or works
            if not works or (name, value) in known or (value == UNKNOWN and name != leader):
                continue
            colours = [picture(work.file)[::12, ::12].reshape(-1, 3) for work in some(works, _PALETTE_WORKS)]
            palettes[name][value] = pigments_of(np.concatenate(colours))
            if (name, value) not in given:
                samples = [
                    Sample(
                        crop_of(picture(work.file), *rng.random(2)),
                        [(brushes[other].get(its, {}), 1) for other, its in work.values.items() if other != name],
                    )
                    for work in some(works, _SAMPLES)
                ]
                brushes[name][value] = fit_brush(
                    samples, brushes[name][value], 1 if name == leader else _LESSER_FREEDOM
                )
    likeness = vocabulary.likeness or _likeness(paintings, leader, picture)
    return msgspec.structs.replace(vocabulary, brushes=brushes, palettes=palettes, likeness=likeness)


def _likeness(
    paintings: Sequence[Painting], leader: str, picture: Callable[[str], np.ndarray]
) -> dict[str, list[float]]:
    """A linear classifier of `traits`, by which a reference painting finds the artists that it is like."""
    names = sorted({work.values[leader] for work in paintings})
    if len(names) < 2:
        return {}
    groups = [[work for work in paintings if work.values[leader] == name] for name in names]
    works = [
        group[index]
        for group in groups
        for index in np.linspace(0, len(group) - 1, min(len(group), _LIKENESS_WORKS), dtype=int)
    ]
    seen = np.array([traits(picture(work.file)) for work in works])
    mean, spread = seen.mean(0), seen.std(0) + 0.02
    fitted = LogisticRegression(alpha=1 / 0.3, max_iter=500).fit(
        (seen - mean) / spread, [work.values[leader] for work in works]
    )
    rows = np.column_stack([fitted.coef_ / spread, fitted.intercept_ - fitted.coef_ @ (mean / spread)])
    rows = rows if len(names) > 2 else np.concatenate([0 * rows, rows])  # two classes get one row, for the second
    return dict(zip(names, rows.round(3).tolist(), strict=True))
