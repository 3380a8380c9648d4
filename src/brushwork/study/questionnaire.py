"""What a study asks, and in which order each participant sees it."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import msgspec

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import picture_files, read_picture
from brushwork.results import item_name, photo_of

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

    @property
    def length(self) -> int:
        """The pages of a whole sitting."""
        return len(self.questions) * len(self.items)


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
        self._results = {folder.resolve().name: _by_item(folder) for folder in results}
        if len(self._results) < max(2, len(results)):
            raise BrushworkError("a study compares two or more folders of results, each with a name of its own")
        items = sorted(set.intersection(*map(set, self._results.values())))
        if not items:
            raise BrushworkError("the folders of results have no picture name in common")
        default = [question for question in Question if photos or question is not Question.PHOTO]
        self.design = Design(sorted(self._results), items, [q for q in Question if q in (questions or default)])
        self._real = _pictures_in(real)
        self._photos = _photos_of(items, photos) if Question.PHOTO in self.design.questions else {}
        shown = [files[item] for files in self._results.values() for item in items]
        check_pictures({*shown, *self._real, *self._photos.values()})  # now, and not halfway through a sitting

    def left_out(self) -> dict[str, list[str]]:
        """The results that are not shown, each with the systems that lack it."""
        unmatched = sorted(set().union(*self._results.values()) - set(self.design.items))
        return {item: [name for name, files in self._results.items() if item not in files] for item in unmatched}

    def pages(self, participant: str) -> list[Page]:
        """One question at a time; the items, and the systems on each page, in an order of the participant's own.

        The order depends on the design alone, so that a page means the same to any server of this study.
        """
        pages = []
        for question in self.design.questions:
            for item in _shuffled(self.design.items, f"{participant} {question}"):
                seed = f"{participant} {question} {item}"
                order = _shuffled(self.design.systems, seed)
                examples = random.Random(seed).sample(self._real, min(_EXAMPLES, len(self._real)))
                references = [self._photos[item]] if question is Question.PHOTO else examples
                pages.append(Page(question, item, order, [self._results[name][item] for name in order], references))
        return pages


def check_pictures(files: Iterable[Path]) -> None:
    """Decodes each to its end, since the header of a truncated file is sound."""
    for file in files:
        read_picture(file, at_least=Extent(1, 1))


def _shuffled(names: list[str], seed: str) -> list[str]:
    """By a hash: `random` may shuffle otherwise in another version of Python."""
    return sorted(names, key=lambda name: hashlib.sha256(repr((seed, name)).encode()).digest())


def _pictures_in(folder: Path) -> list[Path]:
    if not (files := picture_files(folder, recursive=True)):
        raise BrushworkError(f"no pictures found in {folder}")
    return files


def _by_item(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for file in _pictures_in(folder):
        if (first := files.setdefault(item_name(file, folder), file)) != file:
            raise BrushworkError(f"{first} and {file.name} are the same item: keep the one that should be shown")
    return files


def _photos_of(items: list[str], folder: Path | None) -> dict[str, Path]:
    if folder is None:
        raise BrushworkError("the photo question needs the folder of photos that the results were painted from")
    photos, found = {item_name(file, folder): file for file in _pictures_in(folder)}, {}
    for item in items:
        if (photo := photo_of(item, photos)) is None:
            raise BrushworkError(f"{folder} has no photo for the result {item}")
        found[item] = photo
    return found
