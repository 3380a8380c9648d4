"""Brushwork paints ink landscapes and oil paintings. Functions take paths, open files, Pillow images or arrays."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# ONNX Runtime reads this when it is first imported, by us or by a library we use.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from brushwork.errors import BrushworkError

if TYPE_CHECKING:
    from brushwork import film as film
    from brushwork.painters.compose.composer import compose as compose
    from brushwork.painters.ink.layers import paint_layers as paint_layers
    from brushwork.painters.ink.painter import paint_ink as paint_ink
    from brushwork.painters.ink.styles import ink_styles as ink_styles
    from brushwork.painters.oil.attributes import oil_attributes as oil_attributes
    from brushwork.painters.oil.painter import paint_oil as paint_oil
    from brushwork.painters.segment import segment as segment

# Loaded on first use, so that each command starts with only the painter that it needs.
_HOMES = {
    "compose": "painters.compose.composer",
    "ink_styles": "painters.ink.styles",
    "oil_attributes": "painters.oil.attributes",
    "paint_ink": "painters.ink.painter",
    "paint_layers": "painters.ink.layers",
    "paint_oil": "painters.oil.painter",
    "segment": "painters.segment",
}

__all__ = ["BrushworkError"]
__all__ += _HOMES


if not TYPE_CHECKING:  # a type checker that saw it would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name == "film":  # left out of `__all__` and `dir`, because it needs the video extra
            return import_module("brushwork.film")
        if name not in _HOMES:
            raise AttributeError(f"module 'brushwork' has no attribute {name!r}")
        return getattr(import_module(f"brushwork.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
