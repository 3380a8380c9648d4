"""Model folders and checkpoints as release 0.4.0 wrote them."""

import gzip
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file, save_file

import brushwork
from brushwork.runtime.model import SHIPPED, Model
from brushwork.training import loop
from brushwork.training.checkpoint import CHECKPOINT_FILE
from brushwork.training.loop import Run, train
from brushwork.training.presets import ink_recipe, oil_recipe

STORED = Path(__file__).parents[1] / "stored"
CHECKPOINTS = json.loads(gzip.decompress((STORED / "checkpoint-2-shapes.json.gz").read_bytes()))
"""The position, and the shape of each tensor, of a real checkpoint of each preset. The published ones are narrowed."""


@pytest.mark.parametrize("kind", ["ink", "oil"])
def test_a_model_of_a_published_preset_paints_as_it_did(kind):
    model = STORED / f"{kind}-published"
    if kind == "ink":
        painted = brushwork.paint_ink(model / "map.png", size=(96, 64), paper="white", seed=1, model=model)
    else:
        painted = brushwork.paint_oil(Image.linear_gradient("L").convert("RGB"), "monet", size=64, model=model)
    stored = np.asarray(Image.open(model / "painted.png"), int)
    assert stored.std() > 2 and np.abs(stored - np.asarray(painted)).mean() < 1


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_a_format_2_checkpoint_is_taken_up_whole(name, ink_set, oil_set, tmp_path, request, monkeypatch):
    if name.endswith("published"):
        request.getfixturevalue("small_presets")
    shapes, folder = CHECKPOINTS[name]["shapes"], tmp_path / "run"
    folder.mkdir()
    # Each tensor holds a number of its own, by which it is found again.
    old = {key: torch.full(shape, 100.0 + number) for number, (key, shape) in enumerate(shapes.items())}
    save_file(old, folder / CHECKPOINT_FILE, {"position": CHECKPOINTS[name]["position"]})
    recipe = ink_recipe(ink_set, folder) if name.startswith("ink") else oil_recipe(oil_set, folder)
    monkeypatch.setattr(loop._Trainer, "_export", lambda self: self.state.save(self.checkpoint))
    optimisers = recipe.optimisers()
    monkeypatch.setattr(recipe, "optimisers", lambda: optimisers)
    assert train(lambda: recipe, Run(folder, steps=1, device="cpu")).steps >= 1

    kept = {float(tensor.flatten()[0]) for tensor in load_file(folder / CHECKPOINT_FILE).values()}
    lost = {key.rpartition(".")[2] for key, tensor in old.items() if float(tensor.flatten()[0]) not in kept}
    assert lost == ({"mean", "variance", "seen"} if name == "oil-published" else set()), "nothing read those"
    for optimiser in optimisers.values():
        assert all(state["exp_avg"].shape == parameter.shape for parameter, state in optimiser.state.items())


def test_a_published_ink_model_is_fine_tuned_from_what_it_painted(ink_set, small_presets, tmp_path):
    start = Model(STORED / "ink-published")
    recipe = ink_recipe(ink_set, tmp_path, start=start)
    recipe.export(recipe.painter, tmp_path, {})
    before, after = (np.asarray(brushwork.paint_ink(size=96, model=each), int) for each in (start, tmp_path))
    assert np.abs(before - after).max() <= 1


def test_a_damaged_graph_is_refused(tmp_path):
    graph = next(shutil.copytree(SHIPPED / "oil", tmp_path / "oil").glob("*.onnx"))
    content = bytearray(graph.read_bytes())
    content[len(content) // 2] ^= 1
    graph.write_bytes(content)
    with pytest.raises(brushwork.BrushworkError, match=r"is damaged: painter-\w+\.onnx"):
        brushwork.paint_oil(Image.new("RGB", (8, 8)), model=tmp_path / "oil")
