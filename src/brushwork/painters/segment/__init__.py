"""Scenes from photos."""

from brushwork.painters.segment.segmenter import segment, segment_scene, studied_pixels

__all__ = ["segment", "segment_scene", "studied_pixels"]
