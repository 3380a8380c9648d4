"""The questionnaire's HTML. Pages hold no names of systems or files, so nothing in them can unblind a participant."""

from brushwork.study.questionnaire import Page, Question

RATINGS = range(1, 11)

_FRAME = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Painting study</title><link rel="icon" href="data:,"><link rel="stylesheet" href="/style.css">
<main>{}</main></html>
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


def welcome(length: int) -> str:
    return _FRAME.format(
        f"<h1>Painting study</h1><p>You will see {length} pages of pictures. There are no right answers. "
        "Only your answers and their times are kept, under a random number.</p>"
        '<form action="/begin"><button>Begin</button></form>'
    )


def thanks() -> str:
    return _FRAME.format('<h1>Thank you</h1><p>Your answers are saved.</p><p><a href="/">Next participant</a></p>')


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
        f'<h2>Pictures</h2><form method="post"><div class="row">{candidates}</div><button>Next</button></form>'
    )


def _control(question: Question, slot: int) -> str:
    if question is Question.RATING:
        options = "".join(f"<option>{rating}</option>" for rating in RATINGS)
        return f'Picture {slot + 1} <select name="answer" required><option value="">Rate</option>{options}</select>'
    return f'<input type="radio" name="answer" value="{slot}" required> Picture {slot + 1}'
