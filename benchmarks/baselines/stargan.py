"""StarGAN (Choi et al., 2018): one generator for all domains, of which photos are one.

The domain enters through AdaIN. As constant planes beside the picture, instance norm would cancel it.
"""

from collections.abc import Iterator
from pathlib import Path

import torch
from baseline import Baseline
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Optimizer

from brushwork.training.adversarial import discriminator_hinge, generator_hinge
from brushwork.training.multi_attribute.discriminators import patch_gan
from brushwork.training.multi_attribute.generator import Generator
from brushwork.training.recipe import Batch, Update


class StarGAN(Baseline):
    images_per_step = 2

    def __init__(self, dataset: Path, photos: Path) -> None:
        super().__init__(dataset, photos)
        self.domains = len(self.artists) + 1
        networks = {
            "painter": Generator(self.layout, self.domains),
            "discriminator": patch_gan(32, 1 + self.domains, 4),
        }
        self.trained = nn.ModuleDict(networks).to(memory_format=torch.channels_last)

    def optimisers(self) -> dict[str, Optimizer]:
        return {name: self.adam(name) for name in self.trained}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        painter = self.trained["painter"]
        real = torch.cat([batch["start"][:1], batch["real"]])
        origin = F.pad(batch["group"], (1, 0), value=len(self.artists))
        target = origin.roll(1)
        made = self._translated(painter, real, target)
        (on_real, named), (on_made, _) = self._judged(real), self._judged(made.detach())
        yield (
            "discriminator",
            {"hinge": discriminator_hinge([on_real], [on_made]), "domain": F.cross_entropy(named, origin)},
        )
        on_made, named = self._judged(made)
        cycle = F.l1_loss(self._translated(painter, made, origin), real)
        # The paper's weight of 10 is for pixels from -1 to 1.
        losses = {"hinge": generator_hinge([on_made]), "domain": F.cross_entropy(named, target), "cycle": 20 * cycle}
        yield "painter", losses

    def paint(self, painter: nn.Module, job: int) -> Tensor:
        return self._translated(
            painter, self.photo(job), torch.tensor([self.artist_of(job)], device=self.photos.device)
        )

    def _translated(self, painter: nn.Module, pictures: Tensor, target: Tensor) -> Tensor:
        return painter(pictures.contiguous(memory_format=torch.channels_last), F.one_hot(target, self.domains).float())

    def _judged(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        scores = self.trained["discriminator"](pictures * 4 - 2)
        return scores[:, :1], 4 * scores[:, 1:].mean((2, 3))
