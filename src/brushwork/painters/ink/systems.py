"""Which painter runs an ink model."""

from brushwork.errors import BrushworkError
from brushwork.maps.scene import Scene
from brushwork.painters.ink.base_canvas import Canvas
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.photo.canvas import PhotoCanvas
from brushwork.painters.ink.photo.fidelity import settled
from brushwork.painters.ink.request import InkRequest
from brushwork.painters.ink.styles import InkVocabulary, resolve_style
from brushwork.painters.tolgan.canvas import TolganCanvas
from brushwork.runtime.model import GUIDED, Model


def ink_canvas(scene: Scene, request: InkRequest, model: Model, source: str | None = None) -> Canvas:
    if model.description.system != GUIDED:  # it paints a photo by way of the map alone
        return TolganCanvas(settled(scene, fidelity=0), request, model, source)
    return (InkCanvas if scene.photo is None else PhotoCanvas)(scene, request, model, source)


def check_style(asked: InkRequest, model: Model) -> None:
    """Raises if the model cannot paint in the style that the user asked for."""
    if model.description.system == GUIDED:
        resolve_style(asked, model.vocabulary(InkVocabulary).styles)
    elif asked.style or asked.reference:
        raise BrushworkError("a TOLGAN model takes no style or reference: its seed chooses the manner")
