"""Pairs out of a pandas data frame, and verdicts into one. Only a program that has pandas imports it."""

from __future__ import annotations

from itertools import chain, count
from typing import TypeGuard

import pandas as pd

from ._results import Verdict


def is_frame(pairs: object) -> TypeGuard[pd.DataFrame]:
    return isinstance(pairs, pd.DataFrame)


def pairs_of(frame: pd.DataFrame, premise: str, hypothesis: str) -> list[tuple[str | None, str | None]]:
    for name in (premise, hypothesis):
        if list(frame.columns).count(name) != 1:
            raise ValueError(
                f"It takes one column {name!r}, and the frame has {list(frame.columns)}. "
                "Name those of the texts with premise= and hypothesis=."
            )
    premises, hypotheses = (frame[name].astype("string").fillna("") for name in (premise, hypothesis))
    return list(zip(premises, hypotheses, strict=True))


def with_verdicts(frame: pd.DataFrame, verdicts: list[Verdict]) -> pd.DataFrame:
    """A column whose name is taken gets a number."""
    columns = {
        "verdict": pd.array([it.label for it in verdicts], dtype="string"),
        "score": pd.array([it.scores.get(it.label or "", it.score) for it in verdicts], dtype="Float64"),
        "reason": pd.array([_reason(it) for it in verdicts], dtype="string"),
        "error": pd.array([it.error for it in verdicts], dtype="string"),
    }
    judged = frame.copy()
    for name, cells in columns.items():
        names = chain([name], (f"{name} ({number})" for number in count(2)))
        judged[next(it for it in names if it not in judged.columns)] = cells
    return judged


def _reason(verdict: Verdict) -> str:
    return " ".join(it.note for it in verdict.evidence if it.kind != "attention")
