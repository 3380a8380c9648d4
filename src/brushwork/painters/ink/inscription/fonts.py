"""Finding a font that has every character. A request names a font or carries part of one, and never holds a path."""

import io
import itertools
import logging
import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont, features

from brushwork.errors import BrushworkError
from brushwork.names import name_key
from brushwork.painters.ink.inscription.text import in_columns, reads_leftward, scripts

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
MAX_FONT_BYTES = 100 * 2**20
MAX_SUBSET_BYTES = 2**19

# The starts of families' names, in order of preference: written with a brush or pen first, then with serifs.
_CHINESE = ("Xingkai", "STXingkai", "Kaiti", "STKaiti", "AR PL UKai", "AR PL KaitiM", "TW-Kai", "DFKai", "BiauKai")
_JAPANESE = (
    "YuKyokasho",
    "Klee",
    "UD Digi Kyokasho",
    "LXGW WenKai",
    "Hiragino Mincho",
    "Yu Mincho",
    "Noto Serif CJK JP",
)
_KOREAN = ("GungSeo", "Gungsuh", "UnGungseo", "Nanum Brush", "LXGW WenKai", "Batang", "Noto Serif CJK KR")
_LETTERS = ("Apple Chancery", "Z003", "URW Chancery", "Segoe Print", "LXGW WenKai", "Palatino", "Georgia")
_SERIFS = ("LXGW WenKai", "Noto Serif CJK SC", "Songti", "SimSun", "Noto Serif", "Liberation Serif", "DejaVu Serif")
# A seal is cut in strokes of one width.
_CARVED = ("Noto Sans CJK SC", "Hiragino Sans", "Heiti", "SimHei", "Microsoft YaHei", "WenQuanYi", "Malgun Gothic")
_CARVED_LETTERS = ("Helvetica", "Arial", "Noto Sans", "Liberation Sans", "DejaVu Sans")
_PLAIN_STYLES = ("Regular", "Book", "Medium", "Roman", "Medium Italic")
_PROBE_SIZE = 24
_NO_SUCH_CHARACTER = "\U0010ffff"


class Face(NamedTuple):
    family: str
    style: str
    source: Path | bytes
    number: int = 0
    """Its place in a collection."""

    @property
    def name(self) -> str:
        return self.family if self.style in _PLAIN_STYLES[:2] else f"{self.family} {self.style}"

    def at(self, size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
        return _load(self.source, size, self.number, layout)

    def lacks(self, text: str) -> str:
        """The characters of the text for which it would draw its box, or nothing."""
        try:
            font = self.at(_PROBE_SIZE, ImageFont.Layout.BASIC)
            box, drawn = bytes(font.getmask(_NO_SUCH_CHARACTER)), {one: bytes(font.getmask(one)) for one in text}
        except OSError as error:
            raise BrushworkError(f"the font {self.name} is damaged") from error
        return "".join(one for one, mask in drawn.items() if mask == box or not any(mask))

    def writable(self, text: str) -> str:
        """The text without the spaces and unseen marks that this font would draw as boxes."""
        unseen = self.lacks("".join(one for one in text if _is_unseen(one) and one not in " \n"))
        joiners = "\u200c\u200d" if features.check("raqm") else ""  # the shaper hides them itself
        return text.translate({ord(one): " " * one.isspace() for one in unseen if one not in joiners})


def face_for(text: str, name: str, subset: bytes, carved: bool = False) -> Face:
    """The named font, from its subset or the system. With no name, the system's most suitable."""
    if reads_leftward(text) and not features.check("raqm"):
        raise BrushworkError("text that runs from right to left needs the FriBiDi library: install it")
    needed = "".join(one for one in text if not _is_unseen(one))
    if name or subset:
        faces = [face_in(subset, name)] if subset else []
        if faces and not faces[0].lacks(needed):
            return faces[0]
        if named := _installed_as(name):
            return _complete(named, needed)
        if faces:
            missing = _listed(faces[0].lacks(needed))
            raise BrushworkError(f"the part of {name} that was kept has no {missing}: give the font's file again")
        raise BrushworkError(f"no font named {name!r} is installed: give its file")
    nearest = needed
    for face in _by_preference(text, carved):
        with suppress(BrushworkError):
            if not (missing := face.lacks(needed)):
                return face
            nearest = min(nearest, missing, key=len)
    raise BrushworkError(f"no installed font has all of this text; the nearest lacks {_listed(nearest)}: give a font")


def face_in(content: bytes, name: str = "this file") -> Face:
    try:
        family, style = _load(content, _PROBE_SIZE).getname()
    except OSError as error:
        raise BrushworkError(f"{name} is not a TrueType or OpenType font, or is damaged") from error
    return Face(family or "Unnamed", style or _PLAIN_STYLES[0], content)


def read_font(path: Path) -> Face:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FONT_BYTES + 1)
    except OSError as error:
        raise BrushworkError(f"cannot read the font {path}: {error.strerror}") from error
    if len(content) > MAX_FONT_BYTES:
        raise BrushworkError(f"the font {path} is over the limit of {MAX_FONT_BYTES // 2**20} MB")
    return face_in(content, str(path))


