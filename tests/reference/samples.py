"""Writes the same four pairs, model-labelled, in each format, as other programs write them.

python tests/reference/samples.py tests/fixtures/samples
"""

import csv
import datetime
import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pandas
import pyarrow.parquet
import xlwt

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

workbook = xlwt.Workbook()
sheet = workbook.add_sheet("Pairs")
for number, row in enumerate([HEADER, *ROWS]):
    for column, value in enumerate(row):
        sheet.write(number + 2, column + 1, value)
workbook.save(folder / "pairs.xls")

frame = pandas.DataFrame(ROWS, columns=HEADER)
frame.to_json(folder / "pairs.json")
frame.replace("=1+1", " =1+1").to_excel(folder / "pairs.ods", index=False, engine="odf")

# As the hub serves a data set: the labels are numbers, whose names are in the metadata.
names = ["contradiction", "entailment", "neutral"]
features = {"info": {"features": {"label": {"names": names, "_type": "ClassLabel"}}}}
table = pyarrow.Table.from_pandas(frame.assign(label=frame["label"].map(names.index)))
table = table.replace_schema_metadata({"huggingface": json.dumps(features)})
pyarrow.parquet.write_table(table, folder / "pairs.parquet", compression={"id": "zstd", "premise": "snappy"})

kinds = {
    "day": datetime.date(2024, 5, 3),
    "moment": datetime.datetime(2024, 5, 3, 14, 30, 5, 250000),
    "time": datetime.time(9, 15),
    "duration": datetime.timedelta(hours=36, minutes=5),
    "like a day": "2024-05-03",
    "phone": 5511987654321,
    "card": 1234567890123456,
    "large": 1e18,
}
workbook = openpyxl.Workbook()
workbook.active.append(["premise", "hypothesis", *kinds])
workbook.active.append(["It rains.", "It is wet.", *kinds.values()])
workbook.save(folder / "kinds.xlsx")
