"""Whatever comes from outside is used, or refused with our own error. Sizes and blends are in test_runtime.py."""

import io
import json
import shutil
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import brushwork
from brushwork import BrushworkError
from brushwork.geometry import Extent
from brushwork.maps.components import Component
from brushwork.maps.photo import photo_copy, photo_pixels
from brushwork.maps.scene import PLANES, Scene
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.document import document_bytes, read_document
from brushwork.painters.ink.request import InkRequest
from brushwork.runtime.model import SHIPPED, Model
from brushwork.studio import wire
from brushwork.studio.app import create_app
from brushwork.studio.context import Studio

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
HERE = "127.0.0.1:8417"
ODD_VALUES = st.sampled_from(
    [
        None,
        True,
        -1,
        0,
        3,
        2**70,
        -(2**70),
        1e308,
        -1e308,
        0.5,
        "",
        "x",
        "../x",
        "\0",
        [],
        [0, 0],
        {},
        {"x": 1},
        {"": {}},
    ]
)
SCENE = Scene(np.repeat(np.arange(10, dtype=np.uint8), 4)[:, None].repeat(40, 1))
PHOTO = Image.linear_gradient("L").convert("RGB").resize((48, 48))
REQUEST = {"seed": 1, "size": None, "style": None, "reference": None, "paper": "aged", "enhance": 1, "detail": 0.25}
REQUEST |= {"dpi": 300, "focus": [0.5, 1], "fidelity": 1, "loop": False, "distance": None, "seal_at": [0.2, 0.2]}
SKETCH = {"width": 40, "height": 40, "request": REQUEST, "tracing": None, "revision": "", "name": "a"}
THING = {"component": 7, "size": [4, 5], "bounds": [-2, 3, 30, 38], "seed": 9, "kind": "pine", "flipped": True}
THINGS = [THING | {"plane": 2, "overlay": None}, THING | {"component": 0, "overlay": "lines"}]
ENTRIES = [THING, THING | {"base": 1, "patch": [1, 1, 3, 4], "offset": [-1, 2]}, THING | {"base": 0}]
SHAPES = bytes(range(0, 240, 6))
SPLICE = {"start": 1, "end": 2, "entries": ENTRIES, "bounds": [0, 0, 30, 40]}


@st.composite
def spoiled(draw, value):
    """JSON with one part, at any depth, replaced or left out."""
    if not value or not isinstance(value, dict | list) or draw(st.integers(0, 7)) == 7:
        return draw(ODD_VALUES)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if draw(st.integers(0, 5)) == 5:
        del copy[key]
    else:
        copy[key] = draw(spoiled(value[key]))
    return copy


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return shutil.copytree(SHIPPED, tmp_path_factory.mktemp("fuzz") / "models")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    app = create_app(Studio(tmp_path_factory.mktemp("workspace")))
    with TestClient(app, base_url=f"http://{HERE}", headers={"Origin": f"http://{HERE}"}) as client:
        yield client


@pytest.mark.parametrize("kind", ["ink", "oil", "segment"])
@seeded
@given(data=st.data())
def test_model_descriptions(models, kind, data):
    description = json.loads((SHIPPED / kind / "model.json").read_text())
    key = data.draw(st.sampled_from(["vocabulary"] * 8 + list(description)))
    (models / kind / "model.json").write_text(json.dumps(description | {key: data.draw(spoiled(description[key]))}))
    use = {
        "ink": lambda model: InkCanvas(SCENE, InkRequest(size=48, detail=0.25), model).paint(),
        "oil": lambda model: brushwork.paint_oil(PHOTO, stroke_size=4, model=model),
        "segment": lambda model: brushwork.segment(PHOTO, model=model),
    }
    with suppress(BrushworkError):
        assert use[kind](Model(models / kind)).size == (48, 48)


@seeded
@given(spoiled({"format": 2, "width": 40, "height": 40, "request": REQUEST}))
def test_document_descriptions(description):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("document.json", json.dumps(description))
        archive.writestr("labels", SCENE.labels.tobytes())
    with suppress(BrushworkError):
        canvas = InkCanvas(*read_document(content.getvalue()))
        assert canvas.paint().size == canvas.output


