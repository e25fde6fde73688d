"""Checking an answer, or a log of answers."""

from __future__ import annotations

import dataclasses
import math
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _frames
from ._checked import CheckedLog, Sentence, marked, read_log, read_sentence
from ._frames import as_text, several
from ._results import Line
from ._services import Options, ask

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A string is always a text, and only a path names a file or a folder.
Text = str | os.PathLike[str]
Sources = Text | Iterable[Text] | Mapping[str, str]


def check(answer: Text, sources: Sources, *, question: str | None = None, **options: Unpack[Options]) -> list[Sentence]:
    """Each sentence of an answer, judged against its sources. Those that have no names are numbered from 1.

    A `pathlib.Path` is read as a document or as a folder of them. One that cannot be read gives a warning.
    With the `question` that it replies to, "Yes." or a bare name is a claim.
    """
    given = _file(answer) if isinstance(answer, os.PathLike) else answer
    lines = ask("check", {"answer": given, "question": as_text(question), "sources": _given(sources)}, options)
    _warn(unread for line in lines for unread in line.get("unread", ()))
    return [read_sentence(line) for line in lines]


def assert_supported(
    answer: Text, sources: Sources, *, question: str | None = None, **options: Unpack[Options]
) -> None:
    """Raises AssertionError, with the marked answer, if a sentence is at fault or none could be judged."""
    __tracebackhide__ = True  # pytest then shows the caller's line.
    sentences = check(answer, sources, question=question, **options)
    labels = {sentence.label for sentence in sentences} - {None}
    if labels != {"supported"}:
        cause = "The sources do not support this answer" if labels else "Nothing was judged in this answer"
        raise AssertionError(f"{cause}:\n{marked(sentences)}")


def check_log(
    log: Any,
    sources: Sources | None = None,
    *,
    by: str | None = None,
    baseline: Any = None,
    columns: Mapping[str, str] | None = None,
    **options: Unpack[Options],
) -> CheckedLog:
    """Every answer of a log, against the contexts in its row or else against these `sources`.

    The log is a file's path, a data frame, or rows: dicts, chats, or the samples and test cases of ragas and deepeval.
    `by` splits the summary by a column, and `baseline` is an earlier log of the same questions.
    `columns` names those of the "question", the "answer" or the "sources", where their names do not tell.
    """
    request = {
        "log": _log(log),
        "sources": None if sources is None else _given(sources),
        "baseline": None if baseline is None else _log(baseline),
        "by": by,
        "columns": dict(columns or {}),
        "report": True,
    }
    response = ask("check-log", request, options)
    _warn(response["unread"])
    checked = read_log(response)
    if failed := [answer for answer in checked.answers if answer.error]:
        count = f"{len(failed)} of {len(checked.answers)} rows"
        warnings.warn(f"{count} could not be checked. Row {failed[0].id}: {failed[0].error}", stacklevel=2)
    return checked


def _file(path: Text) -> Line:
    return {"path": os.fspath(path)}


def _given(sources: Sources) -> list[object]:
    if isinstance(sources, Mapping):
        if any(isinstance(text, os.PathLike) for text in sources.values()):
            raise TypeError("A file goes by its own name. Give the paths in a list.")
        return [{"name": str(name), "text": as_text(text)} for name, text in sources.items()]
    items = [sources] if isinstance(sources, os.PathLike) else several(sources, "sources")
    for name in (item for item in items if isinstance(item, str) and "." in item and os.path.isfile(item)):
        warnings.warn(f"{name!r} is read as a text. For the file, give pathlib.Path({name!r}).", stacklevel=3)
    return [_file(item) if isinstance(item, os.PathLike) else as_text(item) for item in items]


def _warn(unread: Iterable[Line]) -> None:
    for source in unread:
        warnings.warn(source["error"], stacklevel=3)


def _log(log: Any) -> object:
    if isinstance(log, (str, os.PathLike)):
        return _file(log)
    if _frames.is_table(log):
        log = log.to_dicts() if hasattr(log, "to_dicts") else log.to_dict("records")
    return [_plain(row) for row in ([log] if isinstance(log, Mapping) else log)]


def _plain(value: Any) -> object:
    """As JSON can have it."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return _plain(vars(value))
    # Those of pydantic, and of NumPy.
    for method in ("model_dump", "tolist"):
        if hasattr(value, method):
            return _plain(getattr(value, method)())
    return as_text(value) or None
