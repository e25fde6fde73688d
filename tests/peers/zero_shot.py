"""Labels each line of a file with the zero-shot pipeline of transformers, and prints JSON as `sequitur label` does."""

import argparse
import json
import time
from pathlib import Path

from transformers import pipeline

parser = argparse.ArgumentParser()
parser.add_argument("file", type=Path)
parser.add_argument("--choices", required=True)
parser.add_argument("--model", required=True)
parser.add_argument("--multiple", action="store_true")
arguments = parser.parse_args()
classify = pipeline("zero-shot-classification", arguments.model, device="cpu", dtype="float32")

for text in arguments.file.read_text(encoding="utf-8").splitlines():
    start = time.perf_counter()
    result = classify(text, arguments.choices.split(","), multi_label=arguments.multiple)
    scores = dict(zip(result["labels"], result["scores"], strict=True))
    print(json.dumps({"label": result["labels"][0], "scores": scores, "seconds": time.perf_counter() - start}))
