"""Scoring folders of results against real paintings."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec
import torch
from torch import Tensor

from brushwork.errors import BrushworkError
from brushwork.evaluation.classifier import ArtistClassifier
from brushwork.evaluation.folders import asked_artists, paintings_in, pictures_in
from brushwork.evaluation.networks import DINO, INCEPTION, RESNET, Backbone, feature_network, look_at
from brushwork.evaluation.statistics import frechet_distance, inception_score, kernel_distance
from brushwork.images.write import read_record
from brushwork.runtime.model import Model, shipped_models
from brushwork.runtime.tiles import Progress, silently

FORMAT_VERSION = 1


class EvaluationRequest(msgspec.Struct, frozen=True, kw_only=True):
    results: Sequence[Path]
    """One folder for each system."""
    real: Path
    photos: Path | None = None
    """What the results were painted from; adds ArtFID."""
    artists: Path | None = None
    """Real paintings by artist; adds artist accuracy and Inception Score."""
    classifiers: Path = Path("classifiers")
    """Where the fine-tuned weights are kept."""
    models: Sequence[Path] = ()
    """Model folders that may have painted the results, beside the shipped ones."""
    split: str | None = None
    limit: int | None = None
    per_artist: int = 400
    cpu: bool = False


class Figure(msgspec.Struct, frozen=True, kw_only=True):
    metric: str
    value: float
    interval: tuple[float, float] | None = None
    """95%."""
    weights: str
    samples: dict[str, int]
    real_accuracy: float | None = None
    """For a fine-tuned network, its accuracy on real val paintings."""
    trained_against: bool | None
    """Whether the painter's losses used this figure's backbone, which flatters it. None if the painter is unknown."""


class System(msgspec.Struct, frozen=True):
    name: str
    files: list[str]
    figures: list[Figure]


class Evaluation(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT_VERSION
    real: list[str]
    systems: list[System]


def evaluate(request: EvaluationRequest, progress: Progress = silently) -> Evaluation:
    results = {folder: pictures_in(folder, request.limit) for folder in request.results}
    bench = _Bench(request, progress)
    asked = {folder: bench.by_asked_artist(folder, files) for folder, files in results.items()}
    systems = [
        System(str(folder), list(map(str, files)), bench.score(files, asked[folder]))
        for folder, files in results.items()
    ]
    return Evaluation(real=list(map(str, bench.real)), systems=systems)


class _Bench:
    """What all systems are measured with. Making one checks the folders; networks load when first needed."""

    def __init__(self, request: EvaluationRequest, progress: Progress) -> None:
        self.request, self.progress = request, progress
        accelerator = None if request.cpu else torch.accelerator.current_accelerator(check_available=True)
        self.device = accelerator or torch.device("cpu")
        self.real = pictures_in(request.real, request.limit, request.split)
        self.photos = pictures_in(request.photos, request.limit, request.split) if request.photos else None
        self.paintings = paintings_in(request.artists, request.per_artist) if request.artists else None
        self.named_models = [Model(folder) for folder in request.models]
        self._features: dict[tuple[Backbone, tuple[Path, ...]], Tensor] = {}

    def by_asked_artist(self, folder: Path, files: list[Path]) -> dict[str, list[Path]]:
        if not self.paintings:
            return {}
        artists = list(self.paintings.train)
        asked = asked_artists(files, artists)
        if not any(asked):
            raise BrushworkError(
                f"no picture in {folder} names its artist, as NAME__{artists[0]}.png or {artists[0]}/NAME.png would"
            )
        return {artist: [file for file, name in zip(files, asked, strict=True) if name == artist] for artist in artists}

    def score(self, files: list[Path], asked: dict[str, list[Path]]) -> list[Figure]:
        used = self._trained_against(files)

        def figure(metric: str, value: float, backbone: Backbone, samples: dict[str, int]) -> Figure:
            flag = None if used is None else any(map(backbone.shares_architecture, used))
            return Figure(metric=metric, value=value, weights=backbone.weights, samples=samples, trained_against=flag)

        counts = {"results": len(files), "real": len(self.real)}
        real, made = self._seen(self.real, INCEPTION), self._seen(files, INCEPTION)
        fid = frechet_distance(real, made)
        kid, margin = (1000 * value for value in kernel_distance(real, made))
        dino = frechet_distance(self._seen(self.real, DINO), self._seen(files, DINO))
        figures = [
            figure("FID", fid, INCEPTION, counts),
            msgspec.structs.replace(figure("KID x1000", kid, INCEPTION, counts), interval=(kid - margin, kid + margin)),
            figure("DINOv2 distance", dino, DINO, counts),
        ]
        if self.photos:
            art_fid = (frechet_distance(self._seen(self.photos, INCEPTION), made) + fid) / 2
            figures.append(figure("ArtFID (TOLGAN)", art_fid, INCEPTION, counts | {"photos": len(self.photos)}))
        if self.paintings:
            sizes = {split: sum(map(len, works.values())) for split, works in self.paintings._asdict().items()}
            (resnet, resnet_accuracy), (inception, inception_accuracy) = self._classifiers
            named = {"results": sum(map(len, asked.values()))}
            accuracy = figure("Artist accuracy", resnet.accuracy(asked), RESNET, named | sizes)
            score = inception_score(inception.logits(files))
            variety = figure("Inception Score", score, INCEPTION, {"results": len(files)} | sizes)
            figures += [
                msgspec.structs.replace(accuracy, real_accuracy=resnet_accuracy),
                msgspec.structs.replace(variety, real_accuracy=inception_accuracy),
            ]
        return figures

    def _seen(self, files: list[Path], backbone: Backbone) -> Tensor:
        key = backbone, tuple(files)
        if key not in self._features:
            self._features[key] = look_at(files, self._networks[backbone], backbone, self.device, self.progress)
        return self._features[key]

    @cached_property
    def _networks(self) -> dict[Backbone, torch.nn.Module]:
        return {backbone: feature_network(backbone) for backbone in (INCEPTION, DINO)}

    @cached_property
    def _classifiers(self) -> list[tuple[ArtistClassifier, float]]:
        """Each with its accuracy on real val paintings."""
        assert self.paintings
        classifiers = [
            ArtistClassifier(backbone, self.paintings, self.request.classifiers, self.device, self.progress)
            for backbone in (RESNET, INCEPTION)
        ]
        return [(classifier, classifier.accuracy(self.paintings.val)) for classifier in classifiers]

    def _trained_against(self, files: list[Path]) -> list[str] | None:
        """The backbones in the losses of the models that the pictures' records name, or else of the named models."""
        hashes = []
        for file in files:
            with suppress(BrushworkError):  # other systems leave no record
                hashes.append(read_record(file).get("model"))
        models = [model for model in self.named_models + shipped_models() if model.hash in hashes] or self.named_models
        lists = [model.description.provenance.get("trained_against") for model in models]
        return None if all(names is None for names in lists) else [str(name) for names in lists for name in names or ()]
