"""Layouts that stand close to their subject, as album leaves do."""

from brushwork.maps.planes import Plane
from brushwork.painters.compose.passage import Passage


def mountain_face(view: Passage) -> None:
    """Inside the mountain: buttress upon buttress up past the top of the picture, and a hut on a ledge (Wang Meng)."""
    hand, foot = view.hand, view.height * view.hand.uniform(0.6, 0.74)
    span = min(view.width, 760)
    view.far_range(view.across(0.75, 0.95), view.width * 0.5, view.horizon * hand.uniform(0.4, 0.8), 0.8)
    view.mountain(span * hand.uniform(0.2, 0.42), foot, span * hand.uniform(1.3, 1.9), foot * hand.uniform(1.3, 1.8), 1)
    x = span * hand.uniform(0.55, 0.9)
    view.mountain(x, foot + 50, span * hand.uniform(0.6, 0.9), foot * hand.uniform(0.45, 0.85), hand.uniform(0.5, 1))
    view.mist(span * 0.75, foot * hand.uniform(0.45, 0.8), span * 0.8, 60, rank=foot + 1)
    view.woods(x - span * 0.3, foot + 40, 170, 60)
    view.shore(span * 0.5, foot + 34, span * 1.5, 90)
    if hand.random() < 0.5:
        view.hamlet(x - span * hand.uniform(0.05, 0.2), foot + 76, 56)
    x, rise = span * hand.uniform(0, 0.25), view.height * hand.uniform(0.35, 0.6)
    view.mountain(x, view.height + 70, span * hand.uniform(0.8, 1.1), rise + 70, 0.8, Plane.NEAR)
    view.rocks(x + span * 0.42, view.height, hand.uniform(80, 140))
    if hand.random() < 0.6:
        view.grove(span * hand.uniform(0.6, 0.9), view.height + 4, hand.uniform(170, 270))


def retreat(view: Passage) -> None:
    """Cottages in a grove, close by, under a hillside (Wen Zhengming)."""
    hand, x = view.hand, view.across(0.55, 0.68)
    span, foot = min(view.width, 760), view.height - hand.uniform(190, 250)
    view.far_range(view.across(0.75, 0.95), view.width * 0.5, view.horizon * 0.5, 0.5)
    view.mountain(x - span * 0.3, foot, span * hand.uniform(1.1, 1.6), foot * hand.uniform(0.7, 1.3), hand.random())
    view.mountain(x + span * 0.35, foot + 24, span * 0.8, foot * hand.uniform(0.4, 0.9), hand.random())
    view.shore(x, foot - 10, span * 1.8, 130)
    view.woods(x + span * 0.26, foot + 56, 170, 66)
    for offset, forward in ((-0.1, 80), (0.09, 104))[: hand.choice((1, 2, 2))]:
        view.house(x + span * offset, foot + forward, hand.uniform(80, 110))
    view.near_bank(x - span * 0.46, span * hand.uniform(0.6, 0.8), hand.uniform(220, 280), rocks=110, hut=0)


def old_trees(view: Passage) -> None:
    """Old trees and great rocks, and hardly anything else (Zhao Mengfu)."""
    hand, x, span = view.hand, view.across(0.32, 0.5), min(view.width, 700)
    if hand.random() < 0.5:
        view.far_range(view.across(0.7, 0.95), view.width * 0.5, hand.uniform(40, 90), 0.3)
    if view.width > 700 or hand.random() < 0.4:
        view.headland(view.across(0.75, 0.95), view.ashore(0.1, 0.25), 340, hand.uniform(60, 120), settled=0.2)
    view.slope(x - span * 0.2, span * hand.uniform(1.5, 2), hand.uniform(150, 230))
    view.rocks(x - span * 0.2, view.height - hand.uniform(80, 120), hand.uniform(150, 220))
    view.grove(x, view.height - hand.uniform(90, 130), hand.uniform(270, 300))
    if hand.random() < 0.6:
        view.grove(x + hand.side() * span * 0.3, view.height - hand.uniform(30, 60), hand.uniform(170, 280))
    view.rocks(x + span * hand.uniform(0.1, 0.3), view.height - 14, hand.uniform(80, 130))


def precipice(view: Passage) -> None:
    """Pines on a crag in one corner, over empty air, with one pale peak beyond (Xia Gui)."""
    hand, x, rise = view.hand, view.across(0.1, 0.25), view.hand.uniform(150, 230)
    view.far_range(view.across(0.6, 0.85), min(view.width, 700) * 0.5, view.horizon * hand.uniform(0.5, 0.9), 0.9)
    if view.width > 700:
        view.massif(view.across(0.55, 0.75), view.ashore(0.3, 0.5), 420, view.horizon * hand.uniform(0.7, 1), 0.9)
    if hand.random() < 0.5:
        view.mountain(x - 150, view.height - 90, 380, view.height * hand.uniform(0.9, 1.4), 1)
    view.mountain(x, view.height + 100, hand.uniform(560, 720), rise + 100, 0.45, Plane.NEAR)
    view.rocks(x + 130, view.height - 10, hand.uniform(110, 160))
    view.slope(x + 60, 720, rise * 0.6)
    view.grove(x + hand.uniform(0, 40), view.height - rise * 0.3, hand.uniform(210, 280))


def brook(view: Passage) -> None:
    """A stream that comes forward between boulders and wooded banks (Shen Zhou)."""
    hand, middle, span = view.hand, view.across(0.45, 0.6), min(view.width, 700)
    foot = view.ashore(0.1, 0.25)
    view.far_range(view.across(0.75, 0.95), view.width * 0.5, view.horizon * hand.uniform(0.4, 0.7), 0.6)
    view.mountain(middle - span * 0.2, foot, span * hand.uniform(1, 1.5), foot * hand.uniform(0.8, 1.5), 0.8)
    view.woods(middle + span * 0.1, foot + 14, 200, 50)
    for index, nearness in enumerate((0.3, 0.5, 0.72)):
        side, y = (-1) ** (index + 1), view.ashore(nearness, nearness + 0.08)
        view.shore(middle + side * span * 0.38, y - 30, span * 0.8, 70)
        view.rocks(middle + side * span * hand.uniform(0.08, 0.22), y + 26, 50 + 70 * nearness, Plane.MIDDLE)
    view.near_bank(middle + span * 0.36, span * 0.5, hand.uniform(220, 300), rocks=100, hut=0)
    if hand.random() < 0.5:
        view.house(middle - span * 0.3, view.ashore(0.3, 0.36), hand.uniform(64, 84))


def river_bank(view: Passage) -> None:
    """A row of trees and a pavilion on a low bank, before open water (Zhao Lingrang)."""
    hand, x, span = view.hand, view.across(0.22, 0.36), min(view.width, 800)
    foot = view.ashore(0.02, 0.12)
    view.shore(view.across(0.6, 0.9), foot, span * 0.9, 34)
    view.woods(view.across(0.65, 0.9), foot + 16, 200, hand.uniform(30, 54))
    view.near_bank(x, span * hand.uniform(0.9, 1.2), hand.uniform(230, 300), rocks=hand.uniform(60, 100), hut=0)
    if hand.random() < 0.6:
        view.house(x + span * 0.3, view.height - hand.uniform(26, 44), hand.uniform(80, 110), Plane.NEAR)
    else:
        view.grove(x + span * 0.3, view.height - 36, hand.uniform(140, 200))
