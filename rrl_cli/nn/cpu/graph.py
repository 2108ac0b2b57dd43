"""Writing an ONNX graph, layer by layer, from torch modules."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

FUSED = "com.microsoft"  # ONNX Runtime's own operators
OPSETS = [helper.make_opsetid("", 20), helper.make_opsetid(FUSED, 1)]
IR_VERSION = 9
PAGE = 1 << 16
INLINE_BYTES = 4096
TOP = 127
ONE, MIDDLE = np.array(1, np.float32), np.array(128, np.uint8)


class Graph:
    """Values are names. Large weights go straight to a file beside the graph, which the runtime maps into memory."""

    def __init__(self, path: Path, int8: bool = False) -> None:
        self.path, self.int8 = path, int8
        self._data = path.with_suffix(".data")
        self._data.touch()
        self._rounded: dict[str, tuple[str, str]] = {}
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
        """A 0 keeps that axis as it is."""
        return self.op("Reshape", x, np.array(shape, np.int64))

    def norm(self, x: str, layer: nn.Module, residual: str | None = None) -> str:
        """Of `x`, or of its sum with `residual`."""
        if isinstance(layer, nn.Identity):
            return x
        assert isinstance(layer, nn.LayerNorm)
        weights = [array(value) for value in (layer.weight, layer.bias) if value is not None]
        return self.op(
            "LayerNormalization", self.op("Add", x, residual) if residual else x, *weights, epsilon=layer.eps
        )

    def linear(self, x: str, layer: Any, outputs: slice = slice(None)) -> str:
        """`layer` may have an adapter, once merged."""
        weight = array(layer.weight)[outputs]
        product = self._eight_bit(x, weight) if self.int8 else self.op("MatMul", x, weight.T)
        return product if layer.bias is None else self.op("Add", product, array(layer.bias)[outputs])

    def _eight_bit(self, x: str, weight: np.ndarray) -> str:
        """Each token has a scale of its own, as has each output. One scale for a whole row doubles the error."""
        if x not in self._rounded:
            peak = self.op("ReduceMax", self.op("Abs", x), np.array([-1], np.int64))
            step = self.op("Div", self.op("Max", peak, np.array(1e-12, np.float32)), np.array(TOP, np.float32))
            self._rounded[x] = self.op("QuantizeLinear", self.op("Div", x, step), ONE, MIDDLE), step
        (rounded, step), scale = self._rounded[x], np.abs(weight).max(1).clip(1e-12) / TOP
        whole = (weight / scale[:, None]).round().astype(np.int8).T
        zeros = np.zeros(len(scale), np.int8)
        product = self.op("MatMulIntegerToFloat", rounded, whole, ONE, scale, MIDDLE, zeros, domain=FUSED)
        return self.op("Mul", product, step)

    def save(self, output: str) -> None:
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, self.path.stem, self._inputs, [result], self._weights)
        self.path.write_bytes(helper.make_model(graph, opset_imports=OPSETS, ir_version=IR_VERSION).SerializeToString())


def array(value: Tensor) -> np.ndarray:
    return value.detach().float().cpu().numpy()
