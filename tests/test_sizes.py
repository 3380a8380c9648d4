import numpy as np
import pytest

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent, check_size, resolve_size

WIDE, TALL = Extent(600, 400), Extent(400, 600)


@pytest.mark.parametrize(
    ("size", "natural", "dpi", "extent"),
    [
        ("40x50cm", WIDE, None, (4724, 5906)),
        (" 40 cm × 50 CM ", WIDE, None, (4724, 5906)),
        ("400x500mm", WIDE, 150, (2362, 2953)),
        ("8x10in", WIDE, None, (2400, 3000)),
        ('8.5x11"', WIDE, 100, (850, 1100)),
        ("6 inches", WIDE, None, (1800, 1200)),
        ("A3", TALL, None, (3508, 4961)),
        ("a3", WIDE, None, (4961, 3508)),
        ("A4 portrait", WIDE, 72, (595, 842)),
        ("letter-landscape", TALL, None, (3300, 2550)),
        ("40x50px", WIDE, 300, (40, 50)),
        ("4961x7016", WIDE, 300, (4961, 7016)),
        ("40x50", WIDE, None, (40, 50)),
    ],
)
def test_sizes_come_to_pixels(size, natural, dpi, extent):
    check_size(size, dpi)
    assert resolve_size(size, natural, dpi) == extent


@pytest.mark.parametrize("seed", range(20))
def test_a_print_measures_what_was_asked_in_any_unit(seed):
    width, height, dpi = np.random.default_rng(seed).integers(30, 600, 3).tolist()
    for size in (f"{width}x{height}mm", f"{width / 10}x{height / 10}cm", f"{width / 25.4:.6f}x{height / 25.4:.6f}in"):
        assert resolve_size(size, WIDE, dpi) == pytest.approx((width / 25.4 * dpi, height / 25.4 * dpi), abs=0.501)


@pytest.mark.parametrize(
    ("size", "dpi", "cause"),
    [
        ("40x50", 300, "40x50cm or 40x50in"),
        ((8, 10), 150, "needs a unit"),
        ("297x210", 300, "297x210mm"),
        ("A0", 600, "lower dpi"),
        ("A4", float("nan"), "dpi must be"),
        *((size, None, "is not WIDTHxHEIGHT") for size in ("40cmx50in", "40cmx50", "0x5cm", "4.5x6", "A9", "cm", 2.5)),
    ],
)
def test_a_size_that_is_unclear_is_refused(size, dpi, cause):
    with pytest.raises(BrushworkError, match=cause):
        check_size(size, dpi)
