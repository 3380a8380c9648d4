"""The small paintings on the studio's buttons."""

import io

import numpy as np
import pytest
from PIL import Image

from brushwork.maps.components import Component
from brushwork.maps.scene import Scene
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.request import InkRequest
from brushwork.studio.samples import busiest, ink_thumbnail


@pytest.mark.parametrize(
    ("shape", "top", "left"), [((1536, 512), 60, 200), ((1024, 512), 880, 200), ((512, 4096), 200, 3700)]
)
def test_the_thumbnail_of_a_scroll_is_wide_and_shows_what_is_drawn(shape, top, left):
    labels = np.zeros(shape, np.uint8)
    labels[top : top + 110, left : left + 120] = Component.BUILDING
    canvas = InkCanvas(Scene(labels), InkRequest(paper="white", detail=0.5))
    thumbnail = Image.open(io.BytesIO(ink_thumbnail(canvas, busiest(labels))))
    assert 1.7 < thumbnail.width / thumbnail.height <= 2
    assert (np.asarray(thumbnail.convert("L")) < 160).mean() > 0.002
