"""Writes the same four pairs, model-labelled, in each format, as other programs write them.

python tests/reference/samples.py tests/fixtures/samples
"""

import csv
import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import openpyxl

HEADER = ["id", "premise", "hypothesis", "label", "weight", "remark"]
ROWS = [
    ["007", 'Zoë said "no", twice; then she left.', "Zoë left.", "entailment", 1.5, "=1+1"],
    ["008", "The ferry took 40 cars.", "The ferry took 400 cars.", "contradiction", -2, "@home"],
    ["009", "Tom & Ana sell tea in São Paulo.", "Tom sells coffee.", "neutral", 0.25, "none"],
    ["010", "A storm closed the harbour.", "The harbour was closed.", "entailment", 3, "<b>ok</b>"],
]
folder = Path(sys.argv[1])

for name, separator in [("pairs.csv", ","), ("pairs.tsv", "\t")]:
    with open(folder / name, "w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator, lineterminator="\n").writerows([HEADER, *ROWS])

records = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
lines = [json.dumps(record, ensure_ascii=False) + "\n" for record in records]
(folder / "pairs.jsonl").write_text("".join(lines), encoding="utf-8")

corpus = ElementTree.Element("corpus")
for record in records:
    texts = {"t": record.pop("premise"), "h": record.pop("hypothesis")}
    pair = ElementTree.SubElement(corpus, "pair", {key: str(value) for key, value in record.items()})
    for tag, text in texts.items():
        ElementTree.SubElement(pair, tag).text = text
ElementTree.indent(corpus)
ElementTree.ElementTree(corpus).write(folder / "pairs.xml", encoding="utf-8")

workbook = openpyxl.Workbook()
workbook.active.append(["Read me first"])
sheet = workbook.create_sheet("Pairs")
for row in [["Homework, week 3"], [], HEADER, *ROWS]:
    sheet.append(row)
sheet["F4"].data_type = "s"
workbook.save(folder / "pairs.xlsx")
