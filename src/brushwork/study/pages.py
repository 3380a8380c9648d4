"""The questionnaire's HTML. Pages hold no names of systems or files, so nothing in them can unblind a participant."""

from uuid import UUID

from brushwork.study.questionnaire import Page, Question

RATINGS = range(1, 11)

_FRAME = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Painting study</title><link rel="icon" href="data:,"><link rel="stylesheet" href="/style.css">
<main>{}</main><script src="/script.js"></script></html>
"""
_TO_START, _AGAIN = '<a href="/">To the start page</a>', '<a href="./">Show the page again</a>'
SCRIPT = """
// Some browsers keep a page in memory for Back, whatever its headers say.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// Nobody votes on a picture that they have not seen.
const next = document.querySelector("#next");
if (next) {
  next.disabled = true;
  addEventListener("load", () => {
    next.disabled = [...document.images].some((image) => !image.naturalWidth);
    document.querySelector("#missing").hidden = !next.disabled;
  });
}
"""
STYLE_SHEET = """
body { font: 17px/1.45 system-ui, sans-serif; background: #eee; color: #1c1c1c; margin: 0; }
main { max-width: 90rem; margin: auto; padding: 1rem; } h1 { font-size: 1.3rem; } h2 { font-size: 1rem; }
.row { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr)); gap: 1rem; }
.references { display: flex; flex-wrap: wrap; gap: 1rem; } .references img { height: 13rem; max-width: 100%; }
img { object-fit: contain; } label img { display: block; width: 100%; max-height: 55vh; margin-bottom: .5rem; }
label { padding: .5rem; background: #fff; border: 3px solid transparent; cursor: pointer; }
label:has(input:checked) { border-color: #1f5fa8; }
button, select { font: inherit; padding: .4rem 1.2rem; } button { margin-top: 1rem; }
"""
_WORDING = {
    Question.STYLE: ("Which picture is most like the real paintings in style?", "Real paintings"),
    Question.PHOTO: ("Which picture is most like the photo?", "The photo"),
    Question.RATING: ("Rate each picture from 1 to 10, where a real painting is 10.", "Real paintings"),
}


def welcome(answered: int, length: int) -> str:
    """`answered` counts the pages of this browser's latest participant."""
    begin = '<form action="/begin"><button>{}</button></form>'
    if answered == length:
        start = f"<p>The last participant has finished, and need do no more.</p>{begin.format('Begin as the next one')}"
    elif answered:
        start = (
            f"<p>You have answered {answered} of them.</p>{begin.format('Begin where you left off')}"
            '<form action="/begin" method="post"><button>I am someone else</button></form>'
        )
    else:
        start = begin.format("Begin")
    return _FRAME.format(
        f"<h1>Painting study</h1><p>You will see {length} pages of pictures. There are no right answers. "
        f"Only your answers and their times are kept, under a random number.</p>{start}"
    )


def thanks() -> str:
    return _notice("Thank you", "Your answers are saved.", '<a href="/">Next participant</a>')


def finished() -> str:
    return _notice("This sitting is finished", "Its answers are saved, and cannot be changed.", _TO_START)


def out_of_turn(participant: UUID) -> str:
    mine = f'<form action="/sitting/{participant}/" method="post"><button>It is mine: go on with it</button></form>'
    return _notice("This is an earlier participant's sitting", "Nothing in it was changed.", _TO_START + mine)


def no_cookie() -> str:
    return _notice("Your answer was not saved", "The page was out of date, or cookies are turned off.", _AGAIN)


def failed() -> str:
    return _notice("Your answer was not saved", "Please tell whoever runs the study: its terminal says why.", _AGAIN)


def _notice(title: str, text: str, way_on: str) -> str:
    return _FRAME.format(f"<h1>{title}</h1><p>{text}</p><div>{way_on}</div>")


def question_page(page: Page, number: int, length: int) -> str:
    """Addresses are relative to the page's own, which ends in a slash."""
    prompt, caption = _WORDING[page.question]
    count = len(page.candidates)
    references = "".join(f'<img src="{count + slot}.jpg" alt="{caption}">' for slot in range(len(page.references)))
    candidates = "".join(
        f'<label><img src="{slot}.jpg" alt="">{_control(page.question, slot)}</label>' for slot in range(count)
    )
    return _FRAME.format(
        f'<p>{number + 1} of {length}</p><h1>{prompt}</h1><h2>{caption}</h2><div class="references">{references}</div>'
        f'<h2>Pictures</h2><form method="post" autocomplete="off"><div class="row">{candidates}</div>'
        '<button id="next">Next</button></form><p id="missing" role="alert" hidden>A picture did not load. '
        "Reload the page, or tell whoever runs the study.</p>"
    )


def _control(question: Question, slot: int) -> str:
    if question is Question.RATING:
        options = "".join(f"<option>{rating}</option>" for rating in RATINGS)
        return f'Picture {slot + 1} <select name="answer" required><option value="">Rate</option>{options}</select>'
    return f'<input type="radio" name="answer" value="{slot}" required> Picture {slot + 1}'
