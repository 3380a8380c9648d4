"""MUNIT (Huang et al., 2018): photos and paintings share a content code, and each has a style code of its own."""

from collections.abc import Iterator
from pathlib import Path

import torch
from baseline import Baseline, least_squares
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Optimizer

from brushwork.errors import BrushworkError
from brushwork.training.multi_attribute.discriminators import patch_gan
from brushwork.training.multi_attribute.generator import Generator, Layout
from brushwork.training.recipe import Batch, Update

STYLE_SIZE = 8


class Autoencoder(nn.Module):
    """Of one domain."""

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.generator, self.style_encoder = Generator(layout, STYLE_SIZE), patch_gan(16, STYLE_SIZE, 4)

    def content(self, pictures: Tensor) -> Tensor:
        return self.generator.encoded(pictures, self.generator.mlp(pictures.new_zeros(1, STYLE_SIZE)))

    def style(self, pictures: Tensor) -> Tensor:
        return 4 * self.style_encoder(pictures * 4 - 2).mean((2, 3))  # spectral norm keeps its outputs small

    def decoded(self, content: Tensor, style: Tensor) -> Tensor:
        return self.generator.decoded(content, self.generator.mlp(style))


class MUNIT(Baseline):
    def __init__(self, dataset: Path, photos: Path) -> None:
        super().__init__(dataset, photos)
        if len(self.artists) > 1:
            raise BrushworkError("MUNIT joins two domains: give it a data set of one artist")
        networks = {
            "painter": [Autoencoder(self.layout) for _ in range(2)],
            "discriminators": [patch_gan(32, 1, 3) for _ in range(2)],
        }
        self.trained = nn.ModuleDict({name: nn.ModuleList(each) for name, each in networks.items()})
        self.trained.to(memory_format=torch.channels_last)

    def optimisers(self) -> dict[str, Optimizer]:
        return {name: self.adam(name) for name in self.trained}

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        real = [batch[key].contiguous(memory_format=torch.channels_last) for key in ("start", "real")]
        coders, discriminators = self.trained["painter"], self.trained["discriminators"]
        contents = [coder.content(pictures) for coder, pictures in zip(coders, real, strict=True)]
        styles = torch.randn(2, len(real[0]), STYLE_SIZE, device=real[0].device)
        made = [coders[to].decoded(contents[1 - to], styles[to]) for to in range(2)]
        yield "discriminators", {
            "real": sum(least_squares(discriminators[to], real[to], 1) for to in range(2)),
            "made": sum(least_squares(discriminators[to], made[to].detach(), 0) for to in range(2)),
        }  # fmt: skip
        losses = {}
        for to, coder in enumerate(coders):
            losses[f"adversarial_{to}"] = least_squares(discriminators[to], made[to], 1)
            # The paper's weight of 10 is for pixels from -1 to 1.
            losses[f"image_{to}"] = 20 * F.l1_loss(coder.decoded(contents[to], coder.style(real[to])), real[to])
            losses[f"content_{to}"] = F.l1_loss(coder.content(made[to]), contents[1 - to])
            losses[f"style_{to}"] = F.l1_loss(coder.style(made[to]), styles[to])
        yield "painter", losses

    def paint(self, painter: nn.Module, job: int) -> Tensor:
        style = torch.randn(1, STYLE_SIZE, generator=torch.Generator().manual_seed(job)).to(self.photos)
        return painter[1].decoded(painter[0].content(self.photo(job)), style)
