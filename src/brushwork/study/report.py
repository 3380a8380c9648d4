"""Counts, mean ratings and tests from a study's answers."""

from collections import defaultdict
from statistics import fmean

import msgspec

from brushwork.study.chi_square import ChiSquare, goodness_of_fit, independence
from brushwork.study.questionnaire import Design, Question
from brushwork.study.store import Answer, Store
from brushwork.tables import text_table

FORMAT_VERSION = 1
_TITLES = {
    Question.STYLE: "Most like the style: votes",
    Question.PHOTO: "Most like the photo: votes",
    Question.RATING: "From 1 to 10, with real paintings as 10: means",
}


class Result(msgspec.Struct, frozen=True, kw_only=True):
    answers: int
    by_item: dict[str, dict[str, float]]
    """Votes or mean rating, by item and then system."""
    overall: dict[str, float]
    preference: ChiSquare | None = None
    """Goodness of fit: are all systems chosen equally often?"""
    independence: ChiSquare | None = None
    """TOLGAN's test: does the choice depend on the picture? It says nothing of which system is preferred."""


class Sitting(msgspec.Struct, frozen=True, kw_only=True):
    participant: str
    answered: int
    """Pages."""
    finished: bool
    overall: dict[Question, dict[str, float]]
    """Their own votes or mean rating for each system, on the questions that they reached."""


class Report(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT_VERSION
    participants: int
    pages: int
    """Of a whole sitting."""
    sittings: list[Sitting]
    results: dict[Question, Result]


def summarise(store: Store) -> Report:
    answers = store.answers()
    own: dict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        own[answer.participant].append(answer)
    sittings = [_sitting(each, store.design) for each in own.values()]
    results = _results(answers, store.design)
    return Report(participants=len(sittings), pages=store.design.length, sittings=sittings, results=results)


def _sitting(answers: list[Answer], design: Design) -> Sitting:
    answered = len({(answer.question, answer.item) for answer in answers})
    overall = {question: result.overall for question, result in _results(answers, design).items()}
    return Sitting(
        participant=answers[0].participant, answered=answered, finished=answered == design.length, overall=overall
    )


def _results(answers: list[Answer], design: Design) -> dict[Question, Result]:
    results, systems = {}, design.systems
    for question in design.questions:
        values: dict[str, dict[str, list[int]]] = defaultdict(lambda: {system: [] for system in systems})
        for answer in answers:
            if answer.question == question:
                values[answer.item][answer.system].append(answer.value)
        if values:
            results[question] = _result(question, dict(sorted(values.items())), systems)
    return results


def _result(question: Question, values: dict[str, dict[str, list[int]]], systems: list[str]) -> Result:
    def combine(numbers: list[int]) -> float:
        return fmean(numbers) if question is Question.RATING else sum(numbers)

    pooled = {system: [value for row in values.values() for value in row[system]] for system in systems}
    by_item = {item: {system: combine(row[system]) for system in systems} for item, row in values.items()}
    overall = {system: combine(pooled[system]) for system in systems}
    votes = question is not Question.RATING
    return Result(
        answers=len(pooled[systems[0]]),
        by_item=by_item,
        overall=overall,
        preference=goodness_of_fit(list(overall.values())) if votes else None,
        independence=independence([list(row.values()) for row in by_item.values()]) if votes else None,
    )


def as_text(report: Report) -> str:
    lines = [f"Participants: {report.participants}"]
    if unfinished := sum(not sitting.finished for sitting in report.sittings):
        lines[0] += f" ({unfinished} unfinished, whose answers count too)"
    if report.sittings:
        counts = [
            [_name(each), f"{each.answered} of {report.pages}", "" if each.finished else "unfinished"]
            for each in report.sittings
        ]
        lines += ["", text_table([["participant", "pages", ""], *counts])]
    for question, result in report.results.items():
        by_participant = [(_name(each), each.overall[question]) for each in report.sittings if question in each.overall]
        lines += ["", f"{_TITLES[question]} ({result.answers} answers)"]
        lines += [_table(question, "item", [*result.by_item.items(), ("all", result.overall)])]
        for name, test in (
            ("Preference (goodness of fit)", result.preference),
            ("System by picture (independence)", result.independence),
        ):
            if test:
                caution = "; rough, as some expected counts are under 5" if test.smallest_expected < 5 else ""
                lines.append(
                    f"{name}: chi-square {test.statistic:.2f}, df {test.degrees_of_freedom}, p = {test.p:.3g}{caution}"
                )
        lines += ["", _table(question, "participant", by_participant)]
    return "\n".join(lines)


def _name(sitting: Sitting) -> str:
    """The first part of a random id is enough to tell participants apart."""
    return sitting.participant.partition("-")[0]


def _table(question: Question, heading: str, rows: list[tuple[str, dict[str, float]]]) -> str:
    cells = [
        [name, *(f"{value:.2f}" if question is Question.RATING else value for value in row.values())]
        for name, row in rows
    ]
    return text_table([[heading, *rows[0][1]], *cells])
