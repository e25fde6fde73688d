"""The example for Ray, on a local cluster. pytest takes this file only by name, as `scripts/test-python --full` gives it."""

import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import sequitur


def test_a_cluster_gives_one_processs_verdicts(model, tmp_path):
    numbers = range(900)
    frame = pd.DataFrame({"id": numbers, "premise": [f"It took {n} cars." for n in numbers], "hypothesis": "It rains."})
    frame.loc[5, "premise"] = None
    (tmp_path / "pairs").mkdir()
    for part in range(3):
        frame[part::3].to_parquet(tmp_path / f"pairs/{part}.parquet", index=False)
    example = Path(__file__).parents[1] / "examples/predict_with_ray.py"
    environment = {**os.environ, "RAY_ADDRESS": "local", "RAY_USAGE_STATS_ENABLED": "0"}
    arguments = [example, tmp_path / "pairs", tmp_path / "judged", "--model", model]
    subprocess.run([sys.executable, *arguments], check=True, env=environment, timeout=600)

    judged = pd.read_parquet(tmp_path / "judged").sort_values("id", ignore_index=True)
    columns = ["id", "verdict", "score", "error"]
    expected = sequitur.predict(frame, model=model)[columns]
    pd.testing.assert_frame_equal(judged[columns].astype(expected.dtypes), expected)
