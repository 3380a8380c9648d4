"""The questionnaire as a web application: plain forms, with the participant in the address."""

import io
from typing import Annotated
from urllib.parse import parse_qs
from uuid import UUID, uuid4

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from PIL import ImageOps

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import on_white, read_picture
from brushwork.study import pages
from brushwork.study.questionnaire import Page, Question, Questionnaire
from brushwork.study.store import Store

_SHOWN = Extent(768, 768)


def create_app(questionnaire: Questionnaire, store: Store) -> FastAPI:
    app = FastAPI(openapi_url=None, default_response_class=HTMLResponse)
    length = len(questionnaire.design.questions) * len(questionnaire.design.items)

    def page_at(participant: UUID, number: int) -> Page:
        if not 0 <= number < length:
            raise HTTPException(404)
        return questionnaire.pages(str(participant))[number]

    def onward(participant: UUID) -> Response:
        """To the first page that has no answer yet."""
        done = {(answer.question, answer.item) for answer in store.answers(str(participant))}
        for number, page in enumerate(questionnaire.pages(str(participant))):
            if (page.question, page.item) not in done:
                return RedirectResponse(f"/sitting/{participant}/{number}/", 303)
        return RedirectResponse("/thanks", 303)

    @app.exception_handler(BrushworkError)
    def failed(request: Request, error: BrushworkError) -> Response:
        return PlainTextResponse(str(error), 500)

    @app.get("/")
    def welcome() -> str:
        return pages.welcome(length)

    @app.get("/style.css")
    def style_sheet() -> Response:
        return Response(pages.STYLE_SHEET, media_type="text/css")

    @app.get("/begin")
    def begin() -> Response:
        return onward(uuid4())

    @app.get("/thanks")
    def thanks() -> str:
        return pages.thanks()

    @app.get("/sitting/{participant}/{number}/")
    def ask(participant: UUID, number: int) -> str:
        return pages.question_page(page_at(participant, number), number, length)

    @app.post("/sitting/{participant}/{number}/")
    def answer(participant: UUID, number: int, fields: Annotated[list[str], Depends(_answer_fields)]) -> Response:
        page = page_at(participant, number)
        store.add(str(participant), page, _values(page, fields))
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
