"""An evaluation as a table, as JSON and as one HTML page that holds its own pictures."""

import base64
import html
import io
from pathlib import Path

import msgspec

from brushwork.evaluation.bench import Figure
from brushwork.evaluation.folders import sample
from brushwork.evaluation.scores import Evaluation
from brushwork.files import write_bytes
from brushwork.geometry import Extent
from brushwork.images.read import on_white, read_picture
from brushwork.tables import text_table

JSON_FILE, HTML_FILE = "report.json", "report.html"
_HEADINGS = ("metric", "value", "weights", "samples", "notes")
_THUMBNAIL = Extent(288, 192)
_PICTURES_SHOWN = 12
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Brushwork evaluation</title>
<style>
body {{ font: 16px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }}
table {{ border-collapse: collapse; margin-bottom: 1rem; }}
th, td {{ text-align: left; padding: .25rem 1.2rem .25rem 0; border-bottom: 1px solid #ccc; }}
h2 {{ overflow-wrap: anywhere; }} img {{ margin: 0 .25rem .25rem 0; }}
</style>
<h1>Brushwork evaluation</h1>
<p>Lower is better for FID, KID, ArtFID, the DINOv2 distance and the MMDs; higher for the rest, though a closest real
cosine near 1 is a copy. FID, ArtFID and the DINOv2 distance grow as sets shrink: compare them only at equal sample
counts.</p>
{sections}
</html>
"""


def as_text(evaluation: Evaluation) -> str:
    return "\n\n".join(
        f"{_title(evaluation, system.name)}\n{text_table([_HEADINGS, *map(_cells, system.figures)])}"
        for system in evaluation.systems
    )


def write_report(evaluation: Evaluation, folder: Path) -> None:
    sections = [
        f"<h2>{html.escape(_title(evaluation, system.name))}</h2>{_table(system.figures)}{_gallery(system.files)}"
        for system in evaluation.systems
    ]
    page = _PAGE.format(sections="\n".join([*sections, f"<h2>Real paintings</h2>{_gallery(evaluation.real)}"]))
    write_bytes(folder / JSON_FILE, msgspec.json.format(msgspec.json.encode(evaluation)))
    write_bytes(folder / HTML_FILE, page.encode())


def _title(evaluation: Evaluation, name: str) -> str:
    return f"{name} (compared in grey)" if evaluation.grey else name


def _number(value: float) -> str:
    return f"{value:.{2 if abs(value) < 10 else 1}f}"


def _cells(figure: Figure) -> tuple[str, ...]:
    notes = []
    if figure.by_artist:
        notes.append(", ".join(f"{artist} {_number(value)}" for artist, value in figure.by_artist.items()))
    if figure.interval:
        notes.append("95% interval {:.1f} to {:.1f}".format(*figure.interval))
    if figure.real_accuracy is not None:
        notes.append(f"fine-tuned; {figure.real_accuracy:.0%} right on real val paintings")
    if figure.trained_against:
        notes.append("BIASED: the painter was trained against this backbone")
    samples = ", ".join(f"{count} {name}" for name, count in figure.samples.items())
    return figure.metric, _number(figure.value), figure.weights, samples, "; ".join(notes)


def _table(figures: list[Figure]) -> str:
    rows = [("th", _HEADINGS), *(("td", _cells(figure)) for figure in figures)]
    lines = ("".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) for tag, cells in rows)
    return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"


def _gallery(files: list[str]) -> str:
    tags = []
    for file in sample(list(map(Path, files)), _PICTURES_SHOWN):
        picture, encoded = on_white(read_picture(file, at_least=_THUMBNAIL)), io.BytesIO()
        picture.thumbnail(_THUMBNAIL)
        picture.save(encoded, "JPEG", quality=85)
        name, data = html.escape(file.name), base64.b64encode(encoded.getvalue()).decode()
        tags.append(f'<img alt="{name}" title="{name}" src="data:image/jpeg;base64,{data}">')
    return f"<div>{''.join(tags)}</div>"
