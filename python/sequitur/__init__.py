"""Does this hypothesis follow from that premise?

Every function takes `method`, `model` and `offline`, as the command line does. A model is downloaded
when it is first needed, and stays open. Bad input raises ValueError, and a model that cannot be had RuntimeError.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, overload

from . import _frames
from ._checked import Answer, CheckedLog, Citation, Comparison, FaultyWords, Quote, Sentence, Summary, Worse
from ._checking import assert_supported, check, check_log
from ._examples import read_examples
from ._frames import as_text, several
from ._results import Evidence, Labelling, Span, Verdict, read_labelling, read_verdict
from ._services import Options, ask

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._frames import Frame, Table

    _Examples = Table | Mapping[str, object] | Iterable[tuple[str, object]]

__all__ = [
    "Answer",
    "CheckedLog",
    "Citation",
    "Comparison",
    "Evidence",
    "FaultyWords",
    "Labelling",
    "Quote",
    "Sentence",
    "Span",
    "Summary",
    "Verdict",
    "Worse",
    "assert_supported",
    "check",
    "check_log",
    "classify",
    "label",
    "predict",
]

_Texts = tuple[str | None, str | None]
_Choices = Iterable[str] | Mapping[str, str | None]


def classify(premise: str | None, hypothesis: str, *, explain: bool = False, **options: Unpack[Options]) -> Verdict:
    """The verdict on one pair. `explain` finds the words that an encoder's verdict rests on.

    With no premise, the hypothesis goes alone to a method or a model for single texts.
    """
    request = {"premise": premise, "hypothesis": hypothesis, "explain": explain}
    return read_verdict(premise, hypothesis, ask("classify", request, options)[0])


@overload
def predict(
    pairs: Frame,
    *,
    premise: str = ...,
    hypothesis: str = ...,
    explain: bool = ...,
    **options: Unpack[Options],
) -> Frame: ...


@overload
def predict(pairs: Iterable[_Texts], *, explain: bool = ..., **options: Unpack[Options]) -> list[Verdict]: ...


def predict(
    pairs: Any,
    *,
    premise: str = "premise",
    hypothesis: str = "hypothesis",
    explain: bool = False,
    **options: Unpack[Options],
) -> Any:
    """A verdict for each pair, on every core. A pair that cannot be judged gets an error, and the rest go on.

    A data frame of pandas or polars comes back as a copy with the columns `verdict`, `score`, `reason` and `error`.
    `premise` and `hypothesis` name the columns of its texts.
    """
    if not _frames.is_table(pairs):
        return _judge([_as_pair(pair) for pair in several(pairs, "pairs")], explain, options)
    advice = "Name those of the texts with premise= and hypothesis=."
    premises, hypotheses = (_frames.texts_of(pairs, name, advice) for name in (premise, hypothesis))
    return _frames.with_verdicts(pairs, _judge(list(zip(premises, hypotheses, strict=True)), explain, options))


@overload
def label(
    texts: Frame,
    choices: _Choices = ...,
    *,
    examples: _Examples | None = ...,
    text: str | None = ...,
    multiple: bool = ...,
    template: str | None = ...,
    **options: Unpack[Options],
) -> Frame: ...


@overload
def label(
    texts: str | Iterable[str | None],
    choices: _Choices = ...,
    *,
    examples: _Examples | None = ...,
    multiple: bool = ...,
    template: str | None = ...,
    **options: Unpack[Options],
) -> list[Labelling]: ...


def label(
    texts: Any,
    choices: _Choices = (),
    *,
    examples: _Examples | None = None,
    text: str | None = None,
    multiple: bool = False,
    template: str | None = None,
    **options: Unpack[Options],
) -> Any:
    """One of your own labels for each text, or with `multiple` any number. A missing text gets none.

    A choice may have a description after `=`, or the choices may be a dict of descriptions by name.
    A data frame comes back as a copy with the columns that the command adds. `text` names the column of its texts.

    It first learns from any `examples`: (text, label) tuples, a dict of labels by text, or a data frame with a column
    of labels, such as one that it gave and you corrected. Their labels are among the choices.
    """
    is_table = _frames.is_table(texts)
    cells = _frames.single_texts_of(texts, text) if is_table else [as_text(it) for it in several(texts, "texts")]
    given: list[object]
    if isinstance(choices, Mapping):
        given = [{"name": str(name), "description": as_text(words).strip() or None} for name, words in choices.items()]
    else:
        given = [as_text(choice) for choice in several(choices, "choices")]
    request = {"texts": cells, "choices": given, "multiple": multiple, "template": template}
    lines = ask("label", {**request, "examples": read_examples(examples, text, multiple)}, options)
    if cut := sum("truncated" in line for line in lines):
        warnings.warn(f"{cut} of {len(lines)} texts were not read to their end.", stacklevel=2)
    labellings = [read_labelling(line) for line in lines]
    return _frames.with_labellings(texts, labellings, multiple) if is_table else labellings


def _judge(pairs: list[_Texts], explain: bool, options: Options) -> list[Verdict]:
    request = {"pairs": [{"premise": first, "hypothesis": second} for first, second in pairs], "explain": explain}
    return [read_verdict(*pair, line) for pair, line in zip(pairs, ask("classify", request, options), strict=True)]


def _as_pair(pair: object) -> _Texts:
    # Each of these would unpack: into letters, into keys, or in no order.
    if isinstance(pair, (str, bytes, Mapping, set, frozenset)) or not isinstance(pair, Iterable):
        raise TypeError("Give (premise, hypothesis) tuples, or a data frame.")
    first, second = pair
    return None if first is None else as_text(first), as_text(second)
