"""The manner of one painting, with no training."""

from collections import Counter

import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import Source, read_picture
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.painters.oil.fitting import Sample, crop_of, fit_brush, measured
from brushwork.painters.oil.palette import pigments_of
from brushwork.painters.oil.request import Reference
from brushwork.painters.oil.traits import SIDE, traits
from brushwork.painters.segment.surfaces import softmax
from brushwork.runtime.model import GUIDED, Model

_SAMPLED = ((0.1, 0.15), (0.9, 0.3), (0.5, 0.5), (0.15, 0.85), (0.85, 0.9))
"""Shares of the way across and down."""
_PALETTE_SHARE = 0.3
"""Added to the plain brush's `palette`: whoever gives a painting wants its colours."""
_FAINTEST_LIKENESS = 0.2
"""Of the strongest."""


def study_reference(source: Source, model: Model) -> Reference:
    """The fit starts from the model's artists that the painting is most like."""
    check_takes_reference(model)
    vocabulary, painting = model.vocabulary(Vocabulary), measured(read_picture(source, at_least=Extent(SIDE, SIDE)))
    likeness = _likeness(vocabulary, painting)
    start: Counter[str] = Counter()
    for adjustment, weight in (
        vocabulary.adjustments(vocabulary.choose({vocabulary.leader: likeness})) if likeness else []
    ):
        start.update({name: round(weight * change, 2) for name, change in adjustment.items()})
    brush = fit_brush([Sample(crop_of(painting, *place), []) for place in _SAMPLED], start)
    return Reference(brush | {"palette": _PALETTE_SHARE}, pigments_of(painting[::4, ::4].reshape(-1, 3)), likeness)


def check_takes_reference(model: Model) -> None:
    if model.description.system != GUIDED:
        raise BrushworkError(f"the {model.description.system} painter has no brush to fit: leave out the reference")


def _likeness(vocabulary: Vocabulary, painting: np.ndarray) -> dict[str, float]:
    if not vocabulary.likeness:
        return {}
    chances = softmax(np.array(list(vocabulary.likeness.values())) @ np.append(traits(painting), 1)) ** 2
    chances *= chances > _FAINTEST_LIKENESS * chances.max()
    shares = zip(vocabulary.likeness, (chances / chances.sum()).round(2).tolist(), strict=True)
    return {name: share for name, share in shares if share}
