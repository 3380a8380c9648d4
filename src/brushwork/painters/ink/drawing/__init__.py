"""A scene turned by rule into ridges, folds, trees and roofs: planned as data, and then laid in ink.

Every element is placed and shaped by the scene near it and by noise of its position, so windows match the whole.
"""

from brushwork.painters.ink.drawing.plan import DRAWING_REACH
from brushwork.painters.ink.drawing.terrain import ALIGNMENT
from brushwork.painters.ink.drawing.underdrawing import Underdrawing, marks_by_stage, underdraw

__all__ = ["ALIGNMENT", "DRAWING_REACH", "Underdrawing", "marks_by_stage", "underdraw"]
