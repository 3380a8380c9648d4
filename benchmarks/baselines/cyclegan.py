"""CycleGAN (Zhu et al., 2017): two generators and two discriminators for each artist. The artists share the time."""

from collections.abc import Iterator
from pathlib import Path

import torch
from baseline import Baseline, least_squares
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Optimizer

from brushwork.training.multi_attribute.discriminators import patch_gan
from brushwork.training.multi_attribute.generator import Generator
from brushwork.training.recipe import Batch, Step, Update

DISCRIMINATORS = ("painting_discriminator", "photo_discriminator")


class CycleGAN(Baseline):
    def __init__(self, dataset: Path, photos: Path) -> None:
        super().__init__(dataset, photos)
        networks = {
            **{name: [Generator(self.layout) for _ in self.artists] for name in ("painter", "backward")},
            **{name: [patch_gan(32, 1, 3) for _ in self.artists] for name in DISCRIMINATORS},
        }
        self.trained = nn.ModuleDict({name: nn.ModuleList(each) for name, each in networks.items()})
        self.trained.to(memory_format=torch.channels_last)

    def optimisers(self) -> dict[str, Optimizer]:
        return {"generators": self.adam("painter", "backward"), "discriminators": self.adam(*DISCRIMINATORS)}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        names = ("painter", "backward", *DISCRIMINATORS)
        forward, backward, *discriminators = (self.of_artist(name, batch) for name in names)
        real = painting, photo = [batch[key].contiguous(memory_format=torch.channels_last) for key in ("real", "start")]
        made = [forward(photo), backward(painting)]

        def error(pictures: list[Tensor], wanted: float) -> Tensor:
            return sum(least_squares(*pair, wanted) for pair in zip(discriminators, pictures, strict=True))

        yield "discriminators", {"real": error(real, 1) / 2, "made": error([each.detach() for each in made], 0) / 2}
        cycle = F.l1_loss(backward(made[0]), photo) + F.l1_loss(forward(made[1]), painting)
        # The paper's weight of 10 is for pixels from -1 to 1.
        losses = {"adversarial": error(made, 1), "cycle": 20 * cycle}
        yield "generators", losses | (yield from self.further_losses(made[0], batch))

    def of_artist(self, name: str, batch: Batch) -> nn.Module:
        """Reading the batch waits for a GPU, so a lone artist is not looked up."""
        return self.trained[name][int(batch["group"]) if len(self.artists) > 1 else 0]

    def further_losses(self, made: Tensor, batch: Batch) -> Step:
        """For systems that extend this one."""
        yield from ()
        return {}

    def paint(self, painter: nn.Module, job: int) -> Tensor:
        return painter[self.artist_of(job)](self.photo(job))
