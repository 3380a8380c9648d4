"""Contact sheets of data and samples."""

from collections.abc import Sequence

from PIL import Image, ImageOps


def sheet_of(pictures: Sequence[Image.Image], columns: int, side: int) -> Image.Image:
    """The pictures in rows, each cropped to a square."""
    sheet = Image.new("RGB", (columns * side, -(-len(pictures) // columns) * side), "white")
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        sheet.paste(ImageOps.fit(picture.convert("RGB"), (side, side)), (column * side, row * side))
    return sheet
