"""Brushwork paints ink landscapes and oil paintings. Functions take paths, Pillow images or arrays."""

import os

# ONNX Runtime reads this when it is first imported, by us or by a library we use.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from brushwork.errors import BrushworkError

__all__ = ["BrushworkError"]
