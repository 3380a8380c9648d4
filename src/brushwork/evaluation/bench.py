"""What is asked of an evaluation, what all its systems are measured with, and the figures that come of it."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import torch

from brushwork.errors import BrushworkError
from brushwork.evaluation.features import Features
from brushwork.evaluation.folders import asked_artists, paintings_in, pictures_in
from brushwork.evaluation.networks import Viewer
from brushwork.runtime.tiles import Progress


class EvaluationRequest(msgspec.Struct, frozen=True, kw_only=True):
    results: Sequence[Path]
    """One folder for each system."""
    real: Path
    photos: Path | None = None
    """What the results were painted from."""
    artists: Path | None = None
    """Real paintings by artist."""
    metrics: Literal["all", "papers", "cards"] = "all"
    grey: bool = False
    subjects: Sequence[str] = ()
    """Compare each artist's results only with paintings that have one of these in the table's `subject` column."""
    classifiers: Path = Path("classifiers")
    """Where the fine-tuned weights are kept."""
    features: Path = Path("features")
    """Where the features of real paintings and photos are kept."""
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
    by_artist: Mapping[str, float] | None = None
    weights: str
    samples: dict[str, int]
    real_accuracy: float | None = None
    """For a fine-tuned network, its accuracy on real val paintings."""
    trained_against: bool | None = None
    """Whether the painter's losses used this figure's backbone, which flatters it. None if the painter is unknown."""


class Results(NamedTuple):
    """One system's pictures."""

    folder: Path
    files: list[Path]
    by_artist: dict[str, list[Path]]
    """Under every artist of the real paintings, those that imitate them. Empty without real paintings by artist."""


class Bench:
    """Making one checks the folders; networks load when first needed."""

    def __init__(self, request: EvaluationRequest, progress: Progress) -> None:
        self.request = request
        accelerator = None if request.cpu else torch.accelerator.current_accelerator(check_available=True)
        self.viewer = Viewer(accelerator or torch.device("cpu"), request.grey, progress)
        self.real = pictures_in(request.real, request.limit, request.split)
        self.photos = pictures_in(request.photos, request.limit, request.split) if request.photos else None
        self.paintings = paintings_in(request.artists, request.per_artist) if request.artists else None
        self.features = cache(lambda backbone: Features(backbone, self.viewer, request.features))

    def results_in(self, folder: Path) -> Results:
        files = pictures_in(folder, self.request.limit)
        artists = list(self.paintings.train) if self.paintings else []
        asked = dict(zip(files, asked_artists(files, artists), strict=True))
        if artists and not any(asked.values()):
            raise BrushworkError(
                f"no picture in {folder} names its artist, as NAME__{artists[0]}.png or {artists[0]}/NAME.png would"
            )
        return Results(folder, files, {artist: [file for file in files if asked[file] == artist] for artist in artists})
