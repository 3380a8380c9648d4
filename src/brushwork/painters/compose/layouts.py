"""Classical layouts of whole vistas, and the table of all layouts. Each fills one passage of any proportions."""

from collections.abc import Callable

from brushwork.maps.planes import Plane
from brushwork.painters.compose.close_views import brook, mountain_face, old_trees, precipice, retreat, river_bank
from brushwork.painters.compose.passage import Passage

Layout = Callable[[Passage], None]


def monument(view: Passage) -> None:
    """One great mountain over a band of mist, with a wooded foreground far below (Fan Kuan)."""
    hand, x, foot = view.hand, view.across(0.28, 0.46), view.ashore(0.22, 0.4)
    height = foot * hand.uniform(0.8, 0.94)
    width = min(view.width * 1.05, height * hand.uniform(1.2, 1.7))
    view.far_range(x + width * 0.62, width * 0.9, height * 0.5, 0.6)
    view.far_range(x - width * 0.55, width * 0.7, height * 0.36, 0.5)
    view.massif(x, foot, width, height, hand.uniform(0.7, 1))
    view.mist(x + hand.uniform(-0.2, 0.2) * width, foot - 4, width * 1.2, 40, rank=foot + 1)
    landing = x + hand.side() * width * hand.uniform(0.15, 0.3)
    view.headland(landing, foot + 34, width * 0.5, hand.uniform(50, 90), settled=0.7)
    bank = x - (landing - x) * 1.3
    if view.width > 1.6 * width:  # a wide view ties the mountain to one edge, and sets the trees against open water
        view.massif(x - width * 0.62, foot + 26, width * 0.9, height * hand.uniform(0.4, 0.62), 0.7)
        bank = view.across(0.78, 0.9)
    view.near_bank(bank, hand.uniform(260, 380), hand.uniform(120, 180))


def cliff(view: Passage) -> None:
    """A close wall of rock that leaves the top of the picture, and open air beside it."""
    hand, foot = view.hand, view.ashore(0.5, 0.7)
    width = min(view.width * 0.8, foot * 1.2)
    view.far_range(view.across(0.62, 0.82), view.width * 0.6, view.horizon * hand.uniform(0.3, 0.55), 0.7)
    view.mountain(width * 0.52, foot - 50, width * 0.6, foot * hand.uniform(0.5, 0.68), 0.9)
    view.mist(width * 0.7, foot - 62, width * 0.9, 44, rank=foot - 49)
    view.mountain(width * 0.14, foot - 24, width * 0.95, foot * hand.uniform(1, 1.25), 1)
    view.mountain(width * 0.3, foot - 6, width * 0.6, foot * hand.uniform(0.32, 0.5), 0.9)
    view.mountain(width * 0.04, foot + 8, width * 0.55, foot * hand.uniform(0.2, 0.34), 0.8)
    view.shore(width * 0.45, foot - 16, width * 1.1, 52)
    view.hamlet(width * 0.6, foot + 10)
    view.woods(width * 0.25, foot + 16, 120, 44)
    if hand.random() < 0.65:
        view.near_bank(view.across(0.72, 0.92), 240, hand.uniform(120, 180), hut=0)
    else:
        view.rocks(width * 0.3, view.height - 24, 110)


def spires(view: Passage) -> None:
    """Towers of rock that stand in cloud, seen past trees on a near crag (the Yellow Mountains)."""
    hand, count = view.hand, 2 + round(view.width / 400)
    host = hand.randrange(1, count - 1)
    view.far_range(view.across(0.55, 0.85), view.width * 0.5, view.horizon * 0.62, 0.9)
    for index in range(count):
        x, foot = view.width * (index + hand.uniform(0.25, 0.75)) / (count + 0.4), view.ashore(0.05, 0.55)
        height = foot * (hand.uniform(0.82, 0.93) if index == host else hand.uniform(0.36, 0.62))
        width = height * hand.uniform(0.8, 1)
        view.mountain(x, foot, width, height, 1)
        view.mountain(x + hand.side() * width * 0.26, foot + 6, width * 0.75, height * hand.uniform(0.4, 0.66), 1)
        view.mist(x, foot + 4, width * 2.2, 58, rank=foot + 7)
    x, rise = view.across(0.08, 0.3), hand.uniform(100, 140)
    view.mountain(x, view.height - 4, 400, rise * 1.2, 0.6, Plane.NEAR)
    view.grove(x + 70, view.height + 6, hand.uniform(150, 200))
    view.rocks(x + 150, view.height - 2, 90)


