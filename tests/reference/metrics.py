"""Random verdicts, with what scikit-learn and SciPy measure of them.

python tests/reference/metrics.py > tests/fixtures/metrics.jsonl
"""

import json

import numpy as np
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.dummy import DummyClassifier

random = np.random.default_rng(0)
THREE, TWO = ["entailment", "neutral", "contradiction"], ["entailment", "not_entailment"]

for labels, pairs, skill in [(TWO, 7, 1), (TWO, 120, 0), (TWO, 150, 2), (THREE, 12, 0), (THREE, 90, 1)]:
    gold = np.arange(pairs) * 7 % 11 % len(labels)
    # Two methods, of which the first abstains now and then.
    odds = [np.exp(random.normal(size=(pairs, len(labels))) + s * np.eye(len(labels))[gold]) for s in (skill, 0.5)]
    scores, rival = [(each / each.sum(axis=1, keepdims=True)).round(6) for each in odds]
    decided = random.random(pairs) < 0.85

    truth, guess, confidence = gold[decided], scores.argmax(axis=1)[decided], scores.max(axis=1)[decided]
    right, rival_right = guess == truth, rival.argmax(axis=1)[decided] == truth
    wins, losses = int((right & ~rival_right).sum()), int((rival_right & ~right).sum())
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        truth, guess, labels=[0], average=None, zero_division=0
    )
    accuracies, confidences = calibration_curve(right, confidence, n_bins=10, strategy="uniform")
    sizes = np.bincount(np.searchsorted(np.linspace(0, 1, 11)[1:-1], confidence))
    expected = {
        "coverage": decided.mean(),
        "accuracy": metrics.accuracy_score(truth, guess),
        "accuracy_interval": list(binomtest(int(right.sum()), len(right)).proportion_ci(method="wilson")),
        "precision": precision[0],
        "recall": recall[0],
        "f1": f1[0],
        "macro_f1": metrics.f1_score(truth, guess, average="macro", zero_division=0),
        "mcc": metrics.matthews_corrcoef(truth, guess),
        "majority_baseline": DummyClassifier().fit(truth, truth).score(truth, truth),
        "calibration_error": np.average(abs(accuracies - confidences), weights=sizes[sizes > 0]),
        "confusion": metrics.confusion_matrix(truth, guess).tolist(),
        "p": binomtest(wins, wins + losses).pvalue if wins + losses else 1,
    }
    case = {
        "labels": labels,
        "gold": gold.tolist(),
        "scores": [row if is_decided else [] for row, is_decided in zip(scores.tolist(), decided, strict=True)],
        "rival": rival.tolist(),
        "expected": expected,
    }
    print(json.dumps(case, separators=(",", ":")))
