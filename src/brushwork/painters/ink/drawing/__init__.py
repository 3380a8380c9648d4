"""The painter's underdrawing: a scene turned by rule into ridges, folds, trees and roofs, for the network to ink.

Every element is placed and shaped by the scene near it and by noise of its position, so windows match the whole.
"""

from brushwork.painters.ink.drawing.terrain import ALIGNMENT
from brushwork.painters.ink.drawing.underdrawing import DRAWING_REACH, Underdrawing, underdraw

__all__ = ["ALIGNMENT", "DRAWING_REACH", "Underdrawing", "underdraw"]
