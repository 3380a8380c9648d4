"""Every command that takes a metadata.csv reads it alike."""

from brushwork.evaluation.folders import paintings_in, pictures_in
from brushwork.metadata import read_table
from brushwork.training.oil.catalogue import list_paintings
from brushwork.training.segment.photos import list_photos


def test_a_spreadsheets_table_gives_every_command_the_same_splits(tmp_path):
    (tmp_path / "a").mkdir()
    files = [tmp_path / "a" / f"{index}.png" for index in range(8)]
    for file in files:
        file.touch()
    rows = [
        f"a\\{index}.png; {('Monet', 'Van Gogh', 'monet', 'van-gogh')[index % 4]};{'Validation' if index > 3 else ''}"
        for index in range(8)
    ]
    (tmp_path / "metadata.csv").write_text("\r\n".join(["My paintings", "", "File;Artist;Split", *rows]), "utf-8-sig")
    assert pictures_in(tmp_path, None, "val") == [photo.path for photo in list_photos(tmp_path, "val")] == files[4:]
    assert paintings_in(tmp_path, 9).train == {"Monet": files[0:4:2], "Van Gogh": files[1:4:2]}
    assert [painting.file for painting in list_paintings(tmp_path)] == list(map(str, files[:4]))


def test_a_markdown_table_reads_like_a_plain_one(tmp_path):
    table = tmp_path / "metadata.csv"
    table.write_text("```md\n| File | Artist |\n|:--|---|\n| a.png | Monet |\n```\n")
    assert [(row.file().name, row.cell("artist")) for row in read_table(table, ["file"])] == [("a.png", "Monet")]
