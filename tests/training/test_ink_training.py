from dataclasses import replace

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from PIL import Image, ImageFilter

import brushwork
from brushwork.cli.train import command as train_command
from brushwork.maps.components import Component
from brushwork.painters.ink.scans import lift_ink
from brushwork.runtime.model import Model, load_model
from brushwork.training.backbones import RESNET
from brushwork.training.export import load_weights, stored_weights
from brushwork.training.ink.examples import drawn_example
from brushwork.training.ink.guide_losses import along_forms
from brushwork.training.ink.networks import InkNetwork
from brushwork.training.ink.prepare import prepare_ink
from brushwork.training.ink.presets import PRESETS
from brushwork.training.ink.recipe import InkRecipe
from brushwork.training.loop import Run, train
from brushwork.training.presets import ink_recipe


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    scans, dropped = tmp_path_factory.mktemp("scans"), []
    painting = brushwork.paint_ink(size=(448, 448), seed=1, paper="silk")
    painting.save(scans / "own.JPG", quality=95)
    (scans / "Maps").mkdir()
    brushwork.compose(size=(448, 448), seed=1).save(scans / "Maps" / "own.png")
    sealed = painting.copy()
    sealed.paste((200, 50, 45), (20, 20, 60, 60))
    sealed.save(scans / "sealed.png")
    painting.point(lambda level: level // 3).save(scans / "dark.png")
    painting.filter(ImageFilter.GaussianBlur(5)).save(scans / "soft.png")
    painting.resize((100, 100)).save(scans / "small.png")
    (scans / "broken.png").write_bytes(b"\x89PNG")
    return prepare_ink(scans, tmp_path_factory.mktemp("set"), dropped.append), dropped


def test_prepare_says_what_it_dropped_and_why(prepared):
    dataset, dropped = prepared
    assert dataset.names == ["own", "sealed"] and (dataset.folder / "contact-sheet.jpg").exists()
    expected = ["broken.png: ", "dark.png: too dark", "small.png: too small", "soft.png: too soft"]
    assert all(part in line for part, line in zip(expected, dropped, strict=True))


def test_prepare_keeps_a_supplied_map_and_marks_seals(prepared):
    own, sealed = (np.asarray(Image.open(prepared[0].map_path(name))) for name in ("own", "sealed"))
    assert np.array_equal(own, np.asarray(brushwork.compose(size=(448, 448), seed=1)))
    assert (sealed[25:55, 25:55] == Component.EXCLUDED).all()
    assert len(np.unique(sealed)) > 4


def test_black_ink_on_brown_silk_comes_out_black_on_white():
    scan = np.full((200, 200, 3), (190, 150, 90), np.uint8)
    scan[60:140, 40:160:8] = scan[60:140, 41:160:8] = (35, 33, 30)
    ink = lift_ink(scan).ink.astype(int)
    assert (ink[:40] == 255).all()
    assert ink[100, 40].max() < 40 and np.ptp(ink[100, 40]) < 12


def test_the_shipped_graph_matches_pytorch_and_sees_no_further_than_its_halo():
    model, network = load_model("ink"), InkNetwork(PRESETS["compact"].widths).eval()
    load_weights(network, model)
    inputs = drawn_example(brushwork.painters.ink.styles.Style(), 0) | {"strength": np.ones(1, np.float32)}
    tensors = {name: torch.tensor(value) for name, value in inputs.items()}
    painted = network(**tensors | {"guide": (guide := tensors["guide"].requires_grad_())})
    assert np.abs(painted.detach().numpy() - model.run("painter", **inputs)[0]).max() <= 1 / 255
    painted[..., 128:136].sum().backward()
    seen = guide.grad.abs().sum((0, 1, 2)).nonzero()
    assert 128 - model.description.halo <= seen.min() and seen.max() < 136 + model.description.halo


def test_fine_tuning_adds_a_style_and_keeps_the_old_ones(prepared, tmp_path):
    train(lambda: InkRecipe(prepared[0], PRESETS["compact"], load_model("ink")), Run(tmp_path, steps=2, device="cpu"))
    assert brushwork.ink_styles(tmp_path) == ["mine", *brushwork.ink_styles()]
    tuned, shipped = (
        np.asarray(brushwork.paint_ink(size=128, style="classic", model=model), int) for model in (tmp_path, None)
    )
    assert 0 < np.abs(tuned - shipped).mean() < 12
    assert b"site-packages" not in next(tmp_path.glob("*.onnx")).read_bytes()

    with pytest.raises(brushwork.BrushworkError, match="give the same --from"):
        ink_recipe(prepared[0], tmp_path)
    description = tmp_path / "model.json"
    description.write_text(description.read_text().replace('"mine"', '"renamed"'))
    assert next(iter(ink_recipe(prepared[0], tmp_path, start=load_model("ink")).vocabulary.styles)) == "renamed"


def test_a_painter_of_other_widths_resumes_and_is_fine_tuned(prepared, tmp_path):
    compact, first, second = PRESETS["compact"], tmp_path / "first", tmp_path / "second"
    settings = replace(compact, widths=(24, 40, 80))
    train(lambda: InkRecipe(prepared[0], settings), Run(first, steps=1, device="cpu"))
    for folder, options in ((first, ["--steps", "2"]), (second, ["--steps", "1", "--from", str(first)])):
        arguments = ["ink", str(prepared[0].folder), "-o", str(folder), "--device", "cpu", *options]
        CliRunner().invoke(train_command, arguments, catch_exceptions=False)
        assert Model(folder).description.provenance["steps"] == int(options[1])
        assert compact.as_wide_as(stored_weights(Model(folder))) == settings


def test_stipple_costs_more_than_tracks_along_the_strokes():
    rows, columns = torch.meshgrid(torch.arange(48.0), torch.arange(48.0), indexing="ij")
    drawn = torch.sin((rows + columns) / 3)[None, None]
    along, across = (0.1 * torch.sin(ramp)[None, None] for ramp in (rows + columns, rows - columns))
    assert along_forms(across, drawn).mean() > 10 * along_forms(along, drawn).mean()


def test_the_compact_preset_takes_no_other_backbone(prepared, tmp_path):
    with pytest.raises(brushwork.BrushworkError, match="leave out --backbone"):
        ink_recipe(prepared[0], tmp_path, backbone=RESNET)
