"""Samples of more than 8 bits: TIFF and Photoshop files that Pillow does not open, and HDR that it would narrow."""

import io
import struct
import sys
from typing import IO, Any

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageCms, TiffImagePlugin

from brushwork.errors import BrushworkError, needs_extra
from brushwork.geometry import MAX_PIXELS
from brushwork.images.light import light_to_srgb
from brushwork.images.samples import stored_eight_bit

_TAG = ExifTags.Base
_MIN_IS_WHITE, _GREY, _RGB = 0, 1, 2
_COLOUR_NAMES = {_MIN_IS_WHITE: "grey", _GREY: "grey", _RGB: "RGB", 3: "palette", 5: "CMYK", 6: "YCbCr", 8: "Lab"}
_UNSIGNED, _FLOAT = 1, 3
_PREMULTIPLIED, _STRAIGHT = 1, 2
_PSD_PROFILE, _PSD_RUN_LENGTH = 1039, 1


class _TiffHeader(TiffImagePlugin.TiffImageFile):
    """Its tags alone, whatever its samples."""

    def _setup(self) -> None:
        self._size, self._mode = (self.tag_v2[_TAG.ImageWidth], self.tag_v2[_TAG.ImageLength]), "L"


class _FourByteTiff(TiffImagePlugin.TiffImageFile):
    """Decodes any pixel of four bytes as if they were red, green, blue and alpha."""

    def _setup(self) -> None:
        self.tag_v2.update({
            _TAG.PhotometricInterpretation: _RGB, _TAG.SamplesPerPixel: 4, _TAG.BitsPerSample: (8,) * 4,
            _TAG.ExtraSamples: (_STRAIGHT,),
        })  # fmt: skip
        super()._setup()


def open_deep_tiff(file: IO[bytes], name: str) -> Image.Image:
    header = _TiffHeader(file)
    _check_pixels(*header.size)
    tags = header.tag_v2
    bits, channels = tags.get(_TAG.BitsPerSample, (1,))[0], tags.get(_TAG.SamplesPerPixel, 1)
    colours, number = tags.get(_TAG.PhotometricInterpretation, _GREY), tags.get(_TAG.SampleFormat, (_UNSIGNED,))[0]
    planar = channels > 1 and tags.get(_TAG.PlanarConfiguration) == 2
    file.seek(0)
    samples: np.ndarray | None
    if not planar and colours in (_MIN_IS_WHITE, _GREY) and (channels, bits, number) == (2, 16, _UNSIGNED):
        samples = _grey_with_alpha(_FourByteTiff(file), colours == _MIN_IS_WHITE)
    elif not planar and (colours, channels) in ((_GREY, 1), (_RGB, 3), (_RGB, 4)) and bits in (10, 12, 14, 32, 64):
        if (samples := _decoded_by_opencv(file.read())) is None:
            raise EOFError
    else:
        kind = f"{bits}-bit {'floating-point ' * (number == _FLOAT)}{_COLOUR_NAMES.get(colours, 'raw')}"
        raise BrushworkError(
            f"{name} is a TIFF of {channels} {'separately stored ' * planar}channel{'s' * (channels > 1)} of {kind}, "
            "which Brushwork does not read: save it as 8-bit or 16-bit RGB"
        )
    image = _picture(samples, tags.get(_TAG.ExtraSamples, (_STRAIGHT,))[0], tags.get(_TAG.InterColorProfile))
    resolution = (_TAG.XResolution, _TAG.YResolution, _TAG.ResolutionUnit)
    image.getexif().update({tag: tags[tag] for tag in resolution if tag in tags})
    return image


def open_deep_psd(file: IO[bytes], name: str) -> Image.Image:
    """Also the large-document form, PSB, at any depth."""
    version, height, width, bits = struct.unpack(">4xH8xIIH", file.read(24))
    _check_pixels(width, height)
    kind = f"a {bits}-bit {'PSB' if version == 2 else 'PSD'}"
    if bits == 32:
        raise BrushworkError(f"{name} is {kind}, which Brushwork does not read: save it with 8 or 16 bits")
    try:
        from psd_tools import PSDImage
    except ImportError:
        raise BrushworkError(f"{name} is {kind}, which {needs_extra('layers')}") from None
    file.seek(0)
    document = PSDImage.open(file)
    flat = document.low_level.image_data
    if flat.compression == _PSD_RUN_LENGTH:  # psd-tools would fill missing rows with black
        row_bytes = np.frombuffer(flat.data, f">u{2 * version}", height * document.channels)
        if row_bytes.nbytes + row_bytes.sum() > len(flat.data):
            raise EOFError
    image = document.topil(apply_icc=False)
    if image is None:
        raise BrushworkError(f"{name} holds no flattened picture: save it with Maximize Compatibility")
    image.info["icc_profile"] = document.image_resources.get_data(_PSD_PROFILE)
    return image


