"""Takes the Hugging Face folder of a RoBERTa or DeBERTa-v3 classifier, and adds f32.onnx and int8.onnx to it.

The graph is written in ONNX Runtime's own fused operators, which is what its transformer optimiser aims for. It has no
mask, since no batch is padded. DeBERTa's positions are projected here, and a pair is multiplied by only those that it
reaches: an export from `transformers` does more work. The benchmark checks the logits.
"""

import json
import logging
import sys
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file

folder = Path(sys.argv[1])
config = json.loads((folder / "config.json").read_text())
tensors = load_file(folder / "model.safetensors")
nodes: list[onnx.NodeProto] = []
constants: list[TensorProto] = []
FUSED = {"domain": "com.microsoft"}
HEADS = config["num_attention_heads"]
WIDTH = config["hidden_size"] // HEADS


def constant(array: ArrayLike) -> str:
    constants.append(numpy_helper.from_array(np.asarray(array), f"constant{len(constants)}"))
    return constants[-1].name


def node(operator: str, *inputs: str, **attributes: object) -> str:
    nodes.append(helper.make_node(operator, inputs, [f"value{len(nodes)}"], f"node{len(nodes)}", **attributes))
    return nodes[-1].output[0]


def stored(name: str) -> str:
    return constant(tensors[name])


def product(x: str, layer: str) -> str:
    return node("MatMul", x, constant(tensors[f"{layer}.weight"].T))


def linear(x: str, layer: str) -> str:
    return node("Add", product(x, layer), stored(f"{layer}.bias"))


def affine(layer: str) -> list[str]:
    return [stored(f"{layer}.LayerNorm.{kind}") for kind in ("weight", "bias")]


def add_norm(x: str, residual: str, layer: str) -> str:
    return node("SkipLayerNormalization", x, residual, *affine(layer), epsilon=config["layer_norm_eps"], **FUSED)


def finish_layer(x: str, context: str, layer: str) -> str:
    x = add_norm(linear(context, f"{layer}.attention.output.dense"), x, f"{layer}.attention.output")
    expand = f"{layer}.intermediate.dense"
    inside = node("BiasGelu", product(x, expand), stored(f"{expand}.bias"), **FUSED)
    return add_norm(linear(inside, f"{layer}.output.dense"), x, f"{layer}.output")


def layers(family: str) -> list[str]:
    return [f"{family}.encoder.layer.{index}" for index in range(config["num_hidden_layers"])]


def roberta(ids: str) -> str:
    table = tensors["roberta.embeddings.position_embeddings.weight"][config["pad_token_id"] + 1 :]
    table = table + tensors["roberta.embeddings.token_type_embeddings.weight"][0]
    zero = constant([0])
    positions = node("Slice", constant(table), zero, node("Shape", ids, start=1), zero)
    words = node("Gather", stored("roberta.embeddings.word_embeddings.weight"), ids)
    x = add_norm(words, positions, "roberta.embeddings")
    for layer in layers("roberta"):
        parts = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        weight, bias = (np.concatenate([tensors[f"{part}.{kind}"] for part in parts]) for kind in ("weight", "bias"))
        x = finish_layer(x, node("Attention", x, constant(weight.T), constant(bias), num_heads=HEADS, **FUSED), layer)
    summary = node("Gather", x, constant(0), axis=1)
    return linear(node("Tanh", linear(summary, "classifier.dense")), "classifier.out_proj")


def buckets() -> np.ndarray:
    """The row of the position table for each query and key."""
    span, reach = config["position_buckets"], config["max_position_embeddings"]
    near = span // 2
    distances = np.subtract.outer(np.arange(reach), np.arange(reach))
    far = np.ceil(np.log(np.maximum(abs(distances), near) / near) / np.log((reach - 1) / near) * (near - 1)) + near
    rows = np.where(abs(distances) <= near, distances, far * np.sign(distances)) + span
    return rows.clip(0, 2 * span - 1).astype(np.int64)


def deberta(ids: str) -> str:
    epsilon = config["layer_norm_eps"]
    table = tensors["deberta.encoder.rel_embeddings.weight"]
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + epsilon)
    table = table * tensors["deberta.encoder.LayerNorm.weight"] + tensors["deberta.encoder.LayerNorm.bias"]
    scale = (3 * WIDTH) ** -0.5

    pairs, tokens = node("Shape", ids, end=1), node("Shape", ids, start=1)
    rows = node("Slice", constant(buckets()), constant([0, 0]), node("Concat", tokens, tokens, axis=0))
    first, last = (node("Reshape", node(end, rows), constant([1])) for end in ("ReduceMin", "ReduceMax"))
    reached = first, node("Add", last, constant([1])), constant([2])
    rows = node("Sub", rows, first)
    shape = node("Concat", pairs, constant([HEADS]), tokens, tokens, axis=0)
    by_query, by_key = (node("Expand", own, shape) for own in (rows, node("Transpose", rows)))

    def terms(content: str, projection: str, indices: str) -> str:
        positions = (table @ tensors[f"{projection}.weight"].T + tensors[f"{projection}.bias"]) * scale
        positions = constant(positions.reshape(-1, HEADS, WIDTH).transpose(1, 2, 0))
        heads = node("Transpose", node("Reshape", content, constant([0, 0, HEADS, WIDTH])), perm=[0, 2, 1, 3])
        return node("GatherElements", node("MatMul", heads, node("Slice", positions, *reached)), indices, axis=3)

    words = node("Gather", stored("deberta.embeddings.word_embeddings.weight"), ids)
    x = node("LayerNormalization", words, *affine("deberta.embeddings"), epsilon=epsilon)
    for layer in layers("deberta"):
        parts = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        query, key, value = (linear(x, part) for part in parts)
        of_keys = node("Transpose", terms(key, parts[0], by_key), perm=[0, 1, 3, 2])
        bias = node("Add", terms(query, parts[1], by_query), of_keys)
        context = node("MultiHeadAttention", query, key, value, "", "", bias, num_heads=HEADS, scale=scale, **FUSED)
        x = finish_layer(x, context, layer)
    summary = node("Gather", x, constant(0), axis=1)
    return linear(node("Gelu", linear(summary, "pooler.dense"), **FUSED), "classifier")


{"roberta": roberta, "deberta-v2": deberta}[config["model_type"]]("ids")
nodes[-1].output[0] = "logits"

ids = helper.make_tensor_value_info("ids", TensorProto.INT64, ["pairs", "tokens"])
logits = helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["pairs", "labels"])
opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
graph = helper.make_graph(nodes, "classifier", [ids], [logits], constants)
onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), folder / "f32.onnx")

# The quantiser advises the fusing that has been done above.
logging.disable(logging.WARNING)
options = {"DefaultTensorType": TensorProto.FLOAT}
quantize_dynamic(
    folder / "f32.onnx", folder / "int8.onnx", per_channel=True, weight_type=QuantType.QInt8, extra_options=options
)
