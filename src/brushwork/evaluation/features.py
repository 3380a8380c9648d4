"""Frozen features of pictures, each worked out once."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor

from brushwork.evaluation.networks import DINO, Backbone, Viewer
from brushwork.files import write_bytes
from brushwork.training import backbones

FORMAT_VERSION = 1
"""Raise it when a picture's features change, so that kept ones are not used."""
_TEXTURE_STAGES = 3


class Features:
    """One backbone's. Those of real paintings and photos are kept in `folder`, by the content of each file."""

    def __init__(self, backbone: Backbone, viewer: Viewer, folder: Path) -> None:
        self.backbone, self._viewer = backbone, viewer
        options = {"num_classes": 0, "img_size": backbone.side} if backbone == DINO else {"features_only": True}
        self._network = backbones.pretrained(backbone.weights, **options).to(viewer.device)
        self._texture_length = 0
        if backbone != DINO:
            self._texture_length = 2 * sum(self._network.feature_info.channels()[:_TEXTURE_STAGES])  # type: ignore[union-attr, operator]
        colours = "grey" if viewer.grey else "colour"
        self._path = folder / f"{backbone.weights}-{backbone.side}-{colours}-{FORMAT_VERSION}.safetensors"
        self._kept: dict[str, Tensor] = {}
        self._passing: dict[str, Tensor] = {}
        with suppress(OSError, SafetensorError):  # they can always be worked out again
            self._kept = load(self._path.read_bytes())

    def pooled(self, files: Sequence[Path], *, keep: bool = False) -> Tensor:
        """(pictures, channels): the class token, or the mean of the last stage."""
        return self._of(files, keep)[:, self._texture_length :]

    def texture(self, files: Sequence[Path], *, keep: bool = False) -> Tensor:
        """(pictures, channels): the mean and deviation of each channel in the first stages."""
        return self._of(files, keep)[:, : self._texture_length]

    def _of(self, files: Sequence[Path], keep: bool) -> Tensor:
        keys = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
        known = self._kept | self._passing
        if new := {key: file for key, file in zip(keys, files, strict=True) if key not in known}:
            seen = self._viewer.show(list(new.values()), self.backbone, self._look)
            self._passing |= {key: row.clone() for key, row in zip(new, seen, strict=True)}
            known |= self._passing
        if keep and not self._kept.keys() >= set(keys):
            self._kept |= {key: known[key] for key in keys}
            write_bytes(self._path, save(self._kept))
        return torch.stack([known[key] for key in keys])

    def _look(self, pictures: Tensor) -> Tensor:
        output = self._network(backbones.normalised(pictures, self._network))
        if self.backbone == DINO:
            return output
        texture = [moment(stage, (2, 3)) for stage in output[:_TEXTURE_STAGES] for moment in (torch.mean, torch.std)]
        return torch.cat([*texture, output[-1].mean((2, 3))], 1)
