"""Every command that takes a metadata.csv reads it alike."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brushwork.errors import BrushworkError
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


def titles(tmp_path, text):
    (tmp_path / "table.csv").write_text(text)
    return [row.cell("title") for row in read_table(tmp_path / "table.csv", ["file"])]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    later=st.lists(st.sampled_from(["Day", '"Day"', '"Day', 'Day"', '"a, b"', '12" wide', '""']), max_size=3),
    separator=st.sampled_from(",;\t"),
    order=st.sampled_from([1, -1]),
)
def test_an_unclosed_quote_is_named_whatever_follows(tmp_path_factory, later, separator, order):
    rows = [("file", "title"), ("a.jpg", "Dawn"), ("b.jpg", '"Night'), *(("c.PNG", title) for title in later)]
    with pytest.raises(BrushworkError, match="line 3: a quote"):
        titles(tmp_path_factory.getbasetemp(), "\n".join(separator.join(row[::order]) for row in rows))


def test_an_unclosed_quote_is_named_in_a_long_table(tmp_path):
    with pytest.raises(BrushworkError, match="line 2: a quote"):
        titles(tmp_path, 'file,title\na.jpg,"Night\n' + "b.jpg,Day\n" * 20_000)


@pytest.mark.parametrize(
    ("cell", "title"),
    [
        ('"Night,\nred, green"', "Night,\nred, green"),
        ('"From\nhttps://museum.test/a.jpg"', "From\nhttps://museum.test/a.jpg"),
        ('12" wide', '12" wide'),
        ('"Night" (study)', "Night (study)"),
        ('"The ""Night""" ', 'The "Night"'),
    ],
)
def test_harmless_quotes_are_read(tmp_path, cell, title):
    text = f'"My list\nfile,title,"year\npainted"\na.jpg,{cell}\nb.jpg,Day\n'
    assert titles(tmp_path, text) == [title, "Day"]
