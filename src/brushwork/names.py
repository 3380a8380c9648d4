"""Names as people type them."""

import unicodedata
from collections.abc import Iterable


def name_key(name: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", name).casefold() if letter.isalnum())


def spelled_alike(names: Iterable[str]) -> list[str]:
    """The names, each under the first spelling met: `Van Gogh` and `van-gogh` are one."""
    spellings: dict[str, str] = {}
    return [spellings.setdefault(name_key(name), " ".join(name.split())) for name in names]
