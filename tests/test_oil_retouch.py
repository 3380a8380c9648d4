"""Painting only parts of a frame, and keeping what was seen of the scene."""

import numpy as np
import pytest
from PIL import Image
from skimage import data

from brushwork.film.steady import SteadyCanvas
from brushwork.geometry import Bounds, Extent
from brushwork.painters.oil import retouch, sight
from brushwork.painters.oil.painter import paint_oil, render_oil
from brushwork.painters.oil.request import OilRequest
from brushwork.painters.oil.retouch import Retoucher
from brushwork.runtime.model import load_model

REQUEST = OilRequest(stroke_size=2)
SCENE = Image.fromarray(data.rocket())


def counted(monkeypatch, module, name):
    calls, function = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: calls.append(1) or function(*arguments))
    return calls


@pytest.mark.parametrize("size", [(240, 160), (384, 256), (640, 427)])
def test_a_part_is_painted_as_it_is_in_the_whole(size):
    photo, model = SCENE.resize(size), load_model("oil")
    parts = [Bounds(*box).rescaled(Extent(24, 16), Extent(*size)) for box in ((22, 0, 24, 16), (3, 9, 6, 14))]
    whole = np.asarray(render_oil(photo, REQUEST, model, origin=(37, -5)), int)
    painted = np.asarray(Retoucher(REQUEST, model).paint(photo, (37, -5), parts))
    elsewhere = np.asarray(render_oil(photo, REQUEST, model))
    for part in parts:
        assert np.abs(whole - painted)[part.slices].mean() < np.abs(whole - elsewhere)[part.slices].mean() / 2


def test_the_edge_of_a_pan_needs_no_second_look(monkeypatch):
    looks, retoucher = counted(monkeypatch, retouch, "sight_of"), Retoucher(REQUEST, load_model("oil"))
    for left in range(0, 12, 3):
        retoucher.paint(SCENE.crop((left, 0, left + 384, 256)), (left, 0), [Bounds(370, 0, 384, 256)])
    assert len(looks) == 1


def test_a_face_that_has_slid_into_view_is_overdue_once():
    portrait, retoucher = Image.fromarray(data.astronaut()[:256, 100:356]), Retoucher(REQUEST, load_model("oil"))
    retoucher.paint(portrait, (0, 0), [Bounds(240, 0, 256, 256)])
    (box,) = retoucher.overdue()
    assert box.left < 92 < 160 < box.right and box.top < 92 < 150 < box.bottom
    retoucher.paint(portrait, (0, 0), [box])
    assert not retoucher.overdue()


def test_a_canvas_takes_paint_only_from_the_parts_that_it_asked_for():
    def paint(frame, corner, parts):
        painting = np.zeros_like(frame)
        for part in parts:
            painting[part.slices] = 200
        asked.append(sum(part.extent.pixels for part in parts))
        return painting

    asked, canvas, scene = [], SteadyCanvas(paint, stroke=7), data.rocket()
    for step in range(6):
        frame = scene[100 + 2 * step :, 200 - 3 * step :][:240, :320].copy()
        frame[100:110, 20 * step : 20 * step + 10] = 255
        assert (canvas.next_frame(frame, [Bounds(200, 50, 220, 70)]) == 200).all()
    assert max(asked[1:]) < asked[0] / 3


def test_a_photo_is_looked_at_once_for_several_manners(monkeypatch):
    looks, photo = counted(monkeypatch, sight, "Look"), np.array(SCENE.resize((97, 64)))
    first = paint_oil(photo, "monet", stroke_size=4)
    assert paint_oil(photo, "monet", stroke_size=4).tobytes() == first.tobytes() and len(looks) == 1
    photo[0, 0] += 1
    paint_oil(photo, "monet", stroke_size=4)
    assert len(looks) == 2
