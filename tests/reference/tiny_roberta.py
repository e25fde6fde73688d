"""Makes tests/fixtures/tiny-roberta: a small random classifier, and PyTorch's logits for it.

Needs torch and transformers. The stored runs in tests/fixtures/formats hold the hash of these
weights, so a second model goes in a new folder.
"""

import json
from pathlib import Path
from xml.etree import ElementTree

import torch
from tokenizers import ByteLevelBPETokenizer, processors
from transformers import RobertaConfig, RobertaForSequenceClassification

FIXTURES = Path(__file__).parent.parent / "fixtures"
OUT = FIXTURES / "tiny-roberta"
MAX_TOKENS = 96

pairs = [(p.findtext("t"), p.findtext("h")) for p in ElementTree.parse(FIXTURES / "pairs.xml").iter("pair")]

tokenizer = ByteLevelBPETokenizer(trim_offsets=True)
special = ["<s>", "<pad>", "</s>", "<unk>"]
tokenizer.train_from_iterator(sum(pairs, ()), vocab_size=500, special_tokens=special, show_progress=False)
tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
OUT.mkdir(exist_ok=True)
tokenizer.save(str(OUT / "tokenizer.json"), pretty=False)

# No size is a multiple of a kernel's tile, and the labels are in another order than the default encoder's.
config = RobertaConfig(
    vocab_size=tokenizer.get_vocab_size(),
    hidden_size=36,
    intermediate_size=53,
    num_hidden_layers=2,
    num_attention_heads=3,
    max_position_embeddings=MAX_TOKENS + 2,
    type_vocab_size=1,
    layer_norm_eps=1e-5,
    initializer_range=0.2,
    id2label={0: "NEUTRAL", 1: "CONTRADICTION", 2: "ENTAILMENT"},
)
torch.manual_seed(0)
model = RobertaForSequenceClassification(config).eval().requires_grad_(False)
# Biases start at 0 and gains at 1, which would hide a forward pass that ignored them.
for parameter in model.parameters():
    if parameter.dim() == 1:
        parameter += 0.1 * torch.randn_like(parameter)

pairs += [
    ("🦊 It’s a café, naïve as 東京.", "Tabs\tand\nnew lines"),
    ("The premise runs on and on. " * 20, "It is cut."),
    ("It is not cut.", "The hypothesis runs on and on. " * 20),
    ("Both of these run on and on. " * 20, "So both of them must be cut short. " * 30),
]
tokenizer.enable_truncation(MAX_TOKENS)
pairs = [(premise.strip(), hypothesis.strip()) for premise, hypothesis in pairs]
inputs = [torch.tensor([tokenizer.encode(*pair).ids]) for pair in pairs]
# Centred, so that every label wins on some pair.
model.classifier.out_proj.bias -= torch.cat([model(ids).logits for ids in inputs]).mean(0)
model.save_pretrained(OUT)

with open(OUT / "reference.jsonl", "w", encoding="utf-8") as out:
    for (premise, hypothesis), ids in zip(pairs, inputs):
        logits = [round(logit, 6) for logit in model(ids).logits[0].tolist()]
        case = {"premise": premise, "hypothesis": hypothesis, "ids": ids[0].tolist(), "logits": logits}
        print(json.dumps(case, ensure_ascii=False), file=out)
