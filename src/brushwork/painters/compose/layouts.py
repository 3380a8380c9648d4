"""Classical layouts, as tables of parts. Each fills one passage of any proportions. All numbers were set by eye."""

from brushwork.painters.compose.mountains import falls, far_range, hill, massif, mist, mountain
from brushwork.painters.compose.passage import Part
from brushwork.painters.compose.shores import (
    grove,
    hamlet,
    headland,
    house,
    near_bank,
    pavilion,
    rocks,
    settled_headland,
    shore,
    slope,
    village,
    woods,
)
from brushwork.painters.compose.ways import crossing, lookout, onlooker, plain, river, road, walker

Layout = tuple[Part, ...]

_WIDE = 700

# One great mountain over mist, and travellers on the valley floor far below (Fan Kuan).
MONUMENT = (
    Part(far_range, x=(0.7, 0.9), foot=0, width=480, rise=(0.45, 0.6), crag=0.6),
    Part(plain, x=1, foot=0.45),
    Part(massif, x=(0.3, 0.42), foot=(0.2, 0.3), width=(600, 720), rise=(0.86, 0.96), crag=(0.7, 1)),
    Part(falls, aside=(150, 190), forward=4, width=250, rise=(0.55, 0.66), crag=0.9, chance=0.7),
    Part(mist, aside=(-100, 100), forward=8, width=720, height=24),
    Part(river, aside=170, forward=6, width=(20, 120)),
    Part(crossing, x="course", foot=(0.68, 0.78), height=(26, 34), near=True, chance=0.6),
    Part(hill, x=(0, 0.1), foot=(0.58, 0.66), width=420, height=(110, 170), crag=0.7),
    Part(hamlet, aside=190, forward=10, height=28, chance=0.6),
    Part(near_bank, x=(0.82, 0.92), foot=1, width=(200, 260), height=(150, 210), near=True),
)
# A close wall of rock that leaves the top of the picture, and open water beside it.
CLIFF = (
    Part(far_range, x=(0.62, 0.82), foot=0, width=600, rise=(0.3, 0.55), crag=0.7),
    Part(hill, x=(0.24, 0.3), foot=(0.28, 0.36), width=320, rise=(0.55, 0.72), crag=0.9),
    Part(mist, aside=90, forward=-6, width=480, height=44),
    Part(mountain, x=(0.04, 0.1), foot=(0.48, 0.6), width=500, rise=(1.05, 1.3), crag=1),
    Part(shore, aside=170, forward=6, width=580, height=52),
    Part(woods, aside=50, forward=36, width=120, height=44),
    Part(hamlet, aside=290, forward=34, height=28, chance=0.7),
    Part(near_bank, x=(0.76, 0.92), foot=1, width=240, height=(120, 180), near=True, chance=0.65),
)
# Towers of rock that stand in cloud, seen from a pavilion on a near crag (the Yellow Mountains).
SPIRES = (
    Part(far_range, x=(0.6, 0.9), foot=0, width=500, rise=0.62, crag=0.9),
    Part(mountain, x=(0.1, 0.22), foot=(0.05, 0.2), width=220, rise=(0.5, 0.66), crag=1, needs_width=_WIDE),
    Part(mist, width=480, height=58),
    Part(mountain, x=(0.42, 0.56), foot=(0.25, 0.42), width=(300, 360), rise=(0.82, 0.93), crag=1),
    Part(mist, width=720, height=62),
    Part(hill, x=(0.74, 0.88), foot=(0.45, 0.7), width=180, rise=(0.38, 0.55), crag=1),
    Part(hill, aside=(-70, -50), forward=6, width=150, rise=(0.2, 0.3), crag=1),
    Part(mist, forward=6, width=480, height=58),
    Part(lookout, x=(0.14, 0.26), foot=1.08, width=460, height=(140, 180), crag=0.5, near=True),
    Part(grove, aside=(-170, -140), forward=-8, height=(170, 220), near=True),
    Part(rocks, aside=210, forward=-14, height=62, near=True),
)
# Inside the mountain: buttress upon buttress up past the top of the picture, and a hut on a ledge (Wang Meng).
MOUNTAIN_FACE = (
    Part(far_range, x=(0.8, 0.98), foot=0, width=500, rise=(0.4, 0.8), crag=0.8),
    Part(plain, x=1, foot=0.42),
    Part(mountain, x=(0.15, 0.3), foot=(0.1, 0.25), width=(800, 1000), rise=(1.3, 1.7), crag=1),
    Part(mist, aside=100, width=900, height=60),
    Part(falls, x=(0.52, 0.66), foot=(0.36, 0.48), width=(380, 460), rise=(0.62, 0.85), crag=(0.7, 1)),
    Part(river, forward=2, width=(60, 160)),
    Part(woods, aside=-250, forward=14, width=170, height=60),
    Part(hamlet, aside=(-170, -140), forward=48, height=34, chance=0.6),
    Part(mountain, x=(0, 0.12), foot=1.3, width=(600, 760), height=(240, 330), crag=0.8, near=True),
    Part(rocks, aside=320, foot=1, height=(56, 90), near=True),
    Part(near_bank, x=(0.92, 1), foot=1, width=160, height=(170, 250), near=True, chance=0.6),
)
# Pines on a crag in one corner, over empty air, with one pale peak beyond (Xia Gui).
PRECIPICE = (
    Part(far_range, x=(0.6, 0.85), foot=0, width=380, rise=(0.5, 0.9), crag=0.9),
    Part(massif, x=(0.58, 0.75), foot=(0.3, 0.5), width=420, height=(210, 290), crag=0.9, needs_width=_WIDE),
    Part(mist, width=620, height=50, needs_width=_WIDE),
    Part(mountain, x=(-0.04, 0.04), foot=0.6, width=380, rise=(1.1, 1.6), crag=1, chance=0.5),
    Part(slope, x=(0.12, 0.22), foot=1.15, width=(760, 900), height=(150, 190), near=True),
    Part(grove, aside=(-30, 10), forward=-100, height=(220, 290), near=True),
    Part(onlooker, aside=(150, 180), forward=-84, near=True, chance=0.7),
    Part(rocks, aside=(250, 300), forward=-34, height=(70, 100), near=True),
)
# A tall fall between cliffs, and someone who has come to look at it (Ma Yuan).
WATERFALL = (
    Part(far_range, x=(0.8, 0.95), foot=0, width=420, rise=(0.45, 0.7), crag=0.8),
    Part(falls, x=(0.3, 0.38), foot=(0.42, 0.52), width=(620, 720), rise=(1.1, 1.3), crag=1),
    Part(mist, forward=18, width=420, height=26),
    Part(rocks, aside=(-130, -100), forward=44, height=(40, 54)),
    Part(rocks, aside=(80, 110), forward=34, height=(26, 36)),
    Part(mountain, x=(0.02, 0.08), foot=(0.75, 0.9), width=440, rise=(0.9, 1.3), crag=1),
    Part(slope, x=(0.8, 0.88), foot=1.15, width=(760, 860), height=(115, 135), near=True),
    Part(pavilion, aside=(-110, -80), forward=-72, height=(62, 74), near=True),
    Part(onlooker, aside=(-190, -175), forward=-52, near=True, chance=0.7),
    Part(grove, aside=(30, 70), forward=-66, height=(220, 280), near=True),
)
# A road that climbs between two mountains to a pavilion at the pass (Guan Tong).
PASS = (
    Part(far_range, x=(0.5, 0.7), foot=0, width=520, rise=(0.55, 0.75), crag=0.8),
    Part(plain, x=1, foot=0.42),
    Part(mountain, x=(0.14, 0.26), foot=(0.25, 0.36), width=(560, 640), rise=(0.88, 1.05), crag=(0.7, 1)),
    Part(massif, x=(0.88, 1), foot=(0.25, 0.4), width=480, rise=(0.5, 0.7), crag=0.8),
    Part(lookout, x=(0.52, 0.6), foot=(0.42, 0.5), width=330, height=(120, 150), crag=0.4),
    Part(woods, aside=-170, forward=10, width=150, height=48),
    Part(road, width=(-60, 60)),
    Part(walker, x="course", foot=(0.74, 0.86), near=True),
    Part(near_bank, x=(0.06, 0.16), foot=1, width=260, height=(170, 230), near=True),
    Part(hill, x=(0.9, 1), foot=1.1, width=440, height=(130, 170), crag=0.7, near=True),
)

