"""Pans, morphs, pictures being painted and painted clips, as MP4, WebM or GIF. Needs the `video` extra."""

from brushwork.errors import needs_extra

try:
    from brushwork.film.morph import morph_ink, morph_oil
    from brushwork.film.oil_video import paint_oil_video
    from brushwork.film.parallax import pan
    from brushwork.film.strokes import ink_strokes, oil_strokes
except ModuleNotFoundError as error:
    error.add_note(f"brushwork.film {needs_extra('video')}")
    raise

__all__ = ["ink_strokes", "morph_ink", "morph_oil", "oil_strokes", "paint_oil_video", "pan"]
