"""Fine-tuning: a data set's names join those of a trained model, which keeps all of its own."""

import msgspec
import torch

from brushwork.errors import BrushworkError
from brushwork.names import name_key
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.runtime.model import Model
from brushwork.training.export import load_weights
from brushwork.training.oil.catalogue import Painting
from brushwork.training.oil.dataset import overlaid
from brushwork.training.oil.generator import Generator
from brushwork.training.oil.presets import Layout


def in_terms_of(old: Vocabulary, painting: Painting) -> Painting:
    """The painting with the model's attributes and spellings. An attribute that it lacks takes a typical value."""
    given = {old.attribute_named(name): value for name, value in painting.values.items()}
    spelled = {
        name: next((known for known in old.attributes[name] if name_key(known) == name_key(value)), value)
        for name, value in given.items()
    }
    leader = next(iter(old.attributes))
    if leader not in spelled:
        raise BrushworkError(f"the data set gives no {leader}: prepare it with --attributes {leader}")
    usual = old.typical.get(spelled[leader], next(iter(old.typical.values())))
    return msgspec.structs.replace(painting, values={name: (usual | spelled)[name] for name in old.attributes})


def joined(old: Vocabulary, new: Vocabulary) -> Vocabulary:
    """New names follow the old in each list, and a new leading name becomes the default."""
    return Vocabulary(
        attributes={
            name: list(dict.fromkeys(values + new.attributes[name])) for name, values in old.attributes.items()
        },
        typical=new.typical | old.typical,
        brushes=old.brushes and new.brushes and overlaid(new.brushes, old.brushes),
    )


def inherited_generator(model: Model, vocabulary: Vocabulary, layout: Layout, channels: int) -> Generator:
    """The model's generator, taking the longer attribute vector. A new name starts as the mean of its kind."""
    sizes = [len(values) for values in model.vocabulary(Vocabulary).attributes.values()]
    generator = Generator(layout, channels, sum(sizes))
    load_weights(generator, model)
    first, columns = generator.mlp[0], []
    assert isinstance(first, torch.nn.Linear)
    for known, values in zip(first.weight.detach().split(sizes, 1), vocabulary.attributes.values(), strict=True):
        columns += [known, known.mean(1, keepdim=True).expand(-1, len(values) - known.shape[1])]
    first.weight = torch.nn.Parameter(torch.cat(columns, 1))
    return generator
