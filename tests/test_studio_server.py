"""The studio's server, its document and its hints, without a browser."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from fastapi import WebSocketDisconnect
from fastapi.testclient import TestClient
from msgspec.structs import replace
from PIL import Image

from brushwork import BrushworkError, paint_ink
from brushwork.cli import run
from brushwork.maps.components import Component
from brushwork.maps.hints import find_hints
from brushwork.maps.scene import Scene
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.document import document_bytes, is_document, read_document
from brushwork.painters.ink.request import InkRequest
from brushwork.runtime.model import SHIPPED
from brushwork.studio import export, live, photos, wire
from brushwork.studio.app import create_app
from brushwork.studio.commands import ink_command
from brushwork.studio.context import Studio
from brushwork.studio.server import listen
from brushwork.studio.stale import StaleColumns
from brushwork.studio.workspace import KEPT_UNTOUCHED_SKETCHES, Easel, Photo, Sketch, Workspace

HERE = "127.0.0.1:8417"
STORED = Path(__file__).with_name("stored")


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(Studio(tmp_path)), base_url=f"http://{HERE}") as client:
        yield client


def flat(component, width=8, height=8):
    return Scene(np.full((height, width), component, np.uint8))


def rewritten(whole, **members):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(whole)) as old, zipfile.ZipFile(content, "w") as new:
        for name in old.namelist():
            new.writestr(name, members.get(name.partition(".")[0], old.read(name)))
    return content.getvalue()


def test_a_document_keeps_every_plane_and_setting():
    scene = Scene(*np.random.default_rng(0).integers(0, 11, (5, 5, 7), np.uint8))
    request = InkRequest(seed=3, size=(700, 500), style={"a": 0.25, "b": 0.75}, paper="#abcdef", loop=True)
    read_scene, read_request = read_document(document_bytes(scene, request))
    assert read_request == request
    assert all(np.array_equal(read_scene.planes[name], plane) for name, plane in scene.planes.items())
    assert read_document(document_bytes(flat(1), request))[0].depth is None


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda whole: whole[:-30], "not a whole Brushwork document"),
        (lambda whole: rewritten(whole, labels=bytes(10**6)), "not a whole Brushwork document"),
        (lambda whole: rewritten(whole, labels=bytes([99] * 64)), "unknown component 99"),
        (lambda whole: rewritten(whole, document='{"format": 4}'), "newer Brushwork"),
        (lambda whole: rewritten(whole, document='{"format":1,"width":99999,"height":99999,"request":{}}'), "range"),
    ],
)
def test_a_bad_document_gets_one_line(damage, message):
    with pytest.raises(BrushworkError, match=message):
        read_document(damage(document_bytes(flat(1), InkRequest())))


def test_a_document_is_known_by_its_content_whatever_holds_it(tmp_path):
    content = document_bytes(flat(1), InkRequest(seed=4))
    (renamed := tmp_path / "KEPT.zip").write_bytes(content)
    Image.new("RGB", (8, 8)).save(picture := tmp_path / "picture.brushwork", "PNG")
    with renamed.open("rb") as file:
        for source in (content, renamed, str(renamed), file, file, io.BytesIO(content)):
            assert is_document(source)
            assert read_document(source)[1].seed == 4
    for other in (picture, picture.read_bytes(), tmp_path, tmp_path / "missing", Image.new("L", (1, 1)), None):
        assert not is_document(other)


def test_a_document_that_holds_a_refused_size_is_painted_at_its_own(tmp_path):
    (path := tmp_path / "scroll.brushwork").write_bytes(document_bytes(flat(0, 48, 32), InkRequest(seed=4, size=65536)))
    assert read_document(path)[1] == InkRequest(seed=4)
    assert run(["ink", str(path), "-o", str(tmp_path / "out.png")]) == 0
    assert Image.open(tmp_path / "out.png").size == paint_ink(path).size == (48, 32)


def test_hints_name_floating_trees_and_water_above_sky():
    labels = np.zeros((512, 1024), np.uint8)
    labels[400:] = Component.GROUND
    labels[300:400, 100:160] = Component.CLOSE_TREE
    labels[200:260, 800:900] = Component.FAR_MOUNTAIN
    assert find_hints(labels) == []
    labels[100:200, 400:460] = Component.CLOSE_TREE
    labels[:40] = Component.WATER
    water, tree = find_hints(labels)
    assert "water lies above sky" in water.text
    assert ("tree floats" in tree.text, tree.bounds) == (True, (400, 100, 460, 200))
    assert (len(find_hints(labels, footed=True)), find_hints(np.roll(labels[:300], 150, 0), footed=True)) == (2, [])


def test_composed_scenes_get_no_hints():
    assert not any(find_hints(compose_scene(ComposeRequest(seed=seed)).labels) for seed in range(12))


def test_stale_columns_in_sight_come_first_and_edits_reach_round_a_loop():
    stale = StaleColumns(8192)
    assert stale.next_span((3800, 4200)) == (3360, 4640)
    stale.clear(0, 8192)
    stale.mark_edit(10, 20)
    stale.spread_edits(100, wrap=True)
    assert stale.next_span((0, 500)) == (0, 120)
    stale.clear(0, 120)
    assert stale.next_span((0, 500)) == (8102, 8192)


def test_two_tabs_that_change_one_sketch_both_keep_their_work(tmp_path):
    workspace = Workspace(tmp_path)
    opened = workspace.save_sketch(Sketch(width=8, height=8), flat(0))
    first, second = workspace.save_sketch(opened, flat(1)), workspace.save_sketch(opened, flat(2))
    assert first.id == opened.id != second.id
    assert [workspace.read_sketch(sketch.id)[1].labels[0, 0] for sketch in (first, second)] == [1, 2]


def test_only_sketches_that_nobody_drew_on_are_tidied_away(tmp_path):
    workspace = Workspace(tmp_path)
    drawn = workspace.save_sketch(Sketch(width=8, height=8), flat(1))
    for _ in range(KEPT_UNTOUCHED_SKETCHES + 3):
        workspace.save_sketch(Sketch(width=8, height=8, untouched=True), flat(0))
    assert drawn.id in workspace.sketches()
    assert len(workspace.sketches()) == KEPT_UNTOUCHED_SKETCHES + 1


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.invalid"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.get("/api/sketches", headers={"Origin": f"http://{HERE}"}).status_code == 200
    assert client.get("/api/sketches", headers=headers).status_code == 403
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(f"ws://{HERE}/api/live", headers=headers):
        pass


def test_bad_requests_get_a_readable_line(client, monkeypatch):
    monkeypatch.setattr(wire, "MAX_UPLOAD_BYTES", 2**20)
    for response, message in [
        (client.post("/api/photos", content=bytes(2**20 + 1)), "over the limit of 1 MB"),
        (client.post("/api/photos", content=b""), "empty"),
        (client.post("/api/sketches/opened", content=b"PK\x03\x04 and no more"), "not a whole Brushwork document"),
        (client.post("/api/sketches/blank?size=20000x512"), "outside the studio's limits"),
        (
            client.post("/api/document", content=wire.pack(Sketch(width=8, height=8), b"short")),
            "cannot read this request",
        ),
        (client.get("/api/label/map?name=../x"), "no painting called"),
    ]:
        assert response.status_code == 400
        assert message in response.text
        assert "\n" not in response.text


def test_a_photo_is_named_by_its_id_never_by_a_path(tmp_path):
    workspace = Workspace(tmp_path)
    assert workspace.photos.path(workspace.photos.add(b"photo")).read_bytes() == b"photo"
    (tmp_path / "other").touch()
    with pytest.raises(BrushworkError):
        workspace.photos.path("../other")


@pytest.mark.parametrize("seed", range(4))
def test_the_photos_on_disk_are_always_those_in_use(tmp_path, seed):
    workspace, dice = Workspace(tmp_path), np.random.default_rng(seed)
    sketches, users = {}, {}
    for _ in range(60):
        photo = workspace.photos.add(bytes([dice.integers(5)])) if dice.random() < 0.7 else None
        users[user := str(dice.choice(["easel", "tab", "a", "b"]))] = photo
        if user == "easel":
            workspace.save_easel(Easel(photo=photo and Photo(photo, 1, 1)))
        elif user == "tab":
            workspace.photos.hold("tab", photo)
        elif photo or user not in sketches or dice.random() < 0.5:
            sketch = replace(sketches.get(user, Sketch(width=8, height=8)), tracing=photo)
            sketches[user] = workspace.save_sketch(sketch, flat(0))
        else:
            workspace.delete_sketch(sketches.pop(user).id)
        assert {path.name for path in tmp_path.glob("photos/*")} == set(users.values()) - {None}


def test_a_photo_waits_only_so_long_for_a_tab_that_has_gone(tmp_path, monkeypatch):
    store = Workspace(tmp_path).photos
    store.hold("tab", photo := store.add(b"photo"))
    store.release("tab", may_return=True)
    assert store.has(photo)
    store.hold("tab", photo)
    monkeypatch.setattr(photos, "GRACE_SECONDS", 0)
    store.release("tab", may_return=True)
    assert not store.has(photo)


def test_notes_that_cannot_be_understood_keep_their_photo_and_their_sketch(tmp_path):
    workspace = Workspace(tmp_path)
    photo = workspace.photos.add(b"photo")
    sketch = workspace.save_sketch(Sketch(width=8, height=8, untouched=True, tracing=photo), flat(0))
    workspace.sketch_path(sketch.id).with_suffix(".json").write_text(json.dumps({"format": 99, "photos": [photo]}))
    for _ in range(KEPT_UNTOUCHED_SKETCHES + 1):
        workspace.save_sketch(Sketch(width=8, height=8, untouched=True), flat(0))
    Workspace(tmp_path).photos.tidy()
    assert workspace.photos.has(photo)
    assert sketch.id in workspace.sketches()


@pytest.mark.parametrize(
    ("form", "options", "trailer"),
    [
        ("JPEG", {}, b"Secret"),
        ("JPEG", {"comment": "Secret"}, b""),
        ("PNG", {}, b"Secret"),
        ("PNG", {"exif": b"Exif\0\0Secret"}, b""),
        ("WEBP", {"xmp": b"Secret"}, b""),
        ("TIFF", {"description": "Secret"}, b""),
    ],
)
def test_a_stored_photo_loses_its_metadata_once_and_keeps_its_pixels(tmp_path, form, options, trailer):
    workspace = Workspace(tmp_path)
    Image.radial_gradient("L").convert("RGB").save(content := io.BytesIO(), form, **options)
    photo = workspace.photos.add(content.getvalue() + trailer)
    workspace.save_easel(Easel(photo=Photo(photo, 256, 256)))
    path = workspace.photos.path(photo)
    assert b"Secret" in path.read_bytes()
    workspace.photos.tidy()
    assert b"Secret" not in path.read_bytes()
    assert np.array_equal(Image.open(path), Image.open(content))
    written = path.stat().st_ino
    workspace.photos.tidy()
    assert path.stat().st_ino == written


def test_one_tab_too_many_is_told_so(client, monkeypatch):
    monkeypatch.setattr(live, "MAX_TABS", 0)
    opening = {"type": "open", "number": 1, "sketch": Sketch(width=8, height=8), "variations": [], "columns": [0, 8]}
    with client.websocket_connect(f"ws://{HERE}/api/live") as socket:
        socket.send_bytes(wire.pack(opening, wire.scene_bytes(flat(0))))
        assert "close one" in wire.unpack(socket.receive_bytes(), dict)[0]["message"]


def test_hanging_up_stops_an_export(client, monkeypatch):
    written = []
    monkeypatch.setattr(export, "write_picture", lambda image, path, dpi: (written.append(image.width), path.touch()))
    for long_side, last in ((12000, "progress"), (16, "done")):
        order = {"job": {"type": "ink", "sketch": Sketch(width=8, height=8)}, "size": long_side, "format": "png"}
        with client.websocket_connect(f"ws://{HERE}/api/export") as socket:
            socket.send_bytes(wire.pack(order, wire.scene_bytes(flat(0))))
            while (news := wire.unpack(socket.receive_bytes(), dict)[0])["type"] != last:
                assert news["type"] != "problem", news
    assert written == [16]


def test_a_transparent_photo_is_refused_as_jpeg_before_it_is_painted(client):
    photo = client.post("/api/photos", content=wire.picture_bytes(Image.new("RGBA", (8, 8)))).json()
    order = {"job": {"type": "oil", "photo": photo, "request": {}}, "size": 8, "format": "jpg"}
    with client.websocket_connect(f"ws://{HERE}/api/export") as socket:
        socket.send_bytes(wire.pack(order))
        assert "JPEG has no transparency" in wire.unpack(socket.receive_bytes(), dict)[0]["message"]


def test_an_own_model_brings_its_own_names(tmp_path):
    folder = shutil.copytree(SHIPPED / "ink", tmp_path / "mine")
    description = json.loads((folder / "model.json").read_text())
    description["vocabulary"]["styles"] = {"mine & yours": {}}
    (folder / "model.json").write_text(json.dumps(description))
    with TestClient(create_app(Studio(tmp_path, [folder])), base_url=f"http://{HERE}") as client:
        ink = client.get("/api/setup").json()["ink"]["painters"][0]
        assert (ink["title"], ink["styles"]) == ("mine", ["mine & yours"])
        foreign = document_bytes(flat(1), InkRequest(style="of another model", seed=5))
        sketch, _ = wire.unpack(client.post("/api/sketches/opened", content=foreign).content, Sketch)
        assert (sketch.request.style, sketch.request.seed) == (None, 5)
    with pytest.raises(BrushworkError, match="both ink models"):
        Studio(tmp_path, [folder, SHIPPED / "ink"])


def test_a_shipped_model_is_offered_under_its_name_and_can_be_made_the_default(tmp_path, monkeypatch):
    for name, source in {"ink": SHIPPED / "ink", "oil": SHIPPED / "oil", "tolgan": STORED / "ink-published"}.items():
        shutil.copytree(source, tmp_path / "shipped" / name)
    monkeypatch.setattr("brushwork.runtime.model.SHIPPED", tmp_path / "shipped")
    studio = Studio(tmp_path)
    assert [painter.title for painter in studio.painters["ink"]] == ["Brushwork", "TOLGAN"]
    assert ink_command(studio, Sketch(width=8, height=8, painter="tolgan"), False)[-2:] == ["--model", "tolgan"]
    assert "--model" not in ink_command(studio, Sketch(width=8, height=8, painter="own"), False)
    assert [painter.name for painter in Studio(tmp_path, [Path("TOLGAN")]).painters["ink"]] == ["tolgan", "ink"]


def test_a_busy_port_gives_way_to_a_free_one_on_loopback():
    with listen(0) as first, listen(first.getsockname()[1]) as second:
        assert second.getsockname()[0] == "127.0.0.1"
        assert second.getsockname() != first.getsockname()


def test_a_document_of_format_1_opens_whole():
    scene, request = read_document(STORED / "format-1.brushwork")
    assert request == InkRequest(seed=5, style="autumn", paper="silk")
    assert {name: plane[[0, 10, 30], 20].tolist() for name, plane in scene.planes.items()} == {
        "labels": [0, 1, 3],
        "depth": [0, 7, 21],
        "lines": [0, 0, 255],
        "seeds": [1, 2, 4],
    }


def test_a_document_is_opened_and_painted_with_the_shipped_painter_that_it_names(tmp_path, monkeypatch):
    for name, source in {"ink": SHIPPED / "ink", "oil": SHIPPED / "oil", "tolgan": STORED / "ink-published"}.items():
        shutil.copytree(source, tmp_path / "shipped" / name)
    monkeypatch.setattr("brushwork.runtime.model.SHIPPED", tmp_path / "shipped")
    sketch = Sketch(width=8, height=8, painter="tolgan", request=InkRequest(detail=0.25))
    (path := tmp_path / "kept.brushwork").write_bytes(sketch.document(flat(1)))
    with TestClient(create_app(Studio(tmp_path)), base_url=f"http://{HERE}") as client:
        opened = client.post("/api/sketches/opened", content=path.read_bytes())
        assert wire.unpack(opened.content, Sketch)[0].painter == "tolgan"
    assert run(["ink", str(path), "-o", str(tmp_path / "out.png")]) == 0
    named, other = (paint_ink(path, model=model) for model in ("tolgan", "ink"))
    assert paint_ink(path).tobytes() == Image.open(tmp_path / "out.png").tobytes() == named.tobytes() != other.tobytes()
    by_path = replace(sketch, painter="../shipped/tolgan").document(flat(1))
    assert paint_ink(by_path).tobytes() == other.tobytes()


def test_recent_shows_the_stretch_of_a_scroll_that_is_drawn_on(client, tmp_path):
    scene = flat(0, 8192, 512)
    scene.labels[200:400, 7000:7300] = Component.CLOSE_MOUNTAIN
    sketch = Workspace(tmp_path).save_sketch(Sketch(width=8192, height=512), scene)
    thumbnail = Image.open(io.BytesIO(client.get(f"/api/sketches/{sketch.id}/thumbnail").content))
    assert np.asarray(thumbnail.convert("L"))[:, 120:240].min() < 128


def test_the_longest_scroll_is_shown_at_detail_2_in_a_loop(client):
    sketch = Sketch(width=8192, height=512, request=InkRequest(detail=2, loop=True))
    opening = {"type": "open", "number": 1, "sketch": sketch, "variations": [], "columns": [0, 8], "unsaved": False}
    with client.websocket_connect(f"ws://{HERE}/api/live") as socket:
        socket.send_bytes(wire.pack(opening, wire.pack([])))
        assert wire.unpack(socket.receive_bytes(), dict)[0]["type"] == "pixels"


@pytest.mark.parametrize("detail", [1, 0.5])
def test_a_new_thing_is_drafted_alone_and_only_where_it_shows(client, detail):
    tree = {"component": 7, "size": [1, 1], "bounds": [3040, 200, 3060, 400]}
    sketch = Sketch(width=4096, height=512, request=InkRequest(detail=detail))
    opening = {"type": "open", "number": 1, "sketch": sketch, "variations": [], "columns": [0, 8], "unsaved": False}
    hill = tree | {"component": 1, "bounds": [3000, 250, 3100, 350]}
    splice = {"start": 0, "end": 0, "entries": [hill], "bounds": hill["bounds"]}
    with client.websocket_connect(f"ws://{HERE}/api/live") as socket:
        socket.send_bytes(wire.pack(opening, wire.pack([tree], b"\xff")))
        socket.send_bytes(wire.pack({"type": "edit", "number": 2, "splice": splice, "drawing": True}, b"\xff"))
        while (packet := wire.unpack(socket.receive_bytes(), dict))[0]["type"] != "overlay":
            assert packet[0]["type"] == "pixels"
    assert packet[0]["bounds"] == [2972, 222, 3128, 378]
    draft = np.asarray(Image.frombytes("RGBA", packet[0]["size"], packet[1]).resize((156, 156)))
    assert draft[78, [10, 48, 78, 108], 3].tolist() == [0, 255, 0, 255]
    assert draft[draft[..., 3] == 255, 1].min() < 160


def test_only_what_an_edit_changes_is_sent_and_the_page_ends_with_the_whole_painting(client):
    hill = {"component": Component.CLOSE_MOUNTAIN, "size": [1, 1], "bounds": [100, 120, 900, 480]}
    rock = hill | {"component": Component.ROCK, "bounds": [300, 200, 380, 260]}
    sketch = Sketch(width=1400, height=512)
    opening = {"type": "open", "number": 1, "sketch": sketch, "variations": [], "columns": [0, 8], "unsaved": False}

    def received(socket, screen):
        sent = 0
        while (packet := wire.unpack(socket.receive_bytes(), dict))[0]["type"] == "pixels":
            left, top, right, bottom = packet[0]["bounds"]
            screen[top:bottom, left:right] = np.frombuffer(packet[1], np.uint8).reshape(bottom - top, -1, 4)
            sent += (right - left) * (bottom - top)
        return sent

    screen, afresh = np.zeros((2, 512, 1400, 4), int)
    splice = {"start": 1, "end": 1, "entries": [rock], "bounds": rock["bounds"]}
    with client.websocket_connect(f"ws://{HERE}/api/live") as socket:
        socket.send_bytes(wire.pack(opening, wire.pack([hill], b"\xff")))
        received(socket, screen)
        socket.send_bytes(wire.pack({"type": "edit", "number": 2, "splice": splice, "drawing": False}, b"\xff"))
        assert 0 < received(socket, screen) < 1400 * 512 / 3
        socket.send_bytes(wire.pack({"type": "show", "number": 3, "variations": [], "columns": [0, 8]}))
        received(socket, afresh)
    assert afresh[..., 3].all() and np.abs(screen - afresh).max() <= 2
