"""Where the brushes of a model in training come from."""

import json
import shutil

import numpy as np
import pytest
import timm
from PIL import Image

from brushwork.cli import learn_oil, run
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.painters.oil.fitting import LEEWAY
from brushwork.runtime.model import SHIPPED
from brushwork.training import features


@pytest.fixture
def train(tmp_path, monkeypatch):
    """Runs `train oil` on a new artist and a shipped one, up to its first step. Returns the status and the brushes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(features, "pretrained", lambda name, **options: timm.create_model(name, **options).eval())
    monkeypatch.setattr(features.FrozenFeatures, "calibrate", lambda self, pictures: None)
    brushes = {}
    monkeypatch.setattr(learn_oil, "run_training", lambda make, **options: brushes.update(make().vocabulary.brushes))
    for folder in ("art/Ada", "art/Van Gogh", "photos"):
        (tmp_path / folder).mkdir(parents=True)
        Image.fromarray(np.random.default_rng(0).integers(0, 256, (80, 90, 3), np.uint8)).save(f"{folder}/1.png")
    assert run(["prepare", "oil", "art", "--photos", "photos", "-o", "data"]) == 0
    return lambda *options: (run(["train", "oil", "data", "-o", "model", *options]), brushes)


def test_listed_brushes_win_over_a_fine_tuned_models_own(train, tmp_path):
    (tmp_path / "mine.toml").write_text('[artist]\n"Van Gogh" = { width = 7 }\nmonet = { swirl = 0.5 }\n')
    status, brushes = train("--from", "oil", "--brushes", "mine.toml")
    shipped = oil_attributes().brushes
    assert status == 0
    assert set(brushes["artist"].pop("Ada")) == set(LEEWAY)
    assert brushes == shipped | {"artist": shipped["artist"] | {"van-gogh": {"width": 7}, "monet": {"swirl": 0.5}}}


def test_fine_tuning_keeps_the_models_own_brushes_unless_told_otherwise(train, tmp_path):
    description = shutil.copytree(SHIPPED / "oil", tmp_path / "edited") / "model.json"
    fields = json.loads(description.read_text())
    fields["vocabulary"]["brushes"]["artist"] |= {"van-gogh": {}, "monet": {"width": 9}}
    description.write_text(json.dumps(fields))
    _, brushes = train("--from", "edited")
    del brushes["artist"]["Ada"]
    assert brushes == fields["vocabulary"]["brushes"]


def test_brushes_that_would_do_nothing_are_refused(train, tmp_path, capsys):
    (tmp_path / "mine.toml").write_text("[artist]\nAdda = { width = 7 }\n")
    assert train("--brushes", "mine.toml")[0] == 1
    assert "mine.toml lists none of the names" in capsys.readouterr().err
    assert train("--brushes", "mine.toml", "--preset", "published")[0] == 1
    assert "only the compact preset" in capsys.readouterr().err
