"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable

# Other marks, such as Japanese voicing and Indic or Thai vowels, make another letter, and so another name.
_OPTIONAL_MARKS = re.compile(
    "(?!(?<=[\u0438\u0443])\u0306|(?<=\u0456)\u0308)"  # Cyrillic short i, short u and yi are letters of their own
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff"  # accents
    "\u0591-\u05c7\u064b-\u065f\u0670"  # Hebrew and Arabic points
    "\ufe00-\ufe2f\U000e0100-\U000e01ef]"  # selectors of a glyph's variant
)


def name_key(name: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation, in British spelling."""
    return _letters(name).replace("color", "colour").replace("gray", "grey")


def find_name(name: str, choices: Iterable[str]) -> str | None:
    """The choice that a typed name means. `gray` finds `Grey`, but only if there is no `Gray`."""
    alike = [choice for choice in choices if name_key(choice) == name_key(name)]
    return max(alike, key=lambda choice: _letters(choice) == _letters(name), default=None)


def spelled_alike(names: Iterable[str]) -> list[str]:
    """The names, each under the first spelling met: `Van Gogh` and `van-gogh` are one, `Gray` and `Grey` two."""
    spellings: dict[str, str] = {}
    return [spellings.setdefault(_letters(name), " ".join(name.split())) for name in names]


def _letters(name: str) -> str:
    plain = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", name).casefold())
    return "".join(letter for letter in plain if unicodedata.category(letter)[0] in "LMN")
