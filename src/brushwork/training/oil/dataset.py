"""A prepared data set: small sRGB copies of paintings and photos, and an index."""

import math
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import msgspec

from brushwork.errors import BrushworkError
from brushwork.files import write_bytes
from brushwork.geometry import Extent
from brushwork.images.read import fit, on_white, read_picture
from brushwork.images.write import write_picture
from brushwork.names import find_name
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.painters.oil.brush import mix_brush
from brushwork.runtime.tiles import WORKING_SHORT_SIDE, Progress, silently
from brushwork.training.oil.catalogue import Painting

FORMAT_VERSION = 1
INDEX_FILE = "oil-dataset.json"
KNOWN_BRUSHES = Path(__file__).with_name("brushes.toml")

_SMALLEST_SIDE = 64
_Brushes = dict[str, dict[str, dict[str, float]]]


class Index(msgspec.Struct, frozen=True):
    paintings: list[Painting]
    photos: list[str]
    format: int = FORMAT_VERSION


def prepare_dataset(
    paintings: Sequence[Painting],
    photos: Sequence[Path],
    folder: Path,
    skipped: Callable[[BrushworkError], object],
    progress: Progress = silently,
) -> Index:
    """Pictures that cannot be used go to `skipped`, and the rest into the data set."""

    def copied(source: Path, name: str) -> bool:
        try:
            picture = on_white(read_picture(source, at_least=Extent(WORKING_SHORT_SIDE, WORKING_SHORT_SIDE)))
            if min(picture.size) < _SMALLEST_SIDE:
                raise BrushworkError(f"{source} is under {_SMALLEST_SIDE} px on a side")
        except BrushworkError as error:
            skipped(error)
            return False
        extent = Extent(*picture.size).scaled(min(1, WORKING_SHORT_SIDE / min(picture.size)))
        # If this run is cut short, an earlier index would give the new pictures the old ones' attributes.
        (folder / INDEX_FILE).unlink(missing_ok=True)
        write_picture(fit(picture, extent), folder / name)
        return True

    sources = [*photos, *(Path(painting.file) for painting in paintings)]
    if any(folder.resolve() in source.resolve().parents for source in sources):
        raise BrushworkError(f"{folder} holds the pictures to be prepared: choose another folder for the data set")
    index = Index([], [])
    for painting in progress(paintings, "paintings"):
        if copied(Path(painting.file), name := f"paintings/{len(index.paintings):05}.jpg"):
            index.paintings.append(msgspec.structs.replace(painting, file=name))
    for photo in progress(photos, "photos"):
        if copied(photo, name := f"photos/{len(index.photos):05}.jpg"):
            index.photos.append(name)
    if not index.paintings or not index.photos:
        raise BrushworkError(f"none of the {'photos' if index.paintings else 'paintings'} could be used")
    write_bytes(folder / INDEX_FILE, msgspec.json.encode(index))
    return index


def read_index(folder: Path) -> Index:
    try:
        index = msgspec.json.decode((folder / INDEX_FILE).read_bytes(), type=Index)
    except (OSError, msgspec.MsgspecError) as error:
        raise BrushworkError(f"{folder} is not an oil data set: make one with `brushwork prepare oil`") from error
    if index.format > FORMAT_VERSION:
        raise BrushworkError(f"data set {folder} is from a newer Brushwork: upgrade to use it")
    return index


def describe(paintings: Sequence[Painting], brushes: Path | None) -> Vocabulary:
    """The vocabulary of a model trained on these paintings. Without `brushes` it has no underpainting."""
    names = list(paintings[0].values)
    attributes = {name: sorted({painting.values[name] for painting in paintings}) for name in names}
    works: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for painting in paintings:
        leader, *others = painting.values.values()
        works[leader][tuple(others)] += 1
    typical = {
        leader: dict(zip(names[1:], works[leader].most_common(1)[0][0], strict=True))
        for leader in sorted(works, key=lambda leader: -works[leader].total())
    }
    if brushes is None:
        return Vocabulary(attributes=attributes, typical=typical)
    listed = _brushes_for(attributes, brushes)
    plain: _Brushes = {name: {value: {} for value in values} for name, values in attributes.items()}
    return Vocabulary(attributes=attributes, typical=typical, brushes=overlaid(plain, listed))


def with_brushes(vocabulary: Vocabulary, path: Path) -> tuple[Vocabulary, set[tuple[str, str]]]:
    """Each name that a user's file lists takes its brush from there. Those names come back too."""
    listed = _brushes_for(vocabulary.attributes, path)
    if not any(listed.values()):
        name, values = next(iter(vocabulary.attributes.items()))
        raise BrushworkError(f"{path} lists none of the names in training, such as {values[-1]} under [{name}]")
    return msgspec.structs.replace(vocabulary, brushes=overlaid(vocabulary.brushes or {}, listed)), names_in(listed)


def names_in(attributes: Mapping[str, Iterable[str]]) -> set[tuple[str, str]]:
    return {(name, value) for name, values in attributes.items() for value in values}


def overlaid(under: _Brushes, over: _Brushes) -> _Brushes:
    return {name: under[name] | over.get(name, {}) for name in under}


def _brushes_for(attributes: dict[str, list[str]], path: Path) -> _Brushes:
    """Those that the file lists, under the spellings of `attributes`."""
    try:
        tables = msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), dict[str, dict[str, object]])
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise BrushworkError(f"cannot read the brushes in {path}: {error}") from error
    brushes: _Brushes = {name: {} for name in attributes}
    for heading, table in tables.items():
        name = find_name(heading, attributes)
        for typed, settings in table.items():
            adjustment = _adjustment(settings, f"{path}, {typed} under [{heading}]")
            if name and (value := find_name(typed, attributes[name])):
                brushes[name][value] = adjustment
    return brushes


def _adjustment(settings: object, where: str) -> dict[str, float]:
    try:
        adjustment = msgspec.convert(settings, dict[str, float], strict=False)
    except msgspec.ValidationError as error:
        raise BrushworkError(f"{where}: write each setting as a number, as in {{ width = 1.5 }}") from error
    mix_brush([(adjustment, 1.0)])  # refuses a misspelt setting before training
    if not all(map(math.isfinite, adjustment.values())):
        raise BrushworkError(f"{where}: it holds a number that is not finite")
    return adjustment
