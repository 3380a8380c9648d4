"""The studio paints again only what an edit changed."""

from brushwork.geometry import Bounds
from brushwork.painters.compose.composer import compose_scene
from brushwork.painters.compose.request import ComposeRequest
from brushwork.painters.ink.canvas import InkCanvas
from brushwork.painters.ink.request import InkRequest
from brushwork.studio.shown import ShownDrawing


def test_looking_at_a_part_of_an_unchanged_painting_leaves_nothing_to_paint():
    scene = compose_scene(ComposeRequest(seed=0, size="512x512"))
    shown, whole = ShownDrawing(scene.extent), scene.extent.bounds

    def changed(window):
        revision = shown.revision(InkCanvas(scene, InkRequest()), window)
        shown.expect(revision)
        shown.confirm(revision)
        return revision.changed

    assert changed(whole)
    for window in (Bounds(160, 240, 320, 360), Bounds(200, 280, 400, 400), whole):
        assert changed(window) is None
