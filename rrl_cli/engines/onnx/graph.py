"""Writing an ONNX graph, layer by layer."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

FUSED = "com.microsoft"  # ONNX Runtime's own operators
OPSETS = [helper.make_opsetid("", 20), helper.make_opsetid(FUSED, 1)]
IR_VERSION = 9
PAGE = 1 << 16
INLINE_BYTES = 4096
TOP, TINY = 127, 1e-12


class Graph:
    """Builds an ONNX graph. Methods take and return the names of values.

    Large weights go straight to a file beside the graph, which the runtime maps into memory.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._data = path.with_suffix(".data")
        self._data.touch()
        self._nodes: list[onnx.NodeProto] = []
        self._weights: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, dtype: type, *shape: int | str) -> str:
        self._inputs.append(
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)
        )
        return name

    def constant(self, value: np.ndarray) -> str:
        name = f"weight{len(self._weights)}"
        if value.nbytes <= INLINE_BYTES:
            self._weights.append(numpy_helper.from_array(value, name))
            return name
        tensor = TensorProto(name=name, dims=value.shape, data_type=helper.np_dtype_to_tensor_dtype(value.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        with self._data.open("ab") as file:
            file.write(bytes(-file.tell() % PAGE))
            for key, entry in (("location", self._data.name), ("offset", file.tell()), ("length", value.nbytes)):
                tensor.external_data.add(key=key, value=str(entry))
            file.write(value.tobytes())
        self._weights.append(tensor)
        return name

    def many(self, count: int, kind: str, *inputs: str | np.ndarray, domain: str = "", **attributes: Any) -> list[str]:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        outputs = [f"{kind}{len(self._nodes)}.{number}" for number in range(count)]
        self._nodes.append(helper.make_node(kind, names, outputs, domain=domain, **attributes))
        return outputs

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        return self.many(1, kind, *inputs, **attributes)[0]

    def reshape(self, x: str, *shape: int) -> str:
        """Adds a reshape. A 0 in `shape` keeps that axis as it is."""
        return self.op("Reshape", x, np.array(shape, np.int64))

    def floats(self, x: str) -> str:
        return self.op("Cast", x, to=TensorProto.FLOAT)

    def norm(self, x: str, layer: Any, residual: str | None = None) -> str:
        """Adds a layer normalisation of `x`, or of its sum with `residual`."""
        if type(layer).__name__ == "Identity":
            return x
        weights = [array(value) for value in (layer.weight, layer.bias) if value is not None]
        return self.op(
            "LayerNormalization", self.op("Add", x, residual) if residual else x, *weights, epsilon=layer.eps
        )

    def linear(self, x: str, layer: Any, outputs: slice = slice(None)) -> str:
        """Adds a linear layer. If `layer` has a LoRA adapter, that must already be merged into it."""
        product = self.product(x, layer, outputs)
        return product if layer.bias is None else self.op("Add", product, array(layer.bias)[outputs])

    def product(self, x: str, layer: Any, outputs: slice) -> str:
        return self.op("MatMul", x, array(layer.weight)[outputs].T)

    def save(self, output: str) -> None:
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, self.path.stem, self._inputs, [result], self._weights)
        self.path.write_bytes(helper.make_model(graph, opset_imports=OPSETS, ir_version=IR_VERSION).SerializeToString())


def whole_weights(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Quantises a weight matrix (outputs, inputs) to int8. Returns it, and each output's quantisation step.

    An x86 CPU without VNNI adds neighbouring products in 16 bits. That cannot overflow if each pair of weights sums to
    at most 128, and spares ONNX Runtime's safe mode, which is a third slower.
    """
    pairs = np.add.reduceat(weight, np.arange(0, weight.shape[1], 2), axis=1)
    unit = np.maximum(np.abs(weight).max(1), np.abs(pairs).max(1)).clip(TINY) / TOP
    return (weight / unit[:, None]).round().astype(np.int8), unit


def array(value: Any) -> np.ndarray:
    """A torch tensor's values."""
    return value.detach().float().cpu().numpy()
