"""What checks return. Offsets index Python's strings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from typing import Literal

from ._results import Line

_ICONS = {"supported": "✓", "contradicted": "✗", "unsupported": "?", None: "-"}


@dataclass(frozen=True)
class Quote:
    """A stretch of a source. Its `page` counts from 1, and its `heading` is the nearest above it."""

    source: str
    start: int
    end: int
    text: str
    page: int | None = None
    heading: str | None = None

    @property
    def place(self) -> str:
        """As in "manual.pdf, page 3, Returns"."""
        return ", ".join(filter(None, [self.source, f"page {self.page}" if self.page else None, self.heading]))


@dataclass(frozen=True)
class FaultyWords:
    """A stretch of the answer in which a fault lies."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Citation:
    """The numbers that a sentence wrongly cites, and the numbers and names of the sources that do support it."""

    cited: tuple[int, ...]
    supporting: tuple[int, ...]
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Sentence:
    """A sentence of an answer. `label` is None if it was not judged, and `score` is the probability of support."""

    start: int
    end: int
    text: str
    label: Literal["supported", "contradicted", "unsupported"] | None
    score: float | None
    evidence: tuple[Quote, ...]
    conflict: Quote | None
    faulty_words: tuple[FaultyWords, ...] = ()
    sums: tuple[str, ...] = ()
    citation: Citation | None = None


@dataclass(frozen=True)
class Answer:
    """An answer of a log. Its `faithfulness` is the share of its claims that is supported, or None if it has none."""

    id: str
    question: str | None
    answer: str
    faithfulness: float | None
    sentences: tuple[Sentence, ...] = field(repr=False)
    group: str | None = None
    error: str | None = None

    @property
    def marked(self) -> str:
        """Each sentence with its verdict, and each fault with its quotes."""
        return self.error or marked(self.sentences)


@dataclass(frozen=True)
class Summary:
    """The figures of a log, or of a `group` in it. `sound` is the share of answers with no fault."""

    answers: int
    failed: int
    sentences: int
    supported: int
    contradicted: int
    unsupported: int
    unjudged: int
    sound: float | None
    faithfulness: float | None
    interval: tuple[float, float] | None
    group: str | None = None


@dataclass(frozen=True)
class Worse:
    """An answer that is less faithful than the baseline's."""

    id: str
    question: str | None
    before: float
    after: float


@dataclass(frozen=True)
class Comparison:
    """A log's faithfulness beside its baseline's, on the `pairs` of answers that they share."""

    pairs: int
    unpaired: int
    before: float | None
    after: float | None
    p: float
    better: int
    worse: tuple[Worse, ...]


@dataclass(frozen=True)
class CheckedLog:
    """All the answers of a log, and their figures. `report` is an HTML file's text, which a notebook shows."""

    summary: Summary
    groups: tuple[Summary, ...]
    baseline: Comparison | None
    answers: tuple[Answer, ...] = field(repr=False)
    report: str = field(repr=False)

    def _repr_html_(self) -> str:
        # In a frame, its styles stay out of the notebook's.
        return f'<iframe sandbox srcdoc="{escape(self.report)}" width="100%" height="600"></iframe>'


def marked(sentences: Iterable[Sentence]) -> str:
    lines = []
    for sentence in sentences:
        text = sentence.text
        for words in sorted(sentence.faulty_words, key=lambda it: -it.start):
            start, end = words.start - sentence.start, words.end - sentence.start
            text = f"{text[:start]}«{text[start:end]}»{text[end:]}"
        lines.append(f"{_ICONS[sentence.label]} {text}")
        if sentence.label in ("contradicted", "unsupported"):
            lead = "contradicted by" if sentence.label == "contradicted" else "unsupported; the closest is"
            lead = "wrongly cited; its support is in" if sentence.citation else lead
            quotes = [f"    {lead} {quote.place}: {quote.text}" for quote in sentence.evidence]
            lines += quotes or ["    unsupported; no passage is about this"]
    return "\n".join(lines)


def read_sentence(line: Line) -> Sentence:
    citation = line.get("citation")
    return Sentence(
        start=line["start"],
        end=line["end"],
        text=line["text"],
        label=line["label"],
        score=line["score"],
        evidence=tuple(Quote(**quote) for quote in line["evidence"]),
        conflict=Quote(**line["conflict"]) if "conflict" in line else None,
        faulty_words=tuple(FaultyWords(**words) for words in line.get("faulty_words", ())),
        sums=tuple(line.get("sums", ())),
        citation=citation and Citation(**{name: tuple(values) for name, values in citation.items()}),
    )


def read_log(response: Line) -> CheckedLog:
    def summary(line: Line) -> Summary:
        return Summary(**{**line, "interval": line["interval"] and tuple(line["interval"])})

    def answer(line: Line) -> Answer:
        return Answer(**{**line, "sentences": tuple(map(read_sentence, line["sentences"]))})

    baseline = response.get("baseline")
    return CheckedLog(
        summary=summary(response["summary"]),
        groups=tuple(map(summary, response["groups"])),
        baseline=baseline and Comparison(**{**baseline, "worse": tuple(Worse(**it) for it in baseline["worse"])}),
        answers=tuple(map(answer, response["answers"])),
        report=response["report"],
    )
