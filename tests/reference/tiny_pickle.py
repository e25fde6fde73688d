"""Writes the tiny BERT's weights as PyTorch did before version 1.6, which is how BERTimbau is published.

python tests/reference/tiny_pickle.py tests/fixtures
"""

import sys
from pathlib import Path

import torch
from safetensors.torch import load_file

fixtures = Path(sys.argv[1])
weights = load_file(fixtures / "tiny-bert/model.safetensors")
weights["bert.embeddings.position_ids"] = torch.arange(8).expand((1, -1))
torch.save(weights, fixtures / "tiny-bert.bin", _use_new_zipfile_serialization=False)
