"""Finds the things that stand on the land, and calls their motifs from back to front."""

from brushwork.geometry import Bounds
from brushwork.maps.components import Component as C
from brushwork.painters.ink.drawing.boats import boat, is_afloat
from brushwork.painters.ink.drawing.brush import Hand
from brushwork.painters.ink.drawing.falls import falls
from brushwork.painters.ink.drawing.houses import HOUSE_PITCH, TALLEST_HOUSE, house
from brushwork.painters.ink.drawing.parts import Part
from brushwork.painters.ink.drawing.plots import plots
from brushwork.painters.ink.drawing.terrain import Terrain
from brushwork.painters.ink.drawing.trees import TALLEST_TREE, TREE_PITCH, TREE_REACH, planted_tree


def standing_things(terrain: Terrain, window: Bounds, hand: Hand, hasty: bool) -> list[Part]:
    style = hand.style
    around = window.grown(round(TREE_PITCH / style.zoom) if hasty else TREE_REACH)
    found = [
        (plot, planted_tree(terrain, plot, hand))
        for plot in plots(terrain, around, C.CLOSE_TREE, round(TREE_PITCH * style.nib), TALLEST_TREE)
    ]
    for plot in plots(terrain, around, C.BUILDING, HOUSE_PITCH, TALLEST_HOUSE):
        if not is_afloat(terrain, plot):
            found.append((plot, house(plot, hand)))
        elif plot.central:
            found.append((plot, boat(plot, hand)))
    found.sort(key=lambda each: (each[0].foot.imag, each[0].key))
    return falls(terrain, window, hand) + [part for _, parts in found for part in parts]
