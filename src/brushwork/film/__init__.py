"""Pans, morphs and painted clips, as MP4, WebM or GIF. Needs the `video` extra."""

from brushwork.errors import needs_extra

try:
    from brushwork.film.morph import morph_ink, morph_oil
    from brushwork.film.oil_video import paint_oil_video
    from brushwork.film.parallax import pan
except ModuleNotFoundError as error:
    error.add_note(f"brushwork.film {needs_extra('video')}")
    raise

__all__ = ["morph_ink", "morph_oil", "paint_oil_video", "pan"]
