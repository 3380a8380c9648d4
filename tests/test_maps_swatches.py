import struct

from PIL.GimpPaletteFile import GimpPaletteFile

from brushwork.cli import run
from brushwork.maps.components import DRAWABLE, PALETTE

COLOURS = PALETTE[list(DRAWABLE)]


def test_every_kind_of_file_holds_the_palette(tmp_path):
    assert run(["swatches", "-o", str(tmp_path)]) == 0
    with (tmp_path / "brushwork.gpl").open("rb") as file:
        assert GimpPaletteFile(file).getpalette()[0] == COLOURS.tobytes()

    content = (tmp_path / "brushwork.aco").read_bytes()
    assert struct.unpack_from(">2H", content) == (1, len(COLOURS))
    entries = struct.iter_unpack(">5H", content[4 : 4 + 10 * len(COLOURS)])
    assert [[value >> 8 for value in entry[1:4]] for entry in entries] == COLOURS.tolist()

    content, end = (tmp_path / "brushwork.ase").read_bytes(), 12
    for colour in COLOURS.tolist():
        end += 6 + struct.unpack_from(">HI", content, end)[1]
        assert [round(value * 255) for value in struct.unpack_from(">3f", content, end - 14)] == colour
    assert end == len(content)


def test_an_unknown_kind_is_refused(tmp_path, capsys):
    assert run(["swatches", "-o", str(tmp_path / "colours.txt")]) == 1
    assert ".gpl" in capsys.readouterr().err
