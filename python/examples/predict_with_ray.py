"""Judges Parquet files of pairs on a Ray cluster, with one model in each worker.

    python predict_with_ray.py pairs/ judged/ --workers 4 --method roberta

It joins the cluster that RAY_ADDRESS names, or else starts one on this computer. Every node needs the package.
"""

import argparse

import pandas as pd
import ray
import sequitur


class Judge:
    """Ray makes one in each worker's process, where the model stays open from one batch to the next."""

    def __init__(self, method: str | None, model: str | None) -> None:
        self.method = method
        self.model = model

    def __call__(self, batch: pd.DataFrame) -> pd.DataFrame:
        return sequitur.predict(batch, method=self.method, model=self.model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", help="Parquet files with the columns premise and hypothesis")
    parser.add_argument("destination", help="a new folder")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--method")
    parser.add_argument("--model", help="a path that every node has, or a name on the hub")
    arguments = parser.parse_args()

    # Each worker has one core, and would otherwise start a thread for every core of its node.
    ray.init(runtime_env={"env_vars": {"RAYON_NUM_THREADS": "1"}})
    judged = ray.data.read_parquet(arguments.source).map_batches(
        Judge,
        fn_constructor_args=(arguments.method, arguments.model),
        compute=ray.data.ActorPoolStrategy(min_size=1, max_size=arguments.workers),
        num_cpus=1,
        batch_size=256,
        batch_format="pandas",
    )
    judged.write_parquet(arguments.destination, mode=ray.data.SaveMode.ERROR)


if __name__ == "__main__":
    main()
