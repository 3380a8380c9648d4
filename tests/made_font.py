"""A font made for the tests, so that they need none of the system's."""

import io
import random

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

CHARACTERS = "山水松風江雪之印のみ산수，。ー「」" + "".join(map(chr, range(33, 127)))


def _bars(*boxes):
    pen = TTGlyphPen(None)
    for left, bottom, right, top in boxes:
        pen.moveTo((left, bottom))
        for corner in ((left, top), (right, top), (right, bottom)):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def _character(character):
    rng = random.Random(character)
    x, y = rng.randrange(100, 700), rng.randrange(0, 700)
    return _bars((x, -50, x + 90, 800), (60, y, 840, y + 80), (60, 700 - y, rng.randrange(300, 840), 780 - y))


def font_bytes(family="Test Brush", characters=CHARACTERS):
    names = {ord(character): f"u{ord(character):05X}" for character in characters}
    glyphs = {".notdef": _bars((100, 0, 800, 800)), "space": _bars()}
    glyphs |= {name: _character(chr(code)) for code, name in names.items()}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names | {32: "space"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (900, 60)))
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(file := io.BytesIO())
    return file.getvalue()
