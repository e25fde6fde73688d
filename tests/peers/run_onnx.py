"""Takes an ONNX file beside its tokenizer, a thread count and a mode. Reads pairs as JSON Lines, and prints logits.

each     answers a line as it comes, with the time that it took
batches  reads all, and runs pairs of one length together, on all threads
apart    reads all, and runs a pair on each thread
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

model, threads, mode = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
tokenizer = Tokenizer.from_file(str(model.with_name("tokenizer.json")))
tokenizer.no_padding()
tokenizer.enable_truncation(256)
options = onnxruntime.SessionOptions()
options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
options.intra_op_num_threads = 1 if mode == "apart" else threads
# Its threads spin between operators. Between runs that would take cores from the other side.
options.add_session_config_entry("session.force_spinning_stop", "1")
session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def encode(line):
    pair = json.loads(line)
    return tokenizer.encode(pair["premise"].strip(), pair["hypothesis"].strip()).ids


def logits(batch):
    return session.run(None, {"ids": np.array(batch, np.int64)})[0].tolist()


def each():
    for line in sys.stdin:
        start = time.perf_counter()
        yield {"logits": logits([encode(line)])[0], "milliseconds": 1000 * (time.perf_counter() - start)}


def batches():
    pairs, by_length = [{"ids": encode(line)} for line in sys.stdin], {}
    for pair in pairs:
        by_length.setdefault(len(pair["ids"]), []).append(pair)
    for batch in by_length.values():
        for pair, own in zip(batch, logits([pair.pop("ids") for pair in batch]), strict=True):
            pair["logits"] = own
    return pairs


def apart():
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(threads).map(lambda line: {"logits": logits([encode(line)])[0]}, sys.stdin)


for answer in {"each": each, "batches": batches, "apart": apart}[mode]():
    print(json.dumps(answer), flush=True)
