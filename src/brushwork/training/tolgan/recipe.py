"""How TOLGAN is trained: pairs of a map and its painting, the hinge loss and feature matching."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Adam, Optimizer

from brushwork.geometry import Extent
from brushwork.maps.dataset import InkDataset
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.feed import map_inputs
from brushwork.runtime.model import Description, Model
from brushwork.runtime.noise import Noise
from brushwork.training.adversarial import discriminator_hinge, frozen, generator_hinge
from brushwork.training.export import export_model, load_weights
from brushwork.training.ink.crops import Example, check_pairs, joined, real_crop
from brushwork.training.recipe import Batch, Recipe, Step, Update
from brushwork.training.sheets import picture_of, sheet_of
from brushwork.training.tolgan.discriminator import MultiScaleDiscriminator
from brushwork.training.tolgan.enhancer import PRETRAINING_RATE
from brushwork.training.tolgan.generator import Spade, Tolgan
from brushwork.training.tolgan.losses import FeatureMatchingLoss
from brushwork.training.tolgan.presets import Preset

SCENE = Extent(512, 512)


class TolganRecipe(Recipe):
    kind = "ink"

    def __init__(self, dataset: InkDataset, settings: Preset, start: Model | None = None) -> None:
        super().__init__()
        check_pairs(dataset)
        self.dataset, self.names, self.settings, self.start = dataset, dataset.names, settings, start
        self.preset, self.images_per_step = settings.name, settings.batch
        self.packing = settings.packing
        self.enhancer_steps = 0 if start else settings.enhancer_steps
        self.default_steps = self.enhancer_steps + settings.epochs * len(self.names) // settings.batch
        self.vocabulary = {"latent": settings.shape.latent, "backbone": settings.backbone}
        self.painter = Tolgan(settings.shape)
        self.discriminator = MultiScaleDiscriminator(settings.shape.channels, settings.discriminator_widths)
        self.trained = nn.ModuleDict({"painter": self.painter, "discriminator": self.discriminator})
        _xavier(self.trained)
        if start:
            load_weights(self.painter, start, optional="spade")
        self.trained.to(memory_format=torch.channels_last)
        self.backbones = self.load_frozen_networks()

    def load_frozen_networks(self) -> list[str]:
        """Returns their names."""
        assert self.settings.backbone
        self.feature_matching = FeatureMatchingLoss(self.settings.backbone)
        return [self.settings.backbone]

    def optimisers(self) -> dict[str, Optimizer]:
        settings = self.settings
        return {
            "enhancer": Adam(self.painter.enhancer.parameters(), PRETRAINING_RATE),
            "generator": Adam(self.painter.generator.parameters(), settings.generator_rate, settings.betas),
            "discriminator": Adam(self.discriminator.parameters(), settings.discriminator_rate, settings.betas),
        }

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        return self.pairs(self.settings.batch, rng)

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        if step < self.enhancer_steps:
            yield "enhancer", {"restoring": self.painter.enhancer.pretraining_loss(batch["painting"])}
            return
        self.painter.enhancer.eval()
        self.painter.generator.train(not self.start and step < self.enhancer_steps + self.settings.settling_steps)
        yield "generator", (yield from self.adversarial_step(batch, step))

    def adversarial_step(self, batch: Batch, step: int) -> Step:
        ink, losses = self.generated(batch["labels"], batch["noise"], batch["latent"])
        losses |= yield from self.hinge_step(ink, batch["painting"], batch["labels"])
        return losses | {"feature_matching": self.feature_matching(ink, batch["painting"])}

    def generated(self, labels: Tensor, noise: Tensor, latent: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
        """The enhanced picture, which is what the discriminator sees, and a loss for leaving the range of ink."""
        ink = self.painter(labels, noise, latent, noise.new_ones(1))
        clipped = ink.clamp(0, 1)
        return clipped, {"range": 10 * F.l1_loss(ink, clipped.detach())}

    def hinge_step(self, ink: Tensor, real: Tensor, labels: Tensor) -> Step:
        """L_H, in its standard form."""
        on_real, on_made = self.discriminator(real, labels), self.discriminator(ink.detach(), labels)
        yield "discriminator", {"hinge": discriminator_hinge(on_real, on_made)}
        with frozen(self.discriminator):
            return {"hinge": generator_hinge(self.discriminator(ink, labels))}

    def pairs(self, count: int, rng: np.random.Generator) -> Example:
        """Crops of paintings as "painting", with their maps' inputs."""
        settings, examples = self.settings, []
        for index in rng.integers(len(self.names), size=count):
            zoom, channels = rng.uniform(*settings.zoom), settings.shape.channels
            painting, labels = real_crop(self.dataset, self.names[index], settings.crop, zoom, channels, rng)
            examples.append(self.inputs(labels, rng) | {"painting": painting.transpose(2, 0, 1)[None]})
        return joined(examples)

    def inputs(self, labels: np.ndarray, rng: np.random.Generator) -> Example:
        planes = map_inputs(labels, Extent(*labels.shape[::-1]).bounds, Noise(int(rng.integers(2**32))))
        return planes | {"latent": rng.standard_normal((1, self.settings.shape.latent), np.float32)}

    def sheet(self, painter: nn.Module) -> Image.Image:
        rng, device, pictures = np.random.default_rng(0), next(painter.parameters()).device, []
        for seed in range(6):
            example = self.inputs(compose_scene(ComposeRequest(seed=seed, size=SCENE)).labels, rng)
            ink = painter(*(torch.tensor(each, device=device) for each in (*example.values(), [1.0])))
            pictures.append(picture_of(1 - ink[0]))
        return sheet_of(pictures, columns=3, side=SCENE.width)

    def export(self, painter: nn.Module, folder: Path, provenance: dict[str, Any]) -> None:
        shape = self.settings.shape
        description = Description(
            kind=self.kind,
            system="tolgan",
            preset=self.preset,
            multiple=shape.multiple,
            halo=shape.halo,
            vocabulary=self.vocabulary,
            provenance=provenance | {"paintings": len(self.names), "trained_against": self.backbones},
        )
        example = self.inputs(np.zeros((3 * shape.multiple, 4 * shape.multiple), np.uint8), np.random.default_rng(0))
        inputs = {key: torch.tensor(value) for key, value in example.items()} | {"strength": torch.ones(1)}
        export_model(painter, inputs, description, folder)


def _xavier(networks: nn.Module) -> None:
    for weight in networks.parameters():
        if weight.dim() > 1:
            nn.init.xavier_normal_(weight)
    for layer in networks.modules():
        if isinstance(layer, Spade):
            layer.clear()