def gorge(view: Passage) -> None:
    """Spurs that interlock from both sides, with a river winding back between them."""
    hand, tiers = view.hand, 2 + round((view.height - view.horizon) / 190)
    river, side = view.across(0.42, 0.6), 1
    view.far_range(river, view.width * 0.6, view.horizon * 0.7, 0.6)
    for index in range(tiers):
        nearness = index / (tiers - 1)
        foot = view.ashore(0.08 + 0.66 * nearness, 0.13 + 0.66 * nearness)
        width = min(view.width, 900) * hand.uniform(0.5, 0.66)
        height = min(foot * 0.86, hand.uniform(170, 270) * (view.height / 512) ** 0.5)
        x = river + side * width * (0.32 + 0.36 * nearness)
        view.mountain(x + side * width * 0.16, foot - 14, width, height, 0.8)
        view.mountain(x - side * width * 0.14, foot, width * 0.66, height * hand.uniform(0.4, 0.6), 0.7)
        if index < tiers - 2:
            view.mist(x, foot + 2, width * 1.4, 36, rank=foot + 1)
        else:
            view.shore(x - side * width * 0.2, foot - 8, width * 0.75, 36)
            if index == tiers - 2:
                view.hamlet(x - side * width * 0.26, foot + 14)
            else:
                view.woods(x - side * width * 0.26, foot + 14, 110, 34)
        side = -side
    view.near_bank(river + side * view.across(0.28, 0.4), 260, hand.uniform(110, 160), hut=0)


def cloudy_ranges(view: Passage) -> None:
    """Rounded ranges, one behind another, parted by cloud (Mi Fu)."""
    hand, tiers = view.hand, 1 + round((view.height - view.horizon) / 230)
    view.far_range(view.across(0.55, 0.85), view.width * 0.6, view.horizon * 0.6)
    x, side = view.across(0.25, 0.45), 1
    for index in range(tiers):
        foot = view.ashore(0.14 + 0.42 * index / (tiers - 1), 0.2 + 0.42 * index / (tiers - 1))
        width = min(view.width, 900) * hand.uniform(0.65, 0.9)
        height = min(foot * 0.86, hand.uniform(190, 260)) * (0.72 if index else 1)
        view.massif(x, foot, width, height, hand.uniform(0.3, 0.55))
        view.mist(x, foot + 2, width * 1.3, 46, rank=foot + 1)
        view.woods(x + hand.uniform(-0.3, 0.3) * width, foot + 20, 130, 34)
        last, x, side = x, view.width * (0.5 + side * hand.uniform(0.12, 0.28)), -side
    view.headland(last, view.ashore(0.74, 0.8), 300, 44, settled=0.9)
    view.near_bank(x + (x - last) * 0.2, 240, hand.uniform(100, 140), rocks=50, hut=0)


def dragon_vein(view: Passage) -> None:
    """One ridge that winds from the near shore up to the farthest summit (Wang Yuanqi)."""
    hand, links = view.hand, 3 + round((view.height - view.horizon) / 130)
    summit, end = view.across(0.2, 0.38), view.across(0.5, 0.68)
    view.far_range(view.across(0.65, 0.85), view.width * 0.55, view.horizon * 0.6, 0.5)
    swing = min(view.width * 0.16, 130)
    for index in range(links):
        nearness = index / (links - 1)
        foot = view.ashore(0.12 + 0.62 * nearness, 0.15 + 0.62 * nearness)
        x = summit + (end - summit) * nearness + swing * (-1) ** index * hand.uniform(0.4, 1)
        height = min(foot * 0.9, (290 - 190 * nearness) * hand.uniform(0.85, 1.15))
        width = min(view.width, 800) * hand.uniform(0.42, 0.6)
        view.mountain(x, foot, width, height, 0.75)
        if index == 1:
            view.mist(x, foot - 6, width * 1.6, 40, rank=foot + 1)
        elif index:
            view.woods(x - (-1) ** index * width * 0.3, foot + 8, 90, 34)
    view.shore(x, foot - 14, width * 1.5, 56)
    view.hamlet(x + width * 0.22, foot + 18)
    view.near_bank(view.across(0.04, 0.2), 260, hand.uniform(140, 200), hut=0)


def two_banks(view: Passage) -> None:
    """Tall trees on the near bank, a wide empty river, and low hills beyond (Ni Zan)."""
    hand, x, foot = view.hand, view.across(0.55, 0.75), view.ashore(0.1, 0.18)
    width = min(view.width, 900) * hand.uniform(0.6, 0.85)
    view.far_range(view.across(0.15, 0.4), view.width * 0.6, hand.uniform(50, 90), 0.25)
    view.massif(x, foot, width, min(foot * 0.75, hand.uniform(110, 180)), hand.uniform(0.35, 0.6))
    view.shore(x - width * 0.1, foot - 8, width * 1.25, 34)
    view.woods(x - width * 0.2, foot + 10, 120, 26)
    _sandbars(view, 0.3, 0.62, round((view.height - view.horizon) / 260))
    view.near_bank(view.across(0.2, 0.38), hand.uniform(340, 460), hand.uniform(175, 220), rocks=76, hut=0.6)


