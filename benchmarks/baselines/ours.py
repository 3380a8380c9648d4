"""Paints the same photos and artists as the baselines, with a Brushwork model.

python benchmarks/baselines/ours.py PHOTOS OUT [MODEL]
"""

import sys
from pathlib import Path

import brushwork
from brushwork.images.read import picture_files
from brushwork.images.write import write_picture

if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    photos, out, model = *map(Path, sys.argv[1:3]), next(iter(sys.argv[3:]), None)
    artists = brushwork.oil_attributes(model).attributes["artist"]
    for job, photo in enumerate(picture_files(photos)):
        artist = artists[job % len(artists)]
        write_picture(brushwork.paint_oil(photo, artist, model=model), out / f"{photo.stem}__{artist}.png")
