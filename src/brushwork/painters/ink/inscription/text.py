"""What an inscription may hold, and how it breaks into columns or lines."""

import math
import re
import textwrap
import unicodedata

from brushwork.errors import BrushworkError

MAX_INSCRIPTION = 200
MAX_SEAL = 16
"""In characters."""

_UPRIGHT = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC")
_PHRASE = re.compile(r"[^\s，。、；：！？,.;:!?]+[，。、；：！？,.;:!?」』）》]*\s*|\S\s*")
_LONGEST_TITLE = 9
"""So many characters stay in one column."""
_LONGEST_COLUMN, _LONGEST_LINE = 16, 48
_COLUMN_SHAPE, _LINE_SHAPE = 2.4, 14
"""A column or line is about the root of this times the length of the text."""
_SHORTEST_LINE = 24


def checked(text: object, name: str, longest: int) -> str:
    """The text, composed, with plain line ends and no space around it."""
    if not isinstance(text, str):
        raise BrushworkError(f"the {name} must be text, not {type(text).__name__}")
    plain = unicodedata.normalize("NFC", "\n".join(text.replace("\t", " ").splitlines())).strip()
    if len(plain) > longest:
        raise BrushworkError(f"the {name} has {len(plain)} characters, over the limit of {longest}")
    for character in plain.replace("\n", ""):
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise BrushworkError(f"the {name} holds U+{ord(character):04X}, which is not a character to write")
    return "" if all(one.isspace() or unicodedata.category(one) == "Cf" for one in plain) else plain


def scripts(text: str) -> list[str]:
    """The first word of each letter's Unicode name, such as LATIN, CJK or HANGUL."""
    return [re.split("[ -]", unicodedata.name(letter, "CJK"))[0] for letter in text if letter.isalpha()]


def in_columns(text: str) -> bool:
    """Whether it is mostly Chinese, Japanese or Korean. One of their characters says as much as two letters."""
    upright = [script in _UPRIGHT for script in scripts(text)]
    return any(upright) and 2 * upright.count(True) >= upright.count(False)


def clusters(text: str) -> list[str]:
    """Each character with the marks that belong to it."""
    found: list[str] = []
    for character in text:
        if found and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf"):
            found[-1] += character
        else:
            found.append(character)
    return found


def columns(text: str) -> list[list[str]]:
    """Breaks where the writer did, and otherwise between phrases or into equal parts."""
    length = max(_LONGEST_TITLE, round(math.sqrt(_COLUMN_SHAPE * len(text))))
    length = _LONGEST_COLUMN if "\n" in text else min(length, _LONGEST_COLUMN)
    found: list[list[str]] = []
    for paragraph in text.split("\n"):
        found.append([])
        for phrase in map(clusters, _PHRASE.findall(paragraph)):
            step = math.ceil(len(phrase) / math.ceil(len(phrase) / length))
            for start in range(0, len(phrase), step):
                if found[-1] and len(found[-1]) + len(phrase[start : start + step]) > length:
                    found.append([])
                found[-1] += phrase[start : start + step]
    return [clusters("".join(column).strip()) for column in found]


def lines(text: str) -> list[str]:
    length = max(_SHORTEST_LINE, round(math.sqrt(_LINE_SHAPE * len(text))))
    length = _LONGEST_LINE if "\n" in text else min(length, _LONGEST_LINE)
    return [line for paragraph in text.split("\n") for line in _balanced(paragraph, length)]


def _balanced(paragraph: str, length: int) -> list[str]:
    """As few lines as that length allows, and as even as they can be without breaking a word."""
    fewest = textwrap.wrap(paragraph, length)
    tries = (textwrap.wrap(paragraph, shorter) for shorter in range(1, length))
    words = " ".join(fewest).split()
    return next((each for each in tries if len(each) == len(fewest) and " ".join(each).split() == words), fewest) or [
        ""
    ]


def reads_leftward(text: str) -> bool:
    directions = (unicodedata.bidirectional(character) for character in text)
    return next((direction != "L" for direction in directions if direction in ("L", "R", "AL")), False)