def one_corner(view: Passage) -> None:
    """A close view: great rocks and trees in one corner, and the rest left to distance (Ma Yuan)."""
    hand, x = view.hand, view.across(0.1, 0.22)
    view.far_range(view.across(0.55, 0.8), view.width * 0.62, view.horizon * hand.uniform(0.45, 0.75), 0.75)
    view.headland(view.across(0.72, 0.92), view.ashore(0.2, 0.34), 280, hand.uniform(50, 100), settled=0.3)
    _sandbars(view, 0.4, 0.65, round((view.height - view.horizon) / 400))
    view.mountain(x - 70, view.height - 70, 360, view.height * hand.uniform(0.42, 0.66), 1, Plane.NEAR)
    view.near_bank(x + 90, 480, hand.uniform(195, 220), rocks=hand.uniform(100, 140), hut=0.5)
    view.rocks(x - 50, view.height - 12, hand.uniform(120, 170))


def river_village(view: Passage) -> None:
    """Low headlands that zigzag into the distance, with a village on one (Dong Yuan)."""
    hand, tiers = view.hand, 2 + round((view.height - view.horizon) / 300)
    view.far_range(view.across(0.5, 0.8), view.width * 0.7, hand.uniform(60, 110), 0.3)
    for index in range(tiers):
        nearness = index / (tiers - 1)
        x = view.across(0.62, 0.85) if index % 2 else view.across(0.15, 0.38)
        foot = view.ashore(0.08 + 0.52 * nearness, 0.14 + 0.52 * nearness)
        height = hand.uniform(50, 95) if index else min(foot * 0.75, hand.uniform(120, 190))
        view.headland(x, foot, min(view.width, 900) * hand.uniform(0.42, 0.6), height, settled=index == 1)
    view.near_bank(view.width - x, hand.uniform(240, 340), hand.uniform(110, 170), rocks=52, hut=0.1)


def approach(view: Passage, top: float, bottom: float) -> None:
    """Cliffs and low headlands on alternate sides, which lead the eye up a hanging scroll from `bottom` to `top`."""
    hand, foot, side, steep = view.hand, bottom - 30, -1, view.hand.random() < 0.5
    while foot > top + 90:
        x = view.width * (0.5 - side * hand.uniform(0.24, 0.42))
        if steep:
            rise = min(hand.uniform(330, 480), foot - top + 130)
            view.massif(x, foot, hand.uniform(480, 600), rise, hand.uniform(0.6, 1))
            view.woods(x + side * 110, foot + 10, 130, 48)
            view.mist(x + side * 60, foot - rise * 0.3, 520, 44, rank=foot - 20)
        else:
            rise = hand.uniform(60, 130)
            view.headland(x, foot, hand.uniform(320, 460), rise, settled=0.6)
        foot -= 70 + rise * hand.uniform(0.4, 0.6)
        side, steep = -side, not steep or hand.random() < 0.35


def traffic(view: Passage, bottom: float) -> None:
    """At most one boat, wherever the layout has left open water."""
    hand, before = view.hand, len(view.shapes)
    wanted = hand.random() < 0.6
    for nearness, x in [(hand.uniform(0.15, 0.85), view.across(0.12, 0.88)) for _ in range(12)]:
        if wanted and len(view.shapes) == before:
            view.boat(x, view.horizon + (bottom - view.horizon) * nearness, 34 + 44 * nearness)


def _sandbars(view: Passage, farthest: float, nearest: float, count: int) -> None:
    step = (nearest - farthest) / max(count, 1)
    for index in range(count):
        x = view.across(0.3, 0.5) if index % 2 else view.across(0.6, 0.9)
        y = view.ashore(farthest + index * step, farthest + (index + 0.7) * step)
        view.shore(x, y, view.hand.uniform(130, 240), 18)
        view.rocks(x, y + 8, view.hand.uniform(26, 40), Plane.MIDDLE)


LAYOUTS: dict[str, tuple[Layout, ...]] = {
    "high": (monument, cliff, spires, mountain_face, precipice),
    "deep": (retreat, brook, gorge, cloudy_ranges, dragon_vein),
    "level": (two_banks, one_corner, river_village, old_trees, river_bank),
}
HORIZONS = {"high": (0.54, 0.64), "deep": (0.33, 0.42), "level": (0.34, 0.5)}
"""The range of the horizon's height, as shares of the picture from the top."""
