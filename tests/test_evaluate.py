import json
from collections import OrderedDict
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

torch = pytest.importorskip("torch")
from scipy import linalg, special  # noqa: E402

from brushwork.cli import run  # noqa: E402
from brushwork.evaluation import classifier, networks  # noqa: E402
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


@pytest.fixture
def small_networks(monkeypatch):
    """In place of the downloads: the same stage names, and a few hundred weights."""

    def pretrained(name, num_classes, **options):
        nn = torch.nn
        torch.manual_seed(1)
        stages = OrderedDict(pool=nn.AdaptiveAvgPool2d(2), layer4=nn.Conv2d(3, 8, 1), Mixed_7c=nn.Conv2d(8, 8, 2))
        head = nn.Linear(8, num_classes) if num_classes else nn.Identity()
        return nn.Sequential(stages | {"flat": nn.Flatten(), "fc": head}).eval().requires_grad_(False)

    monkeypatch.setattr(networks.backbones, "pretrained", pretrained)
    monkeypatch.setattr(classifier, "pretrained", pretrained)


def fill(folder, pattern, swap=False):
    rng = np.random.default_rng(0)
    for artist, colour in zip(COLOURS, list(COLOURS.values())[:: -1 if swap else 1], strict=True):
        for index in range(5):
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
    ):
        assert run(["evaluate", *arguments, "--real", real, "-o", str(tmp_path / "out")]) == 1
        assert complaint in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
