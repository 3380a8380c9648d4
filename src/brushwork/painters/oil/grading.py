"""A brush's palette."""

import numpy as np

from brushwork.painters.oil.brush import Brush


def graded(colours: np.ndarray, brush: Brush) -> np.ndarray:
    """Moves opponent colours from a camera's rendering to a painter's."""
    light, red, yellow = (colours[..., channel] for channel in range(3))
    tone = light / 255
    gain = brush.chroma * 1.45 / (1 + np.sqrt(red * red + yellow * yellow) / 85)  # pigments are never neon
    warmth = brush.sunlight * 170 * (tone - 0.42) * (tone + 0.15) * (1.08 - tone)
    lifted = light + brush.lift * 190 * (tone + 0.06) * (1 - tone) ** 3 * 2 - 14 * tone**4
    lifted = np.maximum(lifted, 0.4 * light)
    gain = gain * np.sqrt((lifted + 12) / (light + 12))
    red, yellow = red * gain, yellow * gain + warmth
    ochre = brush.earth * tone * (1.15 - tone)
    red = red * (1 - brush.earth * 0.45 * (red < 0)) + 26 * ochre
    yellow = yellow * (1 - brush.earth * np.where(yellow < 0, 0.55, 0.3)) + 62 * ochre
    return np.stack([lifted, red, yellow], -1)
