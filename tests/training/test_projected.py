import pytest
import timm
import torch
from torch.optim import Adam

from brushwork.training import features
from brushwork.training.backbones import RESNET
from brushwork.training.ink.nearest_patches import NearestPatchLoss
from brushwork.training.projected import FeatureBank, ProjectedDiscriminator, RealBatch, View, pooled_moments


@pytest.fixture
def bank(monkeypatch):
    """It has seen pictures that are dark (kind 0) on the left and grainy (kind 2) on the right."""
    monkeypatch.setattr(features, "pretrained", lambda name, **options: timm.create_model(name, **options).eval())
    torch.manual_seed(0)
    shown = RealBatch(halves(), KINDS.expand(4, 1, -1, -1), torch.zeros(4, dtype=torch.long))
    return FeatureBank([View(RESNET, (0,), 32, share=0.5)], [shown], kinds=3, classes=2)


KINDS = torch.tensor([[[[0, 0, 2, 2]]]]).expand(1, 1, 4, 4)


def halves():
    return torch.cat([torch.zeros(4, 1, 64, 32), torch.rand(4, 1, 64, 32)], 3)


def test_a_patch_is_compared_with_real_ones_of_its_kind_or_else_with_any(bank):
    dark, unseen, grainy = (bank.memories[0](torch.full((400,), kind)).float().mean(0) for kind in range(3))
    assert (dark - grainy).norm() > 4 * (unseen - (dark + grainy) / 2).norm()


def test_a_class_that_the_paintings_lack_takes_the_mean_of_all(bank):
    assert torch.allclose(bank.usual[1], bank.moments.mean(0), atol=1e-4)


def test_the_discriminator_learns_that_the_right_marks_in_the_wrong_place_are_wrong(bank):
    heads, kinds = ProjectedDiscriminator(bank.channels, torch.eye(3)), KINDS.expand(4, 1, -1, -1)
    with torch.no_grad():
        right, swapped = (bank.patches(bank(pictures), kinds) for pictures in (halves(), halves().flip(3)))
    optimiser = Adam(heads.parameters(), 3e-3)
    for _ in range(40):
        optimiser.zero_grad()
        bank.discriminator_loss(heads, swapped, 4).backward()
        optimiser.step()
    assert heads(right)[0].mean() > heads(swapped)[0].mean() + 1


def test_the_nearest_patch_loss_tires_of_one_answer():
    torch.manual_seed(0)
    real = torch.randn(300, 8)
    loss = NearestPatchLoss(real)
    losses = [loss(real[:1]).item() for _ in range(200)]
    assert losses[0] < 1e-5 and losses[-1] > 0.05


def test_some_stages_are_those_of_the_whole_pass(bank):
    pictures = halves()
    assert torch.equal(bank.only([0], pictures)[0], bank(pictures)[0])
    assert torch.allclose(bank.means([0], pooled_moments(bank(pictures)))[0], bank(pictures)[0].mean((2, 3)), atol=1e-4)
