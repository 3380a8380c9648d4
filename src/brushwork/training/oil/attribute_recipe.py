"""What every recipe for oils does with names: take them from the data, keep them over sittings, and inherit them."""

import copy
from abc import abstractmethod
from collections.abc import Callable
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

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import fit, read_picture
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.runtime.model import Description, Model
from brushwork.training.backbones import VGG16
from brushwork.training.export import export_model, load_weights
from brushwork.training.oil.dataset import Index, describe, read_index
from brushwork.training.oil.inherit import in_terms_of, joined, widen
from brushwork.training.oil.samples import Sampler
from brushwork.training.recipe import Batch, Recipe
from brushwork.training.sheets import picture_of, sheet_of

_REHEARSAL_WEIGHT = 150.0


class AttributeRecipe(Recipe):
    kind = "oil"
    decay_from = 0.7
    vocabulary: Vocabulary
    sampler: Sampler

    def __init__(
        self, dataset: Path, start: Model | None, earlier: dict[str, Any] | None, brushes: Path | None = None
    ) -> None:
        """`earlier` is the vocabulary of the run that is being resumed, and `brushes` a file for a new run's."""
        super().__init__()
        self.index, self.backbones = read_index(dataset), [VGG16]
        self.start, self.old = start, start.vocabulary(Vocabulary) if start else None
        if self.old:
            self.index = Index(
                [in_terms_of(self.old, painting) for painting in self.index.paintings], self.index.photos
            )
        found = describe(self.index.paintings, brushes)
        found = joined(self.old, found) if self.old else found
        self.vocabulary = _unchanged(msgspec.convert(earlier, Vocabulary), found) if earlier else found
        self.sizes = [len(values) for values in self.vocabulary.attributes.values()]

    @property
    def images_per_step(self) -> int:  # type: ignore[override]
        return self.sampler.crops.batch

    @abstractmethod
    def description(self, provenance: dict[str, Any]) -> Description: ...

    def new_painter(self, make: Callable[[int], nn.Module]) -> nn.Module:
        """`make` builds a generator for so many attribute values. It gets the weights of a model being fine-tuned."""
        if not self.start or not self.old:
            return make(sum(self.sizes))
        sizes = [len(values) for values in self.old.attributes.values()]
        painter = make(sum(sizes))
        load_weights(painter, self.start)
        widen(painter.get_submodule("mlp.0"), sizes, self.sizes)
        self.original = copy.deepcopy(painter).eval().requires_grad_(False)
        return painter

    def adams(
        self, generator_rate: float, discriminator_rate: float, betas: tuple[float, float]
    ) -> dict[str, Optimizer]:
        def adam(rate: float, *names: str) -> Optimizer:
            return Adam(
                chain.from_iterable(self.trained[name].parameters() for name in names), rate, betas, foreach=True
            )

        return {
            "generators": adam(generator_rate, "painter", "backward"),
            "discriminators": adam(discriminator_rate, "painting_discriminator", "photo_discriminator"),
        }

    def batch(self, rng: np.random.Generator) -> dict[str, np.ndarray]:
        return self.sampler.batch(rng) | (self.sampler.rehearsal(rng, self.old) if self.old else {})

    def rehearsal_loss(self, batch: Batch) -> dict[str, Tensor]:
        """In fine-tuning, holds names that the new paintings lack to what they painted before."""
        if "old_start" not in batch:
            return {}
        inputs = batch["old_start"], batch["old_attributes"]
        return {"rehearsal": _REHEARSAL_WEIGHT * F.l1_loss(self.trained["painter"](*inputs), self.original(*inputs))}

    def sheet(self, painter: nn.Module) -> Image.Image:
        device, leader, pictures = next(painter.parameters()).device, next(iter(self.vocabulary.attributes)), []
        choices = [self.vocabulary.choose({leader: value}) for value in self.sampler.leaders[:6]]
        side = self.sampler.crops.photo[1]
        for file in self.index.photos[:3]:
            pictures.append(photo := fit(read_picture(self.sampler.folder / file), Extent(side, side)))
            for choice in choices:
                inputs = self.sampler.network_input(np.asarray(photo), choice, 0), self.vocabulary.vector(choice)
                pictures.append(picture_of(painter(*(torch.from_numpy(each[None]).to(device) for each in inputs))[0]))
        return sheet_of(pictures, 1 + len(choices), pictures[1].width)

    def export(self, painter: nn.Module, folder: Path, provenance: dict[str, Any]) -> None:
        choice = self.vocabulary.choose({})
        pictures = self.sampler.network_input(np.zeros((128, 192, 3), np.uint8), choice, 0)
        inputs = {"pictures": torch.tensor(pictures[None]), "attributes": torch.zeros(1, sum(self.sizes))}
        counts = {"paintings": len(self.index.paintings), "photos": len(self.index.photos)}
        export_model(painter, inputs, self.description(provenance | counts), folder)


def _unchanged(earlier: Vocabulary, found: Vocabulary) -> Vocabulary:
    """Weights belong to places in the lists of names, so a run cannot go on under other lists."""
    if list(earlier.attributes.items()) != list(found.attributes.items()):
        had, has = (
            {f"{name} {value}" for name, values in each.attributes.items() for value in values}
            for each in (earlier, found)
        )
        changes = [
            f"{', '.join(sorted(names))} is {state}"
            for names, state in ((had - has, "gone"), (has - had, "new"))
            if names
        ]
        raise BrushworkError(
            f"the names are not those that this run has learned ({'; '.join(changes) or 'their order differs'}):"
            " resume it with the data and --from that it began with, or fine-tune it into a new folder with --from"
        )
    return earlier
