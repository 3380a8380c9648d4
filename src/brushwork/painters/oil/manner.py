"""What a choice of attributes, and perhaps a reference painting, comes to: a brush, a palette and a network input."""

from typing import NamedTuple

import numpy as np

from brushwork.painters.oil.attributes import Choice, Vocabulary
from brushwork.painters.oil.brush import Brush, mix_brush
from brushwork.painters.oil.palette import Palette, Pigments, mix_palette
from brushwork.painters.oil.request import OilRequest

_UNUSUAL_SHARE = 0.55
"""Of the palette, that a period or genre takes over when it is not the artist's usual one."""


class Manner(NamedTuple):
    brush: Brush
    palette: Palette | None
    attributes: np.ndarray


def manner_of(vocabulary: Vocabulary, choice: Choice, request: OilRequest | None = None) -> Manner:
    leader = vocabulary.leader
    usual = vocabulary.choose({leader: choice[leader]})
    reference, share = (request.reference, request.reference_share or 0.0) if request else (None, 0.0)
    adjustments = vocabulary.adjustments(choice)
    pigments: list[tuple[Pigments | None, float]] = [
        (vocabulary.palettes.get(leader, {}).get(value), weight * (1 - share))
        for value, weight in choice[leader].items()
    ]
    attributes = vocabulary.vector(choice)
    if reference:
        # The painting stands in for the artist at their most usual, so a period or genre still has its say.
        adjustments += [
            (reference.brush, share),
            *((each, -share * weight) for each, weight in vocabulary.adjustments(usual)),
        ]
        pigments.append((reference.palette, share))
        if known := vocabulary.known(reference.likeness):
            attributes = (
                attributes + share * (vocabulary.vector(vocabulary.choose({leader: known})) - vocabulary.vector(usual))
            ).clip(0, 1)
    for name in list(choice)[1:]:
        for value, weight in choice[name].items():
            own = vocabulary.palettes.get(name, {}).get(value)
            if own and (taken := _UNUSUAL_SHARE * (weight - usual[name].get(value, 0))) > 0:
                pigments = [*((each, held * (1 - taken)) for each, held in pigments), (own, taken)]
    brush, measured = mix_brush(adjustments), [(each, weight) for each, weight in pigments if each]
    return Manner(
        brush._replace(palette=brush.palette * sum(weight for _, weight in measured)), mix_palette(measured), attributes
    )
