"""The benchmark's peer. Takes a model, a premise and a hypothesis; prints PyTorch's times in ms, as JSON."""

import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

name, premise, hypothesis, runs = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(name)
model = AutoModelForSequenceClassification.from_pretrained(name).eval()


def milliseconds():
    start = time.perf_counter()
    with torch.inference_mode():
        model(**tokenizer(premise, hypothesis, return_tensors="pt"))
    return 1000 * (time.perf_counter() - start)


print(json.dumps([milliseconds() for _ in range(int(runs))]))
