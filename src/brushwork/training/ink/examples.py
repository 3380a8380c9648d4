"""Training examples: crops of real paintings, and of underdrawings that no one has painted."""

import cv2
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Bounds, Extent
from brushwork.images.read import picture_extent, read_picture
from brushwork.maps.components import Component
from brushwork.maps.dataset import InkDataset
from brushwork.maps.read import read_map
from brushwork.maps.scene import Scene
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.drawing import underdraw
from brushwork.painters.ink.feed import network_inputs
from brushwork.painters.ink.scans import density_of, dryness_of, underdrawing_of
from brushwork.painters.ink.shading import shade_of
from brushwork.painters.ink.styles import Style
from brushwork.runtime.noise import Noise
from brushwork.training.ink.presets import Preset

Example = dict[str, np.ndarray]
"""A batch of one."""

_ROTATIONS = (-6, 0, 6)
_SCENE = Extent(512, 512)
_ENLARGED_SHARE = 0.15
"""Of drawn crops, how many are on the finer grid that large pictures are painted on."""


def check_pairs(dataset: InkDataset) -> None:
    """Names a damaged pair now, and not an hour into the run."""
    if not dataset.names:
        raise BrushworkError(f"data set {dataset.folder} holds no paintings")
    for name in dataset.names:
        if read_picture(dataset.painting_path(name)).size != picture_extent(dataset.map_path(name)):
            raise BrushworkError(f"{dataset.map_path(name)} is not the size of its painting")
        read_map(dataset.map_path(name))


def real_example(dataset: InkDataset, name: str, preset: Preset, rng: np.random.Generator) -> Example:
    """A flipped, turned and toned crop as "painting" (ink density), with the inputs that should give it back."""
    pixels, labels = np.asarray(read_picture(dataset.painting_path(name))), read_map(dataset.map_path(name))
    density = density_of(pixels)
    matrix, size = _placement(density, labels, preset, rng), (preset.crop, preset.crop)
    painting = density if preset.shape.guided else 255 - pixels
    painting = cv2.warpAffine(painting, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT)
    painting = cv2.bilateralFilter(painting, 3, 10, 1)  # or the grain of old paper would be learned as brushwork
    labels = cv2.warpAffine(labels, matrix, size, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REFLECT)
    painting = np.atleast_3d(painting / np.float32(255)) ** np.float32(rng.uniform(0.85, 1.1))
    # Seals and writing are wiped away, and so are stains on paper that is otherwise blank.
    kept = cv2.blur(cv2.erode((labels != Component.EXCLUDED).astype(np.float32), None, iterations=4), (7, 7))
    painting *= (kept * (cv2.blur(painting.mean(2), (9, 9)) * 25 - 0.3).clip(0, 1))[..., None]
    density = (255 * painting.mean(2)).astype(np.uint8)
    line, wash = underdrawing_of(density, rng.uniform(0.08, 0.2))
    inputs = network_inputs(labels, line, wash, Extent(*size).bounds, Noise(int(rng.integers(2**32))))
    latent = [dryness_of(density)] if preset.shape.guided else rng.standard_normal(preset.shape.latent)
    return inputs | {"latent": np.array([latent], np.float32), "painting": painting.transpose(2, 0, 1)[None]}


def _placement(density: np.ndarray, labels: np.ndarray, preset: Preset, rng: np.random.Generator) -> np.ndarray:
    """The affine map from a painting to a crop of it, favouring places with ink and without seals."""
    zoom = rng.uniform(*preset.zoom)
    half = min(round(preset.crop / zoom), *density.shape) // 2
    centres = rng.integers(half, np.array(density.shape) - half + 1, (3, 2))

    def merit(centre: np.ndarray) -> float:
        around = tuple(slice(middle - half, middle + half, 4) for middle in centre)
        return min((density[around] > 40).mean(), 0.45) - 4 * (labels[around] == Component.EXCLUDED).mean()

    y, x = max(centres, key=merit).tolist()
    matrix = cv2.getRotationMatrix2D((x, y), float(rng.choice(_ROTATIONS)), zoom)
    matrix[:, 2] -= (x, y)
    matrix[0] *= rng.choice((-1, 1))
    matrix[:, 2] += preset.crop / 2
    return matrix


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
    things = ~np.isin(scene.labels, (Component.SKY, Component.WATER, Component.MIST))
    corners = 4 * rng.integers(0, (_SCENE.width - preset.crop) // 4 + 1, (3, 2))
    windows = [Extent(preset.crop, preset.crop).bounds.shifted(*corner) for corner in corners.tolist()]
    window = max(windows, key=lambda each: min(things[each.slices].mean(), 0.6))
    if rng.random() < _ENLARGED_SHARE:
        return _drawn(scene, window.finer(2).grown(-preset.crop // 2), style, seed, factor=2)
    return _drawn(scene, window, style, seed)


def _drawn(scene: Scene, window: Bounds, style: Style, seed: int, factor: int = 1) -> Example:
    drawing = underdraw(scene.shrunk(style.zoom), window, style, Noise(seed), factor)
    inputs = network_inputs(drawing.labels, drawing.line, drawing.wash, window, Noise(seed))
    return inputs | {"latent": np.array([[style.dryness]], np.float32)}
