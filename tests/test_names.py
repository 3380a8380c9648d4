import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import brushwork
from brushwork.names import name_key, spelled_alike
from brushwork.runtime.blends import resolve_blend


@pytest.mark.parametrize(
    "names",
    [("ゴッホ", "コッホ"), ("राम", "रीमा"), ("ปู", "ปี"), ("கலா", "கிலி"), ("Зайка", "Заика"), ("Gray", "Grey")],
    ids=["voicing", "devanagari", "thai", "tamil", "cyrillic", "surnames"],
)
def test_different_names_stay_apart(names):
    assert spelled_alike(names) == list(names)
    assert [resolve_blend(name, names, "artist") for name in names] == [{name: 1} for name in names]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("cezanne", "Cézanne"),
        ("le pho", "Lê Phổ"),
        ("ｺﾞｯﾎ", "ゴッホ"),
        ("θεοτοκοπουλος", "Θεοτοκόπουλος"),
        ("Рерих", "Рёрих"),
        ("محمود", "مَحْمُود"),
        ("葛飾", "葛\U000e0100飾"),
        ("Watercolor", "water-colour"),
        ("blue grey", "Blue-Gray"),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, stored):
    assert resolve_blend(typed, ["other", stored], "artist") == {stored: 1}


def test_a_shipped_style_is_found_in_american_spelling():
    assert resolve_blend("light-color", brushwork.ink_styles(), "style") == {"light-colour": 1}


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(max_codepoint=0x30FF), max_size=8))
def test_a_name_is_the_same_composed_or_decomposed(name):
    assert name_key(unicodedata.normalize("NFC", name)) == name_key(unicodedata.normalize("NFD", name))
