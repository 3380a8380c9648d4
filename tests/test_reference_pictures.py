"""Pins what the shipped painters paint. After an intended change, run this file as a script to store new pictures."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import brushwork

FOLDER = Path(__file__).parent / "stored" / "pictures"
PART = (192, 224, 320, 352)


def photo():
    """Sky over rough land, made of nothing that a painter could change."""
    rough = Image.fromarray(np.random.default_rng(0).integers(0, 200, (24, 24, 3), np.uint8)).resize((512, 512))
    rough.paste((130, 170, 220), (0, 0, 512, 260))
    return rough


def ink(**settings):
    return brushwork.paint_ink(brushwork.compose(size=(512, 512), seed=2), seed=1, paper="white", **settings)


PICTURES = {
    "ink-classic": lambda: ink(),
    "ink-blue-green": lambda: ink(style="blue-green"),
    "ink-snow-loop": lambda: ink(style="snow", loop=True),
    "ink-large": lambda: ink(size=1024).reduce(2),
    "oil-van-gogh": lambda: brushwork.paint_oil(photo(), "van-gogh"),
    "oil-picasso": lambda: brushwork.paint_oil(photo(), "picasso", keep_colours=True),
    "oil-large": lambda: brushwork.paint_oil(photo(), "monet", size=1024).reduce(2),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_painter_paints_its_stored_picture(name):
    stored, painted = np.asarray(Image.open(FOLDER / f"{name}.png"), int), np.asarray(PICTURES[name]().crop(PART))
    assert stored.std() > 5
    assert np.abs(stored - painted).mean() < 0.5  # processors round differently


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, paint in PICTURES.items():
        paint().crop(PART).save(FOLDER / f"{name}.png", optimize=True)
