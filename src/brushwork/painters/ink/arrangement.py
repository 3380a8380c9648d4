"""From the regions of a photo to a painter's composition."""

from brushwork.maps.scene import Scene


def arranged(scene: Scene) -> Scene:
    return scene
