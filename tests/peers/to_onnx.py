"""Takes a RoBERTa classifier's Hugging Face folder, and adds f32.onnx and int8.onnx to it.

The graph is written in ONNX Runtime's own fused operators, which is what its transformer optimiser aims for. It has no
mask, since no batch is padded. The benchmark checks its logits.
"""

import json
import logging
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file

folder = Path(sys.argv[1])
config = json.loads((folder / "config.json").read_text())
tensors = load_file(folder / "model.safetensors")
nodes, constants = [], []
FUSED = {"domain": "com.microsoft"}


def constant(array):
    constants.append(numpy_helper.from_array(np.asarray(array), f"constant{len(constants)}"))
    return constants[-1].name


def node(operator, *inputs, **attributes):
    nodes.append(helper.make_node(operator, inputs, [f"value{len(nodes)}"], f"node{len(nodes)}", **attributes))
    return nodes[-1].output[0]


def stored(name):
    return constant(tensors[name])


def product(x, layer):
    return node("MatMul", x, constant(tensors[f"{layer}.weight"].T))


def linear(x, layer):
    return node("Add", product(x, layer), stored(f"{layer}.bias"))


def add_norm(x, residual, layer):
    affine = stored(f"{layer}.LayerNorm.weight"), stored(f"{layer}.LayerNorm.bias")
    return node("SkipLayerNormalization", x, residual, *affine, epsilon=config["layer_norm_eps"], **FUSED)


def embed(ids):
    table = tensors["roberta.embeddings.position_embeddings.weight"][config["pad_token_id"] + 1 :]
    table = table + tensors["roberta.embeddings.token_type_embeddings.weight"][0]
    zero = constant([0])
    positions = node("Slice", constant(table), zero, node("Shape", ids, start=1), zero)
    words = node("Gather", stored("roberta.embeddings.word_embeddings.weight"), ids)
    return add_norm(words, positions, "roberta.embeddings")


def encode(x, layer):
    parts = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
    weight, bias = (np.concatenate([tensors[f"{part}.{kind}"] for part in parts]) for kind in ("weight", "bias"))
    context = node("Attention", x, constant(weight.T), constant(bias), num_heads=config["num_attention_heads"], **FUSED)
    x = add_norm(linear(context, f"{layer}.attention.output.dense"), x, f"{layer}.attention.output")
    expand = f"{layer}.intermediate.dense"
    inside = node("BiasGelu", product(x, expand), stored(f"{expand}.bias"), **FUSED)
    return add_norm(linear(inside, f"{layer}.output.dense"), x, f"{layer}.output")


x = embed("ids")
for index in range(config["num_hidden_layers"]):
    x = encode(x, f"roberta.encoder.layer.{index}")
summary = node("Gather", x, constant(0), axis=1)
linear(node("Tanh", linear(summary, "classifier.dense")), "classifier.out_proj")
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
