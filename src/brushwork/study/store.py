"""A study's answers, in one SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from brushwork.errors import BrushworkError
from brushwork.study.questionnaire import Design, Page

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"BRST")
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE design (json TEXT NOT NULL)",
    """CREATE TABLE answers (
        participant TEXT NOT NULL, question TEXT NOT NULL, item TEXT NOT NULL, system TEXT NOT NULL,
        value INTEGER NOT NULL, position INTEGER NOT NULL, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        PRIMARY KEY (participant, question, item, system)
    )""",
)


class Answer(NamedTuple):
    participant: str
    question: str
    item: str
    system: str
    value: int
    """A rating; or for a choice, 1 for the system chosen and 0 for each of the others."""


class Store:
    """Opens an existing study or, given a design, begins one. Safe to use from several threads."""

    def __init__(self, path: Path, design: Design | None = None) -> None:
        self.path = path
        with self._transaction("rwc" if design else "rw") as database:
            if design and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.execute("BEGIN")
                for statement in _SCHEMA:
                    database.execute(statement)
                database.execute("INSERT INTO design VALUES (?)", (msgspec.json.encode(design).decode(),))
            if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise BrushworkError(f"{path} does not hold a Brushwork study")
            if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                raise BrushworkError(f"{path} is from a newer Brushwork: upgrade to use it")
            self.design = msgspec.json.decode(database.execute("SELECT json FROM design").fetchone()[0], type=Design)
        if design and design != self.design:
            raise BrushworkError(f"{path} holds a study of other systems, pictures or questions: choose another file")

    def add(self, participant: str, page: Page, values: Sequence[int]) -> None:
        """Commits a page's values, one for each system as shown. A page that is sent again replaces itself."""
        rows = [
            (participant, page.question, page.item, system, value, position)
            for position, (system, value) in enumerate(zip(page.systems, values, strict=True))
        ]
        with self._transaction() as database:
            database.executemany("REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?, CURRENT_TIMESTAMP)", rows)

    def answers(self, participant: str | None = None) -> list[Answer]:
        """The oldest first."""
        columns = ", ".join(Answer._fields)
        query = f"SELECT {columns} FROM answers WHERE participant = coalesce(?, participant) ORDER BY rowid"
        with self._transaction() as database:
            return [Answer(*row) for row in database.execute(query, (participant,))]

    @contextmanager
    def _transaction(self, mode: str = "rw") -> Iterator[sqlite3.Connection]:
        try:
            with (
                closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?mode={mode}", uri=True)) as database,
                database,
            ):
                yield database
        except (sqlite3.Error, msgspec.MsgspecError) as error:
            raise BrushworkError(f"cannot use {self.path} for a study's answers: {error}") from error
