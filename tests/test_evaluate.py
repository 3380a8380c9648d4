import json
from collections import OrderedDict
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

torch = pytest.importorskip("torch")
from scipy import linalg, spatial, special  # noqa: E402

from brushwork.cli import run  # noqa: E402
from brushwork.evaluation import classifier, networks, statistics  # noqa: E402
from brushwork.evaluation.folders import paintings_in, pictures_in  # noqa: E402
from brushwork.evaluation.statistics import frechet_distance, inception_score, kernel_distance  # noqa: E402

COLOURS = {"monet": (40, 90, 210), "van-gogh": (230, 200, 30)}


def features(seed, count, channels, shift=0.0):
    return np.random.default_rng(seed).normal(shift, 1, (count, channels))


def unbiased_kid(real, made):
    def kernel(a, b):
        return (a @ b.T / a.shape[1] + 1) ** 3

    within = sum(kernel(a, a)[~np.eye(len(a), dtype=bool)].mean() for a in (real, made))
    return within - 2 * kernel(real, made).mean()


@pytest.mark.parametrize("seed", range(3))
def test_fid_agrees_with_scipy(seed):
    real, made = features(seed, 90, 12), features(seed + 9, 70, 12, 0.4) * 1.3
    a, b = np.cov(real.T), np.cov(made.T)
    expected = np.square(real.mean(0) - made.mean(0)).sum() + np.trace(a + b - 2 * linalg.sqrtm(a @ b).real)
    assert frechet_distance(torch.tensor(real), torch.tensor(made)) == pytest.approx(expected, rel=1e-8)


def test_fid_is_right_with_fewer_pictures_than_channels():
    real, made = features(0, 9, 200), features(1, 14, 200, 0.3)
    a, b = ((x - x.mean(0)) / np.sqrt(len(x) - 1) for x in (real, made))
    spread = np.square(a).sum() + np.square(b).sum() - 2 * linalg.svdvals(a @ b.T).sum()
    expected = np.square(real.mean(0) - made.mean(0)).sum() + spread
    assert frechet_distance(torch.tensor(real), torch.tensor(made)) == pytest.approx(expected, rel=1e-6)


def test_kid_agrees_with_the_whole_set_estimate_and_its_interval_matches_the_scatter():
    pairs = [(features(seed, 120, 8), features(seed + 999, 120, 8, 0.6)) for seed in range(150)]
    estimates = [unbiased_kid(*pair) for pair in pairs]
    values, margins = zip(*(kernel_distance(*map(torch.tensor, pair)) for pair in pairs[:5]), strict=True)
    assert values == pytest.approx(estimates[:5], rel=0.05)
    assert np.mean(margins) == pytest.approx(1.96 * np.std(estimates), rel=0.3)


def test_inception_score_agrees_with_its_definition():
    logits = features(0, 30, 4) * 3
    chances = special.softmax(logits, 1)
    expected = np.exp(special.rel_entr(chances, chances.mean(0)).sum(1).mean())
    assert inception_score(torch.tensor(logits)) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_mmd_agrees_with_its_definition(seed):
    real, made = features(seed, 30, 6), features(seed + 9, 20, 6, 0.7)
    width = np.median(spatial.distance.cdist(real, real, "sqeuclidean"))
    within = sum(np.exp(-spatial.distance.pdist(each, "sqeuclidean") / width).mean() for each in (real, made))
    expected = within - 2 * np.exp(-spatial.distance.cdist(real, made, "sqeuclidean") / width).mean()
    assert statistics.gaussian_mmd(torch.tensor(real), torch.tensor(made)) == pytest.approx(expected)


def test_a_subject_is_recognised_through_a_manner_that_outweighs_it():
    photos = torch.tensor(features(0, 6, 20))
    made = torch.cat([photos + 30 * torch.tensor(features(seed, 1, 20)) for seed in (1, 2)])
    assert statistics.nearest_subjects(photos, made, ["a"] * 6 + ["b"] * 6) == [*range(6)] * 2


def test_in_grey_the_same_ink_on_silk_and_on_paper_looks_alike():
    tones = np.tile(np.r_[np.linspace(0, 1, 20), np.ones(20)], (8, 1))[..., None]
    silk, paper = (
        np.asarray(networks.ink_in_grey(Image.fromarray((30 + tones * ground).astype(np.uint8))), int)
        for ground in ((160, 120, 60), (220, 220, 220))
    )
    assert np.abs(silk - paper).max() <= 3 and (silk[:, 0] == 0).all() and (silk[:, 18:] == 255).all()


