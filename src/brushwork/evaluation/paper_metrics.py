"""The papers' metrics, with KID and the DINOv2 distance beside their FID."""

from collections.abc import Iterator
from functools import cached_property

from brushwork.evaluation.bench import Bench, Figure, Results
from brushwork.evaluation.classifier import ArtistClassifier
from brushwork.evaluation.networks import DINO, INCEPTION, RESNET
from brushwork.evaluation.statistics import frechet_distance, inception_score, kernel_distance


class PaperMetrics:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    def figures(self, results: Results) -> Iterator[Figure]:
        yield from self._distances(results)
        yield from self._classified(results)

    def _distances(self, results: Results) -> Iterator[Figure]:
        bench, weights = self.bench, INCEPTION.weights
        inception, dino = bench.features(INCEPTION), bench.features(DINO)
        counts = {"results": len(results.files), "real": len(bench.real)}
        real, made = inception.pooled(bench.real, keep=True), inception.pooled(results.files)
        fid = frechet_distance(real, made)
        yield Figure(metric="FID", value=fid, weights=weights, samples=counts)
        kid, margin = (1000 * value for value in kernel_distance(real, made))
        interval = kid - margin, kid + margin
        yield Figure(metric="KID x1000", value=kid, interval=interval, weights=weights, samples=counts)
        distance = frechet_distance(dino.pooled(bench.real, keep=True), dino.pooled(results.files))
        yield Figure(metric="DINOv2 distance", value=distance, weights=DINO.weights, samples=counts)
        if bench.photos:
            art_fid = (frechet_distance(inception.pooled(bench.photos, keep=True), made) + fid) / 2
            samples = counts | {"photos": len(bench.photos)}
            yield Figure(metric="ArtFID (TOLGAN)", value=art_fid, weights=weights, samples=samples)

    def _classified(self, results: Results) -> Iterator[Figure]:
        if not self.bench.paintings:
            return
        sizes = {split: sum(map(len, works.values())) for split, works in self.bench.paintings._asdict().items()}
        (resnet, resnet_accuracy), (inception, inception_accuracy) = self._classifiers
        yield Figure(
            metric="Artist accuracy",
            value=resnet.accuracy(results.by_artist),
            weights=RESNET.weights,
            samples={"results": sum(map(len, results.by_artist.values()))} | sizes,
            real_accuracy=resnet_accuracy,
        )
        yield Figure(
            metric="Inception Score",
            value=inception_score(inception.logits(results.files)),
            weights=INCEPTION.weights,
            samples={"results": len(results.files)} | sizes,
            real_accuracy=inception_accuracy,
        )

    @cached_property
    def _classifiers(self) -> list[tuple[ArtistClassifier, float]]:
        """Each with its accuracy on real val paintings."""
        paintings, folder = self.bench.paintings, self.bench.request.classifiers
        assert paintings
        classifiers = [ArtistClassifier(each, paintings, folder, self.bench.viewer) for each in (RESNET, INCEPTION)]
        return [(classifier, classifier.accuracy(paintings.val)) for classifier in classifiers]
