"""What spaCy makes of texts. Reads a JSON list of them; prints a JSON line for each.

The committed sample is made by:
    python tests/reference/spacy_parses.py < tests/fixtures/texts.json > tests/fixtures/spacy.jsonl
With --time it prints the seconds that nlp.pipe takes instead.
"""

import json
import sys
import time

import spacy

nlp = spacy.load("en_core_web_sm")
texts = json.load(sys.stdin)
list(nlp.pipe(texts[:50]))  # warms up

start = time.perf_counter()
docs = list(nlp.pipe(texts))
if sys.argv[1:] == ["--time"]:
    print(time.perf_counter() - start)
    sys.exit()

for doc in docs:
    words = [token for token in doc if not token.is_space]
    tokens = [[t.idx, t.idx + len(t), t.tag_, t.lemma_, t.head.idx, t.dep_] for t in words]
    entities = [[e.start_char, e.end_char, e.label_] for e in doc.ents]
    line = {"text": doc.text, "tokens": tokens, "entities": entities}
    print(json.dumps(line, ensure_ascii=False, separators=(",", ":")))
