"""In Chromium: correcting the maps of a data set."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from brushwork.maps.components import Component, map_image
from brushwork.maps.dataset import InkDataset

from .studio_pages import blocked, choose, drag, labels, port_of, press, serving, warns_on_closing

TREE, WATER = Component.CLOSE_TREE, Component.WATER


@pytest.fixture
def dataset(tmp_path):
    dataset = InkDataset.create(tmp_path / "set")
    for name in ("<b>a & b", "second"):
        for path, image in [
            (dataset.painting_path(name), Image.new("RGB", (300, 200), "grey")),
            (dataset.map_path(name), map_image(np.zeros((200, 300)))),
        ]:
            path.parent.mkdir(exist_ok=True)
            image.save(path)
    return dataset


@pytest.fixture
def first_map(dataset):
    return dataset.map_path(dataset.names[0])


@pytest.fixture
def labeller(page, tmp_path, dataset):
    with serving(tmp_path, dataset=dataset) as url:
        page.goto(url)
        says(page, "No changes")
        yield page


def says(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def across(path):
    """The stored labels a fifth, a half and four fifths of the way across."""
    return np.asarray(Image.open(path))[100, [60, 150, 240]].tolist()


def test_labelling_saves_corrections_into_the_data_set(page, tmp_path, dataset):
    with serving(tmp_path, dataset=dataset) as url:
        page.goto(url)
        expect(page.locator("#status")).to_have_text("No changes")
        expect(page.locator("#painting-name")).to_contain_text("<b>a & b")
        choose(page, "Excluded")
        drag(page, (0.5, 0.5))
        page.get_by_role("button", name="Next").click()
        expect(page.locator("#status")).to_have_text("No changes")
        assert not labels(page).any()
    first, second = (np.asarray(Image.open(dataset.map_path(name))) for name in dataset.names)
    assert (first[100, 150], first[0, 0]) == (Component.EXCLUDED, Component.SKY)
    assert not second.any()


def test_corrections_and_a_turn_made_during_an_outage_happen_when_the_studio_is_back(
    page, tmp_path, dataset, first_map
):
    with serving(tmp_path, dataset=dataset) as url:
        page.goto(url)
        says(page, "No changes")
    drag(page, (0.2, 0.5))
    says(page, "not running")
    assert warns_on_closing(page)
    with serving(tmp_path, port_of(url), dataset):
        says(page, "Saved")
    assert across(first_map) == [TREE, 0, 0]
    press(page, "Next")
    says(page, "not running")
    with serving(tmp_path, port_of(url), dataset):
        says(page, "No changes")
    assert not labels(page).any()


def test_an_unwritable_map_stays_on_the_desk_until_it_is_saved(labeller, first_map):
    with blocked(first_map.parent):
        drag(labeller, (0.2, 0.5))
        expect(labeller.locator("#notices")).to_contain_text("Your map is not saved")
        press(labeller, "Next")
        expect(labeller.locator("#toast")).to_contain_text("Your map is not saved")
        expect(labeller.locator("#painting-name")).to_have_value(first_map.stem)
    says(labeller, "Saved")
    assert across(first_map) == [TREE, 0, 0]


@pytest.mark.parametrize(("way_out", "rest"), [("Add my strokes to that map", WATER), ("Replace it with mine", 0)])
def test_a_conflict_has_ways_out_that_keep_the_strokes(labeller, first_map, way_out, rest):
    drag(labeller, (0.8, 0.5))
    says(labeller, "Saved")
    map_image(np.full((200, 300), WATER)).save(first_map)
    drag(labeller, (0.2, 0.5))
    expect(labeller.locator("#notices")).to_contain_text("changed elsewhere")
    assert across(first_map) == [WATER] * 3
    press(labeller, way_out)
    says(labeller, "Saved")
    assert across(first_map) == [TREE, rest, rest or TREE]
    assert np.array_equal(labels(labeller), Image.open(first_map))


def test_a_missing_map_starts_excluded_and_a_damaged_one_is_replaced_only_if_asked(page, tmp_path, dataset, first_map):
    first_map.unlink()
    dataset.map_path("second").write_bytes(b"damaged")
    with serving(tmp_path, dataset=dataset) as url:
        page.goto(url)
        expect(page.locator("#no-map")).to_contain_text("has no map yet")
        drag(page, (0.2, 0.5))
        says(page, "Saved")
        assert across(first_map) == [TREE, Component.EXCLUDED, Component.EXCLUDED]
        press(page, "Next")
        expect(page.locator("#no-map")).to_contain_text("cannot be read")
        drag(page, (0.8, 0.5))
        expect(page.locator("#notices")).to_be_visible()
        assert dataset.map_path("second").read_bytes() == b"damaged"
        press(page, "Replace it with mine")
        says(page, "Saved")
        assert across(dataset.map_path("second"))[2] == TREE


def test_a_damaged_painting_is_named_and_can_be_passed(labeller, dataset):
    dataset.painting_path("second").write_bytes(b"damaged")
    press(labeller, "Next")
    says(labeller, "second.png is not a picture")
    expect(labeller.locator("#map")).to_be_hidden()
    press(labeller, "Previous")
    says(labeller, "No changes")
    expect(labeller.locator("#map")).to_be_visible()


def test_the_list_of_paintings_leaves_the_keys_to_the_desk(labeller):
    paintings = labeller.locator("#painting-name")
    paintings.focus()
    paintings.select_option("second")
    expect(paintings).not_to_be_focused()
    paintings.focus()
    labeller.keyboard.press("l")
    expect(labeller.get_by_role("radio", name="Lasso fill")).to_be_checked()
