"""From the name of a preset, and what is already in a run's folder, to a recipe."""

from dataclasses import replace
from pathlib import Path

from brushwork.errors import BrushworkError
from brushwork.maps.dataset import InkDataset
from brushwork.runtime.model import Model
from brushwork.training.checkpoint import saved_painter, saved_position, saved_vocabulary
from brushwork.training.export import stored_weights
from brushwork.training.ink import presets as guided_ink
from brushwork.training.ink.recipe import InkRecipe
from brushwork.training.multi_attribute import presets as multi_attribute
from brushwork.training.multi_attribute.recipe import MultiAttributeRecipe, ProjectedMultiAttributeRecipe
from brushwork.training.oil import presets as guided_oil
from brushwork.training.oil.recipe import OilRecipe
from brushwork.training.recipe import Recipe
from brushwork.training.tolgan import presets as tolgan
from brushwork.training.tolgan.projected_recipe import ProjectedTolganRecipe
from brushwork.training.tolgan.recipe import TolganRecipe


def ink_recipe(
    dataset: InkDataset,
    folder: Path,
    preset: str | None = None,
    start: Model | None = None,
    backbone: str | None = None,
) -> Recipe:
    preset, earlier = _settled("ink", preset, folder, start), saved_vocabulary(folder)
    paper = tolgan.PRESETS.get(preset)
    if backbone and not (paper and paper.backbone):
        raise BrushworkError(f"the {preset} preset has its own networks: leave out --backbone")
    if not paper:
        weights = saved_painter(folder) or (stored_weights(start) if start else {})
        return InkRecipe(dataset, guided_ink.PRESETS[preset].as_wide_as(weights), start, earlier)
    if not paper.backbone:
        return ProjectedTolganRecipe(dataset, paper, start)
    backbone = backbone or (earlier or {}).get("backbone") or paper.backbone
    return TolganRecipe(dataset, replace(paper, backbone=backbone), start)


def oil_recipe(
    dataset: Path, folder: Path, preset: str | None = None, start: Model | None = None, brushes: Path | None = None
) -> Recipe:
    preset, earlier = _settled("oil", preset, folder, start), saved_vocabulary(folder)
    if preset in guided_oil.PRESETS:
        return OilRecipe(dataset, preset, brushes, start, earlier)
    if brushes:
        raise BrushworkError("only the compact preset paints with brushes: leave out --brushes")
    paper = multi_attribute.PRESETS[preset]
    return (ProjectedMultiAttributeRecipe if paper.views else MultiAttributeRecipe)(dataset, paper, start, earlier)


def _settled(kind: str, asked: str | None, folder: Path, start: Model | None) -> str:
    """Unless one is asked for, a run keeps its preset, and fine-tuning takes its model's, as sized for a CPU."""
    position = saved_position(folder)
    usual = start.description.preset.removesuffix("-gpu") if start else "compact"
    preset = asked or (position.preset if position else usual)
    if position:
        position.check_run(kind, preset, start is not None, folder)
    known = {"ink": [*guided_ink.PRESETS, *tolgan.PRESETS], "oil": [*guided_oil.PRESETS, *multi_attribute.PRESETS]}[
        kind
    ]
    if preset not in known:
        raise BrushworkError(f"unknown preset {preset!r}; choose from {', '.join(known)}")
    return preset
