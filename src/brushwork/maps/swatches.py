"""The components' colours as swatch files for image editors."""

import struct
from collections.abc import Callable

from brushwork.maps.components import DRAWABLE, PALETTE


def gimp_palette() -> bytes:
    """For GIMP, Krita and Inkscape."""
    rows = ["{:3} {:3} {:3}\t{}".format(*PALETTE[component], component.title) for component in DRAWABLE]
    return "\n".join(["GIMP Palette", "Name: Brushwork", f"Columns: {len(DRAWABLE)}", "#", *rows, ""]).encode()


def photoshop_swatches() -> bytes:
    """The colours alone (version 1), then again with their names (version 2), as Photoshop writes them."""
    plain, named = struct.pack(">2H", 1, len(DRAWABLE)), struct.pack(">2H", 2, len(DRAWABLE))
    for component in DRAWABLE:
        colour = struct.pack(">5H", 0, *(int(value) * 257 for value in PALETTE[component]), 0)
        name = f"{component.title}\0"
        plain += colour
        named += colour + struct.pack(">I", len(name)) + name.encode("utf-16-be")
    return plain + named


def adobe_exchange() -> bytes:
    """For Photoshop, Illustrator and Affinity."""
    content = b"ASEF" + struct.pack(">2HI", 1, 0, len(DRAWABLE))
    for component in DRAWABLE:
        name = f"{component.title}\0"
        block = struct.pack(">H", len(name)) + name.encode("utf-16-be")
        block += b"RGB " + struct.pack(">3fH", *PALETTE[component] / 255, 2)
        content += struct.pack(">HI", 1, len(block)) + block
    return content


SWATCHES_BY_SUFFIX: dict[str, Callable[[], bytes]] = {
    ".gpl": gimp_palette,
    ".aco": photoshop_swatches,
    ".ase": adobe_exchange,
}
