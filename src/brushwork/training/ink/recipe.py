"""How the guided ink painter is trained."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from PIL import Image
from torch import nn
from torch.nn import functional as F
from torch.optim import Adam, Optimizer

from brushwork.errors import BrushworkError
from brushwork.images.read import read_picture
from brushwork.maps.dataset import InkDataset
from brushwork.painters.ink.fitting import fitted_style
from brushwork.painters.ink.styles import InkVocabulary, Style
from brushwork.runtime.model import Description, Model
from brushwork.training.export import export_model, load_weights
from brushwork.training.ink.crops import Example, check_pairs, joined, survey
from brushwork.training.ink.examples import drawn_crop, drawn_example, real_example
from brushwork.training.ink.feature_losses import FeatureLosses
from brushwork.training.ink.guide_losses import guide_losses
from brushwork.training.ink.networks import InkNetwork
from brushwork.training.ink.presets import Preset
from brushwork.training.recipe import Batch, Recipe, Update
from brushwork.training.sheets import picture_of, sheet_of
from brushwork.training.tolgan.enhancer import PRETRAINING_RATE

_INPUTS = ("labels", "guide", "noise", "latent")
_FITTED = 64
"""A style is fitted to at most this many of the paintings."""
_SETTLING_STEPS = 200
"""After this many steps of the generator its statistics are stored, and it trains as it will paint."""


class InkRecipe(Recipe):
    kind = "ink"

    def __init__(
        self, dataset: InkDataset, settings: Preset, start: Model | None = None, earlier: dict[str, Any] | None = None
    ) -> None:
        """`earlier` is the vocabulary of the run that is being resumed."""
        super().__init__()
        check_pairs(dataset)
        self.dataset, self.names, self.settings, self.start = dataset, dataset.names, settings, start
        self.preset, self.packing = settings.name, settings.packing
        self.images_per_step = settings.paired + settings.drawn
        self.enhancer_steps = 0 if start else settings.enhancer_steps
        self.default_steps = self.enhancer_steps + settings.epochs * len(self.names) // settings.paired
        self.vocabulary = msgspec.convert(earlier, InkVocabulary) if earlier else InkVocabulary(self._styles())
        self.styles = list(self.vocabulary.styles.values())
        self.feature_losses = FeatureLosses(survey(self._real, len(self.names), settings.studied))
        painter = InkNetwork(settings.widths)
        self.trained = nn.ModuleDict({"painter": painter, "discriminator": self.feature_losses.new_discriminator()})
        if start:
            load_weights(painter, start)
        self.trained.to(memory_format=torch.channels_last)

    @property
    def painter(self) -> InkNetwork:
        return self.trained["painter"]  # type: ignore[return-value]

    def optimisers(self) -> dict[str, Optimizer]:
        settings = self.settings
        return {
            "enhancer": Adam(self.painter.enhancer.parameters(), PRETRAINING_RATE),
            "generator": Adam(self.painter.generator.parameters(), settings.generator_rate, settings.betas),
            "discriminator": Adam(
                self.trained["discriminator"].parameters(), settings.discriminator_rate, settings.betas
            ),
        }

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        real, styles = self._real(self.settings.paired, rng), self.styles
        chosen = rng.integers(len(styles), size=self.settings.drawn)
        drawn = [drawn_crop(self.dataset, styles[index], self.settings, rng) for index in chosen]
        return joined([{key: real[key] for key in _INPUTS}, *drawn]) | {"painting": real["painting"]}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        paintings, paired, discriminator = batch["painting"], self.settings.paired, self.trained["discriminator"]
        if step < self.enhancer_steps:
            yield "enhancer", {"restoring": self.painter.enhancer.pretraining_loss(paintings)}
            return
        self.painter.enhancer.eval()
        self.painter.generator.train(not self.start and step < self.enhancer_steps + _SETTLING_STEPS)
        ink = self.painter(*(batch[key] for key in _INPUTS), paintings.new_ones(1))
        # No gradient passes the clipping, or the losses drive some pixels ever further out of range, as black specks.
        clipped = ink.clamp(0, 1)
        losses = yield from self.feature_losses.updates(discriminator, clipped, batch)
        losses |= guide_losses(clipped[paired:], batch["guide"][paired:], batch["labels"][paired:])
        yield "generator", losses | {"range": 10 * F.l1_loss(ink, clipped.detach())}

    def sheet(self, painter: nn.Module) -> Image.Image:
        device, pictures = next(painter.parameters()).device, []
        for seed in range(6):
            example = drawn_example(self.styles[seed % len(self.styles)], seed)
            ink = painter(*(torch.tensor(example[key], device=device) for key in _INPUTS), torch.ones(1, device=device))
            pictures.append(picture_of(1 - ink[0]))
        return sheet_of(pictures, columns=3, side=pictures[0].width)

    def export(self, painter: nn.Module, folder: Path, provenance: dict[str, Any]) -> None:
        settings, example = self.settings, self._real(1, np.random.default_rng(0))
        origin = {"paintings": len(self.names), "trained_against": self.feature_losses.backbones}
        description = Description(
            kind=self.kind,
            preset=self.preset,
            multiple=2 ** len(settings.widths),
            halo=settings.halo,
            vocabulary=msgspec.to_builtins(self.vocabulary),
            provenance=provenance | origin,
        )
        inputs = {key: torch.tensor(example[key]) for key in _INPUTS} | {"strength": torch.ones(1)}
        export_model(painter, inputs, description, folder)

    def _real(self, count: int, rng: np.random.Generator) -> Example:
        names = (self.names[index] for index in rng.integers(len(self.names), size=count))
        return joined([real_example(self.dataset, name, self.settings, rng) for name in names])

    def _styles(self) -> dict[str, Style]:
        """The named styles or, when fine-tuning, the old model's after one fitted to the new paintings."""
        if not self.start:
            return msgspec.toml.decode(Path(__file__).with_name("styles.toml").read_bytes(), type=dict[str, Style])
        inherited, names = self.start.vocabulary(InkVocabulary).styles, self.names[:: -(-len(self.names) // _FITTED)]
        typical = {"scale": next(iter(inherited.values())).scale}
        with suppress(BrushworkError):  # paintings that are all wash have no strokes to fit
            typical |= fitted_style([np.asarray(read_picture(self.dataset.painting_path(name))) for name in names])
        return {"mine": Style(**typical)} | {name: style for name, style in inherited.items() if name != "mine"}
