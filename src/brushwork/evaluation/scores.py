"""Scoring folders of results against real paintings."""

from contextlib import suppress
from pathlib import Path

import msgspec

from brushwork.errors import BrushworkError
from brushwork.evaluation.bench import Bench, EvaluationRequest, Figure
from brushwork.evaluation.card_metrics import CardMetrics
from brushwork.evaluation.paper_metrics import PaperMetrics
from brushwork.images.write import read_record
from brushwork.runtime.model import Model, shipped_models
from brushwork.runtime.tiles import Progress, silently

FORMAT_VERSION = 1
_METRICS: dict[str, list[type[PaperMetrics | CardMetrics]]] = {
    "all": [PaperMetrics, CardMetrics],
    "papers": [PaperMetrics],
    "cards": [CardMetrics],
}


class System(msgspec.Struct, frozen=True):
    name: str
    files: list[str]
    figures: list[Figure]


class Evaluation(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT_VERSION
    grey: bool
    real: list[str]
    systems: list[System]


def evaluate(request: EvaluationRequest, progress: Progress = silently) -> Evaluation:
    bench, models = Bench(request, progress), [Model(folder) for folder in request.models]
    all_results = [bench.results_in(folder) for folder in dict.fromkeys(request.results)]
    metrics = [kind(bench) for kind in _METRICS[request.metrics]]
    systems = []
    for results in all_results:
        used = _trained_against(results.files, models)
        figures = [_flagged(figure, used) for each in metrics for figure in each.figures(results)]
        systems.append(System(str(results.folder), list(map(str, results.files)), figures))
    return Evaluation(grey=request.grey, real=list(map(str, bench.real)), systems=systems)


def _flagged(figure: Figure, used: list[str] | None) -> Figure:
    biased = None if used is None else _architecture(figure.weights) in map(_architecture, used)
    return msgspec.structs.replace(figure, trained_against=biased)


def _architecture(weights: str) -> str:
    return weights.removeprefix("timm/").partition(".")[0]


def _trained_against(files: list[Path], named_models: list[Model]) -> list[str] | None:
    """The backbones in the losses of the models that the pictures' records name, or else of the named models."""
    hashes = []
    for file in files:
        with suppress(BrushworkError):  # other systems leave no record
            hashes.append(read_record(file).get("model"))
    models = [model for model in named_models + shipped_models() if model.hash in hashes] or named_models
    lists = [model.description.provenance.get("trained_against") for model in models]
    return None if all(names is None for names in lists) else [str(name) for names in lists for name in names or ()]