# Walls of rock that interlock from both sides, with a river winding out between them.
GORGE = (
    Part(far_range, x=(0.48, 0.58), foot=0, width=460, rise=(0.65, 0.8), crag=0.8),
    Part(plain, x=1, foot=0.36),
    Part(river, x=(0.5, 0.56), foot=0.2, width=(-40, 40)),
    Part(hill, aside=(110, 140), foot=0.2, width=340, rise=(0.62, 0.76), crag=0.9),
    Part(mist, foot=0.22, width=620, height=40),
    Part(mountain, aside=(-270, -240), foot=(0.4, 0.46), width=460, rise=(0.92, 1.1), crag=1),
    Part(mountain, aside=(340, 370), foot=(0.56, 0.62), width=540, rise=(1.05, 1.35), crag=1),
    Part(woods, aside=190, foot=0.64, width=110, height=42),
    Part(crossing, x="course", foot=(0.68, 0.76), height=(28, 36), near=True, chance=0.6),
    Part(mountain, x=(0.05, 0.1), foot=(0.86, 0.94), width=520, rise=(1.1, 1.4), crag=1, needs_width=_WIDE),
    Part(rocks, x=(0.24, 0.3), foot=0.98, height=(50, 70), near=True),
    Part(near_bank, x=(0.88, 0.98), foot=1, width=200, height=(130, 190), near=True),
)
# A village in the fold of the mountains, and the road to it (Gong Xian).
MOUNTAIN_VILLAGE = (
    Part(far_range, x=(0.7, 0.9), foot=0, width=560, rise=(0.5, 0.7), crag=0.5),
    Part(plain, x=0.62, foot=0.36),
    Part(massif, x=(0.26, 0.38), foot=(0.26, 0.32), width=(700, 820), rise=(0.84, 0.94), crag=(0.4, 0.8)),
    Part(hill, x=(0.92, 1), foot=(0.42, 0.5), width=460, height=(130, 190), crag=0.6),
    Part(village, x=(0.46, 0.52), foot=(0.56, 0.62), height=(34, 40)),
    Part(road, forward=8, width=(-40, 40)),
    Part(grove, aside=(-220, -190), forward=-6, height=(100, 125)),
    Part(walker, x="course", foot=(0.8, 0.9), near=True, chance=0.8),
    Part(near_bank, x=(0.04, 0.14), foot=1, width=300, height=(170, 230), near=True),
)
# Rounded ranges, one behind another, parted by cloud (Mi Fu).
CLOUDY_RANGES = (
    Part(far_range, x=(0.55, 0.85), foot=0, width=600, rise=0.6, crag=0.4),
    Part(massif, x=(0.25, 0.42), foot=(0.14, 0.2), width=(620, 820), rise=(0.75, 0.86), crag=(0.3, 0.55)),
    Part(mist, width=920, height=46),
    Part(woods, aside=(-200, 100), forward=20, width=130, height=34),
    Part(massif, x=(0.66, 0.82), foot=(0.54, 0.62), width=(600, 780), rise=(0.4, 0.5), crag=(0.3, 0.55)),
    Part(mist, width=900, height=46),
    Part(settled_headland, foot=(0.76, 0.82), width=320, height=44),
    Part(near_bank, x=(0.08, 0.26), foot=1, width=260, height=(100, 140), near=True),
)
# One ridge that winds from the near shore up to the farthest summit (Wang Yuanqi).
DRAGON_VEIN = (
    Part(far_range, x=(0.65, 0.85), foot=0, width=560, rise=0.6, crag=0.5),
    Part(mountain, x=(0.34, 0.44), foot=(0.12, 0.15), width=(360, 480), rise=(0.82, 0.92), crag=0.75),
    Part(hill, x=(0.24, 0.34), foot=(0.28, 0.31), width=(340, 460), rise=(0.55, 0.7), crag=0.75),
    Part(mist, forward=-6, width=640, height=40),
    Part(hill, x=(0.5, 0.58), foot=(0.43, 0.46), width=(340, 460), rise=(0.5, 0.62), crag=0.75),
    Part(woods, aside=130, forward=8, width=90, height=34),
    Part(hill, x=(0.42, 0.5), foot=(0.58, 0.62), width=(340, 460), rise=(0.3, 0.4), crag=0.75),
    Part(woods, aside=-130, forward=8, width=90, height=34),
    Part(hill, x=(0.64, 0.74), foot=(0.74, 0.77), width=(340, 460), rise=(0.2, 0.27), crag=0.75),
    Part(shore, forward=-14, width=620, height=56),
    Part(hamlet, aside=110, forward=22, height=30),
    Part(near_bank, x=(0.04, 0.2), foot=1, width=260, height=(140, 200), near=True),
)
# Cottages in a grove, close by, under a hillside (Wen Zhengming).
RETREAT = (
    Part(far_range, x=(0.75, 0.95), foot=0, width=500, rise=0.5),
    Part(plain, x=0.7, foot=0.42),
    Part(mountain, x=(0.3, 0.44), foot=(0.26, 0.36), width=(760, 1000), rise=(0.75, 1.25), crag=(0.2, 1)),
    Part(hill, x=(0.82, 0.94), foot=(0.36, 0.44), width=560, rise=(0.35, 0.7), crag=(0.2, 1)),
    Part(house, x=(0.48, 0.52), foot=(0.58, 0.62), height=(54, 66)),
    Part(road, forward=6, width=(-20, 60)),
    Part(house, aside=(150, 170), forward=(-16, -6), height=(44, 52), chance=0.7),
    Part(grove, aside=(230, 260), forward=20, height=(140, 180)),
    Part(walker, x="course", foot=(0.8, 0.9), near=True, chance=0.6),
    Part(near_bank, x=(0.12, 0.22), foot=1, width=(380, 460), height=(230, 290), near=True),
)
# A stream that comes forward between boulders and wooded banks, under a bridge (Shen Zhou).
BROOK = (
    Part(far_range, x=(0.75, 0.95), foot=0, width=500, rise=(0.4, 0.7), crag=0.6),
    Part(plain, x=1, foot=0.34),
    Part(mountain, x=(0.1, 0.24), foot=(0.16, 0.24), width=(600, 800), rise=(0.85, 1.4), crag=0.8),
    Part(falls, x=(0.42, 0.5), foot=(0.26, 0.32), width=340, rise=(0.55, 0.7), crag=0.7),
    Part(river, width=(-40, 60)),
    Part(woods, aside=220, forward=4, width=200, height=50),
    Part(house, aside=(-290, -240), forward=50, height=(42, 52), chance=0.5),
    Part(rocks, x="course", foot=(0.42, 0.48), aside=(80, 100), height=(28, 38)),
    Part(crossing, x="course", foot=(0.66, 0.74), height=(30, 40), near=True, chance=0.75),
    Part(rocks, x="course", foot=0.98, aside=(-220, -180), height=(60, 84), near=True),
    Part(near_bank, x=(0.86, 0.94), foot=1, width=300, height=(220, 300), near=True),
)

