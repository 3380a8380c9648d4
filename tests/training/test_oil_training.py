import csv
import io
from collections import Counter

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from brushwork.cli import run
from brushwork.errors import BrushworkError
from brushwork.metadata import read_table
from brushwork.painters.oil.attributes import oil_attributes
from brushwork.painters.oil.painter import paint_oil
from brushwork.runtime.model import load_model
from brushwork.training.mmd import MMDLoss
from brushwork.training.oil.catalogue import Painting, list_paintings
from brushwork.training.oil.dataset import KNOWN_BRUSHES, Index, describe
from brushwork.training.oil.generator import Generator, _retouched
from brushwork.training.oil.manners import with_fitted_manners
from brushwork.training.oil.presets import PRESETS
from brushwork.training.oil.recipe import OilRecipe
from brushwork.training.oil.samples import Crops, Sampler
from brushwork.training.presets import oil_recipe
from brushwork.training.running_mean import RunningMeanError
from brushwork.training.strokes import stroke_loss


@pytest.mark.parametrize("preset", ["compact", "published", "multi-attribute"])
def test_a_model_trained_on_folders_paints_under_their_names(oil_set, small_presets, tmp_path, preset):
    model = tmp_path / "model"
    assert run(["train", "oil", str(oil_set), "-o", str(model), "--preset", preset, "--steps", "2"]) == 0
    assert oil_attributes(model).attributes == {"artist": ["Ada Lune", "monet"], "medium": ["gouache", "oil"]}
    photo = tmp_path / "photos/1.png"
    one, other = (
        paint_oil(photo, artist, attributes={"medium": "oil"}, stroke_size=4, model=model)
        for artist in ("ada-lune", "Monet")
    )
    assert one.size == (90, 80)
    assert one.tobytes() != other.tobytes()


def test_a_resumed_run_keeps_its_brushes_and_refuses_other_names(oil_set, small_presets, tmp_path, monkeypatch):
    model, brushes = tmp_path / "model", tmp_path / "mine.toml"
    brushes.write_text('[artist]\n"Ada Lune" = { width = 7 }\n')
    monkeypatch.setattr(OilRecipe, "export", lambda *_: None)  # as when a run is killed
    assert run(["train", "oil", str(oil_set), "-o", str(model), "--brushes", str(brushes), "--steps", "1"]) == 0
    assert oil_recipe(oil_set, model).vocabulary.brushes["artist"]["Ada Lune"] == {"width": 7}

    index = oil_set / "oil-dataset.json"
    index.write_text(index.read_text().replace("Ada Lune", "zoe"))
    with pytest.raises(BrushworkError, match="artist Ada Lune is gone; artist zoe is new"):
        oil_recipe(oil_set, model)


def test_the_declared_halo_covers_what_the_compact_generator_sees():
    generator = Generator(PRESETS["compact"].forward, 3, 0).eval()
    torch.nn.init.normal_(generator.head.weight)
    for column in range(128, 128 + generator.multiple):
        pictures = torch.rand(1, 3, 16, 272, requires_grad=True)
        generator(pictures)[..., column].sum().backward()
        assert (pictures.grad.abs().sum((0, 1, 2)).nonzero() - column).abs().max() <= generator.halo


def test_rare_combinations_neither_vanish_nor_dominate(tmp_path):
    counts = {("a", "common"): 300, ("a", "rare"): 1, ("b", "common"): 5}
    paintings = [Painting("", {"artist": a, "genre": g}) for (a, g), count in counts.items() for _ in range(count)]
    sampler = Sampler(
        tmp_path,
        Index(paintings, []),
        describe(paintings, KNOWN_BRUSHES),
        Crops(batch=4, photo=(8, 8), painting=(8, 8)),
        None,
    )
    rng = np.random.default_rng(0)
    drawn = Counter(sampler.combinations[each] for _ in range(1000) for each in sampler.draw_combinations(rng))
    assert drawn["b", "common"] == 1000 * 4 / 2
    assert 0.015 < drawn["a", "rare"] / drawn["b", "common"] < 0.1


def test_the_running_error_settles_on_the_difference_of_averages():
    gap, zero = RunningMeanError(1, 1, 1), torch.zeros(1, dtype=torch.long)
    for step in range(400):
        found = gap(torch.tensor([[5.0]]), torch.tensor([[step % 2 * 4.0]]), zero, zero)
    assert found.item() == pytest.approx(3, abs=0.02)


def test_the_compact_generator_cannot_draw_a_fence_in_a_clear_sky():
    torch.manual_seed(0)
    pictures, outputs = torch.full((1, 6, 128, 128), 0.7), torch.zeros(1, 7, 64, 64)
    pictures[..., 64:, :] = 0.3
    pictures[..., 88:, :] += 0.4 * torch.rand(40, 128)
    outputs[:, :3] = torch.sin(torch.arange(64) * torch.pi / 4)
    ripple = _retouched(pictures, outputs).sub(pictures[:, :3])[0, 0, :, 32:-32].std(1)
    assert ripple[:72].max() < 0.1 * ripple[100:].min()


def test_the_mmd_loss_spreads_like_pictures_over_the_real_ones():
    torch.manual_seed(0)
    real, made = torch.randn(200, 2) + 1, (0.05 * torch.randn(48, 2)).requires_grad_()
    gap, optimiser = MMDLoss(real, torch.zeros(200)), torch.optim.Adam([made], 0.05)
    for _ in range(60):
        optimiser.zero_grad()
        gap(made, torch.zeros(48, dtype=torch.long)).backward()
        optimiser.step()
    assert torch.allclose(made.mean(0), real.mean(0), atol=0.25) and torch.allclose(made.std(0), real.std(0), atol=0.3)


