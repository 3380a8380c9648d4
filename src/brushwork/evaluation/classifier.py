"""ImageNet networks fine-tuned to name a painting's artist."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.nn import functional as F

from brushwork.errors import BrushworkError
from brushwork.evaluation.folders import Paintings
from brushwork.evaluation.networks import Backbone, Viewer
from brushwork.files import write_bytes
from brushwork.training.backbones import normalised, pretrained

FORMAT_VERSION = 2
_EPOCHS = 6
_MIN_STEPS = 40
_BATCH = 16


class ArtistClassifier:
    """The last block and the head learn. The rest stays frozen, so it sees each painting only once.

    The weights are kept in `folder` and used again, under a name that depends on the training paintings and on
    how the network sees them.
    """

    def __init__(self, backbone: Backbone, paintings: Paintings, folder: Path, viewer: Viewer) -> None:
        self.backbone, self.viewer = backbone, viewer
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            self.network = pretrained(backbone.weights, num_classes=len(paintings.train)).to(viewer.device)
            stages = dict(self.network.named_children())
            modules, cut = list(stages.values()), list(stages).index(backbone.last_block)
            self.trunk, self.top = nn.Sequential(*modules[:cut]), nn.Sequential(*modules[cut:])
            config: Any = self.network.pretrained_cfg
            view = backbone.side, config["mean"], config["std"], viewer.grey
            stored = folder / f"{backbone.weights}-{_fingerprint(paintings, view)}.safetensors"
            if not stored.exists():
                self._fine_tune(*_labelled(paintings.train))
                write_bytes(stored, save({name: value.cpu() for name, value in self.top.state_dict().items()}))
        try:
            self.top.load_state_dict(load_file(stored))
        except (SafetensorError, RuntimeError) as error:
            raise BrushworkError(f"{stored} is damaged: delete it, and it will be trained again") from error

    def logits(self, files: Sequence[Path]) -> Tensor:
        return self.viewer.show(files, self.backbone, lambda pictures: self.top(self._activations(pictures)))

    def accuracy(self, works: dict[str, list[Path]]) -> float:
        """The share named rightly, of pictures listed under the same artists as in training."""
        files, artists = _labelled(works)
        return float((self.logits(files).argmax(1) == artists).double().mean())

    def _activations(self, pictures: Tensor) -> Tensor:
        return self.trunk(normalised(pictures, self.network))

    def _fine_tune(self, files: list[Path], artists: Tensor) -> None:
        activations, device = self.viewer.show(files, self.backbone, self._activations), self.viewer.device
        # It stays in eval mode: batches this small would spoil the stored batch statistics.
        self.top.requires_grad_(True)
        for parameter in self.top[-1].parameters():
            nn.init.zeros_(parameter)  # a random head's first gradients would disturb the pretrained block
        steps = max(_MIN_STEPS, _EPOCHS * len(files) // _BATCH)
        optimiser = torch.optim.AdamW([{"params": self.top[:-1].parameters()}, {"params": self.top[-1].parameters()}])
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [2e-4, 3e-3], total_steps=steps)
        # Each artist is drawn equally often, or the most prolific would win every doubtful case.
        chances = 1 / artists.bincount()[artists]
        for _ in self.viewer.progress(range(steps), f"fine-tuning {self.backbone.weights}"):
            batch = torch.multinomial(chances, _BATCH, replacement=True)
            loss = F.cross_entropy(self.top(activations[batch].to(device)), artists[batch].to(device))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()


def _labelled(works: dict[str, list[Path]]) -> tuple[list[Path], Tensor]:
    artists = [index for index, files in enumerate(works.values()) for _ in files]
    return [file for files in works.values() for file in files], torch.tensor(artists)


def _fingerprint(paintings: Paintings, view: object) -> str:
    digest = hashlib.sha256(
        repr((FORMAT_VERSION, view, [(name, len(files)) for name, files in paintings.train.items()])).encode()
    )
    for file in _labelled(paintings.train)[0]:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
