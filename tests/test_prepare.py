"""`prepare ink`, run again as the folder of scans changes."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

pytest.importorskip("torch")

from brushwork.maps.components import Component, map_image
from brushwork.maps.dataset import InkDataset
from brushwork.painters.ink.scans import read_scan
from brushwork.training.ink import prepare

SIDE = 448
AUTOMATIC, CORRECTED, SUPPLIED = Component.SKY, Component.WATER, Component.MIST


def flat_map(component):
    return map_image(np.full((SIDE, SIDE), component, np.uint8))


def scan(seed):
    picture = Image.new("RGB", (SIDE, SIDE), (240, 235, 220))
    for line in np.random.default_rng(seed).integers(0, SIDE, (14, 4)):
        ImageDraw.Draw(picture).line(line.tolist(), "black", 4)
    return picture


class Project:
    def __init__(self, folder):
        self.scans, self.dataset, self.told = folder / "scans", InkDataset.create(folder / "set"), []
        (self.scans / "maps").mkdir(parents=True)

    def store(self, name, file):
        """As release 0.4.0 did, with a map that was then corrected."""
        for path, picture in (
            (self.dataset.painting_path(name), Image.fromarray(read_scan(self.scans / file).ink)),
            (self.dataset.map_path(name), flat_map(CORRECTED)),
        ):
            path.parent.mkdir(exist_ok=True)
            picture.save(path)

    def prepared(self):
        prepare.prepare_ink(self.scans, self.dataset.folder, self.told.append)
        return {name: np.asarray(Image.open(self.dataset.map_path(name)))[0, 0] for name in self.dataset.names}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(prepare, "Labeller", lambda: lambda ink: np.full(ink.shape[:2], AUTOMATIC, np.uint8))
    project = Project(tmp_path)
    scan(0).save(project.scans / "hill.jpg", quality=95)
    project.store("hill", "hill.jpg")
    return project


@pytest.mark.parametrize("name", ["hill.png", "hill.bmp", "Hill.tif"])
def test_a_namesake_is_added_beside_a_corrected_painting(project, name):
    before = project.dataset.painting_path("hill").read_bytes()
    scan(1).save(project.scans / name)
    assert project.prepared() == project.prepared() == {"hill": CORRECTED, name: AUTOMATIC}
    assert project.told[0] == f"{name} is added as {name}"
    (project.scans / "hill.jpg").unlink()
    assert project.prepared() == {"hill": CORRECTED, name: AUTOMATIC}
    assert project.dataset.painting_path("hill").read_bytes() == before


def test_a_painting_stored_under_its_full_name_keeps_its_map_when_its_namesake_goes(project):
    scan(1).save(project.scans / "lake.png")
    project.store("lake.png", "lake.png")
    assert project.prepared() == {"hill": CORRECTED, "lake.png": CORRECTED}


def test_a_scan_renamed_or_saved_again_is_the_same_painting(project):
    (project.scans / "hill.jpg").rename(project.scans / "peak.jpg")
    scan(0).resize((700, 700), Image.Resampling.LANCZOS).save(project.scans / "hill.png")
    assert project.prepared() == {"hill": CORRECTED}
    assert project.told == ["peak.jpg is already in the data set as hill"]


def test_new_paintings_under_an_old_name_inherit_no_map(project):
    project.dataset.painting_path("hill").unlink()
    for seed in (1, 2):
        scan(seed).save(project.scans / "hill.jpg", quality=95)
        maps = project.prepared()
    assert maps == {"hill.jpg": AUTOMATIC, "hill.jpg-2": AUTOMATIC}
    assert project.dataset.map_path("hill").exists()


def test_a_supplied_map_goes_only_to_its_own_painting(project):
    for seed, name in enumerate(["hill.png", "lake.png", "lake.bmp"], 1):
        scan(seed).save(project.scans / name)
    for name in ("hill.png", "lake.png"):
        flat_map(SUPPLIED).save(project.scans / "maps" / name)
    assert project.prepared() == {"hill": CORRECTED}
    assert ["may be the map of another painting" in line for line in project.told] == [True] * 3
    (project.scans / "maps/lake.png").rename(project.scans / "maps/lake.png.png")
    assert project.prepared() == {"hill": CORRECTED, "lake": AUTOMATIC, "lake.png": SUPPLIED}


def test_a_lost_map_is_made_again(project):
    project.dataset.map_path("hill").unlink()
    assert project.prepared() == {"hill": AUTOMATIC}


@pytest.mark.parametrize(
    ("heading", "added", "told"), [("file", ["lake"], "left out 1"), ("name", ["lake", "peak"], "no scan is held back")]
)
def test_scans_that_a_table_holds_out_are_left_out(project, heading, added, told):
    for seed, name in enumerate(["lake.png", "peak.png"], 1):
        scan(seed).save(project.scans / name)
    (project.scans / "metadata.csv").write_text(f"{heading};Split\nlake.png;train\npeak.png;Validation\n")
    assert list(project.prepared()) == ["hill", *added]
    assert project.told[0].startswith(told)
