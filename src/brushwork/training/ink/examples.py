"""Training examples: crops of real paintings, and of underdrawings that no one has painted."""

import numpy as np

from brushwork.geometry import Bounds, Extent
from brushwork.images.read import read_picture
from brushwork.maps.components import Component
from brushwork.maps.dataset import InkDataset
from brushwork.maps.read import read_map
from brushwork.maps.scene import Scene
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.drawing import underdraw
from brushwork.painters.ink.feed import network_inputs
from brushwork.painters.ink.scans import dryness_of, underdrawing_of
from brushwork.painters.ink.shading import shade_of
from brushwork.painters.ink.styles import Style
from brushwork.runtime.noise import Noise
from brushwork.training.ink.crops import Example, busy_window, real_crop
from brushwork.training.ink.presets import Preset

_SCENE = Extent(512, 512)
_ENLARGED_SHARE, _ENLARGEMENT = 0.65, 3
"""Of drawn crops, how many are on the finer grid that large pictures are painted on."""


def real_example(dataset: InkDataset, name: str, preset: Preset, rng: np.random.Generator) -> Example:
    """A crop as "painting" (ink density), with the inputs that should give it back."""
    painting, labels = real_crop(dataset, name, preset.crop, rng.uniform(*preset.zoom), 1, rng)
    density = (255 * painting[..., 0]).astype(np.uint8)
    line, wash = underdrawing_of(density, rng.uniform(0.08, 0.2))
    inputs = network_inputs(labels, line, wash, Extent(*labels.shape).bounds, Noise(int(rng.integers(2**32))))
    latent = np.array([[dryness_of(density)]], np.float32)
    return inputs | {"latent": latent, "painting": painting.transpose(2, 0, 1)[None]}


def drawn_example(style: Style, seed: int) -> Example:
    """The inputs for a whole composed scene."""
    return _drawn(compose_scene(ComposeRequest(seed=seed, size=_SCENE)), _SCENE.bounds, style, seed)


def drawn_crop(dataset: InkDataset, style: Style, preset: Preset, rng: np.random.Generator) -> Example:
    """The inputs for a busy part of a composed scene or, standing in for a photo, of a painting's map and shade."""
    seed = int(rng.integers(2**20, 2**31))
    if rng.random() < 0.7:
        scene = compose_scene(ComposeRequest(seed=seed, size=_SCENE))
    else:
        name = dataset.names[rng.integers(len(dataset.names))]
        pixels, labels = np.asarray(read_picture(dataset.painting_path(name))), read_map(dataset.map_path(name))
        labels = np.where(labels == Component.EXCLUDED, np.uint8(Component.SKY), labels)
        scene = Scene(labels, shade=shade_of(pixels, labels, labels)).fitted(_SCENE)
    window = busy_window(scene.labels, preset.crop, rng)
    if rng.random() < _ENLARGED_SHARE:
        return _drawn(scene, window.finer(_ENLARGEMENT).grown(-preset.crop), style, seed, _ENLARGEMENT)
    return _drawn(scene, window, style, seed)


def _drawn(scene: Scene, window: Bounds, style: Style, seed: int, factor: int = 1) -> Example:
    drawing = underdraw(scene.shrunk(style.zoom), window, style, Noise(seed), factor)
    inputs = network_inputs(drawing.labels, drawing.line, drawing.wash, window, Noise(seed))
    return inputs | {"latent": np.array([[style.dryness]], np.float32)}
