"""A recipe small enough to test the loop with. As a script, it trains in the folder given."""

import os
import signal
import sys
from pathlib import Path

import torch
from PIL import Image
from safetensors.torch import save_file
from torch import nn

from brushwork.training.loop import Run, train
from brushwork.training.recipe import Recipe


class Toy(Recipe):
    kind, preset, images_per_step, default_steps, decay_from = "toy", "compact", 4, 30, 0.5

    def __init__(self, events=None):
        super().__init__()
        self.trained = nn.ModuleDict({"painter": nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1d(4), nn.Linear(4, 1))})
        self.events = events or {}

    def optimisers(self):
        return {"painter": torch.optim.Adam(self.trained.parameters(), 0.05)}

    def batch(self, rng):
        return {"x": rng.standard_normal((4, 3), "float32")}

    def updates(self, batch, step):
        event = self.events.get(step)
        if isinstance(event, signal.Signals):
            signal.raise_signal(event)
        loss = (self.trained["painter"](batch["x"]) - batch["x"].sum(1, keepdim=True)).square().mean()
        yield "painter", {"error": loss * (float("nan") if event == "diverge" else 1)}

    def sheet(self, painter):
        return Image.new("RGB", (4, 4))

    def export(self, painter, folder, provenance):
        save_file(painter.state_dict(), folder / f"exported-{provenance['steps']}")


if __name__ == "__main__":
    folder, steps, recipes = Path(sys.argv[1]), int(sys.argv[2]), []
    events = {int(step): signal.SIGKILL for step in sys.argv[3:]}
    train(
        lambda: recipes.append(Toy(events)) or recipes[0], Run(folder, steps=steps, device="cpu", checkpoint_seconds=0)
    )
    save_file(recipes[0].trained.state_dict(), folder / f"rank-{os.environ.get('RANK', 0)}")
