"""Layers as one Photoshop file, which Krita and GIMP open too. Needs the `layers` extra."""

from collections.abc import Mapping
from pathlib import Path

from PIL import Image
from psd_tools import PSDImage
from psd_tools.api.layers import PixelLayer
from psd_tools.constants import Resource
from psd_tools.psd.image_resources import ImageResource, ResoulutionInfo

from brushwork.files import replacing

_PSD_LONGEST_SIDE = 30_000


def layered_suffix(picture: Image.Image) -> str:
    """A picture too long for a PSD goes into its large-document form."""
    return ".psd" if max(picture.size) <= _PSD_LONGEST_SIDE else ".psb"


def write_layered(layers: Mapping[str, Image.Image], flat: Image.Image, path: Path) -> None:
    """`layers` are named, from the bottom up; `flat` is what they stack to."""
    document = PSDImage.frompil(flat.convert("RGBA"))
    for name, layer in layers.items():
        PixelLayer.frompil(layer.convert("RGBA"), document, name)
    if "dpi" in flat.info:
        across, down = (round(value * 2**16) for value in flat.info["dpi"])  # fixed point; unit 1 is the inch
        resolution = ResoulutionInfo(across, 1, 1, down, 1, 1)
        document.image_resources[Resource.RESOLUTION_INFO] = ImageResource(
            key=Resource.RESOLUTION_INFO, data=resolution.tobytes()
        )
    with replacing(path) as scratch, scratch.open("wb") as file:
        # `save` would composite the layers again, in floats, for a preview that we already have.
        document.low_level.write(file)
