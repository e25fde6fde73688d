"""Trains as `sequitur train --held-out 0` does when one batch holds every pair.

Takes a run's recipe.toml, an RTE XML file and, for adapters, a file with their first values.
A fourth argument, bfloat16, has the products in that type.
Prints each step's loss and seconds as JSON. The benchmark runs it, and it made
tests/fixtures/pytorch-losses.json with the flags that are named there.
"""

import json
import math
import sys
import time
import tomllib
from xml.etree import ElementTree

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from transformers import AutoModelForSequenceClassification

with open(sys.argv[1], "rb") as file:
    recipe = tomllib.load(file)
name, steps = recipe["model"], recipe["epochs"]
dropout = {"hidden_dropout_prob": recipe["dropout"], "attention_probs_dropout_prob": recipe["dropout"]}
model = AutoModelForSequenceClassification.from_pretrained(name, **dropout).train()

in_bf16 = sys.argv[4:] == ["bfloat16"]
if in_bf16 and not torch.ops.mkldnn._is_mkldnn_bf16_supported():
    sys.exit("This processor has no bf16, and PyTorch would take many minutes to emulate it.")


class Adapted(torch.nn.Module):
    def __init__(self, frozen, down):
        super().__init__()
        self.frozen = frozen
        self.down = torch.nn.Parameter(down)
        self.up = torch.nn.Parameter(torch.zeros(frozen.out_features, len(down)))

    def forward(self, x):
        return self.frozen(x) + (2 * (x @ self.down.T)) @ self.up.T


if recipe["tuning"] == "adapters":
    model.requires_grad_(False)
    for key, down in load_file(sys.argv[3]).items():
        if layer := key.endswith(".down") and key.removesuffix(".down"):
            frozen = model.get_submodule(layer).to(torch.bfloat16 if in_bf16 else torch.float32)
            model.set_submodule(layer, Adapted(frozen, down))

is_folder = name.startswith("/")
tokenizer = Tokenizer.from_file(f"{name}/tokenizer.json" if is_folder else hf_hub_download(name, "tokenizer.json"))
tokenizer.enable_padding(pad_id=model.config.pad_token_id)
pairs = list(ElementTree.parse(sys.argv[2]).iter("pair"))
encodings = tokenizer.encode_batch([(pair.findtext("t").strip(), pair.findtext("h").strip()) for pair in pairs])
inputs = {
    "input_ids": torch.tensor([encoding.ids for encoding in encodings]),
    "attention_mask": torch.tensor([encoding.attention_mask for encoding in encodings]),
    "token_type_ids": torch.tensor([encoding.type_ids for encoding in encodings]),
}
# Two-way gold on a three-way head: entailment against the other two together.
is_entailment = torch.tensor([label.lower() == "entailment" for _, label in sorted(model.config.id2label.items())])
agrees = torch.tensor([[pair.get("entailment") == "YES"] for pair in pairs]) == is_entailment

trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
groups = [
    {"params": [parameter for parameter in trained if parameter.dim() > 1], "weight_decay": recipe["weight_decay"]},
    {"params": [parameter for parameter in trained if parameter.dim() == 1], "weight_decay": 0},
]
betas = recipe["beta1"], recipe["beta2"]
optimizer = torch.optim.AdamW(groups, recipe["rate"], betas, recipe["epsilon"], fused=True)
warm_up = max(1, math.ceil(recipe["warm_up"] * steps))
schedule = torch.optim.lr_scheduler.LambdaLR(
    optimizer, lambda step: min((step + 1) / warm_up, (steps - step) / (steps - warm_up + 1))
)

for _ in range(steps):
    start = time.perf_counter()
    with torch.autocast("cpu", torch.bfloat16, enabled=in_bf16):
        logits = model(**inputs).logits.float()
    loss = (logits.logsumexp(1) - logits.masked_fill(~agrees, -math.inf).logsumexp(1)).mean()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(trained, recipe["clip"])
    optimizer.step()
    schedule.step()
    optimizer.zero_grad()
    print(json.dumps({"loss": loss.item(), "seconds": time.perf_counter() - start}))
