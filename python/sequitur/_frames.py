"""Texts out of a data frame, and results into one. Neither pandas nor polars is imported for a program that lacks it."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, count
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from ._results import Labelling, Verdict

if TYPE_CHECKING:

    class Table(Protocol):
        @property
        def columns(self) -> Any: ...

    Frame = TypeVar("Frame", bound=Table)

_Column = tuple[type[str] | type[float], Sequence[str | float | None]]


def is_table(value: object) -> bool:
    """Whether it has columns, whichever library it is from."""
    return hasattr(type(value), "columns") or hasattr(type(value), "column_names")


def as_text(cell: object) -> str:
    """A missing cell is empty, and fails alone."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):
        return cell.decode()
    if hasattr(cell, "as_py"):
        return as_text(cell.as_py())
    if isinstance(cell, Collection):
        raise TypeError(f"A text must be a string, and not a {type(cell).__name__}.")
    return "" if cell is None or str(cell) in ("nan", "NaN", "<NA>", "NaT") else str(cell)


def texts_of(frame: Any, name: object, advice: str) -> list[str]:
    if _names(frame).count(name) != 1:
        raise ValueError(f"It takes one column {name!r}, and the frame has {_names(frame)}. {advice}")
    return [as_text(cell) for cell in frame[name].to_list()]


def single_texts_of(frame: Any, name: str | None) -> list[str]:
    """Unless it is named, the column is the only one, or the only one that has sentences, or else `text`."""
    advice = "Name that of the texts with text=."
    if name is not None:
        return texts_of(frame, name, advice)
    names = _names(frame)
    likely = [it for it in names if len(names) == 1 or names.count(it) == 1 and _has_sentences(frame[it].to_list())]
    if len(likely) > 1 and "text" not in likely:
        raise ValueError(f"Each of the columns {likely} could have the texts. {advice}")
    chosen = likely[0] if len(likely) == 1 else "text"
    return texts_of(frame, chosen, advice)


def with_verdicts(frame: Frame, verdicts: list[Verdict]) -> Frame:
    reasons = [" ".join(it.note for it in verdict.evidence if it.kind != "attention") for verdict in verdicts]
    columns: dict[str, _Column] = {
        "verdict": (str, [it.label for it in verdicts]),
        "score": (float, [it.scores.get(it.label or "", it.score) for it in verdicts]),
        "reason": (str, reasons),
        "error": (str, [it.error for it in verdicts]),
    }
    return _with_columns(frame, columns)


def with_labellings(frame: Frame, labellings: list[Labelling], is_multiple: bool) -> Frame:
    """The columns have the names that the command gives them."""
    name = "labels" if is_multiple else "label"
    is_taken = any(str(own).strip().lower() == name for own in _names(frame))
    names = ["; ".join(it.labels) or None for it in labellings]
    columns: dict[str, _Column] = {"predicted" if is_taken else name: (str, names)}
    if is_multiple:
        for choice in labellings[0].scores if labellings else ():
            columns[f"{choice} probability"] = (
                float,
                [it.scores[choice] if any(it.scores.values()) else None for it in labellings],
            )
    else:
        columns["probability"] = (float, [it.scores.get(it.label or "") for it in labellings])
    columns["runner-up"] = (str, [it.runner_up for it in labellings])
    columns["review"] = (str, ["doubtful" if it.doubtful else None for it in labellings])
    columns["suggested"] = (str, names)
    return _with_columns(frame, columns)


def _is_of(library: str, frame: object) -> bool:
    return library in sys.modules and isinstance(frame, sys.modules[library].DataFrame)


def _names(frame: Any) -> list[object]:
    if not (_is_of("pandas", frame) or _is_of("polars", frame)):
        raise TypeError(f"Give a DataFrame of pandas or polars, and not a {type(frame).__name__}.")
    return list(frame.columns)


def _has_sentences(cells: list[object]) -> bool:
    words = [len(cell.split()) for cell in cells if isinstance(cell, str) and cell]
    return bool(words) and sum(words) >= 3 * len(words)


def _with_columns(frame: Frame, columns: Mapping[str, _Column]) -> Frame:
    """A column whose name is taken gets a number."""
    is_pandas = _is_of("pandas", frame)
    grown: Any = frame
    for wanted, (kind, cells) in columns.items():
        names = chain([wanted], (f"{wanted} ({number})" for number in count(2)))
        name = next(it for it in names if it not in grown.columns)
        if is_pandas:
            grown = grown.copy(deep=grown is frame)
            grown[name] = sys.modules["pandas"].array(cells, dtype="string" if kind is str else "Float64")
        else:
            grown = grown.with_columns(sys.modules["polars"].Series(name, cells, dtype=kind))
    result: Frame = grown
    return result


def several(items: Iterable[object], what: str) -> list[object]:
    # A table would give its columns or their names, and a dict its keys.
    if isinstance(items, Mapping) or is_table(items):
        raise TypeError(f"Give the {what} as a list or a column, and not as a {type(items).__name__}.")
    return [items] if isinstance(items, (str, bytes)) else list(items)
