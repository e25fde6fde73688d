"""Does this hypothesis follow from that premise?

Every function takes `method`, `model` and `offline`, as the command line does. A model is downloaded
when it is first needed, and stays open. Bad input raises ValueError, and a model that cannot be had RuntimeError.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, overload

from ._results import Evidence, Labelling, Quote, Sentence, Span, Verdict, read_labelling, read_sentence, read_verdict
from ._services import Options, ask

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

__all__ = ["Evidence", "Labelling", "Quote", "Sentence", "Span", "Verdict", "check", "classify", "label", "predict"]

_Texts = tuple[str | None, str | None]


def classify(premise: str | None, hypothesis: str, *, explain: bool = False, **options: Unpack[Options]) -> Verdict:
    """The verdict on one pair. `explain` finds the words that an encoder's verdict rests on.

    With no premise, the hypothesis goes alone to a method or a model for single texts.
    """
    request = {"premise": premise, "hypothesis": hypothesis, "explain": explain}
    return read_verdict(premise, hypothesis, ask("classify", request, options)[0])


@overload
def predict(
    pairs: pd.DataFrame,
    *,
    premise: str = ...,
    hypothesis: str = ...,
    explain: bool = ...,
    **options: Unpack[Options],
) -> pd.DataFrame: ...


@overload
def predict(pairs: Iterable[_Texts], *, explain: bool = ..., **options: Unpack[Options]) -> list[Verdict]: ...


def predict(
    pairs: pd.DataFrame | Iterable[_Texts],
    *,
    premise: str = "premise",
    hypothesis: str = "hypothesis",
    explain: bool = False,
    **options: Unpack[Options],
) -> pd.DataFrame | list[Verdict]:
    """A verdict for each pair, on every core. A pair that cannot be judged gets an error, and the rest go on.

    A pandas data frame comes back as a copy with the columns `verdict`, `score`, `reason` and `error`.
    `premise` and `hypothesis` name the columns of its texts.
    """
    if "pandas" in sys.modules:
        from . import _frames

        if _frames.is_frame(pairs):
            verdicts = _judge(_frames.pairs_of(pairs, premise, hypothesis), explain, options)
            return _frames.with_verdicts(pairs, verdicts)
    return _judge([_as_pair(pair) for pair in pairs], explain, options)


def check(answer: str, sources: str | Iterable[str] | Mapping[str, str], **options: Unpack[Options]) -> list[Sentence]:
    """Each sentence of an answer, judged against the texts of its sources. Those that have no names are numbered from 1."""
    given: list[object]
    if isinstance(sources, Mapping):
        given = [{"name": name, "text": text} for name, text in sources.items()]
    else:
        given = list(_several(sources))
    return [read_sentence(line) for line in ask("check", {"answer": answer, "sources": given}, options)]


def label(
    texts: str | Iterable[str],
    choices: Iterable[str],
    *,
    multiple: bool = False,
    template: str | None = None,
    **options: Unpack[Options],
) -> list[Labelling]:
    """One of your own labels for each text, or with `multiple` any number. A choice may have a description after `=`."""
    request = {"texts": _several(texts), "choices": _several(choices), "multiple": multiple, "template": template}
    return [read_labelling(line) for line in ask("label", request, options)]


def _judge(pairs: list[_Texts], explain: bool, options: Options) -> list[Verdict]:
    request = {"pairs": [{"premise": first, "hypothesis": second} for first, second in pairs], "explain": explain}
    return [read_verdict(*pair, line) for pair, line in zip(pairs, ask("classify", request, options), strict=True)]


def _as_pair(pair: object) -> _Texts:
    # Each of these would unpack, into letters or into keys.
    if isinstance(pair, (str, Mapping)) or not isinstance(pair, Iterable):
        raise TypeError("Give (premise, hypothesis) tuples, or a pandas data frame.")
    first, second = pair
    # A missing cell may be NaN or pandas' NA. It counts as empty, and fails alone.
    return first if first is None or isinstance(first, str) else "", second if isinstance(second, str) else ""


def _several(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)
