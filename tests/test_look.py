"""What is seen in a photo, and the training of the model that sees it."""

import cv2
import numpy as np
import pytest
from PIL import Image
from skimage import data

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent
from brushwork.painters.look.contours import trace_contours
from brushwork.painters.look.look import Look
from brushwork.painters.look.parts import KINDS, PARTS

from .test_segment import landscape


def looked_at(pixels):
    return Look(np.ascontiguousarray(pixels), Extent(*pixels.shape[1::-1]))


@pytest.mark.parametrize("exposure", [1, 0.35])
def test_a_portrait_has_a_person_a_face_two_eyes_and_skin(exposure):
    look = looked_at((data.astronaut() * exposure).astype(np.uint8))
    (face,) = look.faces
    assert face.human and abs(face.mouth - (224 + 146j)) < 10
    assert np.abs(np.sort_complex(face.eyes) - [204 + 101j, 247 + 103j]).max() < 7
    assert look.subject[300, 180] == look.skin[130, 200] == 1
    assert look.subject[60, 40] == look.skin[330, 120] == look.outdoors == 0


def test_a_cat_has_a_face_and_eyes_but_no_skin():
    look = looked_at(data.chelsea())
    assert not look.faces[0].human and not look.skin.any()
    assert np.abs(np.sort_complex(look.faces[0].eyes) - [172 + 115j, 316 + 135j]).max() < 20


def test_a_landscape_has_no_subject():
    look = looked_at(landscape())
    assert look.outdoors == 1 and not look.subject.any() and not look.faces
    assert look.land[:30].max() < 0.05 and look.land[200:].min() > 0.95


@pytest.mark.parametrize("seed", range(5))
def test_a_thin_line_is_traced_once_down_its_middle(seed):
    radius = int(np.random.default_rng(seed).integers(25, 60))
    ring = cv2.circle(np.full((128, 128), 255, np.uint8), (64, 64), radius, 0, 2, cv2.LINE_AA)
    contours = trace_contours(ring / np.float32(255))
    assert np.abs(np.abs(contours.paths - (64.5 + 64.5j)) - radius).max() < 1.3
    assert contours.lengths.sum() == pytest.approx(2 * np.pi * radius, rel=0.1)


def test_a_flat_picture_has_no_contours():
    assert not len(trace_contours(np.full((40, 50), 0.5, np.float32)).paths)


@pytest.fixture
def subjects(tmp_path):
    for part in ("images", "masks"):
        (tmp_path / part).mkdir()
    Image.fromarray(data.astronaut()[:256, 96:352]).save(tmp_path / "images/a.jpg")
    mask = cv2.ellipse(np.zeros((256, 256), np.uint8), (128, 100), (62, 84), 0, 0, 360, 1, -1)
    mask[170:, 20:240] = 1
    Image.fromarray(mask).save(tmp_path / "masks/a.png")
    (tmp_path / "metadata.csv").write_text("file,split,faces\na.jpg,train,84 68 90 106\na.jpg,val,84 68 90 106\n")
    return tmp_path


def test_the_teacher_labels_a_set_that_the_recipe_learns_and_exports(subjects, monkeypatch):
    timm = pytest.importorskip("timm")
    import torch

    from brushwork.runtime.model import load_model
    from brushwork.runtime.tiles import silently
    from brushwork.training.segment.network import TRUNK
    from brushwork.training.subject import teacher
    from brushwork.training.subject.photos import list_subjects
    from brushwork.training.subject.recipe import SubjectRecipe

    # In place of DINOv2, features that say only which patch is which.
    monkeypatch.setattr(teacher, "PatchFeatures", lambda: lambda pixels: 6 * torch.eye(24 * 24))
    teacher.label_parts(list_subjects(subjects, "train"), subjects / "taught", silently)
    parts = list_subjects(subjects / "taught", "train")[0].parts()
    eye = parts[..., PARTS.index("eye")]
    assert min(eye[102, 109], eye[102, 149]) > 128 > eye[150:].max()

    torch.manual_seed(0)
    recipe = SubjectRecipe([subjects / "taught"], timm.create_model(TRUNK)).train()
    recipe.images_per_step = 2
    optimiser, losses = recipe.optimisers()["segmenter"], []
    batch = {key: torch.from_numpy(value) for key, value in recipe.batch(np.random.default_rng(0)).items()}
    for step in range(10):
        losses.append(sum(next(recipe.updates(batch, step))[1].values()))
        optimiser.zero_grad()
        losses[-1].backward()
        optimiser.step()
    assert losses[-1] < 0.85 * losses[0]
    with torch.no_grad():
        assert recipe.sheet(recipe.network.eval()).size == (256, 768)
    recipe.export(recipe.network, subjects / "model", {})
    look = Look(landscape(), Extent(384, 256), load_model("subject", subjects / "model"))
    assert list(look.chances) == KINDS + PARTS


def test_the_score_counts_a_face_only_where_its_box_is(subjects):
    from brushwork.training.subject.measure import measure

    score = measure(subjects)
    assert score.iou > 0.7 and score.faces == (1, 1)
    (subjects / "metadata.csv").write_text("file,split,faces\na.jpg,val,0 150 90 106\n")
    assert measure(subjects).faces == (0, 1)
    (subjects / "metadata.csv").write_text("file,split,faces\na.jpg,val,1 2 3\n")
    with pytest.raises(BrushworkError, match="line 2: faces"):
        measure(subjects)
