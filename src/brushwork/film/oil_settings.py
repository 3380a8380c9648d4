"""The keywords that films in oils share."""

from typing import Any, TypedDict

from brushwork.geometry import Size
from brushwork.images.read import Source
from brushwork.painters.oil.reference import study_reference
from brushwork.painters.oil.request import OilRequest
from brushwork.runtime.blends import Blend
from brushwork.runtime.model import Model


class OilSettings(TypedDict, total=False):
    strength: float
    stroke_size: float
    keep_colours: bool
    keep_colors: bool
    seed: int
    size: Size | None
    focus: tuple[float, float] | None
    reference: Source | None
    reference_share: float | None


def oil_request(attributes: dict[str, Blend], settings: OilSettings, model: Model) -> OilRequest:
    fields: dict[str, Any] = dict(settings)
    if fields.pop("keep_colors", False):
        fields["keep_colours"] = True
    if fields.get("reference") is not None:
        fields["reference"] = study_reference(fields["reference"], model)
    return OilRequest(attributes=attributes, **fields)
