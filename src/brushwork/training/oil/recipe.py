"""One step of training, for both presets."""

import copy
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional as F
from torch.optim import Adam, Optimizer

from brushwork.geometry import Extent
from brushwork.images.read import fit, read_picture
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.runtime.model import Description, Model
from brushwork.runtime.tiles import WORKING_SHORT_SIDE
from brushwork.training.backbones import VGG16
from brushwork.training.critic import FrozenFeatures, RunningGap, critic_hinge, middle, painter_hinge, resized
from brushwork.training.export import export_model
from brushwork.training.oil.connoisseur import VIEWS, Connoisseur
from brushwork.training.oil.critics import PaintingCritic, patch_critic
from brushwork.training.oil.dataset import KNOWN_BRUSHES, Index, describe, read_index, with_brushes
from brushwork.training.oil.generator import Generator
from brushwork.training.oil.inherit import in_terms_of, inherited_generator, joined
from brushwork.training.oil.losses import attribute_loss, colour_losses, grain_loss, gram
from brushwork.training.oil.palette import with_measured_palettes
from brushwork.training.oil.presets import PRESETS
from brushwork.training.oil.samples import Sampler
from brushwork.training.recipe import Batch, Recipe, Update
from brushwork.training.strokes import stroke_loss


class OilRecipe(Recipe):
    kind = "oil"
    decay_from = 0.7

    def __init__(
        self, dataset: Path, preset: str = "compact", brushes: Path | None = None, start: Model | None = None
    ) -> None:
        super().__init__()
        self.preset, self.settings = preset, PRESETS[preset]
        settings, index = self.settings, read_index(dataset)
        self.images_per_step, self.default_steps = settings.batch, settings.steps
        self.start, self.old = start, start.vocabulary(Vocabulary) if start else None
        if self.old:
            index = Index([in_terms_of(self.old, painting) for painting in index.paintings], index.photos)
        self.vocabulary = describe(index.paintings, (brushes or KNOWN_BRUSHES) if settings.underpainted else None)
        self.vocabulary = joined(self.old, self.vocabulary) if self.old else self.vocabulary
        self.vocabulary = with_brushes(self.vocabulary, brushes) if brushes else self.vocabulary
        self.vocabulary = with_measured_palettes(self.vocabulary, dataset, index, self.old)
        self.sampler = Sampler(dataset, index, self.vocabulary, settings)
        self.sizes = [len(values) for values in self.vocabulary.attributes.values()]
        self.channels = 6 if settings.underpainted else 3

        if start:
            painter = inherited_generator(start, self.vocabulary, settings.forward, self.channels)
            self.earlier = copy.deepcopy(painter).eval().requires_grad_(False)
        else:
            painter = Generator(settings.forward, self.channels, sum(self.sizes))
        self.vgg = FrozenFeatures(VGG16, range(settings.gram_stages))
        self.connoisseur = Connoisseur(self.sampler, self.sizes) if settings.frozen_critic else None
        self.trained = nn.ModuleDict(
            {
                "painter": painter,
                "backward": Generator(settings.backward, 3, 0),
                "painting_critic": PaintingCritic(settings.critic_width, 3 if self.connoisseur else 4, sum(self.sizes)),
                "photo_critic": patch_critic(settings.critic_width, 1, 2 if self.connoisseur else 4),
            }
        ).to(memory_format=torch.channels_last)
        if self.connoisseur:
            self.trained.update(self.connoisseur.new_networks())
        if settings.pooled_grams:
            self.vgg.calibrate(middle(self._some_paintings(), settings.gram_side / settings.judged))
            counts = len(self.sampler.combinations), self.sizes[0]
            self.trained["gram_gap"] = RunningGap(sum(channels**2 for channels in self.vgg.channels), *counts)

    def optimisers(self) -> dict[str, Optimizer]:
        def adam(rate: float, *names: str) -> Optimizer:
            parameters = chain.from_iterable(self.trained[name].parameters() for name in names)
            return Adam(parameters, rate, self.settings.betas, foreach=True)

        optimisers = {
            "generators": adam(self.settings.painter_rate, "painter", "backward"),
            "critics": adam(self.settings.critic_rate, "painting_critic", "photo_critic"),
        }
        if self.connoisseur:
            optimisers["jury_critic"] = adam(self.settings.critic_rate, "jury_critic")
            optimisers["texture_probe"] = Adam(self.trained["texture_probe"].parameters(), 2e-3, weight_decay=0.02)
        return optimisers

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        return self.sampler.batch(rng) | (self.sampler.rehearsal(rng, self.old) if self.old else {})

    def updates(self, batch: Batch, step: int) -> Iterator[Update]:
        settings, networks, attributes = self.settings, self.trained, batch["attributes"]
        start, real = (batch[key].contiguous(memory_format=torch.channels_last) for key in ("start", "real"))
        painting = networks["painter"](start, batch["perturbed"])
        made, photo = resized(painting, settings.judged), resized(start[:, -3:], settings.backward_side)
        recovered = networks["backward"](resized(painting, settings.backward_side))

        on_real, on_made = networks["painting_critic"](real), networks["painting_critic"](made.detach())
        on_photos = networks["photo_critic"](torch.cat([photo, recovered.detach()])).chunk(2)
        losses = {
            "paintings": critic_hinge([on_real.scores], [on_made.scores]),
            "photos": critic_hinge(on_photos[:1], on_photos[1:]),
            "attributes": settings.attribute * attribute_loss(on_real.logits, attributes, self.sizes),
        }
        yield "critics", losses

        on_made = networks["painting_critic"](made)
        losses = {
            "paintings": settings.adversarial * painter_hinge([on_made.scores]),
            "photos": settings.backward_adversarial * painter_hinge([networks["photo_critic"](recovered)]),
            "attributes": settings.attribute * attribute_loss(on_made.logits, attributes, self.sizes),
            "reconstruction": settings.reconstruction * F.l1_loss(recovered, photo),
            "gram": settings.gram * self._gram_loss(made, real, batch),
        }
        if self.connoisseur:
            subject = resized(start[:, -3:], settings.judged)
            losses |= yield from self.connoisseur.updates(networks, made, subject, batch)
        if settings.underpainted:
            hue, tone = colour_losses(painting, start[:, :3])
            losses |= {"hue": settings.hue * hue, "tone": settings.tone * tone}
            losses["strokes"] = settings.strokes * stroke_loss(painting, start[:, :3])
            losses["grain"] = settings.grain * grain_loss(painting, start[:, :3])
            losses["gamut"] = 10 * (painting - painting.clamp(0, 1)).abs().mean()
        if "old_start" in batch:
            inputs = batch["old_start"], batch["old_attributes"]
            losses["rehearsal"] = settings.rehearsal * F.l1_loss(networks["painter"](*inputs), self.earlier(*inputs))
        yield "generators", losses

    def sheet(self, painter: nn.Module) -> Image.Image:
        device, rows = next(painter.parameters()).device, []
        choices = [self.vocabulary.choose({next(iter(self.vocabulary.attributes)): v}) for v in self.sampler.leaders]
        for file in self.sampler.index.photos[:3]:
            photo = fit(read_picture(self.sampler.folder / file), Extent(WORKING_SHORT_SIDE, WORKING_SHORT_SIDE))
            starts = np.stack([self.sampler.start(np.asarray(photo), choice, 0) for choice in choices[:6]])
            vectors = np.stack([self.vocabulary.vector(choice) for choice in choices[:6]])
            paintings = painter(torch.from_numpy(starts).to(device), torch.from_numpy(vectors).to(device))
            rows.append(np.concatenate([starts[0, -3:], *paintings.float().cpu().numpy()], 2))
        return Image.fromarray((np.concatenate(rows, 1).clip(0, 1) * 255).astype(np.uint8).transpose(1, 2, 0))

    def export(self, painter: nn.Module, folder: Path, provenance: dict[str, Any]) -> None:
        assert isinstance(painter, Generator)
        index = self.sampler.index
        description = Description(
            kind=self.kind,
            preset=self.preset,
            multiple=2 * painter.multiple,  # the network works at half the working size
            halo=painter.halo and 2 * painter.halo,
            vocabulary=msgspec.to_builtins(self.vocabulary),
            provenance=provenance
            | {"paintings": len(index.paintings), "photos": len(index.photos)}
            | {"trained_against": [view.backbone for view in VIEWS] if self.connoisseur else [VGG16]}
            | ({"fine_tuned_from": self.start.hash} if self.start else {}),
        )
        inputs = {"pictures": torch.zeros(1, self.channels, 64, 96), "attributes": torch.zeros(1, sum(self.sizes))}
        export_model(painter.to(memory_format=torch.contiguous_format), inputs, description, folder)

    def _gram_loss(self, made: Tensor, real: Tensor, batch: Batch) -> Tensor:
        stages = [
            self.vgg(middle(pictures, self.settings.gram_side / self.settings.judged)) for pictures in (made, real)
        ]
        if not self.settings.pooled_grams:
            return (
                torch.stack([(gram(ours) - gram(theirs)).abs().sum(1) for ours, theirs in zip(*stages, strict=True)])
                .sum(0)
                .mean()
            )
        # One garish crop would otherwise swamp the running average.
        ours, theirs = (torch.cat([gram(stage.clamp(-4, 4)) for stage in each], 1) for each in stages)
        return self.trained["gram_gap"](ours, theirs, batch["combination"], batch["group"]).abs().mean()

    def _some_paintings(self) -> Tensor:
        rng = np.random.default_rng(0)
        combinations = [each for _ in range(12) for each in self.sampler.draw_combinations(rng)]
        return torch.from_numpy(np.stack([self.sampler.real(rng, combination) for combination in combinations]))
