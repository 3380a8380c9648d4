"""Telling a clip from a still picture, without the video extra."""

import os
from pathlib import Path

from brushwork.errors import BrushworkError
from brushwork.images.source import Source, opened

CLIP_SUFFIXES = (
    ".3g2", ".3gp", ".asf", ".avi", ".dv", ".f4v", ".flv", ".m2t", ".m2ts", ".m2v", ".m4v", ".mkv", ".mod", ".mov",
    ".mp4", ".mpeg", ".mpg", ".mts", ".mxf", ".ogv", ".qt", ".tod", ".ts", ".vob", ".webm", ".wmv", ".y4m",
)  # fmt: skip

# The further frames of other formats are pages, layers, previews or depth maps.
_ANIMATION_FORMATS = ("GIF", "WEBP", "PNG", "AVIF")


def is_clip(source: Source) -> bool:
    """Whether it has a video's suffix or is an animation."""
    named_as_video = isinstance(source, str | os.PathLike) and Path(source).suffix.lower() in CLIP_SUFFIXES
    return named_as_video or is_animation(source)


def is_animation(source: Source) -> bool:
    """Whether it is a GIF, WebP, PNG or AVIF of several frames. What cannot be read is not, and its reader says why."""
    try:
        with opened(source) as image:
            return image.format in _ANIMATION_FORMATS and getattr(image, "is_animated", False)
    except BrushworkError:
        return False
