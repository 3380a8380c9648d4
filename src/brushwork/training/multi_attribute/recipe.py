"""How the Multi-Attribute networks are trained."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Optimizer

from brushwork.geometry import Extent
from brushwork.painters.multi_attribute.feed import network_input
from brushwork.painters.oil.attributes import Choice
from brushwork.runtime.model import Description, Model
from brushwork.runtime.noise import Noise
from brushwork.training.backbones import VGG16
from brushwork.training.features import FrozenFeatures, middle, resized
from brushwork.training.multi_attribute.discriminators import PaintingDiscriminator, patch_gan
from brushwork.training.multi_attribute.generator import Generator
from brushwork.training.multi_attribute.objective import cycle_step, style_preserving_loss
from brushwork.training.multi_attribute.presets import Preset
from brushwork.training.muon import Muon
from brushwork.training.oil.attribute_recipe import AttributeRecipe
from brushwork.training.oil.feature_losses import FeatureLosses
from brushwork.training.oil.losses import colour_losses, grain_loss
from brushwork.training.oil.samples import Crops, Sampler
from brushwork.training.recipe import Batch, Step, Update

_FEATURE_WEIGHTS = {"projected": 1.5, "probe": 1.0, "moments": 20.0, "content": 3.2, "mmd": 20.0}
_PIXEL_WEIGHTS = {"hue": 6.0, "tone": 4.0, "grain": 6.0}
_COPYING_STEPS = 200
_SMOOTHING_FROM, _SMOOTHING = 1600, 3.5
"""From this step, when there are strokes to take its place, grain costs so many times more."""


class MultiAttributeRecipe(AttributeRecipe):
    def __init__(
        self, dataset: Path, settings: Preset, start: Model | None = None, earlier: dict[str, Any] | None = None
    ) -> None:
        super().__init__(dataset, start, earlier)
        self.preset, self.settings, self.default_steps = settings.name, settings, settings.steps
        self.packing = settings.packing
        side, width = settings.feed.short_side, settings.discriminator_width
        crops = Crops(batch=settings.batch, photo=(settings.crop, side), painting=(settings.crop, side))
        self.sampler = Sampler(dataset, self.index, self.vocabulary, crops, self.network_input)
        self.vgg = FrozenFeatures(VGG16, range(settings.gram_stages))
        self.trained = nn.ModuleDict(
            {
                "painter": self.new_painter(lambda values: Generator(settings.forward, values)),
                "backward": Generator(settings.backward),
                "painting_discriminator": PaintingDiscriminator(width, 4, sum(self.sizes)),
                "photo_discriminator": patch_gan(width, 1, 4),
            }
        ).to(memory_format=torch.channels_last)

    def network_input(self, photo: np.ndarray, choice: Choice, seed: int) -> np.ndarray:
        return network_input(photo, Extent(*photo.shape[1::-1]).bounds, self.settings.feed, Noise(seed))

    def optimisers(self) -> dict[str, Optimizer]:
        return self.adams(self.settings.generator_rate, self.settings.discriminator_rate, self.settings.betas)

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        made = self.trained["painter"](batch["start"].contiguous(memory_format=torch.channels_last), batch["perturbed"])
        yield "generators", (yield from self.losses(made, batch, step)) | self.rehearsal_loss(batch)

    def losses(self, made: Tensor, batch: Batch, step: int) -> Step:
        settings, real = self.settings, batch["real"].contiguous(memory_format=torch.channels_last)
        losses = yield from cycle_step(
            self.trained,
            settings.weights,
            photo=resized(batch["start"], settings.backward_side),
            made=made,
            recovered=self.trained["backward"](resized(made, settings.backward_side)),
            real=real,
            attributes=batch["attributes"],
            sizes=self.sizes,
        )
        stages = (self.vgg(middle(pictures, settings.gram_side / settings.crop)) for pictures in (made, real))
        return losses | {"style": settings.weights.style * style_preserving_loss(*stages)}

    def description(self, provenance: dict[str, Any]) -> Description:
        return Description(
            kind=self.kind,
            system="multi-attribute",
            preset=self.preset,
            multiple=self.settings.forward.multiple,
            halo=None,
            vocabulary=msgspec.to_builtins(self.vocabulary) | msgspec.to_builtins(self.settings.feed),
            provenance=provenance | {"trained_against": self.backbones},
        )


class ProjectedMultiAttributeRecipe(MultiAttributeRecipe):
    """The shipped recipe: the paper's, with a projected discriminator that lets it learn in hours on a CPU."""

    averaging = 0.995

    def __init__(
        self, dataset: Path, settings: Preset, start: Model | None = None, earlier: dict[str, Any] | None = None
    ) -> None:
        super().__init__(dataset, settings, start, earlier)
        self.feature_losses = FeatureLosses(
            self.sampler, self.sizes, settings.views, _FEATURE_WEIGHTS, settings.studied
        )
        self.trained.update(self.feature_losses.new_networks())
        self.backbones = [view.backbone for view in settings.views]

    def optimisers(self) -> dict[str, Optimizer]:
        settings, generators = self.settings, (self.trained[name].parameters() for name in ("painter", "backward"))
        projected = self.feature_losses.optimisers(self.trained, settings.discriminator_rate, settings.betas)
        muon = Muon(chain(*generators), settings.generator_rate, settings.betas)
        return super().optimisers() | projected | {"generators": muon}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        if self.start or step >= _COPYING_STEPS:
            yield from super().updates(batch, step)
        else:  # a cycle is as content with a negative as with the photo, so both generators first learn to copy
            photo = batch["start"].contiguous(memory_format=torch.channels_last)
            small = resized(photo, self.settings.backward_side)
            forward, backward = self.trained["painter"](photo, batch["perturbed"]), self.trained["backward"](small)
            yield "generators", {"copying": 10 * (F.l1_loss(forward, photo) + F.l1_loss(backward, small))}

    def losses(self, made: Tensor, batch: Batch, step: int) -> Step:
        losses = yield from super().losses(made, batch, step)
        losses |= yield from self.feature_losses.updates(self.trained, made, batch["start"], batch)
        smoothing = _SMOOTHING if self.start or step >= _SMOOTHING_FROM else 1.0
        pixels = colour_losses(made, batch["start"]) | {"grain": smoothing * grain_loss(made, batch["start"])}
        return losses | {name: _PIXEL_WEIGHTS[name] * loss for name, loss in pixels.items()}