@pytest.fixture
def small_networks(monkeypatch):
    """In place of the downloads: the same stage names, and a few hundred weights. Notes what each is shown."""
    nn, notes = torch.nn, SimpleNamespace(shown=[], inception={"mean": (0.5,) * 3, "std": (0.5,) * 3})

    class Stages(nn.Sequential):
        feature_info = SimpleNamespace(channels=lambda: [3, 8, 8, 8])

        def forward(self, pictures):
            pooled = self.pool(pictures)
            return [pooled, *[self.layer4(pooled)] * 3]

    def pretrained(name, num_classes=0, features_only=False, **options):
        torch.manual_seed(1)
        stages = OrderedDict(pool=nn.AdaptiveAvgPool2d(2), layer4=nn.Conv2d(3, 8, 1), Mixed_7c=nn.Conv2d(8, 8, 2))
        head = nn.Linear(8, num_classes) if num_classes else nn.Identity()
        network = Stages(stages) if features_only else nn.Sequential(stages | {"flat": nn.Flatten(), "fc": head})
        network.pretrained_cfg = notes.inception if "inception" in name else {"mean": (0.45,) * 3, "std": (0.225,) * 3}
        network.pool.register_forward_pre_hook(
            lambda _, inputs: notes.shown.extend((name, each[:, 0, 0]) for each in inputs[0])
        )
        return network.eval().requires_grad_(False)

    monkeypatch.setattr(networks.backbones, "pretrained", pretrained)
    monkeypatch.setattr(classifier, "pretrained", pretrained)
    monkeypatch.setattr(statistics, "_KID_PICTURES_DRAWN", 0)  # KID's precision has a test of its own
    return notes


def fill(folder, pattern, swap=False, count=5):
    rng = np.random.default_rng(0)
    for artist, colour in zip(COLOURS, list(COLOURS.values())[:: -1 if swap else 1], strict=True):
        for index in range(count):
            path = folder / pattern.format(artist=artist, index=index)
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.fromarray((colour + rng.integers(-20, 20, (2, 2, 3))).astype(np.uint8)).save(path)
    return str(folder)


def test_the_command_scores_flags_and_reports(tmp_path, small_networks, capsys):
    real = fill(tmp_path / "real", "{artist}/{index}.png")
    good = fill(tmp_path / "R&D", "{index}__{artist}.png")
    wrong = fill(tmp_path / "wrong", "{artist}/{index}.png", swap=True)
    Image.new("RGB", (9, 9)).save(tmp_path / "wrong" / "unnamed.png")
    description = {"format": 1, "kind": "oil", "preset": "compact", "multiple": 1, "halo": 0, "vocabulary": {}}
    (tmp_path / "model.json").write_text(json.dumps(description | {"provenance": {"trained_against": ["resnet18.tv"]}}))
    out = tmp_path / "out"
    arguments = ["evaluate", good, wrong, "--real", real, "--photos", wrong, "--artists", real, "-o", str(out), "--cpu"]
    assert run([*arguments, "--model", str(tmp_path)]) == 0

    systems = json.loads((out / "report.json").read_text())["systems"]
    first, second = ({figure["metric"]: figure for figure in system["figures"]} for system in systems)
    assert first["FID"]["value"] == pytest.approx(0, abs=1e-4) and second["FID"]["value"] > 0.01
    assert second["ArtFID (TOLGAN)"]["value"] == pytest.approx(second["FID"]["value"] / 2, abs=1e-4)
    assert (first["Artist accuracy"]["value"], second["Artist accuracy"]["value"]) == (1, 0)
    assert second["Artist accuracy"]["samples"] == {"results": 10, "train": 8, "val": 2}
    assert [name for name, figure in first.items() if figure["trained_against"]] == ["Artist accuracy"]
    assert capsys.readouterr().out.count("BIASED") == 2
    page = (out / "report.html").read_text()
    assert "R&amp;D" in page and "R&D" not in page and page.count("<img") == 31

    stored = min((out / "classifiers").iterdir())
    stored.write_bytes(b"half")
    assert run(arguments) == 1
    assert f"{stored} is damaged" in capsys.readouterr().err


def figures_of(out, *arguments):
    assert run(["evaluate", *map(str, arguments), "-o", str(out), "--cpu"]) == 0
    return {each["metric"]: each for each in json.loads((out / "report.json").read_text())["systems"][0]["figures"]}


def test_the_cards_figures_go_by_artist_subject_and_photo(tmp_path, small_networks):
    real = fill(tmp_path / "real", "{artist}/{index}.png", count=30)
    rows = [
        f"{artist}/{n}.png,{'Landscape' if n < 26 and artist == 'monet' else 'portrait'}"
        for artist in COLOURS
        for n in range(30)
    ]
    Path(real, "metadata.csv").write_text("\n".join(["file,subject", *rows]))
    made, photos = tmp_path / "made", tmp_path / "photos"
    made.mkdir(), photos.mkdir()
    tints = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]) * 15
    for index, tint in enumerate(tints):
        Image.new("RGB", (2, 2), tuple(tint + 128)).save(photos / f"{index}.png")
        # Every "van-gogh" is in Monet's colours, and two of them show each other's photo.
        for artist, shown in (("monet", tint), ("van-gogh", tints[(1, 0, 2, 3)[index]])):
            Image.new("RGB", (2, 2), tuple(shown + COLOURS["monet"])).save(made / f"{index}__{artist}.png")
    options = "--real", real, "--artists", real, "--photos", photos, "--metrics", "cards", "--subject", "landscape"
    figures = figures_of(tmp_path / "out", made, *options)
    assert figures["Photo recognised"]["by_artist"] == {"monet": 1, "van-gogh": 0.5}
    assert figures["Texture accuracy"]["by_artist"] == {"monet": 1, "van-gogh": 0}
    assert (figures["Photo recognised"]["value"], figures["Texture accuracy"]["value"]) == (0.75, 0.5)
    assert figures["DINOv2 MMD x1000 by artist"]["samples"] == {"results": 4, "real": 26}
    assert 0.9 < figures["Likeness"]["value"] < figures["Closest real cosine"]["value"] <= 1
    assert "FID" not in figures and not (tmp_path / "out/classifiers").exists()