def full_depth(content: bytes, narrow: Image.Image, format: str | None) -> np.ndarray:
    """A PNG, AVIF or HEIC file's RGB as uint16. `narrow` is Pillow's 8 bits of it, and serves if there are no more."""
    rough = np.asarray(narrow)
    if format in ("PNG", "AVIF"):
        samples = _decoded_by_opencv(content)
    else:
        from pillow_heif import open_heif

        samples = np.atleast_3d(np.asarray(open_heif(content, convert_hdr_to_8bit=False)))
    if samples is None or samples.dtype != np.uint16 or samples[..., :3].shape != rough.shape:
        return rough
    # OpenCV leaves 10 or 12 bits at the low end, and does not say how many there are.
    bits = min(10, 12, 16, key=lambda bits: abs((int(samples[..., :3].max()) >> bits - 8) - int(rough.max())))
    return cv2.multiply(samples[..., :3], (65535 / (2**bits - 1),) * 3)


def _check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise Image.DecompressionBombError


def _grey_with_alpha(image: _FourByteTiff, min_is_white: bool) -> np.ndarray:
    little = sys.byteorder == "little" if image.use_load_libtiff else image.tag_v2.prefix == b"II"
    samples = np.array(image).view("<u2" if little else ">u2")
    if min_is_white:
        samples[..., 0] = ~samples[..., 0]
    return samples


def _decoded_by_opencv(content: bytes) -> np.ndarray | None:
    """As (height, width, channels), in RGB order."""
    level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        samples = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_UNCHANGED)
    finally:
        cv2.utils.logging.setLogLevel(level)
    if samples is None:
        return None
    return samples[..., None] if samples.ndim == 2 else samples[..., [2, 1, 0, 3][: samples.shape[2]]]


def _picture(samples: np.ndarray, extra: int, profile: bytes | None) -> Image.Image:
    """`extra` says what a second or fourth channel is."""
    count = 3 if samples.shape[2] >= 3 else 1
    colour, bits = samples[..., :count], 8 * samples.itemsize
    has_alpha = samples.shape[2] > count and extra in (_PREMULTIPLIED, _STRAIGHT)
    alpha = [stored_eight_bit(samples[..., count:], bits)] if has_alpha else []
    if alpha and extra == _PREMULTIPLIED:
        colour = (colour / np.maximum(samples[..., count:], 1e-6)).clip(0, 1)
    if count == 3 and colour.dtype.kind == "f" and (matrix := _linear_to_srgb(profile)) is not None:
        # Eight bits of linear light would leave the shadows in bands.
        colour, profile = light_to_srgb(np.nan_to_num(colour) @ matrix), None
    else:
        colour = stored_eight_bit(colour, bits)
    pixels = np.dstack([colour, *alpha])
    image = Image.fromarray(pixels if pixels.shape[2] > 1 else pixels[..., 0])
    image.info["icc_profile"] = profile
    return image


def _linear_to_srgb(profile: bytes | None) -> np.ndarray | None:
    """The matrix for rows of RGB, if the profile is one of linear light."""
    try:
        own, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile or b"")).profile, ImageCms.createProfile("sRGB")
        grey = ImageCms.buildTransform(own, srgb, "RGB", "RGB").apply(Image.new("RGB", (1, 1), (128,) * 3))
    except OSError, ImageCms.PyCMSError:
        return None
    if not own.is_matrix_shaper or np.abs(np.asarray(grey, int) - light_to_srgb(np.array(128 / 255))).max() > 2:
        return None
    return (_colorants(own) @ np.linalg.inv(_colorants(srgb))).astype(np.float32)


def _colorants(profile: Any) -> np.ndarray:
    return np.array([profile.red_colorant[0], profile.green_colorant[0], profile.blue_colorant[0]])
