"""From any colour mode, profile or tags to 8-bit sRGB."""

import io
from functools import cache, lru_cache

import numpy as np
from PIL import ExifTags, Image, ImageCms

from brushwork.images.code_points import code_points_of
from brushwork.images.deep import full_depth
from brushwork.images.light import is_hdr, is_srgb, tagged_to_srgb
from brushwork.images.samples import eight_bit, stored_eight_bit
from brushwork.images.source import file_content

WIDE_GREY_MODES = ("I", "I;16", "I;16B", "I;16L", "I;16N", "F")
_MIN_IS_WHITE, _UNSIGNED = 0, 1


@cache
def srgb_profile() -> bytes:
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    profile[24:36] = bytes.fromhex("07d0 0001 0001 0000 0000 0000")  # a fixed date, so equal pictures give equal files
    return bytes(profile)


def to_srgb(image: Image.Image) -> Image.Image:
    """Mode RGB, or RGBA if any pixel is not opaque. May be the image itself."""
    points, profile = code_points_of(image), image.info.get("icc_profile")
    # Eight bits are too few for HDR. Pillow lets go of the file once it has decoded it.
    file = getattr(image, "fp", None)
    content = file_content(file) if file and points and is_hdr(points) else None
    colour, alpha = _split_alpha(image)
    transform = _transform(profile, colour.mode) if isinstance(profile, bytes) and not points else None
    if points and not is_srgb(points):
        colour = colour.convert("RGB")
        samples = full_depth(content, colour, image.format) if content else np.asarray(colour)
        colour = Image.fromarray(tagged_to_srgb(samples, points))
    elif transform:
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
        return Image.fromarray(_narrow_grey(image)), alpha
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB"), alpha


def _narrow_grey(image: Image.Image) -> np.ndarray:
    samples, tags = np.asarray(image), getattr(image, "tag_v2", None)
    if tags is None:
        return eight_bit(samples)
    # At these depths Pillow heeds neither a TIFF's sign nor which end is white.
    if image.mode == "I" and tags.get(ExifTags.Base.SampleFormat, (_UNSIGNED,))[0] == _UNSIGNED:
        samples = samples.view(np.uint32)
    grey = stored_eight_bit(samples, tags[ExifTags.Base.BitsPerSample][0])
    return 255 - grey if tags.get(ExifTags.Base.PhotometricInterpretation) == _MIN_IS_WHITE else grey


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
