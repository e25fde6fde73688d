"""Takes a model, a premise, a hypothesis, a batch size and a count; prints PyTorch's times on a GPU, in ms, as JSON."""

import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

name, premise, hypothesis, pairs, runs = sys.argv[1:]
device = torch.accelerator.current_accelerator(check_available=True) or sys.exit("PyTorch finds no GPU.")
tokenizer = AutoTokenizer.from_pretrained(name)
model = AutoModelForSequenceClassification.from_pretrained(name).eval().to(device)


def milliseconds():
    start = time.perf_counter()
    with torch.inference_mode():
        inputs = tokenizer([premise] * int(pairs), [hypothesis] * int(pairs), return_tensors="pt")
        model(**inputs.to(device)).logits.cpu()
    return 1000 * (time.perf_counter() - start)


print(json.dumps([milliseconds() for _ in range(int(runs))]))
