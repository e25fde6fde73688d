"""Learns labels from a file of examples with TF-IDF and with SetFit, and prints each one's labels for some texts."""

import argparse
import json
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from datasets import Dataset
from setfit import SetFitModel, Trainer, TrainingArguments
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

parser = argparse.ArgumentParser()
parser.add_argument("examples", type=Path)
parser.add_argument("texts", type=Path)
parser.add_argument("--model", required=True)
arguments = parser.parse_args()


def column(file: Path, name: str) -> list[str]:
    return [json.loads(line)[name] for line in file.read_text(encoding="utf-8").splitlines()]


def tf_idf(examples: list[str], labels: list[str], texts: list[str]) -> list[str]:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    return list(make_pipeline(words, LogisticRegression(C=10, max_iter=1000)).fit(examples, labels).predict(texts))


def set_fit(examples: list[str], labels: list[str], texts: list[str]) -> list[str]:
    """With the paper's 20 pairs of each kind for an example, and one epoch."""
    model = SetFitModel.from_pretrained(arguments.model)
    with TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        settings = TrainingArguments(output_dir=folder, num_iterations=20, save_strategy="no", report_to="none")
        Trainer(model, settings, train_dataset=Dataset.from_dict({"text": examples, "label": labels})).train()
    return list(model.predict(texts))


for name, method in {"TF-IDF": tf_idf, "SetFit": set_fit}.items():
    start = time.perf_counter()
    given = method(*(column(arguments.examples, it) for it in ("text", "label")), column(arguments.texts, "text"))
    print(json.dumps({"method": name, "labels": given, "seconds": time.perf_counter() - start}))
