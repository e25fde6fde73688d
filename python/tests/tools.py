"""The examples, and the logs of other tools, against those tools themselves. They use the usual models."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import sequitur

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "python/examples"
CONTEXTS = ["The pool opens at 6 am.", "Lockers cost 2 euros a day."]
QUESTION = "What does a locker cost?"
REPLIES = ["It is 2 euros a day.", "It is 5 euros a day."]


@pytest.fixture(autouse=True)
def quiet_tools(monkeypatch, tmp_path):
    """They tell nobody of their use, and write only here."""
    monkeypatch.chdir(tmp_path)
    for name in ["DEEPEVAL_TELEMETRY_OPT_OUT", "PROMPTFOO_DISABLE_TELEMETRY", "PROMPTFOO_DISABLE_UPDATE"]:
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("RAGAS_DO_NOT_TRACK", "true")
    monkeypatch.setenv("PROMPTFOO_CONFIG_DIR", str(tmp_path))


def assert_judged(log):
    answers = sequitur.check_log(log).answers
    assert sorted((it.answer, it.question, it.faithfulness) for it in answers) == [
        (REPLIES[0], QUESTION, 1.0),
        (REPLIES[1], QUESTION, 0.0),
    ], log


def test_the_metric_runs_in_deepeval_whose_files_are_read(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setenv("DEEPEVAL_RESULTS_FOLDER", "results")
    from deepeval import evaluate
    from deepeval.dataset import EvaluationDataset, Golden
    from deepeval.test_case import LLMTestCase
    from deepeval_metric import Faithfulness

    rows = [{"input": QUESTION, "actual_output": it, "retrieval_context": CONTEXTS} for it in REPLIES]
    results = evaluate([LLMTestCase(**row) for row in rows], [Faithfulness(0.9)]).test_results
    sound, faulty = sorted(results, key=lambda it: it.actual_output)
    assert (sound.success, faulty.success) == (True, False)
    assert "«5»" in faulty.metrics_data[0].reason

    dataset = EvaluationDataset(goldens=[Golden(**row) for row in rows])
    for log in [
        *(dataset.save_as(it, ".", "log") for it in ["json", "jsonl", "csv"]),
        next(Path("results").glob("*.json")),
    ]:
        assert_judged(log)


def test_the_assertion_runs_in_promptfoo_whose_files_are_read():
    logs = ["log.json", "log.jsonl", "log.csv"]
    for name in ["promptfooconfig.yaml", "promptfoo_assertion.py"]:
        shutil.copy(EXAMPLES / name, name)
    command = ["promptfoo", "eval", "--max-concurrency", "1", "--output", *logs]
    subprocess.run(command, env={**os.environ, "PROMPTFOO_PYTHON": sys.executable}, check=False)
    results = json.loads(Path("log.json").read_text())["results"]["results"]
    assert [(it["success"], it["score"]) for it in results] == [(True, 1), (False, 0)]
    for log in logs:
        assert_judged(log)


def test_the_files_and_samples_of_ragas_are_read():
    from ragas import EvaluationDataset, SingleTurnSample

    samples = [SingleTurnSample(user_input=QUESTION, response=it, retrieved_contexts=CONTEXTS) for it in REPLIES]
    dataset = EvaluationDataset(samples=samples)
    dataset.to_csv("log.csv")
    dataset.to_jsonl("log.jsonl")
    dataset.to_hf_dataset().to_csv("arrow.csv")
    for log in ["log.csv", "log.jsonl", "arrow.csv", dataset, dataset.to_pandas(), dataset.to_hf_dataset()]:
        assert_judged(log)


def test_the_job_for_ci_is_a_valid_workflow():
    subprocess.run(
        ["check-jsonschema", "--builtin-schema", "github-workflows", ROOT / "docs/check-answers.yml"], check=True
    )