@lru_cache(maxsize=2)
def subset_of(content: bytes, text: str) -> bytes:
    """As much of a font as the text needs, so that a document or record can repeat it without the file."""
    from fontTools import subset, ttLib  # only here, for it is slow to load

    face = _complete(face_in(content), "".join(one for one in text if not _is_unseen(one)))
    logging.getLogger("fontTools").setLevel(logging.CRITICAL)  # it remarks on every table that it drops
    subsetter, file = subset.Subsetter(subset.Options(hinting=False, notdef_outline=True)), io.BytesIO()
    subsetter.populate(text=text + " ")
    try:
        font = ttLib.TTFont(io.BytesIO(content), fontNumber=0, lazy=True, recalcTimestamp=False)
        subsetter.subset(font)
        font.save(file)
    except Exception as error:  # a damaged table raises whatever its parser runs into
        raise BrushworkError(f"the font {face.name} is damaged, or is not TrueType or OpenType") from error
    if file.tell() > MAX_SUBSET_BYTES:
        raise BrushworkError(f"this text takes too much of {face.name} to keep: install the font, and give its name")
    return file.getvalue()


@cache
def installed() -> tuple[Face, ...]:
    files = sorted(path for folder in _folders() for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    faces = (face for path in files for face in _faces_at(path))
    # macOS's last resort has a box for every character, and its names with a dot are private.
    return tuple(face for face in faces if not face.family.startswith((".", "LastResort", "Last Resort")))


def _folders() -> list[Path]:
    """Where Linux, macOS and Windows keep fonts."""
    home, setting = Path("~").expanduser(), os.environ.get
    shared = (setting("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    roots = [setting("XDG_DATA_HOME") or home / ".local/share", *shared]
    apple = [Path(root, "Library/Fonts") for root in (home, "/", "/System")]
    windows = {"WINDIR": "Fonts", "LOCALAPPDATA": "Microsoft/Windows/Fonts"}
    others = [Path(os.environ[root], folder) for root, folder in windows.items() if setting(root)]
    return [*(Path(root, "fonts") for root in roots), home / ".fonts", *apple, *others]


def _faces_at(path: Path) -> Iterator[Face]:
    with suppress(OSError):  # past the last of a collection, or no font that scales
        for number in itertools.count():
            family, style = _load(path, _PROBE_SIZE, number).getname()
            yield Face(family or path.stem, style or _PLAIN_STYLES[0], path, number)


def _load(
    source: Path | bytes, size: int, number: int = 0, layout: ImageFont.Layout | None = None
) -> ImageFont.FreeTypeFont:
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    return ImageFont.FreeTypeFont(file, size, number, layout_engine=layout)


def _installed_as(name: str) -> Face | None:
    alike = [face for face in installed() if name_key(name) in (name_key(face.name), name_key(face.family))]
    return min(alike, key=lambda face: (face.name != name, face.style not in _PLAIN_STYLES), default=None)


def _by_preference(text: str, carved: bool) -> list[Face]:
    used = set(scripts(text))
    written: tuple[str, ...] = (
        _JAPANESE if used & {"HIRAGANA", "KATAKANA"} else _KOREAN if "HANGUL" in used else _CHINESE
    )
    upright = in_columns(text)
    families = (_CARVED if upright else _CARVED_LETTERS) * carved + (written if upright else _LETTERS) + _SERIFS

    def rank(face: Face) -> tuple[int, bool, int]:
        place = next((at for at, family in enumerate(families) if face.family.startswith(family)), len(families))
        return place, face.style not in _PLAIN_STYLES, len(face.name)

    return sorted(installed(), key=rank)


def _complete(face: Face, needed: str) -> Face:
    if missing := face.lacks(needed):
        raise BrushworkError(f"the font {face.name} has no {_listed(missing)}: give another font")
    return face


def _is_unseen(character: str) -> bool:
    selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return character.isspace() or selector or unicodedata.category(character) == "Cf"


def _listed(characters: str, most: int = 4) -> str:
    unique = list(dict.fromkeys(characters))
    named = ", ".join(f"{one} (U+{ord(one):04X})" for one in unique[:most])
    return named + f" and {len(unique) - most} more" * (len(unique) > most)
