"""Names as people type them."""

import unicodedata


def name_key(name: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", name).casefold() if letter.isalnum())