def test_the_stroke_loss_allows_a_new_palette_but_not_wiping():
    strokes = torch.rand(1, 3, 32, 32, generator=torch.Generator().manual_seed(0))
    assert stroke_loss(strokes * 1.3 + 0.2, strokes) < 0.01
    assert stroke_loss(strokes * 0.3, strokes) > 0.5


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    rows=st.lists(st.tuples(*[st.text('aé ,;"\t1', max_size=6).map(lambda text: f"x{text}x")] * 2), max_size=4),
    separator=st.sampled_from(",;\t"),
    title=st.sampled_from(["", "\ufeff", "My paintings, 2024\n\n", "\ufeffsep=;\r\n"]),
    headings=st.sampled_from([("file", "artist"), (" File", "ARTIST ")]),
)
def test_a_table_reads_back_however_it_was_saved(tmp_path_factory, rows, separator, title, headings):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([headings, ("", ""), *rows, ()])
    path = tmp_path_factory.getbasetemp() / "table.csv"
    path.write_bytes((title + text.getvalue()).encode())
    assert [(row.cell("file"), row.cell("artist")) for row in read_table(path, ["file", "artist"])] == rows


def test_a_table_gives_spellings_one_value_and_leaves_out_held_out_rows(tmp_path):
    (tmp_path / "metadata.csv").write_text(
        "file;artist;genre;split;subject\na\\1.jpg;Van Gogh;;train;Field\n2.jpg;van-gogh;x;;\n3.jpg;Monet;x;VAL;\n"
    )
    assert list_paintings(tmp_path, favoured={"subject": ["field"]}) == [
        Painting(str(tmp_path / "a/1.jpg"), {"artist": "Van Gogh", "genre": "unknown"}, 6),
        Painting(str(tmp_path / "2.jpg"), {"artist": "Van Gogh", "genre": "x"}),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Title\nfile;painter\n", "no column named artist; its columns are file, painter"),
        (b"file,artist\n1.jpg,Gogh, van\n", "line 2: more cells than columns"),
        (b"file,artist\n,Monet\n", "line 2: the file cell is empty"),
        (b"file,artist\n1.jpg,C\xe9zanne\n", "save it as CSV UTF-8"),
        (b"file,artist\n", "no paintings"),
    ],
)
def test_a_bad_table_is_explained(tmp_path, content, message):
    (tmp_path / "metadata.csv").write_bytes(content)
    with pytest.raises(BrushworkError, match=message):
        list_paintings(tmp_path)


def test_fine_tuning_adds_an_artist_and_holds_the_old_ones(oil_set, tmp_path, capsys):
    dataset = oil_set
    model, photo = tmp_path / "model", tmp_path / "photos/1.png"
    assert run(["train", "oil", str(dataset), "-o", str(model), "--from", "oil", "--steps", "1"]) == 1
    assert "no attribute 'medium'" in capsys.readouterr().err
    for artist in ("Ada Lune", "Van Gogh"):
        (tmp_path / "mine" / artist).mkdir(parents=True)
        Image.open(photo).save(tmp_path / "mine" / artist / "1.png")
    assert run(["prepare", "oil", str(tmp_path / "mine"), "--photos", str(photo.parent), "-o", str(dataset)]) == 0

    recipe = OilRecipe(dataset, start=load_model("oil"))
    batch = {key: torch.from_numpy(value) for key, value in recipe.batch(np.random.default_rng(0)).items()}
    lacking = len(oil_attributes().attributes["artist"])  # but for Van Gogh, who is the fourth
    assert batch["old_attributes"][0, :lacking].sum() - batch["old_attributes"][0, 3] == 1, (
        "only artists that the new paintings lack are rehearsed"
    )
    recipe.export(recipe.trained["painter"], model, {})
    assert oil_attributes(model).attributes["artist"] == [*oil_attributes().attributes["artist"], "Ada Lune"]
    before, after = (np.asarray(paint_oil(photo, "picasso", stroke_size=4, model=each), int) for each in (None, model))
    assert np.abs(before - after).max() <= 1
    with torch.no_grad():
        recipe.trained["painter"].head.bias += 0.5
    assert dict(recipe.updates(batch, 0))["generators"]["rehearsal"] > 1


def test_each_name_gets_its_own_palette_and_brush_unless_it_has_one(tmp_path):
    photo = np.random.default_rng(0).integers(0, 256, (40, 40, 3), np.uint8)
    brown = (photo.mean(2, keepdims=True) * (0.6, 0.45, 0.25)).astype(np.uint8)
    files = {"Ada": brown, "monet": photo, "picasso": photo}
    for name, pixels in files.items():
        Image.fromarray(pixels).save(tmp_path / f"{name}.png")
    paintings = [Painting(f"{artist}.png", {"artist": artist, "period": "unknown"}) for artist in files]
    listed = describe(paintings, KNOWN_BRUSHES)
    fitted = with_fitted_manners(listed, tmp_path, paintings, {("artist", "picasso")}, {("artist", "monet")})
    assert fitted.palettes["artist"].keys() == {"Ada", "monet"} and not fitted.palettes["period"]
    assert all(red >= green >= blue for red, green, blue in fitted.palettes["artist"]["Ada"])
    assert any(fitted.brushes["artist"].pop("Ada").values())
    assert fitted.brushes["artist"].items() < listed.brushes["artist"].items()
