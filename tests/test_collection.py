"""Folders of paintings and photos, laid out as people and published data sets lay them out."""

from pathlib import Path

import pytest

from brushwork.errors import BrushworkError
from brushwork.evaluation.folders import paintings_in, pictures_in
from brushwork.training.oil.catalogue import list_paintings, list_photos
from brushwork.training.segment import photos as segment


def lay_out(folder, files):
    for file in files.split():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).touch()
    return folder


def values(folder, *attributes):
    return {Path(each.file).stem: "/".join(each.values.values()) for each in list_paintings(folder, attributes)}


@pytest.mark.parametrize(
    "files",
    [
        "Ada/a.jpg Bo/b.jpg",
        "Ada/early/a.jpg Bo/late/b.jpg",
        "train/Ada/a.jpg train/Bo/b.jpg",
        "Training/Ada/a.jpg Training/Bo/b.jpg Val/Ada/x.jpg test_set/Cy/y.jpg",
        "Ada/train/a.jpg Ada/validation/x.jpg Bo/b.jpg Bo/test/y.jpg",
        "Paintings/Ada/a.jpg Paintings/Bo/b.jpg",
        "mine/Ada/a.jpg mine/Bo/b.jpg",
        "archive/images/images/Ada/a.jpg archive/images/images/Bo/b.jpg",
        "wikiart/images/Ada/a.jpg wikiart/images/Bo/b.jpg",
        "wikiart/train2017/Ada/a.jpg wikiart/train2017/Bo/b.jpg wikiart/val2017/Bo/x.jpg",
    ],
)
def test_artists_are_found_through_wrappers_and_splits(tmp_path, files):
    assert values(lay_out(tmp_path / "mine", files)) == {"a": "Ada", "b": "Bo"}


@pytest.mark.parametrize(
    ("files", "given"),
    [
        ("Ada/a.jpg", ""),
        ("Ada/scans/a.jpg", ""),
        ("Ada/train/a.jpg Ada/val/x.jpg", ""),
        ("Ada/train/a.jpg Ada/val/x.jpg", "Ada"),
        ("Ada/train/a.jpg", "Ada/train"),
    ],
)
def test_a_lone_artist_is_no_wrapper(tmp_path, files, given):
    assert values(lay_out(tmp_path, files) / given) == {"a": "Ada"}


def test_levels_and_an_artist_called_val_are_kept(tmp_path):
    lay_out(tmp_path, "data/Ada/paintings/a.jpg data/Val/drawings/b.jpg")
    assert values(tmp_path, "artist", "medium") == {"a": "Ada/paintings", "b": "Val/drawings"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ("holiday/Ada/a.jpg holiday/Bo/b.jpg", "is holiday an artist, or a folder of artists such as Ada"),
        ("paintings/Ada/a.jpg photos/x.jpg", "holds photos beside the paintings"),
        ("val/Ada/a.jpg", "val or test are left out"),
    ],
)
def test_a_layout_that_could_be_misread_is_explained(tmp_path, files, message):
    with pytest.raises(BrushworkError, match=message):
        list_paintings(lay_out(tmp_path, files))


def test_a_table_one_level_down_is_read_and_folders_fill_in_its_splits(tmp_path):
    lay_out(tmp_path, "set/a.jpg set/x.jpg set/test/y.jpg set/test/b.jpg")
    rows = ["file,artist,split", "a.jpg,Ada,", "x.jpg,Ada,val", "test/y.jpg,Bo,", "test/b.jpg,Bo,train"]
    (tmp_path / "set/Metadata.CSV").write_text("\n".join(rows))
    assert values(tmp_path) == {"a": "Ada", "b": "Bo"}
    assert [file.stem for file in list_photos(tmp_path)] == ["a", "b"]


def test_every_command_takes_the_same_splits_from_folders(tmp_path):
    names = [f"{split}/{who}/{n}.jpg" for split in ("train", "val", "test") for who in ("Ada", "Bo") for n in (1, 2)]
    folder = lay_out(tmp_path / "test", " ".join(names))
    files = [folder / name for name in names]
    assert list_photos(folder) == [photo.path for photo in segment.list_photos(folder, "train")] == files[:4]
    assert pictures_in(folder, None, "val") == files[4:8]
    assert paintings_in(folder, 9) == ({"Ada": files[:2], "Bo": files[2:4]}, {"Ada": files[4:6], "Bo": files[6:8]})
