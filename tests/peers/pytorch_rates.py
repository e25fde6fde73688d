"""Prints PyTorch's pairs a second in f32, in training adapters and in judging, on a GPU if it finds one.

Takes the folder that `sequitur check-device --write-model` wrote, and how many of its pairs to train on and to judge.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoModelForSequenceClassification

RANK = 8
WARM_UP = 4

folder = Path(sys.argv[1])
device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
dropout = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
model = AutoModelForSequenceClassification.from_pretrained(folder, **dropout).to(device)
tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
tokenizer.enable_padding(pad_id=model.config.pad_token_id)
pairs = [json.loads(line) for line in (folder / "pairs.jsonl").read_text().splitlines()]
labels = {label: index for index, label in model.config.id2label.items()}

Batch = list[dict[str, str]]


class Adapted(torch.nn.Module):
    def __init__(self, frozen: torch.nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = torch.nn.Linear(frozen.in_features, RANK, bias=False, device=device)
        self.up = torch.nn.Linear(RANK, frozen.out_features, bias=False, device=device)
        torch.nn.init.zeros_(self.up.weight)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.frozen(x) + self.up(2 * self.down(x))


def logits(batch: Batch) -> torch.Tensor:
    encodings = tokenizer.encode_batch([(pair["premise"], pair["hypothesis"]) for pair in batch])
    ids = torch.tensor([encoding.ids for encoding in encodings], device=device)
    mask = torch.tensor([encoding.attention_mask for encoding in encodings], device=device)
    return model(input_ids=ids, attention_mask=mask).logits


def report(name: str, work: Callable[[Batch], torch.Tensor], count: int, size: int) -> None:
    """Waits for the device only at the end."""
    batches = [pairs[first : first + size] for first in range(0, count - size + 1, size)]
    [work(batch) for batch in batches[:WARM_UP]][-1].cpu()
    start = time.perf_counter()
    [work(batch) for batch in batches[WARM_UP:]][-1].cpu()
    rate = size * len(batches[WARM_UP:]) / (time.perf_counter() - start)
    print(f"{name} on {device}: {rate:.0f} pairs a second, {size} at a time", flush=True)


def step(batch: Batch) -> torch.Tensor:
    gold = torch.tensor([labels[pair["label"]] for pair in batch], device=device)
    loss = torch.nn.functional.cross_entropy(logits(batch), gold)
    loss.backward()
    torch.nn.utils.clip_grad_norm_(trained, 1.0)
    optimizer.step()
    optimizer.zero_grad()
    return loss.detach()


with torch.no_grad():
    report("judging", logits, int(sys.argv[3]), 32)

model.requires_grad_(False).train()
for name, layer in list(model.named_modules()):
    if isinstance(layer, torch.nn.Linear):
        model.set_submodule(name, Adapted(layer))
trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
optimizer = torch.optim.AdamW(trained, 3e-4, fused=True)
report("training", step, int(sys.argv[2]), 10)
