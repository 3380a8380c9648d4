"""The pretrained ImageNet networks that training and evaluation borrow."""

import logging
from itertools import pairwise
from typing import Any

import timm
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval

from brushwork.errors import BrushworkError
from brushwork.training.devices import constant

RESNET = "resnet18.a1_in1k"
VGG16 = "vgg16.tv_in1k"
EFFICIENTNET = "efficientnet_lite0.ra_in1k"
DINO = "vit_small_patch14_dinov2.lvd142m"
"""For labels and scores only. No loss of a painter may use it, or the scores would flatter that painter."""


def pretrained(name: str, **options: object) -> nn.Module:
    """A frozen timm network. Its weights are downloaded on first use."""
    logging.getLogger("timm").setLevel(logging.ERROR)  # it warns of the classifier that a feature network leaves out
    try:
        network = timm.create_model(name, pretrained=True, **options)  # type: ignore[arg-type]
    except (OSError, RuntimeError) as error:
        raise BrushworkError(f"cannot load the pretrained network {name}: {str(error).splitlines()[0]}") from error
    return network.eval().requires_grad_(False)


def normalised(pictures: Tensor, network: nn.Module) -> Tensor:
    """From (batch, 1 or 3, height, width) in [0, 1] to the scale that a timm network's weights were trained on."""
    config: Any = network.pretrained_cfg
    mean, deviation = constant([config["mean"], config["std"]], pictures).view(2, 1, 3, 1, 1)
    return (pictures - mean) / deviation


def fold_norms(network: nn.Module) -> None:
    """Merges each batch norm into the convolution before it."""
    for parent in list(network.modules()):
        children = [pair for pair in parent.named_children() if isinstance(pair[1], nn.Conv2d | nn.BatchNorm2d)]
        for (name, convolution), (norm_name, norm) in pairwise(children):
            if isinstance(convolution, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d):
                setattr(parent, name, fuse_conv_bn_eval(convolution.eval(), norm.eval()))
                setattr(parent, norm_name, getattr(norm, "act", nn.Identity()))  # timm's norms hold the activation
