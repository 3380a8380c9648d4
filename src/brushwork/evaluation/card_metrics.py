"""The figures that the model cards quote. They use frozen networks only, and hold up on a few dozen results."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from brushwork.errors import BrushworkError
from brushwork.evaluation.bench import Bench, Figure, Results
from brushwork.evaluation.folders import of_subjects, sample, source_photos, works_in
from brushwork.evaluation.networks import DINO, INCEPTION_224, Backbone
from brushwork.evaluation.statistics import MIN_PICTURES, gaussian_mmd, linear_probe, nearest_cosines, nearest_subjects

_MMD_NETWORKS = {"DINOv2": DINO, "Inception": INCEPTION_224}
_NEIGHBOURS = 5
_FEWEST_WORKS = 25
"""An artist with fewer paintings to compare with has no MMD."""
_MOST_COMPARED = 4000
"""Pictures of each set: the MMD's memory grows with the square."""


class CardMetrics:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        folder, subjects = bench.request.artists, bench.request.subjects
        self.works = works_in(folder) if folder else {}
        self.comparable = of_subjects(folder, self.works, subjects) if folder and subjects else self.works
        if subjects and not any(len(files) >= _FEWEST_WORKS for files in self.comparable.values()):
            raise BrushworkError(
                f"--subject needs --artists, where one has {_FEWEST_WORKS} or more paintings of {', '.join(subjects)}"
            )

    def figures(self, results: Results) -> Iterator[Figure]:
        for name, backbone in _MMD_NETWORKS.items():
            value, samples = self._mmd(backbone, self.bench.real, results.files)
            yield Figure(metric=f"{name} MMD x1000", value=value, weights=backbone.weights, samples=samples)
        yield from self._likeness(results)
        yield from self._photo_recognised(results)
        yield from self._mmd_by_artist(results)
        yield from self._texture_accuracy(results)

    def _mmd(self, backbone: Backbone, real: list[Path], made: list[Path]) -> tuple[float, dict[str, int]]:
        features, real, made = self.bench.features(backbone), sample(real, _MOST_COMPARED), sample(made, _MOST_COMPARED)
        value = 1000 * gaussian_mmd(features.pooled(real, keep=True), features.pooled(made))
        return value, {"results": len(made), "real": len(real)}

    def _likeness(self, results: Results) -> Iterator[Figure]:
        dino, real = self.bench.features(DINO), self.bench.real
        cosines = nearest_cosines(dino.pooled(real, keep=True), dino.pooled(results.files), _NEIGHBOURS)
        samples = {"results": len(results.files), "real": len(real)}
        for metric, value in (("Likeness", cosines.mean()), ("Closest real cosine", cosines.max())):
            yield Figure(metric=metric, value=float(value), weights=DINO.weights, samples=samples)

    def _photo_recognised(self, results: Results) -> Iterator[Figure]:
        folder = self.bench.request.photos
        sources = source_photos(results.files, results.folder, folder) if folder else {}
        photos = sorted(set(sources.values()))
        if len(photos) < 2:
            return
        dino = self.bench.features(DINO)
        manners = [file.stem.removeprefix(photo.stem) or file.parent.name for file, photo in sources.items()]
        nearest = nearest_subjects(dino.pooled(photos, keep=True), dino.pooled(list(sources)), manners)
        right = {file: photos[index] == sources[file] for file, index in zip(sources, nearest, strict=True)}
        yield _share("Photo recognised", DINO, right, results, {"photos": len(photos)})

    def _mmd_by_artist(self, results: Results) -> Iterator[Figure]:
        sets = {
            artist: (self.comparable[artist], made)
            for artist, made in results.by_artist.items()
            if len(made) >= MIN_PICTURES and len(self.comparable[artist]) >= _FEWEST_WORKS
        }
        for name, backbone in _MMD_NETWORKS.items() if sets else ():
            values, counts = zip(*(self._mmd(backbone, *pair) for pair in sets.values()), strict=True)
            yield Figure(
                metric=f"{name} MMD x1000 by artist",
                value=fmean(values),
                by_artist=dict(zip(sets, values, strict=True)),
                weights=backbone.weights,
                samples={part: sum(count[part] for count in counts) for part in counts[0]},
            )

    def _texture_accuracy(self, results: Results) -> Iterator[Figure]:
        """The probe chooses among the artists that the results imitate."""
        asked = {file: artist for artist, files in results.by_artist.items() for file in files}
        real = {file: artist for artist in dict.fromkeys(asked.values()) for file in self.works[artist]}
        if len(set(real.values())) < 2:
            return
        inception = self.bench.features(INCEPTION_224)
        named = linear_probe(
            inception.texture(list(real), keep=True), list(real.values()), inception.texture(list(asked))
        )
        right = {file: name == asked[file] for file, name in zip(asked, named, strict=True)}
        yield _share("Texture accuracy", INCEPTION_224, right, results, {"real": len(real)})


def _share(
    metric: str, backbone: Backbone, right: dict[Path, bool], results: Results, others: dict[str, int]
) -> Figure:
    each = {artist: [right[file] for file in files if file in right] for artist, files in results.by_artist.items()}
    return Figure(
        metric=metric,
        value=fmean(right.values()),
        by_artist={artist: fmean(marks) for artist, marks in each.items() if marks} or None,
        weights=backbone.weights,
        samples={"results": len(right)} | others,
    )
