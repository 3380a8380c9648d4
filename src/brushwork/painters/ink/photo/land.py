"""A photo's mountains and banks, dressed in the style's folds, texture strokes and moss."""

import numpy as np

from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.dressing import contours, faces, moss, shading, texture
from brushwork.painters.ink.drawing.fills import fill, polygons_of
from brushwork.painters.ink.drawing.forms import Forms, plan_folds
from brushwork.painters.ink.drawing.parts import FRONT
from brushwork.painters.ink.drawing.terrain import body_of, component_of
from brushwork.painters.ink.photo.pen import Pen
from brushwork.painters.ink.photo.sketch import Sketch
from brushwork.painters.look.contours import Contours
from brushwork.painters.look.planes import blurred, ramp
from brushwork.painters.marks.marks import Marks
from brushwork.painters.marks.raster import tangents
from brushwork.runtime.fields import sampled

_STONY = (C.CLOSE_MOUNTAIN, C.ROCK)
_SHORTEST_RIDGE = 30


def folds(sketch: Sketch) -> tuple[list[Marks], np.ndarray]:
    """Folds within the photo's own slopes, and how much darker or paler they make its tones, about 0."""
    look, style, terrain = sketch.look, sketch.style, sketch.terrain
    forms = plan_folds(terrain, terrain.scene.extent.bounds, style)
    forms = forms.chosen(np.isin(component_of(forms.body), _STONY))
    forms = forms.chosen(np.argsort(forms.turn))
    # They give way to the forms that the photo shows plainly, and to its snow and sunlit faces.
    plain = 1 - 0.45 * ramp(blurred(np.abs(sketch.sweep), 6), 0.006, 0.02)
    plain *= 0.6 + 0.4 * ramp(blurred(np.abs(look.flow), 12), 0.0008, 0.003)  # a hazy silhouette stays one
    weights = (
        np.sqrt(sketch.land.clip(0)) * look.region(*_STONY) * plain * ramp(blurred(sketch.tones.wanted, 4), 0.02, 0.16)
    )
    pen, shade = Pen(sketch, 1.8 * weights, style.zoom), np.zeros(weights.shape, np.float32)
    bands = shading(forms, style)
    levels = (1.2 * np.asarray(bands.tint)[..., 0].ravel() / max(style.wash, 0.01) - 0.14).astype(np.float32)
    outlines = polygons_of([bands.outlines.reshape(-1, bands.outlines.shape[-1])])
    fill(shade, look.extent.bounds, style.zoom, outlines, np.arange(len(levels)), levels.view(np.int32))
    pen.take([faces(forms), contours(forms, pen.hand, 0.8), *texture(forms, pen.hand, 18), *moss(forms, pen.hand)])
    return pen.marks(), blurred(shade, 2.5) * blurred(weights, 3)


def along_ridges(sketch: Sketch, ridges: Contours) -> list[Marks]:
    """Each long contour of the photo is the edge of a form, with texture strokes under it and moss along it."""
    look = sketch.look
    edges = ridges.paths[ridges.lengths > _SHORTEST_RIDGE]
    edges = np.where((edges[:, -1:] - edges[:, :1]).real < 0, edges[:, ::-1], edges)
    span = edges[:, -1:] - edges[:, :1]
    inward = (0.5j * tangents(edges) + 0.5j * span / (np.abs(span) + 1) + 0.4j) * np.minimum(
        0.5 * np.abs(span) + 10, 45
    )
    kinds = sampled(look.regions.labels, (edges + 0.25 * inward)[:, edges.shape[1] // 2])
    kept = np.isin(kinds, (*_STONY, C.GROUND, C.GRASS))
    forms = Forms(
        body_of(kinds[kept]),
        sketch.keys("folds", edges[kept, 0]),
        edges[kept],
        inward[kept],
        np.full(kept.sum(), FRONT),
    )
    shaded = Pen(sketch, 1.2 * sketch.land * ramp(blurred(sketch.tones.wanted, 2), -0.05, 0.22))
    mossy = Pen(sketch, 1.2 * ramp(blurred(sketch.land, 9), 0.05, 0.4))
    shaded.take(texture(forms, shaded.hand, 9))
    mossy.take(moss(forms, mossy.hand))
    return shaded.marks() + mossy.marks()
