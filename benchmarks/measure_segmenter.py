"""The segmenter's figures on a data set's val photos: python benchmarks/measure_segmenter.py DATASET [MODEL]"""

import sys
from pathlib import Path

from brushwork.training.segment.measure import measure
from brushwork.training.segment.photos import list_photos

if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    dataset, *model = map(Path, sys.argv[1:])
    print(measure(list_photos(dataset, "val"), *model))
