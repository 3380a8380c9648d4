"""Contact sheets of data and samples."""

from collections.abc import Sequence

from PIL import Image, ImageOps
from torch import Tensor


def sheet_of(pictures: Sequence[Image.Image], columns: int, side: int) -> Image.Image:
    """The pictures in rows, each cropped to a square."""
    sheet = Image.new("RGB", (columns * side, -(-len(pictures) // columns) * side), "white")
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        sheet.paste(ImageOps.fit(picture.convert("RGB"), (side, side)), (column * side, row * side))
    return sheet


def picture_of(planes: Tensor) -> Image.Image:
    """A network's output, (1 or 3, height, width) in [0, 1], as RGB."""
    return Image.fromarray((255 * planes.clamp(0, 1)).byte().expand(3, -1, -1).permute(1, 2, 0).cpu().numpy())
