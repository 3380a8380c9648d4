"""How the guided oil painter is trained: the Multi-Attribute losses, and others that keep the planned strokes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from brushwork.geometry import Extent
from brushwork.painters.oil.attributes import Choice
from brushwork.painters.oil.glaze import network_input
from brushwork.painters.oil.grading import Grading
from brushwork.painters.oil.manner import manner_of
from brushwork.painters.oil.plan import plan_painting
from brushwork.painters.oil.sight import sight_of
from brushwork.painters.oil.sketch import Sketch
from brushwork.runtime.model import Description, Model
from brushwork.runtime.noise import Noise
from brushwork.runtime.tiles import WORKING_SHORT_SIDE
from brushwork.training.backbones import EFFICIENTNET, RESNET, VGG16
from brushwork.training.features import FrozenFeatures, gram, middle, resized
from brushwork.training.multi_attribute.discriminators import PaintingDiscriminator, patch_gan
from brushwork.training.multi_attribute.objective import cycle_step
from brushwork.training.oil.attribute_recipe import AttributeRecipe
from brushwork.training.oil.dataset import KNOWN_BRUSHES, names_in, with_brushes
from brushwork.training.oil.feature_losses import FeatureLosses
from brushwork.training.oil.generator import Generator
from brushwork.training.oil.losses import colour_losses, grain_loss
from brushwork.training.oil.manners import with_fitted_manners
from brushwork.training.oil.presets import PRESETS
from brushwork.training.oil.samples import Crops, Sampler
from brushwork.training.projected import View
from brushwork.training.recipe import Batch, Update
from brushwork.training.running_mean import RunningMeanError
from brushwork.training.strokes import stroke_loss

_VIEWS = (
    View(VGG16, (0, 1, 2), 96, share=3 / 7),
    View(RESNET, (1, 2, 3, 4), 224),
    View(EFFICIENTNET, (1, 2, 3, 4), 224),
)
_FEATURE_WEIGHTS = {"projected": 1.5, "probe": 1.8, "moments": 40.0, "content": 3.2, "mmd": 40.0}
_PIXEL_WEIGHTS = {"hue": 24.0, "tone": 3.0, "strokes": 3.0, "grain": 12.0, "gamut": 10.0}
_CHANNELS = 6
"""The planned strokes, and the photo."""


class OilRecipe(AttributeRecipe):
    def __init__(
        self,
        dataset: Path,
        preset: str = "compact",
        brushes: Path | None = None,
        start: Model | None = None,
        earlier: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(dataset, start, earlier, brushes or KNOWN_BRUSHES)
        settings = self.settings = PRESETS[preset]
        self.preset, self.default_steps, self.backbones = preset, settings.steps, [view.backbone for view in _VIEWS]
        self.packing = settings.packing
        self.vocabulary, given = with_brushes(self.vocabulary, brushes) if brushes else (self.vocabulary, set())
        if not earlier:
            known = names_in(self.old.attributes if self.old else {})
            self.vocabulary = with_fitted_manners(self.vocabulary, dataset, self.index.paintings, known, given)
        crops = Crops(
            batch=settings.batch,
            photo=(2 * settings.crop, WORKING_SHORT_SIDE),
            painting=(
                settings.discriminator_side,
                WORKING_SHORT_SIDE // 2 * settings.discriminator_side // settings.crop,
            ),
        )
        self.sampler = Sampler(dataset, self.index, self.vocabulary, crops, self.network_input)
        self.feature_losses = FeatureLosses(self.sampler, self.sizes, _VIEWS, _FEATURE_WEIGHTS, settings.studied)
        self.vgg = FrozenFeatures(VGG16, range(settings.gram_stages))
        self.vgg.calibrate(middle(self._some_paintings(), settings.gram_side / settings.discriminator_side))
        self.trained = nn.ModuleDict(
            {
                "painter": self.new_painter(lambda values: Generator(settings.forward, _CHANNELS, values)),
                "backward": Generator(settings.backward, 3, 0),
                "painting_discriminator": PaintingDiscriminator(settings.discriminator_width, 3, sum(self.sizes)),
                "photo_discriminator": patch_gan(settings.discriminator_width, 1, 2),
            }
        ).to(memory_format=torch.channels_last)
        grams = sum(channels**2 for channels in self.vgg.channels)
        self.trained["gram_error"] = RunningMeanError(grams, len(self.sampler.combinations), self.sizes[0])
        self.trained.update(self.feature_losses.new_networks())

    def network_input(self, photo: np.ndarray, choice: Choice, seed: int) -> np.ndarray:
        window = Extent(photo.shape[1], photo.shape[0]).bounds
        brush, palette, _ = manner_of(self.vocabulary, choice)
        sketch = Sketch(
            photo, window, sight_of(photo, window, window.extent), brush, Grading(brush, palette), Noise(seed)
        )
        return network_input(plan_painting(sketch).lay(window), photo)

    def optimisers(self) -> dict[str, Optimizer]:
        rate, betas = self.settings.discriminator_rate, self.settings.betas
        projected = self.feature_losses.optimisers(self.trained, rate, betas)
        return self.adams(self.settings.generator_rate, rate, betas) | projected

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        settings = self.settings
        start, real = (batch[key].contiguous(memory_format=torch.channels_last) for key in ("start", "real"))
        strokes, photo = start.chunk(2, 1)
        painting = self.trained["painter"](start, batch["perturbed"])
        made = resized(painting, settings.discriminator_side)
        losses = yield from cycle_step(
            self.trained,
            settings.weights,
            photo=resized(photo, settings.backward_side),
            made=made,
            recovered=self.trained["backward"](resized(painting, settings.backward_side)),
            real=real,
            attributes=batch["attributes"],
            sizes=self.sizes,
        )
        losses["style"] = settings.weights.style * self._gram_loss(made, real, batch)
        losses |= yield from self.feature_losses.updates(
            self.trained, made, resized(photo, settings.discriminator_side), batch
        )
        pixels = colour_losses(painting, strokes) | {
            "strokes": stroke_loss(painting, strokes),
            "grain": grain_loss(painting, strokes),
            "gamut": (painting - painting.clamp(0, 1)).abs().mean(),
        }
        losses |= {name: _PIXEL_WEIGHTS[name] * loss for name, loss in pixels.items()}
        yield "generators", losses | self.rehearsal_loss(batch)

    def description(self, provenance: dict[str, Any]) -> Description:
        painter = self.trained["painter"]
        assert isinstance(painter, Generator)
        return Description(
            kind=self.kind,
            preset=self.preset,
            multiple=2 * painter.multiple,  # the network works at half the working size
            halo=2 * painter.halo,
            vocabulary=msgspec.to_builtins(self.vocabulary),
            provenance=provenance | {"trained_against": self.backbones},
        )

    def _gram_loss(self, made: Tensor, real: Tensor, batch: Batch) -> Tensor:
        """Gram matrices are compared as running averages, not picture against picture."""
        stages = (
            self.vgg(middle(each, self.settings.gram_side / self.settings.discriminator_side)) for each in (made, real)
        )
        # One garish crop would otherwise swamp the running average.
        ours, theirs = (torch.cat([gram(stage.clamp(-4, 4)) for stage in each], 1) for each in stages)
        return self.trained["gram_error"](ours, theirs, batch["combination"], batch["group"]).abs().mean()

    def _some_paintings(self) -> Tensor:
        rng = np.random.default_rng(0)
        combinations = [each for _ in range(12) for each in self.sampler.draw_combinations(rng)]
        return torch.from_numpy(np.stack([self.sampler.real(rng, combination) for combination in combinations]))
