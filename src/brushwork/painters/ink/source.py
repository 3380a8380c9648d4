"""From what a user brings (a map, a photo, a studio document, or nothing) to a scene."""

from typing import Any, Literal

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent, resolve_size
from brushwork.images.read import picture_extent, read_picture
from brushwork.images.source import Source, file_content, held, source_name
from brushwork.maps.masks import mask_trouble
from brushwork.maps.outlines import filled_outlines
from brushwork.maps.peaks import implied_depth
from brushwork.maps.photo import FINENESS, photo_copy
from brushwork.maps.read import looks_like_map, read_map
from brushwork.maps.scene import Scene
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.ink.arrangement import arranged
from brushwork.painters.ink.document import SUFFIX, is_document, open_document
from brushwork.painters.ink.photo.fidelity import photo_scene
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.look.framing import cropped, focus_on_subject
from brushwork.painters.segment import segment_scene, studied_pixels
from brushwork.runtime.tiles import working_extent

Kind = Literal["map", "photo", "document", "composed"]


def kind_of(source: Source | None, told: str | None = None) -> Kind:
    """What a source is. `told`, "map" or "photo", overrules the guess about a picture."""
    if told not in (None, "map", "photo"):
        raise BrushworkError(f"an input can be taken as a map or a photo, not {told!r}")
    if source is None:
        return "composed"
    if _is_document(source):
        return "document"
    if told == "map" or (told is None and looks_like_map(source)):
        return "map"
    if told is None and (trouble := mask_trouble(source)):
        raise BrushworkError(
            f"{source_name(source)} looks like a label mask, but {trouble} (`brushwork swatches` lists the "
            "components), or pass --as photo to paint it as a picture"
        )
    return "photo"


class Opened:
    """A source, with all that is asked of it. What it is is settled once, and a file is decoded once."""

    def __init__(self, source: Source | None, told: str | None = None) -> None:
        self.source = source
        self._picture = source if source is None or _is_document(source) else held(source)
        self.kind = kind_of(self._picture, told)
        self._document = open_document(_whole(source)) if self.kind == "document" else None
        self.request = self._document[1] if self._document else InkRequest()
        """The settings that it brings with it: a document's own, or else the defaults."""
        self.painter = self._document.painter if self._document else None

    def extent(self) -> Extent:
        """Of a picture or a document, as it is stored."""
        return self._document[0].extent if self._document else picture_extent(self._picture)  # type: ignore[arg-type]

    def sized_scene(self, request: InkRequest) -> tuple[Scene, Extent]:
        """The scene, and the output's extent. Scenes made from photos or from nothing are of the working size."""
        source, self._picture = self._picture, self.source  # a large one must not stay in memory while it is painted
        if source is None:
            wanted = request.composition()
            return compose_scene(wanted), wanted.output
        if self.kind == "photo":
            output = resolve_size(request.size, natural := picture_extent(source), request.dpi)
            extent = working_extent(output)
            needed = natural.scaled(max(extent.width / natural.width, extent.height / natural.height))
            photo = read_picture(source, at_least=needed.scaled(FINENESS if request.fidelity else 1))
            if request.focus or request.fidelity:  # a landscape that the photo only suggests has no subject to keep
                photo = cropped(photo, output, request.focus or focus_on_subject(photo, output))
            if request.fidelity:
                return photo_scene(photo_copy(photo, extent, output), extent), output
            pixels = studied_pixels(photo, extent)
            return arranged(segment_scene(pixels, extent), pixels), output
        if self._document:
            scene = self._document[0]
        else:
            labels = filled_outlines(read_map(source))
            scene = Scene(labels, implied_depth(labels, request.loop))
        return scene, resolve_size(request.size, scene.extent, request.dpi)


def _is_document(source: Source) -> bool:
    """By its name too, so that a damaged document is not reported as a damaged picture."""
    return is_document(_whole(source)) or source_name(source).lower().endswith(SUFFIX)


def _whole(source: Any) -> Any:
    """An open file as all its bytes, wherever it stands and however often it is asked. Anything else as it is."""
    return file_content(source) if hasattr(source, "read") else source
