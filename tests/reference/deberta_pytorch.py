"""Makes tests/fixtures/deberta-v3-xsmall.jsonl: PyTorch's logits for a published DeBERTa.

Takes the model's folder or hub name, and needs torch and transformers. The longest pairs fill all 512
positions, so that every bucket of distances is used.
"""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import torch
from transformers import AutoModelForSequenceClassification, PreTrainedTokenizerFast

FIXTURES = Path(__file__).parent.parent / "fixtures"

tokenizer = PreTrainedTokenizerFast.from_pretrained(sys.argv[1])
model = AutoModelForSequenceClassification.from_pretrained(sys.argv[1]).eval().requires_grad_(False)
pairs = [
    (p.findtext("t").strip(), p.findtext("h").strip()) for p in ElementTree.parse(FIXTURES / "pairs.xml").iter("pair")
]
premises = [premise for premise, _ in pairs]
pairs = pairs[:8] + [(" ".join((premises * 3)[:count]), pairs[3][1]) for count in (12, 24, 60)]

with open(FIXTURES / "deberta-v3-xsmall.jsonl", "w", encoding="utf-8") as out:
    for premise, hypothesis in pairs:
        ids = tokenizer(premise, hypothesis, truncation=True, max_length=512)["input_ids"]
        logits = [round(logit, 6) for logit in model(torch.tensor([ids])).logits[0].tolist()]
        case = {"premise": premise, "hypothesis": hypothesis, "tokens": len(ids), "logits": logits}
        print(json.dumps(case, ensure_ascii=False), file=out)
