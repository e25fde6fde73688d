"""Makes tests/fixtures/wordnet-nltk.jsonl: NLTK's six measures on pairs of synsets.

Takes the `dict` folder of WordNet 3.0, and needs nltk. Information content is from the sense counts, plus one for each
synset, as Sequitur has it.
"""

import json
import random
import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader


class Reader(WordNetCorpusReader):
    def map_wn(self, version="wordnet"):
        """It would look for a second copy, to map other languages by."""


folder = Path(tempfile.mkdtemp())
for file in Path(sys.argv[1]).iterdir():
    shutil.copyfile(file, folder / file.name)
# NLTK reads these, and the measures need none of them.
(folder / "lexnames").write_text("".join(f"{number:02} file{number} 0\n" for number in range(45)))
for part in ("noun", "verb", "adj", "adv"):
    (folder / f"{part}.exc").touch()
# It also refuses the one cycle of hypernyms, so that from "inhibit" to "restrain" becomes a "see also".
verbs = (folder / "data.verb").read_text()
(folder / "data.verb").write_text(re.sub(r"(?m)^(02423762 .*?)@ 02422663", r"\1^ 02422663", verbs))
nltk.data.path.append(str(folder))
wordnet = Reader(str(folder), None)

seen = Counter()
for line in (folder / "index.sense").read_text().splitlines():
    key, offset, _, count = line.split()
    seen[" nvara"[int(key.partition("%")[2][0])], int(offset)] += int(count)


def ancestors(synset):
    return {synset, *synset.closure(lambda one: one.hypernyms() + one.instance_hypernyms())}


def sample(part, content, rng):
    synsets = list(wordnet.all_synsets(part))
    for synset in synsets:
        for offset in [0, *(above.offset() for above in ancestors(synset))]:
            content[part][offset] += 1 + seen[part, synset.offset()]
    for _ in range(30):
        first = rng.choice(synsets)
        above = rng.choice(sorted(ancestors(first)))
        cousin = rng.choice(sorted([above, *above.hyponyms()]))
        yield from [(first, rng.choice(synsets)), (first, above), (cousin, first)]


content, rng = {"n": Counter(), "v": Counter()}, random.Random(0)
with open(Path(__file__).parent.parent / "fixtures/wordnet-nltk.jsonl", "w") as out:
    for a, b in [pair for part in content for pair in sample(part, content, rng)]:
        measures = {
            "path": a.path_similarity(b),
            "leacock_chodorow": a.lch_similarity(b),
            "wu_palmer": a.wup_similarity(b),
            "resnik": a.res_similarity(b, content),
            "lin": a.lin_similarity(b, content),
            # NLTK's infinity is 1e300, and JSON has none.
            "jiang_conrath": a.jcn_similarity(b, content),
        }
        measures = {name: round(value, 9) if value < 1e300 else None for name, value in measures.items()}
        print(json.dumps([f"{a.offset():08}-{a.pos()}", f"{b.offset():08}-{b.pos()}", measures]), file=out)