def test_real_features_are_kept_until_the_picture_or_the_view_changes(tmp_path, small_networks):
    real, made = fill(tmp_path / "real", "{artist}/{index}.png"), fill(tmp_path / "made", "{index}.png", swap=True)

    def evaluated(*options):
        small_networks.shown.clear()
        figures = figures_of(tmp_path / "out", made, "--real", real, *options)
        return sum("dino" in name for name, _ in small_networks.shown), figures

    count, first = evaluated()
    assert count == 15 and evaluated() == (5, first)
    next((tmp_path / "out/features").glob("*dino*")).write_bytes(b"half")
    assert evaluated() == (15, first)
    Image.new("RGB", (2, 2)).save(tmp_path / "real/monet/0.png")
    assert evaluated()[0] == 6
    assert evaluated("--grey")[0] == 15
    assert all(len(pixel.unique()) == 1 for _, pixel in small_networks.shown)


def test_each_network_gets_its_own_scale_and_weights_tuned_on_another_are_not_used(tmp_path, small_networks):
    real = fill(tmp_path / "real", "{artist}/{index}.png")
    arguments = tmp_path / "out", real, "--real", real, "--artists", real
    figures_of(*arguments)
    level = max(np.array(Image.open(file))[0, 0].max() for file in Path(real).rglob("*.png")) / 255
    for backbone, mean, deviation in ((networks.INCEPTION, 0.5, 0.5), (networks.RESNET, 0.45, 0.225)):
        pixels = torch.stack([pixel for name, pixel in small_networks.shown if name == backbone.weights])
        assert pixels.max() == pytest.approx((level - mean) / deviation, rel=0.1)
    next((tmp_path / "out/classifiers").glob("inception*")).write_bytes(b"must not be read")
    small_networks.inception = {"mean": (0.4,) * 3, "std": (0.2,) * 3}
    assert figures_of(*arguments)["Inception Score"]["real_accuracy"] == 1


def test_metadata_gives_artists_and_splits(tmp_path):
    fill(tmp_path, "{artist}{index}.png")
    rows = [f"{artist}{n}.png,{artist},{'val' if n < 2 else 'train'}" for artist in COLOURS for n in range(5)]
    (tmp_path / "metadata.csv").write_text("\n".join(["file,artist,split", *rows]))
    paintings = paintings_in(tmp_path, per_artist=9)
    assert [file.stem for file in paintings.train["monet"]] == ["monet2", "monet3", "monet4"]
    assert pictures_in(tmp_path, None, "val") == paintings.val["monet"] + paintings.val["van-gogh"]


def test_test_rows_are_neither_learned_nor_checked_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fill(tmp_path, "{artist}{index}.png")
    splits = ("val", "Test", "train", "", "test")
    rows = [f"{tmp_path / artist}{n}.png,{artist},{split}" for artist in COLOURS for n, split in enumerate(splits)]
    Path("metadata.csv").write_text("\n".join(["file,artist,split", *rows]))
    train, val = paintings_in(Path(), per_artist=9)
    assert (train["monet"], val["monet"]) == ([Path("monet2.png"), Path("monet3.png")], [Path("monet0.png")])


def test_two_spellings_of_a_folder_are_one_artist(tmp_path):
    fill(tmp_path, "{artist}/{index}.png")
    (tmp_path / "Van Gogh").mkdir()
    (tmp_path / "van-gogh/0.png").rename(tmp_path / "Van Gogh/0.png")
    paintings = paintings_in(tmp_path, per_artist=9)
    assert {artist: len(files) for artist, files in paintings.train.items()} == {"Van Gogh": 4, "monet": 4}


def test_unusable_folders_are_named_before_any_network_loads(tmp_path, capsys):
    real, flat = fill(tmp_path / "real", "{artist}/{index}.png"), fill(tmp_path / "flat", "{index}.png")
    (tmp_path / "empty").mkdir()
    for arguments, complaint in (
        ([str(tmp_path / "empty")], "holds 0 pictures"),
        ([flat, "--artists", flat], "two or more artists"),
        ([flat, "--artists", real], "names its artist"),
        ([real, "--artists", real, "--subject", "landscape"], "25 or more paintings of landscape"),
    ):
        assert run(["evaluate", *arguments, "--real", real, "-o", str(tmp_path / "out")]) == 1
        assert complaint in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
