"""Small data sets and presets for the tests of training."""

import copy
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import timm
from PIL import Image

import brushwork
from brushwork.cli import run
from brushwork.training import features
from brushwork.training.backbones import RESNET
from brushwork.training.ink.prepare import prepare_ink
from brushwork.training.multi_attribute import presets as multi_attribute
from brushwork.training.oil import presets as guided_oil
from brushwork.training.tolgan import presets as tolgan


@pytest.fixture
def random_backbones(monkeypatch):
    """Frozen networks get random weights, so nothing is fetched."""
    monkeypatch.setattr(features, "pretrained", lambda name, **options: copy.deepcopy(_random_network(name, **options)))


@cache
def _random_network(name, **options):
    return timm.create_model(name, **options).eval().requires_grad_(False)


@pytest.fixture(scope="session")
def ink_set(tmp_path_factory):
    scans = tmp_path_factory.mktemp("scans")
    (scans / "maps").mkdir()
    brushwork.paint_ink(size=(448, 448), seed=1, paper="white").save(scans / "a.png")
    brushwork.compose(size=(448, 448), seed=1).save(scans / "maps" / "a.png")
    return prepare_ink(scans, tmp_path_factory.mktemp("set"), print)


@pytest.fixture
def oil_set(tmp_path, random_backbones):
    """Two painters' folders and some photos, prepared."""
    rng = np.random.default_rng(0)
    for folder in ("art/Ada Lune/oil", "art/Ada Lune/gouache", "art/monet/oil", "photos"):
        (tmp_path / folder).mkdir(parents=True)
        Image.fromarray(rng.integers(0, 256, (8, 9, 3), np.uint8)).resize((90, 80)).save(tmp_path / folder / "1.png")
    (tmp_path / "art/monet/oil/2.png").write_text("not a picture")
    paths = [str(tmp_path / "art"), "--photos", str(tmp_path / "photos"), "-o", str(tmp_path / "data")]
    assert run(["prepare", "oil", *paths, "--attributes", "artist,medium"]) == 0
    return tmp_path / "data"


@pytest.fixture
def small_presets(monkeypatch, random_backbones):
    def shrink(presets, name, **sizes):
        monkeypatch.setitem(presets, name, replace(presets[name], **sizes))

    sizes = {"batch": 1, "crop": 64, "backward_side": 32, "gram_side": 16, "gram_stages": 1, "discriminator_width": 4}
    small = guided_oil.Layout((8, 8), (0, 1))
    shrink(guided_oil.PRESETS, "compact", forward=small, backward=small, discriminator_side=64, **sizes)
    for name, preset in multi_attribute.PRESETS.items():
        small = replace(preset.forward, widths=(4, 4), blocks=1)
        shrink(multi_attribute.PRESETS, name, forward=small, backward=small, **sizes)
    for name, preset in tolgan.PRESETS.items():
        shape, backbone = replace(preset.shape, widths=(4,) * 5, enhancer_width=4), preset.backbone and RESNET
        shrink(tolgan.PRESETS, name, shape=shape, crop=128, batch=1, enhancer_steps=1, backbone=backbone)
