"""Documents and logs. The model is a toy, so its verdicts are held to those of the command line."""

import dataclasses
import json

import pandas as pd
import polars as pl
import pytest
import sequitur
from conftest import ROOT

DOCUMENTS = ROOT / "tests/fixtures/documents"
ROWS = [
    {"question": "When?", "answer": "The pool opens at 6 am.", "contexts": ["The pool opens at 6 am."], "bot": "a"},
    {"question": "Towels?", "answer": "Towels are free.", "contexts": [], "bot": "b"},
]


def test_a_path_is_a_document_and_one_that_is_locked_is_named(model):
    sources = [DOCUMENTS / "locked.pdf", DOCUMENTS / "kettle.pdf"]
    with pytest.warns(UserWarning, match="locked.pdf: it is locked"):
        [sentence] = sequitur.check("Returns are free for 30 days.", sources, model=model)
    assert all(quote.source.endswith("kettle.pdf") and quote.page for quote in sentence.evidence) and sentence.evidence
    assert len(sequitur.check(DOCUMENTS / "kettle.docx", DOCUMENTS / "kettle.md", model=model)) > 10
    with pytest.raises(ValueError, match="scan.pdf: it has no text"):
        sequitur.check("It rains.", DOCUMENTS / "scan.pdf", model=model)


def test_a_log_gives_the_commands_summary_however_it_is_held(model, command, tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_text("\n".join(map(json.dumps, ROWS)))
    expected = command("check", "--pairs", path, "--summary", "--by", "bot")
    frame = pd.DataFrame(ROWS)
    for log in [
        ROWS,
        path,
        frame,
        pl.DataFrame(ROWS),
        frame.assign(contexts=[pd.Series(it).to_numpy() for it in frame.contexts]),
    ]:
        checked = sequitur.check_log(log, by="bot", baseline=ROWS, model=model)
        lines = json.loads(json.dumps([dataclasses.asdict(it) for it in [*checked.groups, checked.summary]]))
        assert lines == [{"group": None, **line} for line in expected]
    assert (checked.baseline.pairs, checked.baseline.p) == (2, 1.0)
    assert checked.answers[1].marked == "? Towels are free.\n    unsupported; no passage is about this"
    assert "Towels are free." in checked.report


def test_a_failed_assertion_shows_the_marked_answer(model):
    sequitur.assert_supported("The ferry left.", "The ferry left.", model=model)
    with pytest.raises(AssertionError, match="Nothing was judged in this answer:\n- ~~It sank.~~"):
        sequitur.assert_supported("~~It sank.~~", "The ferry left.", model=model)
    sentences = sequitur.check("It sank. Gulls cried.", "The ferry left.", model=model)
    assert any(sentence.label != "supported" for sentence in sentences)
    with pytest.raises(AssertionError, match="do not support this answer:\n[✗?] "):
        sequitur.assert_supported("It sank. Gulls cried.", "The ferry left.", model=model)
