"""What `classify`, `predict` and `label` return. Offsets index Python's strings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

Line = dict[str, Any]


@dataclass(frozen=True)
class Span:
    """A stretch of one of the two texts."""

    side: Literal["premise", "hypothesis"]
    start: int
    end: int


@dataclass(frozen=True)
class Evidence:
    """One reason behind a verdict."""

    kind: str
    note: str
    spans: tuple[Span, ...]
    weight: float | None
    key: str = ""
    arguments: dict[str, Any] = field(default_factory=dict, repr=False, hash=False)


@dataclass(frozen=True)
class Verdict:
    """A method's answer. `label` is None where it abstains, gives a `score`, or has an `error`."""

    premise: str | None
    hypothesis: str | None
    method: str
    label: str | None
    scores: dict[str, float]
    score: float | None
    model: str | None
    evidence: tuple[Evidence, ...] = field(repr=False)
    error: str | None

    def _repr_html_(self) -> str:
        # Attention shows where a model looked, so it is marked only where nothing else points at words.
        telling = [it for it in self.evidence if it.kind not in ("attention", "truncation") and it.spans]
        spans = [span for it in telling or self.evidence for span in it.spans]
        probability = f" {self.scores[self.label]:.2f}" if self.label in self.scores else ""
        answer = self.error or self.label or ("abstains" if self.score is None else f"{self.score:.2f}")
        lines = [f"<b>{escape(answer)}{probability}</b>"]
        for side, text in (("premise", self.premise), ("hypothesis", self.hypothesis)):
            if text:
                lines.append(f"<i>{side}:</i> " + _marked(text, (it for it in spans if it.side == side)))
        lines += [escape(it.note) for it in self.evidence if not (telling and it.kind == "attention")]
        # A notebook would take the text between two dollar signs for a formula.
        return f'<p class="tex2jax_ignore mathjax_ignore">{"<br>".join(lines)}</p>'


@dataclass(frozen=True)
class Labelling:
    """The choices that fit a text, the likeliest first, and each choice's probability."""

    labels: tuple[str, ...]
    scores: dict[str, float]
    doubtful: bool = False
    """Whether a person should look at it."""
    expected_accuracy: float | None = None
    """On texts like the examples, if those are enough to tell."""

    @property
    def label(self) -> str | None:
        """The likeliest, unless none fits."""
        return self.labels[0] if self.labels else None

    @property
    def runner_up(self) -> str | None:
        """The likeliest choice that it was not given."""
        others = [name for name, score in self.scores.items() if score > 0 and name not in self.labels]
        return max(others, key=self.scores.__getitem__, default=None)


def read_verdict(premise: str | None, hypothesis: str | None, line: Line) -> Verdict:
    evidence = tuple(
        Evidence(
            it["kind"],
            it["note"],
            tuple(Span(**span) for span in it["spans"]),
            it.get("weight"),
            it["key"],
            it.get("arguments", {}),
        )
        for it in line.get("evidence", ())
    )
    return Verdict(
        premise=premise,
        hypothesis=hypothesis,
        method=line["method"],
        label=line.get("label"),
        scores=line.get("scores", {}),
        score=line.get("score"),
        model=line.get("model"),
        evidence=evidence,
        error=line.get("error"),
    )


def read_labelling(line: Line) -> Labelling:
    labels = line["labels"] if "labels" in line else [line["label"]]
    chosen = tuple(label for label in labels if label is not None)
    return Labelling(chosen, line["scores"], line.get("doubtful", False), line.get("expected_accuracy"))


def _marked(text: str, spans: Iterable[Span]) -> str:
    pieces = []
    done = 0
    for span in sorted(spans, key=lambda span: span.start):
        start = max(span.start, done)
        if span.end > start:
            pieces += [escape(text[done:start]), f"<mark>{escape(text[start : span.end])}</mark>"]
            done = span.end
    return "".join(pieces) + escape(text[done:])
