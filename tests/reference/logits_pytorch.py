"""Takes a model and RTE XML files. Prints a JSON line for each pair, with its logits in transformers.

If the model has an entailment label, each file's accuracy goes to standard error.
"""

import json
import sys
from xml.etree import ElementTree

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

name, *files = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(name)
model = AutoModelForSequenceClassification.from_pretrained(name).eval().requires_grad_(False)
labels = [label.lower() for _, label in sorted(model.config.id2label.items())]

for file in files:
    pairs, right = list(ElementTree.parse(file).iter("pair")), 0
    for start in range(0, len(pairs), 200):
        part = pairs[start : start + 200]
        texts = [[pair.findtext(side).strip() for pair in part] for side in "th"]
        encoded = tokenizer(*texts, truncation=True, max_length=min(256, tokenizer.model_max_length))
        order = sorted(range(len(part)), key=lambda index: len(encoded["input_ids"][index]))
        found = {}
        for batch in torch.tensor(order).split(8):
            inputs = {key: [rows[index] for index in batch] for key, rows in encoded.items()}
            found.update(zip(batch.tolist(), model(**tokenizer.pad(inputs, return_tensors="pt")).logits))
        for index, pair in enumerate(part):
            print(json.dumps({"file": file, "id": pair.get("id"), "logits": found[index].tolist()}))
            follows = pair.get("entailment", pair.get("value")) in ("YES", "TRUE")
            right += "entailment" in labels and (found[index].softmax(0)[labels.index("entailment")] > 0.5) == follows
    if "entailment" in labels and len(labels) > 1:
        print(f"{file}: {right / len(pairs):.4f}", file=sys.stderr)
