"""Takes a model, a source and some claims; prints the seconds that transformers takes to read every passage for each."""

import sys
import time
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

PASSAGE_WORDS = 350

name, source, *claims = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(name)
model = AutoModelForSequenceClassification.from_pretrained(name, dtype="float32").eval()
words = Path(source).read_text(encoding="utf-8").split()
passages = [" ".join(words[at : at + PASSAGE_WORDS]) for at in range(0, len(words), PASSAGE_WORDS)]

start = time.perf_counter()
with torch.inference_mode():
    for claim in claims:
        for passage in passages:
            model(**tokenizer(passage, claim, truncation="only_first", max_length=512, return_tensors="pt"))
print(time.perf_counter() - start)
