"""Pans, morphs and painted clips, as MP4, WebM or GIF. Needs the `video` extra."""

from brushwork.film.morph import morph_ink, morph_oil
from brushwork.film.oil_video import paint_oil_video
from brushwork.film.parallax import pan

__all__ = ["morph_ink", "morph_oil", "paint_oil_video", "pan"]
