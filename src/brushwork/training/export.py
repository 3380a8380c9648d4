"""From PyTorch to a model folder and back. Each weight is stored once, as fp16."""

import logging
import warnings
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import onnx
import torch
from onnx import numpy_helper
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from brushwork.errors import BrushworkError
from brushwork.files import write_bytes
from brushwork.runtime.model import DESCRIPTION_FILE, Description, Model, content_tag
from brushwork.training.graph import halve_weights, keep_blocked_layout

ROLE = "painter"


def export_model(network: nn.Module, inputs: dict[str, Tensor], description: Description, folder: Path) -> None:
    """Writes `network` as the folder's "painter" graph, and rounds its weights to fp16 in place to match.

    `inputs` are examples, named and ordered as `forward` takes them. Those of four dimensions get a free height
    and width, so give them sides of at least twice the model's multiple.
    """
    state = network.eval().to(memory_format=torch.contiguous_format).state_dict()
    for tensor in state.values():
        if tensor.is_floating_point():
            tensor.copy_(tensor.clamp(-65504, 65504).half())
    try:
        graph = _traced(network, inputs)
    except (ImportError, torch.onnx.OnnxExporterError) as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise BrushworkError(
            f"PyTorch {torch.__version__} cannot export the model: {cause}. Check that onnx and onnxscript are "
            "installed and up to date, then run the same command again: the training is kept"
        ) from error
    # The exporter folds some weights into others. Those go beside the graph, for training to go on from.
    stored = {each.name: numpy_helper.to_array(each) for each in graph.graph.initializer}
    folded = {
        key: (value.half() if value.is_floating_point() else value).contiguous()
        for key, value in state.items()
        if key not in stored or not np.array_equal(stored[key], value.numpy())
    }
    keep_blocked_layout(graph, {name: tuple(value.shape) for name, value in inputs.items()})
    halve_weights(graph)
    content = graph.SerializeToString()
    # New files take new names and the description goes last, so a kill leaves the old model or the new one.
    path = folder / f"{ROLE}-{content_tag(content)}.onnx"
    write_bytes(path, content)
    write_bytes(path.with_suffix(".safetensors"), save(folded))
    described = msgspec.structs.replace(description, graphs={ROLE: path.name})
    write_bytes(folder / DESCRIPTION_FILE, msgspec.json.format(msgspec.json.encode(described), indent=1) + b"\n")
    for old in folder.glob(f"{ROLE}-{'[0-9a-f]' * 8}.*"):
        if old.stem != path.stem:
            old.unlink()


def stored_weights(model: Model) -> dict[str, Tensor]:
    """The exported network's state, by PyTorch's names; constants of the graph are among them."""
    path = model.folder / model.description.graphs[ROLE]
    initializers = onnx.load(path).graph.initializer
    weights = {each.name.removesuffix(":fp16"): torch.tensor(numpy_helper.to_array(each)) for each in initializers}
    try:
        return weights | load_file(path.with_suffix(".safetensors"))
    except (OSError, SafetensorError) as error:
        raise BrushworkError(f"model {model.folder} is damaged: cannot read {path.stem}.safetensors") from error


def load_weights(network: nn.Module, model: Model, optional: str | None = None) -> None:
    """Gives `network` the weights of an exported model. Layers named `optional` stay as they are if it lacks them."""
    weights = {key: value for key, value in network.state_dict().items() if optional in key.split(".")}
    weights |= stored_weights(model)
    try:
        network.load_state_dict({key: weights[key] for key in network.state_dict()})
    except (KeyError, RuntimeError) as error:
        raise BrushworkError(f"model {model.folder} has other networks than this preset") from error


def _traced(network: nn.Module, inputs: dict[str, Tensor]) -> onnx.ModelProto:
    free = torch.export.Dim.AUTO
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network,
            tuple(inputs.values()),
            input_names=list(inputs),
            dynamic_shapes=tuple({2: free, 3: free} if value.dim() == 4 else None for value in inputs.values()),
            external_data=False,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    # The exporter's notes hold source paths of the machine that trained the model.
    graph = model.graph
    parts: list[Any] = [model, graph, *graph.node, *graph.initializer, *graph.input, *graph.output]
    for part in parts:
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    return model