@settings(seeded, max_examples=20)
@given(st.tuples(st.integers(1, 90), st.integers(1, 90)), st.tuples(st.floats(0, 1), st.floats(0, 1)), st.booleans())
def test_any_crop_of_a_scene_takes_its_photo_along(shape, focus, upright):
    photo = PHOTO if upright else PHOTO.transpose(Image.Transpose.TRANSPOSE)
    greys = np.asarray(photo.convert("L").resize(SCENE.extent))
    scene = Scene(SCENE.labels, seeds=greys, photo=photo_copy(photo, SCENE.extent, SCENE.extent))
    cropped = scene.fitted(Extent(*shape), focus=focus)
    assert abs(photo_pixels(cropped.photo, cropped.extent).mean() - cropped.seeds.mean()) < 10


@settings(seeded, max_examples=150)
@given(things=spoiled(THINGS), shapes=st.sampled_from([SHAPES, SHAPES, SHAPES, bytes(40), SHAPES[:20], SHAPES * 2]))
def test_any_things_are_refused_or_painted(client, things, shapes):
    description = {"format": 3, "width": 40, "height": 40, "request": REQUEST | {"size": 48}, "things": things}
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("document.json", json.dumps(description))
        archive.writestr("shapes", shapes)
    sent = client.post("/api/document", content=wire.pack(SKETCH, wire.pack(things, shapes)))
    try:
        canvas = InkCanvas(*read_document(content.getvalue()))
    except BrushworkError:
        assert sent.status_code == 400
    else:
        assert (sent.status_code, canvas.paint().size) == (200, (48, 48))


@pytest.mark.parametrize("scene", [SCENE, Scene.of(SCENE.as_things(), SCENE.extent)], ids=["flat", "things"])
@settings(seeded, max_examples=300)
@given(data=st.data())
def test_damaged_documents_are_refused_or_read_whole(scene, data):
    content = bytearray(document_bytes(scene, InkRequest(seed=7)))
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    with suppress(BrushworkError):
        scene, request = read_document(bytes(content))
        assert np.array_equal(scene.labels, SCENE.labels) and request.seed == 7


@settings(seeded, max_examples=20)
@given(st.integers(0, 2**32), st.sampled_from([1, 5, 30]))
def test_any_planes_can_be_painted(seed, grain):
    planes = np.random.default_rng(seed).integers(0, 256, (len(PLANES), 4, 5), np.uint8)
    planes[0] %= len(Component)
    scene = Scene(*np.tile(planes.repeat(grain, 1).repeat(grain, 2), (1, 2, 2)))
    assert InkCanvas(scene, InkRequest(size=(50, 40), detail=0.25, loop=bool(seed % 2))).paint().size == (50, 40)


OIL = {"attributes": {"artist": {"monet": 1}}, "strength": 1, "stroke_size": 4, "seed": 0, "size": None}
OIL_JOB = {"type": "oil", "photo": {"id": "0" * 32, "width": 4, "height": 4, "name": "a"}, "request": OIL}
BODIES = {
    "oil/choice": OIL,
    "oil/thumbnail": {"photo": None, "request": OIL},
    "command": {"job": OIL_JOB, "size": [8, 6], "format": "png", "dpi": 300, "focus": [0, 1]},
    "command?ink": {"job": {"type": "ink", "sketch": SKETCH}, "size": 8, "format": "png"},
}


@pytest.mark.parametrize("route", BODIES)
@seeded
@given(data=st.data())
def test_studio_requests(client, route, data):
    assert client.post(f"/api/{route}", content=json.dumps(data.draw(spoiled(BODIES[route])))).status_code in (200, 400)


@settings(seeded, max_examples=120)
@given(st.data())
def test_a_live_sketch_settles_or_names_the_problem(client, data):
    messages = [
        {"type": "open", "number": 1, "sketch": SKETCH, "variations": [1], "columns": [0, 40]},
        {"type": "view", "columns": [0, 40]},
        {"type": "edit", "number": 2, "splice": SPLICE, "drawing": True},
        {"type": "edit", "number": 2, "splice": SPLICE, "drawing": False, "extent": [30, 40]},
        {"type": "settings", "number": 3, "request": REQUEST, "variations": [1]}
        | {"name": "", "painter": None, "tracing": None, "kept": False},
    ]
    which = data.draw(st.sampled_from([0, 1, 2, 2, 2, 3, 4]))
    messages[which] = data.draw(spoiled(messages[which]))
    with client.websocket_connect(f"ws://{HERE}/api/live") as socket:
        for message in [*messages, {"type": "edit", "number": 99, "splice": None, "drawing": False}]:
            socket.send_bytes(wire.pack(message, wire.pack(THINGS, SHAPES)))
        while (news := wire.unpack(socket.receive_bytes(), dict)[0])["type"] not in ("problem", "farewell"):
            if (news["type"], news.get("number")) == ("settled", 99):
                return
        assert "\n" not in news["message"]
