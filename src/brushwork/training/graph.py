"""Changes to an exported graph that leave its results as they are, and make it smaller or quicker."""

from collections import Counter

import numpy as np
import onnx
from onnx import helper, numpy_helper, shape_inference


def halve_weights(model: onnx.ModelProto) -> None:
    """Stores large weights as fp16 behind casts, which ONNX Runtime folds away when it loads them."""
    for each in model.graph.initializer:
        if each.data_type == onnx.TensorProto.FLOAT and np.prod(each.dims) > 512:
            name = each.name
            each.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(each).astype(np.float16), f"{name}:fp16"))
            model.graph.node.insert(0, helper.make_node("Cast", [each.name], [name], to=onnx.TensorProto.FLOAT))


def keep_blocked_layout(model: onnx.ModelProto, examples: dict[str, tuple[int, ...]]) -> None:
    """ONNX Runtime convolves in a blocked layout, and pays to leave it for any step that it is unsure of.

    It adds and multiplies in that layout only where sides have equal names, and has a leaky ReLU there only as
    the tail of a convolution. `examples` are the shapes of some valid inputs.
    """
    graph, small, large = model.graph, _shapes(model, examples, 1), _shapes(model, examples, 2)
    for name, (kind, shape) in small.items():
        if name in large and len(shape) == 4 and all(shape) and all(large[name][1]):
            sides = zip("nchw", shape, large[name][1], strict=True)
            named = [side if side == doubled else f"{axis}{side}_{doubled}" for axis, side, doubled in sides]
            graph.value_info.append(helper.make_tensor_value_info(name, kind, named))
    uses = Counter(name for node in graph.node for name in node.input)
    tails = {node.output[0] for node in graph.node if node.op_type == "Conv" and uses[node.output[0]] == 1}
    for index, node in reversed(list(enumerate(graph.node))):
        shape = small.get(node.input[0], (0, ()))[1] if node.op_type == "LeakyRelu" else ()
        if len(shape) == 4 and shape[1] and node.input[0] not in tails:
            ones, copy = f"{node.output[0]}:ones", f"{node.output[0]}:copy"
            graph.initializer.append(numpy_helper.from_array(np.ones((shape[1], 1, 1, 1), np.float32), ones))
            identity, node.input[0] = helper.make_node("Conv", [node.input[0], ones], [copy], group=shape[1]), copy
            graph.node.insert(index, identity)


def _shapes(
    model: onnx.ModelProto, examples: dict[str, tuple[int, ...]], scale: int
) -> dict[str, tuple[int, tuple[int, ...]]]:
    """The type and shape of each inner value, for pictures `scale` times as large. An unknown side is 0."""
    fixed = onnx.ModelProto.FromString(model.SerializeToString())
    for each in fixed.graph.input:
        for axis, (side, length) in enumerate(zip(each.type.tensor_type.shape.dim, examples[each.name], strict=True)):
            side.dim_value = length * scale if axis >= 2 else length
    return {
        each.name: (each.type.tensor_type.elem_type, tuple(side.dim_value for side in each.type.tensor_type.shape.dim))
        for each in shape_inference.infer_shapes(fixed, data_prop=True).graph.value_info
    }
