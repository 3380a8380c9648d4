"""The keywords that films in oils share."""

from typing import Any, TypedDict

from brushwork.geometry import Size
from brushwork.painters.oil.request import OilRequest
from brushwork.runtime.blends import Blend


class OilSettings(TypedDict, total=False):
    strength: float
    stroke_size: float
    keep_colours: bool
    keep_colors: bool
    seed: int
    size: Size | None


def oil_request(attributes: dict[str, Blend], settings: OilSettings) -> OilRequest:
    fields: dict[str, Any] = dict(settings)
    if fields.pop("keep_colors", False):
        fields["keep_colours"] = True
    return OilRequest(attributes=attributes, **fields)
