"""Trains one baseline on the shared loop, and paints each photo once, with the artists taking turns.

    python benchmarks/baselines/train.py {gatys,stargan,cyclegan,munit,chipgan} DATASET PHOTOS OUT [OPTIONS]

DATASET is from `brushwork prepare oil`; for ink, prepare the paintings of an ink data set with it, as one artist.
The pictures go to OUT/<baseline>/<photo>__<artist>.png.
"""

from pathlib import Path

import click
from chipgan import ChipGAN
from cyclegan import CycleGAN
from gatys import Gatys
from munit import MUNIT
from stargan import StarGAN

from brushwork.cli.train import run_training

BASELINES = {each.__name__.lower(): each for each in (Gatys, StarGAN, CycleGAN, MUNIT, ChipGAN)}


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(BASELINES)))
@click.argument("dataset", type=Path)
@click.argument("photos", type=Path)
@click.argument("out", type=Path)
@click.option("--minutes", default=20.0)
@click.option("--device", default="cpu")
def main(name: str, dataset: Path, photos: Path, out: Path, minutes: float, device: str) -> None:
    run_training(lambda: BASELINES[name](dataset, photos), folder=out, minutes=minutes, device=device)


if __name__ == "__main__":
    main()
