"""A labelled sheet that compares attributes on one photo."""

from collections.abc import Sequence

import msgspec
from PIL import Image, ImageDraw, ImageFont

from brushwork.errors import BrushworkError
from brushwork.geometry import Extent, asked_dpi, resolve_size
from brushwork.images.read import fit, on_white
from brushwork.images.write import with_dpi
from brushwork.painters.look.framing import cropped, focus_on_subject
from brushwork.painters.oil.attributes import Vocabulary
from brushwork.painters.oil.painter import chosen, render_oil
from brushwork.painters.oil.request import OilRequest
from brushwork.runtime.model import Model
from brushwork.runtime.tiles import Progress, silently

CELL_SIDE = 640
_COLUMNS = 4


def grid_axes(names: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    axes = list(dict.fromkeys(map(vocabulary.attribute_named, names)))
    if len(axes) not in (1, 2):
        raise BrushworkError(f"a grid compares one or two of {', '.join(vocabulary.attributes)}")
    return axes


def render_grid(
    photo: Image.Image,
    request: OilRequest,
    model: Model,
    compared: Sequence[str],
    *,
    mask: Image.Image | None = None,
    progress: Progress = silently,
) -> Image.Image:
    """With one attribute, the photo and then each value. With two, a column and a row for each value.

    The request's size is that of one cell. Attributes that are not compared are the same in every cell,
    except that those left out follow the artist when artists are compared.
    """
    vocabulary = model.vocabulary(Vocabulary)
    across, *down = grid_axes(compared, vocabulary)
    cell = resolve_size(request.size or CELL_SIDE, Extent(*photo.size), request.dpi)
    fixed = {vocabulary.attribute_named(name): blend for name, blend in request.attributes.items()}
    leader, focus = vocabulary.leader, request.focus or focus_on_subject(photo, cell)
    if leader not in (across, *down):
        choice, share = chosen(request, model)
        fixed[leader], request = choice[leader], msgspec.structs.replace(request, reference_share=share)
    rows = [{name: value} for name in down for value in vocabulary.offered[name]] or [{}]
    cells: list[dict[str, str] | None] = [{across: one} | row for row in rows for one in vocabulary.offered[across]]
    cells = cells if down else [None, *cells]
    columns = len(vocabulary.offered[across]) if down else -(-len(cells) // -(-len(cells) // _COLUMNS))

    gap = max(4, cell.width // 64)
    font = ImageFont.load_default(max(10, cell.width // 26))
    pitch = Extent(cell.width + gap, cell.height + 2 * max(10, cell.width // 26))
    extent = resolve_size((columns * pitch.width + gap, -(-len(cells) // columns) * pitch.height + gap), cell)
    sheet = Image.new("RGB", extent, "white")
    for index, varied in enumerate(progress(cells, "cells")):
        if varied is None:
            picture = fit(cropped(photo, cell, focus), cell)
        else:
            one = msgspec.structs.replace(request, attributes=fixed | varied, size=cell, focus=focus)
            picture = render_oil(photo, one, model, mask=mask)
        left, top = index % columns * pitch.width + gap, index // columns * pitch.height + gap
        sheet.paste(on_white(picture), (left, top))
        label = ", ".join(varied.values()) if varied else "photo"
        ImageDraw.Draw(sheet).text((left, top + cell.height + gap // 2), label, "#222222", font)
    return with_dpi(sheet, asked_dpi(request.size, request.dpi))
