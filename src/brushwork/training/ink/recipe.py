"""How TOLGAN is trained."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Adam, Optimizer

from brushwork.errors import BrushworkError
from brushwork.images.read import read_picture
from brushwork.maps.dataset import InkDataset
from brushwork.painters.ink.styles import InkVocabulary, Style, measure_style
from brushwork.runtime.model import Description, Model
from brushwork.training.export import export_model, load_weights
from brushwork.training.ink.examples import Example, check_pairs, drawn_crop, drawn_example, real_example
from brushwork.training.ink.judges import CompactJudge, PublishedJudge
from brushwork.training.ink.networks import InkNetwork
from brushwork.training.ink.presets import Preset
from brushwork.training.ink.restraints import restraints
from brushwork.training.recipe import Batch, Recipe, Update
from brushwork.training.sheets import sheet_of

_INPUTS = ("labels", "guide", "noise", "latent")
_SETTLING_STEPS = 200
"""After this many steps of the generator its statistics are stored, and it trains as it will paint."""


class InkRecipe(Recipe):
    kind = "ink"

    def __init__(self, dataset: InkDataset, settings: Preset, start: Model | None = None) -> None:
        super().__init__()
        check_pairs(dataset)
        self.dataset, self.names, self.settings, self.start = dataset, dataset.names, settings, start
        self.preset, self.guided = settings.name, settings.shape.guided
        self.images_per_step = settings.paired + settings.drawn
        self.enhancer_steps = 0 if start else settings.enhancer_steps
        self.default_steps = self.enhancer_steps + settings.epochs * len(self.names) // settings.paired
        self.styles = self._styles()
        self.judge = CompactJudge(self._survey()) if self.guided else PublishedJudge(settings.backbone)
        painter = InkNetwork(settings.shape)
        self.trained = nn.ModuleDict({"painter": painter, "critic": self.judge.new_critic()})
        if not self.guided:
            _xavier(self.trained)
        if start:
            load_weights(painter, start)
        self.trained.to(memory_format=torch.channels_last)

    @property
    def painter(self) -> InkNetwork:
        return self.trained["painter"]  # type: ignore[return-value]

    def optimisers(self) -> dict[str, Optimizer]:
        settings = self.settings
        return {
            "enhancer": Adam(self.painter.enhancer.parameters(), 4e-3),
            "generator": Adam(self.painter.generator.parameters(), settings.generator_rate, settings.betas),
            "critic": Adam(self.trained["critic"].parameters(), settings.critic_rate, settings.betas),
        }

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        real, styles = self._real(self.settings.paired, rng), list(self.styles.values())
        chosen = rng.integers(len(styles), size=self.settings.drawn)
        drawn = [drawn_crop(self.dataset, styles[index], self.settings, rng) for index in chosen]
        return _joined([{key: real[key] for key in _INPUTS}, *drawn]) | {"painting": real["painting"]}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        paintings, paired, critic = batch["painting"], self.settings.paired, self.trained["critic"]
        if step < self.enhancer_steps:
            yield "enhancer", {"restoring": self._enhancer_loss(paintings)}
            return
        self.painter.enhancer.eval()
        self.painter.generator.train(not self.start and step < self.enhancer_steps + _SETTLING_STEPS)
        ink = self.painter(*(batch[key] for key in _INPUTS), paintings.new_ones(1))
        # No gradient passes the clipping, or the judges drive some pixels ever further out of range, as black specks.
        clipped = ink.clamp(0, 1)
        verdicts = self.judge.verdicts(critic, clipped, batch)
        yield "critic", next(verdicts)
        losses = next(verdicts) | {"range": 10 * F.l1_loss(ink, clipped.detach())}
        if self.guided:
            losses |= restraints(clipped[paired:], batch["guide"][paired:], batch["labels"][paired:])
        yield "generator", losses

    def _enhancer_loss(self, paintings: Tensor) -> Tensor:
        """The enhancer learns to restore paintings whose strokes were thinned, softened and faded."""
        thinned = -F.max_pool2d(-paintings, 3, 1, 1)
        weak = 0.45 * paintings + 0.2 * F.avg_pool2d(paintings, 3, 1, 1) + 0.17 * thinned
        self.painter.enhancer.observe(paintings)
        return 10 * F.l1_loss(weak + self.painter.enhancer(weak), paintings)

    def sheet(self, painter: nn.Module) -> Image.Image:
        rng, device = np.random.default_rng(0), next(painter.parameters()).device
        styles = list(self.styles.values())
        if self.guided:
            examples = [drawn_example(styles[seed % len(styles)], seed) for seed in range(6)]
        else:
            examples = [self._real(1, rng) for _ in range(6)]
        pictures = []
        for example in examples:
            ink = painter(*(torch.tensor(example[key], device=device) for key in _INPUTS), torch.ones(1, device=device))
            pixels = (255 * (1 - ink[0].clamp(0, 1))).expand(3, -1, -1).permute(1, 2, 0)
            pictures.append(Image.fromarray(pixels.byte().cpu().numpy()))
        return sheet_of(pictures, columns=3, side=pictures[0].width)

    def export(self, painter: nn.Module, folder: Path, provenance: dict[str, Any]) -> None:
        settings, example = self.settings, self._real(1, np.random.default_rng(0))
        origin = {"paintings": len(self.names), "trained_against": self.judge.backbones}
        description = Description(
            kind=self.kind,
            preset=self.preset,
            multiple=2 ** len(settings.shape.widths),
            halo=settings.halo,
            vocabulary=msgspec.to_builtins(InkVocabulary(self.styles, self.guided, settings.shape.latent)),
            provenance=provenance | origin | ({"fine_tuned_from": self.start.hash} if self.start else {}),
        )
        inputs = {key: torch.tensor(example[key]) for key in _INPUTS} | {"strength": torch.ones(1)}
        export_model(painter.to(memory_format=torch.contiguous_format), inputs, description, folder)

    def _real(self, count: int, rng: np.random.Generator) -> Example:
        names = (self.names[index] for index in rng.integers(len(self.names), size=count))
        return _joined([real_example(self.dataset, name, self.settings, rng) for name in names])

    def _survey(self) -> Iterator[Batch]:
        """Batches of crops that show each painting about four times, within a limit of memory."""
        rng, count = np.random.default_rng(0), min(1600, 8 + 4 * len(self.names))
        for _ in range(count // 16 + 1):
            yield {key: torch.from_numpy(value) for key, value in self._real(16, rng).items()}

    def _styles(self) -> dict[str, Style]:
        """The named styles or, when fine-tuning, the old model's after one measured from the new paintings."""
        if not self.start:
            return msgspec.toml.decode(Path(__file__).with_name("styles.toml").read_bytes(), type=dict[str, Style])
        measured = []
        for name in self.names[:: -(-len(self.names) // 64)]:
            with suppress(BrushworkError):  # a painting that is all wash has no strokes to measure
                measured.append(measure_style(np.asarray(read_picture(self.dataset.painting_path(name)))))
        typical = {key: float(np.mean([each[key] for each in measured])) for key in next(iter(measured), {})}
        inherited = self.start.vocabulary(InkVocabulary).styles
        typical["scale"] = next(iter(inherited.values())).scale
        return {"mine": Style(**typical)} | {name: style for name, style in inherited.items() if name != "mine"}


def _joined(examples: list[Example]) -> Example:
    return {key: np.concatenate([example[key] for example in examples]) for key in examples[0]}


def _xavier(networks: nn.Module) -> None:
    for weight in networks.parameters():
        if weight.dim() > 1:
            nn.init.xavier_normal_(weight)
