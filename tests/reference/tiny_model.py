"""Makes tests/fixtures/tiny-FAMILY: a small random classifier, and PyTorch's logits for it.

Takes roberta, bert, xlm-roberta or deberta-v2, and needs torch and transformers. The stored runs in
tests/fixtures/formats hold the hashes of these weights, so a second model goes in a new folder.
"""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import torch
from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer, SentencePieceUnigramTokenizer, processors
from transformers import AutoConfig, AutoModelForSequenceClassification

FAMILY = sys.argv[1]
FIXTURES = Path(__file__).parent.parent / "fixtures"
OUT = FIXTURES / f"tiny-{FAMILY}"
MAX_TOKENS = 96

pairs = [(p.findtext("t"), p.findtext("h")) for p in ElementTree.parse(FIXTURES / "pairs.xml").iter("pair")]

training = {"iterator": sum(pairs, ()), "vocab_size": 500, "show_progress": False}
special = ["<s>", "<pad>", "</s>", "<unk>"]
if FAMILY in ("bert", "deberta-v2"):
    tokenizer = BertWordPieceTokenizer()
    tokenizer.train_from_iterator(**training)
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
elif FAMILY == "xlm-roberta":
    tokenizer = SentencePieceUnigramTokenizer()
    tokenizer.train_from_iterator(**training, special_tokens=special, unk_token="<unk>")
    layouts = {"single": "<s> $A </s>", "pair": "<s> $A </s> </s> $B </s>"}
    tokenizer.post_processor = processors.TemplateProcessing(**layouts, special_tokens=[("<s>", 0), ("</s>", 2)])
else:
    tokenizer = ByteLevelBPETokenizer(trim_offsets=True)
    tokenizer.train_from_iterator(**training, special_tokens=special)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
OUT.mkdir(exist_ok=True)
tokenizer.save(str(OUT / "tokenizer.json"), pretty=False)

# As DeBERTa v2 was published, with its convolution, and with so few buckets that most are shared.
DEBERTA = {
    "type_vocab_size": 0,
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "position_buckets": 16,
    "norm_rel_ebd": "layer_norm",
    "pos_att_type": ["p2c", "c2p"],
    "conv_kernel_size": 3,
    "conv_act": "gelu",
    "pooler_hidden_size": 36,
}
OWN = {"bert": {"type_vocab_size": 2}, "deberta-v2": DEBERTA}

# No size is a multiple of a kernel's tile, and the labels are in another order than the default encoder's.
config = AutoConfig.for_model(
    FAMILY,
    vocab_size=tokenizer.get_vocab_size(),
    hidden_size=36,
    intermediate_size=53,
    num_hidden_layers=2,
    num_attention_heads=3,
    max_position_embeddings=MAX_TOKENS + (0 if FAMILY in OWN else 2),
    layer_norm_eps=1e-5,
    initializer_range=0.2,
    id2label={0: "NEUTRAL", 1: "CONTRADICTION", 2: "ENTAILMENT"},
    **OWN.get(FAMILY, {"type_vocab_size": 1}),
)
torch.manual_seed(0)
model = AutoModelForSequenceClassification.from_config(config).eval().requires_grad_(False)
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
encodings = [tokenizer.encode(*pair) for pair in pairs]


def logits(encoding):
    types = {"token_type_ids": torch.tensor([encoding.type_ids])} if FAMILY == "bert" else {}
    return model(torch.tensor([encoding.ids]), **types).logits[0]


# Centred, so that every label wins on some pair.
last_layer = model.classifier if FAMILY in OWN else model.classifier.out_proj
last_layer.bias -= torch.stack([logits(encoding) for encoding in encodings]).mean(0)
model.save_pretrained(OUT)

with open(OUT / "reference.jsonl", "w", encoding="utf-8") as out:
    for (premise, hypothesis), encoding in zip(pairs, encodings):
        rounded = [round(logit, 6) for logit in logits(encoding).tolist()]
        case = {"premise": premise, "hypothesis": hypothesis, "ids": encoding.ids, "logits": rounded}
        print(json.dumps(case, ensure_ascii=False), file=out)
