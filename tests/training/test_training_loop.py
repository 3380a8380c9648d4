import runpy
import signal
import socket
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from brushwork import BrushworkError
from brushwork.training import batches
from brushwork.training.loop import Run, train
from brushwork.training.recipe import Packing

SCRIPT = Path(__file__).with_name("toy_recipe.py")
Toy = runpy.run_path(str(SCRIPT))["Toy"]


def equal(one, other):
    one, other = load_file(one), load_file(other)
    return one.keys() == other.keys() and all(torch.equal(one[key], other[key]) for key in one)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    train(Toy, Run(folder, device="cpu"))
    return folder


def test_a_run_leaves_samples_and_a_board(unbroken):
    assert [path.name for path in (unbroken / "samples").iterdir()] == ["0000030.jpg"]
    assert any((unbroken / "tensorboard").iterdir())


def test_ctrl_c_saves_and_the_resumed_run_is_the_unbroken_one(tmp_path, unbroken):
    assert train(lambda: Toy({11: signal.SIGINT}), Run(tmp_path, device="cpu")).steps == 12
    assert (tmp_path / "exported-12").exists()
    assert train(Toy, Run(tmp_path, device="cpu")).steps == 30
    assert equal(tmp_path / "checkpoint.safetensors", unbroken / "checkpoint.safetensors")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_run_resumes(tmp_path, unbroken):
    assert subprocess.run([sys.executable, SCRIPT, tmp_path, "30", "17"]).returncode == -signal.SIGKILL
    # Step 16 would diverge, were it taken again.
    train(lambda: Toy({16: "diverge"}), Run(tmp_path, device="cpu"))
    assert equal(tmp_path / "checkpoint.safetensors", unbroken / "checkpoint.safetensors")


def test_a_diverged_run_keeps_its_last_good_model(tmp_path):
    with pytest.raises(BrushworkError, match=r"diverged at step 9; .* keeps step 8"):
        train(lambda: Toy({8: "diverge"}), Run(tmp_path, device="cpu", checkpoint_seconds=0))
    assert all(tensor.isfinite().all() for tensor in load_file(tmp_path / "exported-8").values())


def test_other_work_in_the_folder_is_not_overwritten(tmp_path):
    (tmp_path / "model.json").write_text("{}")
    with pytest.raises(BrushworkError, match="no run to resume"):
        train(Toy, Run(tmp_path, device="cpu"))
    (tmp_path / "checkpoint.safetensors").write_bytes(b"not a checkpoint")
    with pytest.raises(BrushworkError, match="damaged"):
        train(Toy, Run(tmp_path, device="cpu"))


def test_a_resumed_run_decays_its_learning_rate(tmp_path):
    train(lambda: Toy({3: signal.SIGINT}), Run(tmp_path, device="cpu"))
    recipe = Toy()
    optimisers = recipe.optimisers()
    recipe.optimisers = lambda: optimisers
    train(lambda: recipe, Run(tmp_path, device="cpu"))
    assert optimisers["painter"].param_groups[0]["lr"] == pytest.approx(0.05 * (1 - 0.95 * 14 / 15))


def test_a_run_in_sittings_is_the_unbroken_one(tmp_path, unbroken):
    assert train(Toy, Run(tmp_path, device="cpu", sitting_minutes=1e-9)).steps == 1
    assert train(lambda: Toy({20: signal.SIGTERM}), Run(tmp_path, device="cpu")).steps == 21
    train(Toy, Run(tmp_path, device="cpu"))
    assert equal(tmp_path / "checkpoint.safetensors", unbroken / "checkpoint.safetensors")


def test_a_packed_run_draws_each_batch_once_and_resumes_as_if_unbroken(tmp_path):
    class Packed(Toy):
        packing, drawn = Packing(batches=4, echoes=3), 0

        def batch(self, rng):
            Packed.drawn += 1
            return super().batch(rng)

    train(Packed, Run(tmp_path / "whole", device="cpu"))
    assert Packed.drawn == 4
    for events in ({8: signal.SIGINT}, {}):
        train(lambda events=events: Packed(events), Run(tmp_path / "broken", device="cpu"))
    assert equal(tmp_path / "whole/exported-30", tmp_path / "broken/exported-30")


def test_two_processes_keep_identical_weights_and_resume(tmp_path, unbroken):
    for steps in ("12", "30"):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        launch = [
            "-m",
            "torch.distributed.run",
            "--nproc-per-node=2",
            "--master-addr=127.0.0.1",
            f"--master-port={port}",
        ]
        subprocess.run([sys.executable, *launch, SCRIPT, tmp_path, steps], check=True, timeout=300)
        assert equal(tmp_path / "rank-0", tmp_path / "rank-1")
    # The second process saw other data, so the pair must have ended somewhere else than one alone.
    assert not equal(tmp_path / "exported-30", unbroken / "exported-30")


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked")
def test_workers_draw_what_one_process_would_even_after_opencv_has_used_its_threads():
    def draw(number):
        noise = np.random.default_rng(number).random((600, 600), np.float32)
        return {"blurred": cv2.GaussianBlur(noise, (0, 0), 3)}

    alone = [draw(number)["blurred"] for number in (3, 1, 2)]
    ahead = [each["blurred"] for each in batches._drawn_ahead(draw, (3, 1, 2))]
    assert np.array_equal(alone, ahead)
