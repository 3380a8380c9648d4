"""Training examples: crops of real paintings, and of underdrawings that no one has painted."""

import cv2
import numpy as np

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.images.read import picture_extent, read_picture
from brushwork.maps.components import Component
from brushwork.maps.dataset import InkDataset
from brushwork.maps.read import read_map
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.drawing import underdraw
from brushwork.painters.ink.feed import network_inputs
from brushwork.painters.ink.scans import density_of, dryness_of, underdrawing_of
from brushwork.painters.ink.styles import Style
from brushwork.runtime.noise import Noise
from brushwork.training.ink.presets import Preset

Example = dict[str, np.ndarray]
"""A batch of one."""

_ROTATIONS = (-6, 0, 6)
_SCENE = Extent(512, 512)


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


def drawn_example(style: Style, seed: int, side: int = _SCENE.width) -> Example:
    """The inputs for the busiest square of a composed scene."""
    scene, noise = compose_scene(ComposeRequest(seed=seed, size=_SCENE)), Noise(seed)
    things, spare = ~np.isin(scene.labels, (Component.SKY, Component.WATER, Component.MIST)), _SCENE.width - side
    corners = [Extent(side, side).bounds.shifted(x, y) for x in (0, spare) for y in (spare // 4 * 2, spare)]
    window = max(corners, key=lambda each: things[each.slices].sum())
    drawing = underdraw(scene, window, style, noise)
    inputs = network_inputs(drawing.labels, drawing.line, drawing.wash, window, noise)
    return inputs | {"latent": np.array([[style.dryness]], np.float32)}


def drawn_crops(style: Style, preset: Preset, rng: np.random.Generator) -> list[Example]:
    """Crops of one underdrawing, because drawing costs about as much whatever the window's size."""
    whole, half = drawn_example(style, int(rng.integers(2**20, 2**31)), 384), preset.crop // 2
    inked = whole["guide"][0].max(0) > 0.12
    crops = []
    for corners in rng.integers(0, 192 - half + 1, (preset.drawn, 2, 2)).tolist():
        boxes = [Extent(half, half).bounds.shifted(*corner) for corner in corners]
        box = max(boxes, key=lambda each: min(inked[each.finer(2).slices].mean(), 0.5))
        places = {"guide": box.finer(2), "labels": box, "noise": box}
        crops.append(whole | {key: whole[key][..., *place.slices] for key, place in places.items()})
    return crops
