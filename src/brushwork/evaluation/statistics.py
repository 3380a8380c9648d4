"""FID, KID and Inception Score from features that are already computed. torchmetrics does the arithmetic."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn
from torchmetrics.image.fid import FrechetInceptionDistance
from torchmetrics.image.inception import InceptionScore
from torchmetrics.image.kid import KernelInceptionDistance

MIN_PICTURES = 4
"""KID compares halves of the sets, and needs two pictures in each."""


class _Given(nn.Identity):
    """Stands in for torchmetrics' network, so that one pass over the pictures serves every metric."""

    def __init__(self, num_features: int) -> None:
        super().__init__()
        self.num_features = num_features


def frechet_distance(real: Tensor, made: Tensor) -> float:
    """Between Gaussians fitted to two sets of features (pictures, channels)."""
    both = torch.cat([real, made]).double()
    if len(both) < both.shape[1]:
        # Turning the features into the few dimensions they span changes no distance, and saves a huge eigenproblem.
        both = torch.linalg.qr(both.T, mode="r").R.T
    metric = FrechetInceptionDistance(_Given(both.shape[1]))
    metric.update(both[: len(real)], real=True)
    metric.update(both[len(real) :], real=False)
    return max(0.0, float(metric.compute()))


def kernel_distance(real: Tensor, made: Tensor) -> tuple[float, float]:
    """KID, and the half-width of its 95% interval.

    Subsets are half the smaller set: estimates from random halves scatter about as much as the estimate from
    the whole would over fresh sets, whereas subsets as large as the set would not scatter at all.
    """
    with _repeatable():
        size = min(1000, len(real) // 2, len(made) // 2)
        metric = KernelInceptionDistance(_Given(real.shape[1]), subsets=max(100, 20_000 // size), subset_size=size)
        metric.update(real.double(), real=True)
        metric.update(made.double(), real=False)
        mean, deviation = metric.compute()
    return float(mean), 1.96 * float(deviation)


def inception_score(logits: Tensor) -> float:
    """Over the whole set: the usual ten splits would hold a few pictures each, and understate it."""
    with _repeatable():
        metric = InceptionScore(_Given(logits.shape[1]), splits=1)
        metric.update(logits.double())
        return float(metric.compute()[0])


@contextmanager
def _repeatable() -> Iterator[None]:
    """Fixes the subsets, and hides warnings about feature buffers and the deviation of a single split."""
    with torch.random.fork_rng(devices=[]), warnings.catch_warnings(action="ignore", category=UserWarning):
        torch.manual_seed(0)
        yield
