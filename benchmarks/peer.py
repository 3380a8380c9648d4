"""Times warm 512 px paintings beside a peer's generator, turn about, so that all meet the same load.

    python benchmarks/peer.py PEER.onnx MAPS PHOTOS

PEER.onnx takes one 512x512 RGB picture. It is timed alone; Brushwork's times are whole calls, from picture to picture.
"""

import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable

import numpy as np
import onnxruntime

import brushwork
from brushwork.geometry import Extent
from brushwork.images.read import fit, picture_files, read_picture
from brushwork.runtime.session import thread_count

SIZE = Extent(512, 512)
ARTISTS = ("cezanne", "monet", "picasso", "van-gogh")
PAUSE_SECONDS = 0.1
"""Lets one system's threads stop spinning before the next is timed."""


def main(graph: str, maps_folder: str, photos_folder: str) -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count()
    peer = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    maps = [read_picture(path) for path in picture_files(maps_folder)]
    photos = [fit(read_picture(path), SIZE) for path in picture_files(photos_folder)]
    planes = [np.ascontiguousarray(np.asarray(photo, np.float32).transpose(2, 0, 1)[None] / 255) for photo in photos]
    styles = brushwork.ink_styles()

    def ink(sources: list, turn: int) -> object:
        return brushwork.paint_ink(sources[turn], size=SIZE, seed=turn, style=styles[turn % len(styles)])

    systems: dict[str, Callable[[int], object]] = {
        "The peer": lambda turn: peer.run(None, {peer.get_inputs()[0].name: planes[turn]}),
        "Ink from a map": lambda turn: ink(maps, turn),
        "Ink from a photo": lambda turn: ink(photos, turn),
        # From the other end, since a photo that was just painted is not studied again.
        "Oil": lambda turn: brushwork.paint_oil(photos[~turn], ARTISTS[turn % len(ARTISTS)], seed=turn),
        "`tolgan`": lambda turn: brushwork.paint_ink(maps[turn], size=SIZE, seed=turn, model="tolgan"),
        "`multi-attribute`": lambda turn: brushwork.paint_oil(photos[turn], model="multi-attribute"),
    }
    times = defaultdict(list)
    for turn in range(min(len(maps), len(photos))):
        for name, call in systems.items():
            time.sleep(PAUSE_SECONDS)
            started = time.perf_counter()
            call(turn)
            times[name].append(time.perf_counter() - started)
    medians = {name: statistics.median(each[1:]) for name, each in times.items()}
    print("| | Milliseconds | Times as quick as the peer |\n|---|---|---|")
    for name, median in medians.items():
        print(f"| {name} | {1000 * median:.0f} | {medians['The peer'] / median:.1f} |")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
