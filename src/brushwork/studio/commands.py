"""The words of the `brushwork` command that paints what the studio shows. Inputs are the workspace's own copies."""

import os

from brushwork.painters.ink.inscription.given import names_picture
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.oil.painter import chosen
from brushwork.painters.oil.request import OilRequest
from brushwork.runtime.blends import Blend
from brushwork.studio.context import Studio
from brushwork.studio.painters import Painter, with_known_style
from brushwork.studio.workspace import Photo, Sketch

_NAMED_ATTRIBUTES = ("artist", "period", "genre")


def ink_command(studio: Studio, sketch: Sketch, layered: bool) -> list[str]:
    """The document holds the settings too; spelling them out keeps the command true when they are changed later."""
    painter = studio.painter("ink", sketch.painter)
    request = with_known_style(sketch.request, painter.model)
    verb = ["layers", "--no-psd"] if layered else ["ink"]
    words = ["brushwork", *verb, str(studio.workspace.sketch_path(sketch.id)), "--seed", str(request.seed)]
    if request.style is not None and request.reference is None:
        words += ["--style", _spelled(request.style)]
    words += ["--paper", request.paper, "--enhance", f"{request.enhance:g}", "--detail", f"{request.detail:g}"]
    words += ["--fidelity", f"{request.fidelity:g}"] * (request.fidelity != 1)
    return words + _inscription_words(request) + ["--loop"] * request.loop + painter.option


def _inscription_words(request: InkRequest) -> list[str]:
    """Text that a shell or the command would read as something else is left to the document, as pictures are."""
    seal = "" if request.seal_picture or names_picture(request.seal) else request.seal
    texts = {"--inscription": request.inscription, "--seal": seal}
    # Windows has no quoting that both of its shells take literally.
    return [f"{flag}={text}" for flag, text in texts.items() if text and (os.name != "nt" or text.isalnum())]


def oil_command(studio: Studio, photo: Photo, request: OilRequest, painter: Painter) -> list[str]:
    words = ["brushwork", "oil", str(studio.workspace.photos.path(photo.id))]
    choice, share = chosen(request, painter.model)
    if request.reference:  # the studio keeps no copy of it, so the user fills in the name
        words += ["--reference", "PAINTING", "--reference-share", f"{share:g}"]
    for name, blend in (request.attributes or choice).items():
        words += (
            [f"--{name}", _spelled(blend)]
            if name in _NAMED_ATTRIBUTES
            else ["--attribute", f"{name}:{_spelled(blend)}"]
        )
    words += [
        "--strength",
        f"{request.strength:g}",
        "--stroke-size",
        f"{request.stroke_size:g}",
        "--seed",
        str(request.seed),
    ]
    return words + ["--keep-colours"] * request.keep_colours + painter.option


def _spelled(blend: Blend) -> str:
    if isinstance(blend, str):
        return blend
    return next(iter(blend)) if len(blend) == 1 else ",".join(f"{name}={weight}" for name, weight in blend.items())
