"""The two papers' networks and recipes."""

import copy
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch import nn

import brushwork
from brushwork.runtime.model import Model, load_model
from brushwork.training.export import load_weights
from brushwork.training.loop import Run, train
from brushwork.training.multi_attribute import presets as multi_attribute
from brushwork.training.multi_attribute.generator import AdaIN, Generator
from brushwork.training.muon import Muon
from brushwork.training.oil.catalogue import Painting
from brushwork.training.oil.dataset import Index, describe, read_index
from brushwork.training.oil.samples import Crops, Sampler
from brushwork.training.presets import ink_recipe, oil_recipe
from brushwork.training.tolgan import presets as tolgan
from brushwork.training.tolgan.discriminator import MultiScaleDiscriminator
from brushwork.training.tolgan.generator import Spade, Tolgan
from brushwork.training.tolgan.layers import LABELS, one_hot
from brushwork.training.tolgan.style_encoder import StyleEncoder


def test_the_published_tolgan_settings_are_the_papers():
    paper = tolgan.PRESETS["published"]
    assert (paper.shape.latent, paper.crop, paper.batch, paper.epochs, LABELS) == (512, 256, 1, 120, 12)
    assert paper.betas == (0.1, 0.9) and paper.backbone.startswith("vgg19")
    assert paper.generator_rate < paper.discriminator_rate
    assert paper.generator_rate * paper.discriminator_rate == pytest.approx(2e-4**2)
    scales = MultiScaleDiscriminator(3, paper.discriminator_widths).scales
    assert [sum(isinstance(layer, nn.LeakyReLU) for layer in scale) for scale in scales] == [4, 4]
    assert any(isinstance(layer, nn.InstanceNorm2d) for layer in scales[0])


def test_spade_is_given_the_map_itself_at_every_stage():
    network, seen = Tolgan(replace(tolgan.PRESETS["tolgan"].shape, widths=(4,) * 5)), []
    for layer in network.modules():
        if isinstance(layer, Spade):
            layer.register_forward_hook(lambda layer, inputs, output: seen.append(inputs[0][:, :LABELS]))
    labels = torch.randint(LABELS, (1, 1, 32, 32), generator=torch.Generator().manual_seed(0))
    network(labels, torch.randn(1, 4, 32, 32), torch.randn(1, 8), torch.ones(1))
    assert [planes.shape[-1] for planes in seen] == [2, 4, 8, 16, 32]
    assert all(torch.allclose(planes.mean((2, 3)), one_hot(labels).mean((2, 3))) for planes in seen)


@pytest.mark.parametrize("preset", ["published", "tolgan"])
def test_a_tolgan_recipe_trains_resumes_exports_and_paints(ink_set, small_presets, tmp_path, preset):
    recipe = ink_recipe(ink_set, tmp_path, preset)
    before = copy.deepcopy(recipe.painter)
    train(lambda: recipe, Run(tmp_path, steps=3, device="cpu"))
    for name in ("generator.to_ink", "generator.decoder.0.spade.from_map", "enhancer.decoder.0"):
        assert not torch.equal(recipe.painter.get_submodule(name).weight, before.get_submodule(name).weight)
    assert ink_recipe(ink_set, tmp_path).preset == preset
    assert (Model(tmp_path).description.halo is None) == (preset == "published")
    assert brushwork.paint_ink(size=(70, 50), model=tmp_path).size == (70, 50)


def test_the_style_encoder_gives_real_paintings_unit_normal_latents():
    torch.manual_seed(0)
    textures = torch.randn(2000, 6) @ torch.randn(6, 20) + 3
    latents = StyleEncoder(textures, 4)(textures)
    assert latents.mean(0).abs().max() < 0.02 and torch.allclose(latents.T.cov(), torch.eye(4), atol=0.05)


def test_muon_fits_a_convolution_and_its_bias():
    torch.manual_seed(0)
    ours, wanted = nn.Conv2d(16, 24, 3).to(memory_format=torch.channels_last), nn.Conv2d(16, 24, 3)
    optimiser, pictures, errors = Muon(ours.parameters(), 2e-3, (0.9, 0.99)), torch.randn(8, 16, 12, 12), []
    for _ in range(150):
        optimiser.zero_grad()
        errors.append((ours(pictures) - wanted(pictures).detach()).square().mean())
        errors[-1].backward()
        optimiser.step()
    assert errors[-1] < 0.01 * errors[0] and torch.allclose(ours.bias, wanted.bias, atol=0.02)


def test_the_published_multi_attribute_settings_are_the_papers():
    paper = multi_attribute.PRESETS["published"]
    weights = paper.weights
    assert (weights.reconstruction, weights.regression, weights.style, weights.backward_adversarial) == (10, 1, 1e-4, 1)
    assert paper.crop == paper.feed.short_side == paper.backward_side == paper.gram_side == 256
    assert not paper.views and not paper.feed.grain
    assert not any(isinstance(each, nn.ConvTranspose2d) for each in Generator(paper.forward, 5).modules())


def test_adain_gives_each_picture_the_moments_that_its_style_asks_for():
    torch.manual_seed(0)
    norm, style = AdaIN(3), torch.randn(2, 64)
    scale, shift = norm.scale_and_shift(style)
    deviation, mean = torch.std_mean(norm(5 * torch.rand(2, 3, 20, 20), style), (2, 3), correction=0, keepdim=True)
    assert torch.allclose(mean, shift, atol=1e-4) and torch.allclose(deviation, scale.abs(), atol=1e-4)


def test_each_of_the_papers_losses_reaches_the_generator(oil_set, small_presets, tmp_path):
    recipe = oil_recipe(oil_set, tmp_path / "run", "published")
    batch = {key: torch.from_numpy(value) for key, value in recipe.batch(np.random.default_rng(0)).items()}
    losses = dict(recipe.updates(batch, 0))["generators"]
    assert set(losses) == {"forward_adversarial", "backward_adversarial", "regression", "reconstruction", "style"}
    for loss in losses.values():
        assert torch.autograd.grad(loss, recipe.trained["painter"].mlp[0].weight, retain_graph=True)[0].any()


@pytest.mark.parametrize(
    ("names", "noisy"), [(("artist", "Genre", "medium"), [0, 1, 0]), (("artist", "period", "medium"), [0, 0, 0])]
)
def test_noise_goes_on_the_genre_and_nothing_else(oil_set, names, noisy):
    index = read_index(oil_set)
    paintings = [Painting(index.paintings[0].file, dict.fromkeys(names, "x"))]
    crops = Crops(batch=1, photo=(8, 8), painting=(8, 8))
    sampler = Sampler(
        oil_set, Index(paintings, index.photos), describe(paintings, None), crops, lambda photo, *_: photo
    )
    batch = sampler.batch(np.random.default_rng(0))
    assert (batch["perturbed"] != batch["attributes"]).tolist() == [noisy]


def test_a_gpu_preset_has_the_generator_of_its_plain_one_which_has_the_shipped_models():
    assert tolgan.PRESETS["tolgan-gpu"].shape == tolgan.PRESETS["tolgan"].shape
    layout = multi_attribute.PRESETS["multi-attribute"].forward
    assert multi_attribute.PRESETS["multi-attribute-gpu"].forward == layout
    load_weights(Tolgan(tolgan.PRESETS["tolgan"].shape), load_model("ink", "tolgan"))
    shipped = load_model("oil", "multi-attribute")
    values = sum(map(len, shipped.description.vocabulary["attributes"].values()))
    load_weights(Generator(layout, values), shipped)