# Tall trees on the near bank, a wide empty river, and low hills beyond (Ni Zan).
TWO_BANKS = (
    Part(far_range, x=(0.15, 0.4), foot=0, width=600, height=(50, 90), crag=0.25),
    Part(massif, x=(0.6, 0.78), foot=(0.1, 0.18), width=(560, 760), height=(110, 180), rise=0.75, crag=(0.35, 0.6)),
    Part(shore, aside=-60, forward=-8, width=820, height=34),
    Part(woods, aside=-130, forward=10, width=120, height=26),
    Part(shore, x=(0.65, 0.9), foot=(0.36, 0.52), width=(130, 240), height=18),
    Part(rocks, forward=8, height=(18, 28)),
    Part(near_bank, x=(0.2, 0.34), foot=1, width=(420, 520), height=(185, 240), near=True),
    Part(pavilion, aside=(140, 165), forward=-34, height=(54, 66), near=True, chance=0.7),
)
# Great rocks and trees in one corner, and the rest left to distance (Ma Yuan).
ONE_CORNER = (
    Part(far_range, x=(0.55, 0.8), foot=0, width=620, rise=(0.45, 0.75), crag=0.75),
    Part(headland, x=(0.72, 0.92), foot=(0.2, 0.34), width=280, height=(50, 100)),
    Part(mountain, x=(0.02, 0.12), foot=0.78, width=360, height=(215, 330), crag=1, near=True),
    Part(near_bank, x=(0.2, 0.28), foot=1, width=500, height=(195, 230), near=True),
    Part(onlooker, aside=(170, 200), forward=-36, near=True, chance=0.6),
    Part(rocks, x=(0.04, 0.14), foot=0.97, height=(84, 120), near=True),
)
# Low headlands that zigzag into the distance, with a hamlet on one (Dong Yuan).
HEADLANDS = (
    Part(far_range, x=(0.5, 0.8), foot=0, width=700, height=(60, 110), crag=0.3),
    Part(headland, x=(0.15, 0.34), foot=(0.08, 0.14), width=(420, 560), height=(120, 190), rise=0.75),
    Part(settled_headland, x=(0.7, 0.9), foot=(0.38, 0.48), width=(400, 540), height=(50, 95)),
    Part(near_bank, x=(0.1, 0.28), foot=1, width=(260, 360), height=(110, 170), near=True),
)
# Old trees and great rocks, and hardly anything else (Zhao Mengfu).
OLD_TREES = (
    Part(far_range, x=(0.7, 0.95), foot=0, width=500, height=(40, 90), crag=0.3),
    Part(headland, x=(0.8, 0.95), foot=(0.1, 0.25), width=340, height=(60, 120), needs_width=_WIDE),
    Part(slope, x=(0.22, 0.34), foot=1.1, width=(1100, 1400), height=(180, 240), near=True),
    Part(rocks, aside=(-40, 0), forward=(-150, -110), height=(105, 150), near=True),
    Part(grove, aside=(110, 140), forward=(-140, -115), height=(270, 300), near=True),
    Part(grove, aside=(-170, -120), forward=(-90, -60), height=(170, 260), near=True, chance=0.6),
    Part(rocks, aside=(220, 320), forward=-44, height=(56, 90), near=True),
)
# A row of trees and a pavilion on a low bank, before open water (Zhao Lingrang).
RIVER_BANK = (
    Part(far_range, x=(0.6, 0.9), foot=0, width=600, height=(40, 80), crag=0.2),
    Part(shore, x=(0.6, 0.9), foot=(0.04, 0.12), width=720, height=34),
    Part(woods, aside=(0, 80), forward=16, width=200, height=(30, 54)),
    Part(near_bank, x=(0.18, 0.3), foot=1, width=(720, 900), height=(230, 300), near=True),
    Part(pavilion, aside=(230, 270), forward=(-44, -30), height=(66, 82), near=True),
)
# A village on a stream, with a bridge, under low hills (Zhao Lingrang).
RIVER_VILLAGE = (
    Part(far_range, x=(0.55, 0.85), foot=0, width=700, height=(70, 120), crag=0.3),
    Part(plain, x=0.9, foot=0.3),
    Part(massif, x=(0.14, 0.3), foot=(0.16, 0.22), width=(620, 760), height=(120, 170), crag=(0.3, 0.55)),
    Part(river, x=(0.66, 0.74), foot=0.1, width=(-120, -40)),
    Part(woods, x=(0.88, 0.96), foot=(0.24, 0.32), width=190, height=42),
    Part(village, x=(0.27, 0.33), foot=(0.5, 0.55), height=(36, 42)),
    Part(grove, aside=(-230, -200), forward=4, height=(115, 140)),
    Part(crossing, x="course", foot=(0.62, 0.7), height=(28, 36), near=True),
    Part(near_bank, x=(0.86, 0.94), foot=1, width=220, height=(170, 230), near=True),
    Part(rocks, x=(0.06, 0.2), foot=0.98, height=(44, 64), near=True),
)
# A road along the shore, past old trees, to a far hamlet (Li Cheng).
COUNTRY_ROAD = (
    Part(far_range, x=(0.6, 0.85), foot=0, width=700, height=(70, 130), crag=0.35),
    Part(plain, x=0.56, foot=0.3),
    Part(massif, x=(0.26, 0.36), foot=(0.28, 0.32), width=(600, 700), height=(150, 210), crag=(0.4, 0.7)),
    Part(hamlet, x=(0.46, 0.5), foot=(0.42, 0.46), height=30),
    Part(road, forward=4, width=(-70, -20)),
    Part(walker, x="course", foot=(0.68, 0.82), near=True),
    Part(near_bank, x=(0.08, 0.16), foot=1, width=(300, 360), height=(250, 310), near=True),
    Part(rocks, x=(0.62, 0.68), foot=(0.9, 0.98), height=(44, 66), near=True),
)

LAYOUTS: dict[str, tuple[Layout, ...]] = {
    "high": (MONUMENT, CLIFF, SPIRES, MOUNTAIN_FACE, PASS, WATERFALL, PRECIPICE),
    "deep": (GORGE, MOUNTAIN_VILLAGE, CLOUDY_RANGES, DRAGON_VEIN, BROOK, RETREAT),
    "level": (RIVER_VILLAGE, ONE_CORNER, HEADLANDS, OLD_TREES, RIVER_BANK, COUNTRY_ROAD, TWO_BANKS),
}
HORIZONS = {"high": (0.54, 0.64), "deep": (0.33, 0.42), "level": (0.34, 0.5)}
"""The range of the horizon's height, as shares of the picture from the top."""
