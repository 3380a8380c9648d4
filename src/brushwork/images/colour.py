"""From any colour mode and profile to 8-bit sRGB."""

import io
from functools import cache, lru_cache

import numpy as np
from PIL import ExifTags, Image, ImageCms

from brushwork.images.source import eight_bit

WIDE_GREY_MODES = ("I", "I;16", "I;16B", "I;16L", "I;16N", "F")


@cache
def srgb_profile() -> bytes:
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    profile[24:36] = bytes.fromhex("07d0 0001 0001 0000 0000 0000")  # a fixed date, so equal pictures give equal files
    return bytes(profile)


def to_srgb(image: Image.Image) -> Image.Image:
    """Mode RGB, or RGBA if any pixel is not opaque. May be the image itself."""
    colour, alpha = _split_alpha(image)
    profile = image.info.get("icc_profile")
    transform = _transform(profile, colour.mode) if isinstance(profile, bytes) else None
    if transform:
        colour = transform.apply(colour)
    elif colour.mode != "RGB":
        colour = colour.convert("RGB")
    if alpha is not None and alpha.getextrema() != (255, 255):
        return Image.merge("RGBA", (*colour.split(), alpha))
    return colour


def _split_alpha(image: Image.Image) -> tuple[Image.Image, Image.Image | None]:
    """Decodes the picture into 8-bit colour and, if it has any, alpha."""
    tiles = getattr(image, "tile", None) if image.format == "PNG" else None
    # Pillow brings these samples to 8 bits, but leaves the colour that stands for "transparent" as it was stored.
    key_scale = 1 / 256 if tiles and tiles[0].args == "RGB;16B" else 1
    image.load()
    key = image.info.get("transparency")
    alpha = None
    if key is not None and image.mode in ("L", "RGB", *WIDE_GREY_MODES):
        differs = np.atleast_3d(np.asarray(image)) != (np.array(key) * key_scale).astype(int)
        alpha = Image.fromarray(differs.any(axis=2)).convert("L")
    elif image.has_transparency_data:
        grey = image.mode in ("1", "LA", "La")
        image = image if image.mode == "RGBA" else image.convert("LA" if grey else "RGBA")
        return image.convert("L" if grey else "RGB"), image.getchannel("A")
    if image.mode in WIDE_GREY_MODES:
        twelve_bit = getattr(image, "tag_v2", {}).get(ExifTags.Base.BitsPerSample) == (12,)
        return Image.fromarray(eight_bit(np.asarray(image), 4095 if twelve_bit else None)), alpha
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB"), alpha


@lru_cache(maxsize=8)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None if the profile changes nothing, or is unusable: viewers then show the picture as sRGB, and so do we."""
    try:
        transform = ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    except ImageCms.PyCMSError:
        return None
    probe = Image.frombytes(mode, (256, 1), np.random.default_rng(0).bytes(256 * len(mode)))
    change = np.asarray(transform.apply(probe), int) - np.asarray(probe.convert("RGB"))
    return transform if np.abs(change).max() > 1 else None
