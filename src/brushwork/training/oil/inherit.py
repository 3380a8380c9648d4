"""Fine-tuning: a data set's names join those of a trained model, which keeps all of its own."""

from collections.abc import Sequence

import msgspec
import torch
from torch import nn

from brushwork.errors import BrushworkError
from brushwork.names import spelled_alike
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.training.oil.catalogue import Painting
from brushwork.training.oil.dataset import overlaid


def in_terms_of(old: Vocabulary, painting: Painting) -> Painting:
    """The painting with the model's attributes and spellings. An attribute that it lacks takes a typical value."""
    given = {old.attribute_named(name): value for name, value in painting.values.items()}
    spelled = {name: spelled_alike([*old.attributes[name], value])[-1] for name, value in given.items()}
    leader = next(iter(old.attributes))
    if leader not in spelled:
        raise BrushworkError(f"the data set gives no {leader}: prepare it with --attributes {leader}")
    usual = old.typical.get(spelled[leader], next(iter(old.typical.values())))
    return msgspec.structs.replace(painting, values={name: (usual | spelled)[name] for name in old.attributes})


def joined(old: Vocabulary, new: Vocabulary) -> Vocabulary:
    """New names follow the old in each list, and a new leading name becomes the default."""
    return msgspec.structs.replace(
        old,
        attributes={
            name: list(dict.fromkeys(values + new.attributes[name])) for name, values in old.attributes.items()
        },
        typical=new.typical | old.typical,
        brushes=old.brushes and new.brushes and overlaid(new.brushes, old.brushes),
    )


def widen(first: nn.Module, old_sizes: Sequence[int], sizes: Sequence[int]) -> None:
    """Lets an attribute MLP's first layer take longer lists of names. A new name starts as the mean of its kind."""
    columns = []
    for known, size in zip(first.get_parameter("weight").detach().split(list(old_sizes), 1), sizes, strict=True):
        columns += [known, known.mean(1, keepdim=True).expand(-1, size - known.shape[1])]
    first.weight = nn.Parameter(torch.cat(columns, 1))
