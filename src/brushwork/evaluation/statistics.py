"""Metrics from features that are already computed, as (pictures, channels)."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import cosine_similarity, euclidean_distances, rbf_kernel
from sklearn.preprocessing import StandardScaler
from torch import Tensor, nn
from torchmetrics.image.fid import FrechetInceptionDistance
from torchmetrics.image.inception import InceptionScore
from torchmetrics.image.kid import KernelInceptionDistance

MIN_PICTURES = 4
"""KID compares halves of the sets, and needs two pictures in each."""
_KID_PICTURES_DRAWN = 20_000
"""Over all subsets, so that small ones are many."""
_PROBE_PENALTY = 20
"""The strength of the probe's L2 penalty."""


class _Given(nn.Identity):
    """Stands in for torchmetrics' network, so that one pass over the pictures serves every metric."""

    def __init__(self, num_features: int) -> None:
        super().__init__()
        self.num_features = num_features


def frechet_distance(real: Tensor, made: Tensor) -> float:
    """Between Gaussians fitted to two sets of features."""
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
        subsets = max(100, _KID_PICTURES_DRAWN // size)
        metric = KernelInceptionDistance(_Given(real.shape[1]), subsets=subsets, subset_size=size)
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


def gaussian_mmd(real: Tensor, made: Tensor) -> float:
    """The unbiased squared MMD. The kernel is exp(-d² / m), where m is the median d² among the real features."""
    sets = real.double().numpy(), made.double().numpy()
    gamma = 1 / (np.median(euclidean_distances(sets[0], squared=True)) or 1.0)
    within = sum(rbf_kernel(each, gamma=gamma)[~np.eye(len(each), dtype=bool)].mean() for each in sets)
    return float(within - 2 * rbf_kernel(*sets, gamma=gamma).mean())


def nearest_cosines(real: Tensor, made: Tensor, count: int) -> np.ndarray:
    """(made, count): each picture's cosines to the real ones nearest to it."""
    return np.sort(cosine_similarity(made.numpy(), real.numpy()))[:, -count:]


def nearest_subjects(photos: Tensor, made: Tensor, manners: Sequence[str]) -> list[int]:
    """The photo nearest to each painting, once the mean of all that are in the same manner is taken from it."""
    subjects = made - made.mean(0)
    for manner in set(manners):
        alike = torch.tensor([each == manner for each in manners])
        if alike.sum() > 1:  # of a lone painting, nothing would be left
            subjects[alike] -= subjects[alike].mean(0)
    return cosine_similarity(subjects.numpy(), (photos - photos.mean(0)).numpy()).argmax(1).tolist()


def linear_probe(real: Tensor, labels: Sequence[str], made: Tensor) -> list[str]:
    """Labels for `made`, by a logistic regression on the standardised real features in which labels weigh alike."""
    scaler = StandardScaler()
    probe = LogisticRegression(alpha=_PROBE_PENALTY, class_weight="balanced", max_iter=2000)
    probe.fit(scaler.fit_transform(real.double().numpy()), labels)
    return probe.predict(scaler.transform(made.double().numpy())).tolist()


@contextmanager
def _repeatable() -> Iterator[None]:
    """Fixes the subsets, and hides warnings about feature buffers and the deviation of a single split."""
    with torch.random.fork_rng(devices=[]), warnings.catch_warnings(action="ignore", category=UserWarning):
        torch.manual_seed(0)
        yield
