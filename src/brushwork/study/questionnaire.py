"""What a study asks, and in which order each participant sees it."""

import random
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import msgspec

from brushwork.errors import BrushworkError
from brushwork.images.read import picture_extent, picture_files

_EXAMPLES = 3


class Question(StrEnum):
    STYLE = "style"
    """Which result is most like the style?"""
    PHOTO = "photo"
    """Which is most like the photo shown?"""
    RATING = "rating"
    """From 1 to 10, with real paintings as 10."""


class Design(msgspec.Struct, frozen=True):
    """Answers can be pooled only if they were given to the same design."""

    systems: list[str]
    items: list[str]
    questions: list[Question]


class Page(NamedTuple):
    question: Question
    item: str
    systems: list[str]
    """In the order shown."""
    candidates: list[Path]
    references: list[Path]


class Questionnaire:
    """An item is a file stem that every folder of results holds. A system is named after its folder."""

    def __init__(
        self, results: Sequence[Path], real: Path, photos: Path | None = None, questions: Sequence[str] = ()
    ) -> None:
        self._results = {folder.resolve().name: _by_stem(folder) for folder in results}
        if len(self._results) < max(2, len(results)):
            raise BrushworkError("a study compares two or more folders of results, each with a name of its own")
        items = sorted(set.intersection(*map(set, self._results.values())))
        if not items:
            raise BrushworkError("the folders of results have no picture name in common")
        default = [question for question in Question if photos or question is not Question.PHOTO]
        self.design = Design(sorted(self._results), items, [q for q in Question if q in (questions or default)])
        self._real = list(_by_stem(real).values())
        self._photos = _photos_of(items, photos) if Question.PHOTO in self.design.questions else {}
        shown = [files[item] for files in self._results.values() for item in items]
        for file in (*shown, *self._real, *self._photos.values()):
            picture_extent(file)  # a file that is no picture should stop the study now, not halfway through a sitting

    def pages(self, participant: str) -> list[Page]:
        """One question at a time; the items, and the systems on each page, in an order of the participant's own."""
        dice = random.Random(participant)
        systems, items = self.design.systems, self.design.items
        pages = []
        for question in self.design.questions:
            for item in dice.sample(items, len(items)):
                order = dice.sample(systems, len(systems))
                examples = dice.sample(self._real, min(_EXAMPLES, len(self._real)))
                references = [self._photos[item]] if question is Question.PHOTO else examples
                pages.append(Page(question, item, order, [self._results[name][item] for name in order], references))
        return pages


def _by_stem(folder: Path) -> dict[str, Path]:
    files = {
        file.relative_to(folder).with_suffix("").as_posix(): file for file in picture_files(folder, recursive=True)
    }
    if not files:
        raise BrushworkError(f"no pictures found in {folder}")
    return files


def _photos_of(items: list[str], folder: Path | None) -> dict[str, Path]:
    """The results `lake`, `lake__monet` and `monet/lake` were all painted from the photo `lake`."""
    if folder is None:
        raise BrushworkError("the photo question needs the folder of photos that the results were painted from")
    photos, found = _by_stem(folder), {}
    for item in items:
        stem = item.rpartition("/")[2]
        photo = photos.get(item) or photos.get(stem) or photos.get(stem.rpartition("__")[0])
        if photo is None:
            raise BrushworkError(f"{folder} has no photo for the result {item}")
        found[item] = photo
    return found
