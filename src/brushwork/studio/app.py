"""The studio as a web application."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles

from brushwork.errors import FAILURES, one_line
from brushwork.maps.components import DRAWABLE, Component
from brushwork.maps.thing_records import MAX_THING_PIXELS, MAX_THINGS
from brushwork.painters.ink.document import MAX_NAME_LENGTH, SIGNATURE, SUFFIX
from brushwork.painters.ink.paper import PAPERS
from brushwork.painters.ink.styles import ink_styles
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.runtime.model import GUIDED
from brushwork.studio import export, ink_routes, inscription_routes, label_routes, live, oil_routes, wire
from brushwork.studio.context import Studio, TheStudio
from brushwork.studio.guard import Guard
from brushwork.studio.painters import Painter

# The Windows registry often calls scripts text/plain, and browsers then refuse to load them as modules.
mimetypes.add_type("text/javascript", ".js")


def create_app(studio: Studio) -> FastAPI:
    _setup(studio)  # a damaged model is reported now, in the terminal
    studio.workspace.photos.tidy()
    app = FastAPI(openapi_url=None, exception_handlers=dict.fromkeys(FAILURES, _refusal))
    app.state.studio = studio
    app.add_middleware(Guard)
    app.add_api_route("/api/setup", _setup)
    for routes in (ink_routes, inscription_routes, live, oil_routes, label_routes, export):
        app.include_router(routes.router, prefix="/api")
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    return PlainTextResponse(one_line(error), 400)


def _described(painter: Painter) -> dict[str, object]:
    return {"name": painter.name, "title": painter.title, "guided": painter.model.description.system == GUIDED}


def _setup(studio: TheStudio) -> Response:
    """Every name that the page shows comes from here, and so from the models."""
    ink = [_described(each) | {"styles": ink_styles(each.model)} for each in studio.painters["ink"]]
    oil = [
        _described(each) | {"attributes": list(oil_attributes(each.model).offered.items())}
        for each in studio.painters["oil"]
    ]
    components = [
        {"name": part.title, "colour": part.colour, "drawable": part in DRAWABLE, "kinds": part.kinds}
        for part in Component
    ]
    return wire.json_response(
        {
            "components": components,
            "ink": {"painters": ink, "papers": list(PAPERS), "max_pixels": live.MAX_PAINTING_PIXELS},
            "limits": {"things": MAX_THINGS, "pixels": MAX_THING_PIXELS, "name": MAX_NAME_LENGTH},
            "oil": {"painters": oil},
            "paintings": studio.dataset and list(studio.dataset.names),
            "export": export.offers(),
            "document_suffix": SUFFIX,
            "document_signature": list(SIGNATURE),
            "max_upload_bytes": wire.MAX_UPLOAD_BYTES,
        }
    )
