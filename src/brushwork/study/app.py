"""The questionnaire as a web application: plain forms, with the participant in the address.

A cookie says whose turn it is in this browser. People share one, and its history holds everybody's pages.
"""

import hashlib
import io
import logging
import os
from typing import Annotated
from urllib.parse import parse_qs
from uuid import UUID, uuid4

from fastapi import Cookie, Depends, FastAPI, HTTPException, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from PIL import ImageOps

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import on_white, read_picture
from brushwork.study import pages
from brushwork.study.questionnaire import Page, Question, Questionnaire, check_pictures
from brushwork.study.store import Store

_SHOWN = Extent(768, 768)
_TURN_SECONDS = 30 * 24 * 3600


def create_app(questionnaire: Questionnaire, store: Store) -> FastAPI:
    app = FastAPI(openapi_url=None, default_response_class=HTMLResponse)
    length = questionnaire.design.length
    # Cookies are shared between ports, so each study names its own.
    cookie = f"study-{hashlib.sha256(os.fsencode(store.path.resolve())).hexdigest()[:12]}"
    whose_turn = Cookie(None, alias=cookie)

    def page_at(participant: UUID, number: int) -> Page:
        if not 0 <= number < length:
            raise HTTPException(404)
        return questionnaire.pages(str(participant))[number]

    def answered(participant: UUID | None) -> set[tuple[str, str]]:
        return {(each.question, each.item) for each in store.answers(str(participant))} if participant else set()

    def with_turn(participant: UUID, response: Response) -> Response:
        response.set_cookie(cookie, str(participant), max_age=_TURN_SECONDS, httponly=True)
        return response

    def onward(participant: UUID) -> Response:
        """To the first page that has no answer yet."""
        done = answered(participant)
        for number, page in enumerate(questionnaire.pages(str(participant))):
            if (page.question, page.item) not in done:
                return with_turn(participant, RedirectResponse(f"/sitting/{participant}/{number}/", 303))
        return RedirectResponse("/thanks", 303)

    def refusal(participant: UUID, turn: UUID | None) -> Response | None:
        if len(answered(participant)) == length:
            return HTMLResponse(pages.finished(), 409)
        return HTMLResponse(pages.out_of_turn(participant), 409) if turn not in (None, participant) else None

    @app.exception_handler(BrushworkError)
    def failed(request: Request, error: BrushworkError) -> Response:
        logging.getLogger(__name__).error("%s", error)  # not to the page: a file's name would give its system away
        return HTMLResponse(pages.failed(), 500)

    @app.get("/")
    def welcome(turn: UUID | None = whose_turn) -> str:
        return pages.welcome(len(answered(turn)), length)

    @app.get("/style.css")
    def style_sheet() -> Response:
        return Response(pages.STYLE_SHEET, media_type="text/css")

    @app.get("/script.js")
    def script() -> Response:
        return Response(pages.SCRIPT, media_type="text/javascript")

    @app.get("/begin")
    def begin(turn: UUID | None = whose_turn) -> Response:
        return onward(turn if turn and len(answered(turn)) < length else uuid4())

    @app.post("/begin")
    def begin_as_someone_else() -> Response:
        return onward(uuid4())

    @app.post("/sitting/{participant}/")
    def take_turn(participant: UUID) -> Response:
        return onward(participant)

    @app.get("/thanks")
    def thanks() -> str:
        return pages.thanks()

    @app.get("/sitting/{participant}/{number}/")
    def ask(participant: UUID, number: int, turn: UUID | None = whose_turn) -> Response:
        page = pages.question_page(page_at(participant, number), number, length)
        return refusal(participant, turn) or with_turn(participant, HTMLResponse(page))

    @app.post("/sitting/{participant}/{number}/")
    def answer(
        participant: UUID,
        number: int,
        fields: Annotated[list[str], Depends(_answer_fields)],
        turn: UUID | None = whose_turn,
    ) -> Response:
        page = page_at(participant, number)
        values = _values(page, fields)
        if refused := refusal(participant, turn):
            return refused
        if turn is None:  # then nothing says that the page was this server's, with the systems in this order
            return HTMLResponse(pages.no_cookie(), 409)
        check_pictures(page.candidates + page.references)
        store.add(str(participant), page, values)
        return onward(participant)

    @app.get("/sitting/{participant}/{number}/{slot}.jpg")
    def picture(participant: UUID, number: int, slot: int) -> Response:
        page = page_at(participant, number)
        files = page.candidates + page.references
        if not 0 <= slot < len(files):
            raise HTTPException(404)
        # One size and format, and no metadata: any of them could give a system away.
        encoded = io.BytesIO()
        ImageOps.contain(on_white(read_picture(files[slot], at_least=_SHOWN)), _SHOWN).save(encoded, "JPEG", quality=92)
        return Response(encoded.getvalue(), media_type="image/jpeg")

    return app


async def _answer_fields(request: Request) -> list[str]:
    return parse_qs((await request.body()).decode(errors="replace")).get("answer", [])


def _values(page: Page, fields: list[str]) -> list[int]:
    if page.question is Question.RATING:
        if len(fields) == len(page.systems) and set(fields) <= set(map(str, pages.RATINGS)):
            return list(map(int, fields))
        raise HTTPException(422, "rate every picture from 1 to 10")
    values = [int(fields == [str(slot)]) for slot in range(len(page.systems))]
    if not any(values):
        raise HTTPException(422, "choose one picture")
    return values
