"""Labelled texts, as the service takes them to learn from."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from . import _frames
from ._frames import as_text
from ._results import Line

_ADDED = ("label", "labels", "predicted")
_GIVEN = ("label", "labels", "category", "class", "topic", "intent")


def read_examples(examples: Any, text: str | None, is_multiple: bool) -> list[Line]:
    """`text` names the column of texts, where a frame has one of that name."""
    if examples is None:
        return []
    if _frames.is_table(examples):
        return _of_frame(examples, text, is_multiple)
    rows = examples.items() if isinstance(examples, Mapping) else _frames.several(examples, "examples")
    if not all(isinstance(row, (tuple, list)) and len(row) == 2 for row in rows):
        raise TypeError("Give the examples as (text, label) tuples, a dict of labels by text, or a data frame.")
    pairs: Any = rows
    return [{"text": as_text(own), "label": _labels(label, is_multiple)} for own, label in pairs]


def _of_frame(frame: Any, text: str | None, is_multiple: bool) -> list[Line]:
    names = list(frame.columns)
    suggested = _named(names, ["suggested"])[-1:]
    labels = _named(names, _ADDED)[-1:] if suggested else [it for name in _GIVEN for it in _named(names, [name])][:1]
    if not labels:
        raise ValueError(f"The examples need a column 'label', and have {names}.")
    after = names[names.index(labels[0]) + 1 :][:1]
    if suggested and not is_multiple and any(" probability" in str(it) for it in after):
        raise ValueError("These examples may have several labels each. Give multiple=True.")
    ours = [*labels, *_named(names, [*_ADDED, "runner-up", "suggested"])]
    texts = _frames.single_texts_of(frame[[it for it in names if it not in ours]], text if text in names else None)
    rows: list[Line] = [{"text": own} for own in texts]
    for field, name in zip(["label", "suggested"], labels + suggested, strict=False):
        for row, cell in zip(rows, frame[name].to_list(), strict=True):
            row[field] = _labels(cell, is_multiple)
    for name in _named(names, ["review"])[-1:] if suggested else []:
        for row, cell in zip(rows, frame[name].to_list(), strict=True):
            row["confirmed"] = as_text(cell).strip().lower() in ("confirmed", "corrected")
    for name in _named(names, ["probability"])[-1:] if suggested and not is_multiple else []:
        for row, cell in zip(rows, frame[name].to_list(), strict=True):
            row["probability"] = float(as_text(cell) or 0)
    return rows


def _named(names: list[object], wanted: Iterable[str]) -> list[object]:
    """Those that are one of the `wanted`, but for their letter case and for a number that was added."""
    return [it for it in names if re.sub(r" \(\d+\)$", "", str(it)).strip().lower() in wanted]


def _labels(cell: object, is_multiple: bool) -> str | list[str]:
    """A missing one is an empty text, which says nothing. An empty list says that none fits."""
    if isinstance(cell, Iterable) and not isinstance(cell, (str, bytes)):
        return [as_text(label) for label in cell]
    # One missing cell makes floats of a column of whole numbers.
    label = as_text(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    return label.split(";") if is_multiple and label else label
