"""CycleGAN (Zhu et al., 2017): two generators and two discriminators for each artist. The artists share the time."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import torch
from baseline import SMALL_RESNET, Baseline
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Adam, Optimizer

from brushwork.training.multi_attribute.discriminators import patch_gan
from brushwork.training.multi_attribute.generator import Generator
from brushwork.training.recipe import Batch, Update


class CycleGAN(Baseline):
    images_per_step = 1

    def __init__(self, dataset: Path, photos: Path) -> None:
        super().__init__(dataset, photos)
        networks = {
            **{name: [Generator(SMALL_RESNET) for _ in self.artists] for name in ("painter", "backward")},
            **{
                name: [patch_gan(32, 1, 3) for _ in self.artists]
                for name in ("painting_discriminator", "photo_discriminator")
            },
        }
        self.trained = nn.ModuleDict({name: nn.ModuleList(each) for name, each in networks.items()})
        self.trained.to(memory_format=torch.channels_last)

    def optimisers(self) -> dict[str, Optimizer]:
        parts = {
            "generators": ("painter", "backward"),
            "discriminators": ("painting_discriminator", "photo_discriminator"),
        }
        return {
            name: Adam(chain(self.trained[one].parameters(), self.trained[other].parameters()), 4e-4, (0.5, 0.999))
            for name, (one, other) in parts.items()
        }

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        forward, backward, *discriminators = (networks[int(batch["group"])] for networks in self.trained.values())
        real = painting, photo = [batch[key].contiguous(memory_format=torch.channels_last) for key in ("real", "start")]
        made = forward(photo), backward(painting)

        def squared_error(pictures: list[Tensor], wanted: float) -> Tensor:
            scores = (discriminator(each * 4 - 2) for discriminator, each in zip(discriminators, pictures, strict=True))
            return torch.stack([(each - wanted).square().mean() for each in scores]).sum()

        yield (
            "discriminators",
            {"real": squared_error(real, 1) / 2, "made": squared_error([e.detach() for e in made], 0) / 2},
        )
        cycle = F.l1_loss(backward(made[0]), photo) + F.l1_loss(forward(made[1]), painting)
        # The paper's weight of 10 is for pixels from -1 to 1.
        yield "generators", {"adversarial": squared_error(list(made), 1), "cycle": 20 * cycle}

    def paint(self, painter: nn.Module, job: int) -> Tensor:
        return painter[self.artist_of(job)](self.photo(job))
