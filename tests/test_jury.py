import pytest
import timm
import torch
from torch.optim import Adam

from brushwork.training import critic
from brushwork.training.backbones import RESNET
from brushwork.training.ink.patches import PatchTeacher
from brushwork.training.jury import Jury, PatchCritic, Shown, View


@pytest.fixture
def jury(monkeypatch):
    """It has seen pictures that are dark (kind 0) on the left and grainy (kind 2) on the right."""
    monkeypatch.setattr(critic, "pretrained", lambda name, **options: timm.create_model(name, **options).eval())
    torch.manual_seed(0)
    shown = Shown(halves(), KINDS.expand(4, 1, -1, -1), torch.zeros(4, dtype=torch.long))
    return Jury([View(RESNET, (0,), 32, share=0.5)], [shown], kinds=3, manners=2)


KINDS = torch.tensor([[[[0, 0, 2, 2]]]]).expand(1, 1, 4, 4)


def halves():
    return torch.cat([torch.zeros(4, 1, 64, 32), torch.rand(4, 1, 64, 32)], 3)


def test_a_patch_is_compared_with_real_ones_of_its_kind_or_else_with_any(jury):
    dark, unseen, grainy = (jury.memories[0](torch.full((400,), kind)).float().mean(0) for kind in range(3))
    assert (dark - grainy).norm() > 4 * (unseen - (dark + grainy) / 2).norm()


def test_a_manner_that_the_paintings_lack_takes_the_mean_of_all(jury):
    assert torch.allclose(jury.usual[1], jury.moments.mean(0), atol=1e-4)


def test_the_critic_learns_that_the_right_marks_in_the_wrong_place_are_wrong(jury):
    judge, kinds = PatchCritic(jury.channels, torch.eye(3)), KINDS.expand(4, 1, -1, -1)
    with torch.no_grad():
        right, swapped = (jury.patches(jury(pictures), kinds) for pictures in (halves(), halves().flip(3)))
    optimiser = Adam(judge.parameters(), 3e-3)
    for _ in range(40):
        optimiser.zero_grad()
        jury.critic_loss(judge, swapped, 4).backward()
        optimiser.step()
    assert judge(right)[0].mean() > judge(swapped)[0].mean() + 1


def test_the_teacher_tires_of_one_answer():
    torch.manual_seed(0)
    real = torch.randn(300, 8)
    teacher = PatchTeacher(real)
    losses = [teacher(real[:1]).item() for _ in range(200)]
    assert losses[0] < 1e-5 and losses[-1] > 0.05
