"""The record that lets a picture be painted again: its request and its model's hash, never its source."""

import msgspec
from PIL import Image

from brushwork.images.write import RECORD_KEY
from brushwork.runtime.model import Model

FORMAT_VERSION = 1


def stamp(picture: Image.Image, request: msgspec.Struct, model: Model, **more: object) -> Image.Image:
    """Attaches the record to the picture, where `write_picture` finds it."""
    record = {"format": FORMAT_VERSION, "kind": model.description.kind, "model": model.hash, "request": request}
    picture.info[RECORD_KEY] = msgspec.json.encode(record | more).decode()
    return picture
