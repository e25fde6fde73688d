"""The package, held to the command line with a tiny model."""

import multiprocessing
import re
import shutil
import signal
import threading
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
import sequitur
from sequitur._checked import read_sentence

PAIR = ("🦊 The <b>ferry</b> took 40 cars.", "It took 400 cars & $5.")


def test_a_verdict_is_the_command_lines(model, command):
    [line] = command("classify", *PAIR, "-m", "roberta")
    verdict = sequitur.classify(*PAIR, model=model)
    assert (verdict.label, verdict.scores) == (line["label"], line["scores"])


def test_a_notebook_gets_marked_text_and_no_markup_of_the_users():
    verdict = sequitur.classify(*PAIR, method="different-digits")
    assert [PAIR[0][span.start : span.end] for span in verdict.evidence[0].spans if span.side == "premise"] == ["40"]
    assert "&lt;b&gt;ferry&lt;/b&gt; took <mark>40</mark> cars" in verdict._repr_html_()


def test_a_faulty_pair_fails_alone(model):
    verdicts = sequitur.predict(
        iter([PAIR, ("It rains.", float("nan")), (pd.NA, "A."), ("\ud800 A.", "B.")]), model=model
    )
    assert [verdict.error is None for verdict in verdicts] == [True, False, False, True]
    assert sequitur.predict([], model=model) == []


def test_a_model_that_was_replaced_is_opened_again(model, tmp_path):
    shutil.copytree(model, tmp_path / "mine")
    assert "entailment" in sequitur.classify(*PAIR, model=tmp_path / "mine").scores
    shutil.rmtree(tmp_path / "mine")
    shutil.copytree(Path(model).with_name("labels-bundle-1"), tmp_path / "mine", copy_function=shutil.copy)
    assert "spam" in sequitur.classify(*PAIR, model=tmp_path / "mine").scores


def test_a_frame_keeps_its_index_and_its_columns(model):
    frame = pd.DataFrame({"a": [PAIR[0], None], "b": [PAIR[1], "Wet."], "score": [7, 8]}, index=[9, 9])
    judged = sequitur.predict(frame, premise="a", hypothesis="b", model=model)
    pd.testing.assert_frame_equal(judged[frame.columns], frame)
    assert list(judged.columns[3:]) == ["verdict", "score (2)", "reason", "error"]
    assert judged["verdict"].iloc[0] == sequitur.classify(*PAIR, model=model).label
    assert "premise is empty" in judged["error"].iloc[1]


def test_a_check_and_labels_are_the_command_lines(model, command, tmp_path):
    answer, source = tmp_path / "answer.txt", tmp_path / "source.txt"
    answer.write_text("Sure!\nThe ferry left late.\n")
    source.write_text("The ferry left at noon.")
    sentences = sequitur.check(answer.read_text(), {"log": source.read_text()}, question="Was it late?", model=model)
    lines = command("check", answer, "--against", source, "--question", "Was it late?")
    assert [(it.text, it.score) for it in sentences] == [(it["text"], it["score"]) for it in lines]
    assert sentences != sequitur.check(answer.read_text(), {"log": source.read_text()}, model=model)

    [line] = command("label", source, "--choices", "bread,rain")
    [labelling] = sequitur.label(source.read_text(), ["bread", "rain"], model=model)
    assert (labelling.label, labelling.scores) == (line["label"], line["scores"])


def test_a_sentence_keeps_its_faulty_words_sums_and_citation():
    words = {"start": 8, "end": 11, "text": "[1]"}
    line = {"start": 0, "end": 12, "text": "It is 5 [1].", "label": "unsupported", "score": 0, "evidence": []}
    citation = {"cited": [1], "supporting": [2], "sources": ["log"]}
    sentence = read_sentence({**line, "faulty_words": [words], "sums": ["2 + 3 = 5"], "citation": citation})
    assert sentence.faulty_words == (sequitur.FaultyWords(**words),)
    assert (sentence.sums, sentence.citation) == (("2 + 3 = 5",), sequitur.Citation((1,), (2,), ("log",)))
    assert read_sentence(line).citation is None


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: sequitur.classify("It rains.", "", method="bayes"), ValueError, "hypothesis is empty"),
        (lambda: sequitur.classify(*PAIR, method="oracle"), ValueError, "oracle"),
        (lambda: sequitur.classify(*PAIR, metod="bayes"), TypeError, "metod"),
        (lambda: sequitur.classify(*PAIR, method="deberta", offline=True), RuntimeError, "deberta"),
        (lambda: sequitur.predict(["ab"], method="bayes"), TypeError, "tuples"),
        (lambda: sequitur.predict(pd.DataFrame({"a": ["b"]})), ValueError, "premise="),
        (lambda: sequitur.check("It rains.", "It rains.", method="bayes"), ValueError, "encoder"),
        (lambda: sequitur.predict(pl.LazyFrame({"premise": ["A."], "hypothesis": ["B."]})), TypeError, "LazyFrame"),
        (lambda: sequitur.check("It rains.", pd.DataFrame({"text": ["It rains."]})), TypeError, "DataFrame"),
        (lambda: sequitur.label({"first": "A storm."}, ["a", "b"]), TypeError, "dict"),
        (lambda: sequitur.label(pd.DataFrame({"a": PAIR, "b": PAIR}), ["a", "b"]), ValueError, "text="),
    ],
)
def test_an_error_names_its_cause(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_another_thread_runs_meanwhile_and_ctrl_c_ends_the_work(model, monkeypatch):
    """The work would take many minutes, and only a thread that gets the GIL can send the signal."""
    # A program that a script starts in the background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    real = sequitur._services.json.dumps

    def then_interrupt(request, **options):
        text = real(request, **options)
        threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
        return text

    monkeypatch.setattr(sequitur._services.json, "dumps", then_interrupt)
    with pytest.raises(KeyboardInterrupt):
        sequitur.predict([("The ferry took many cars. " * 5, "It took some.")] * 50_000, model=model, explain=True)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system has no fork")
def test_a_fork_is_refused_and_does_not_hang():
    sequitur.classify(*PAIR, method="bayes")
    with multiprocessing.get_context("fork").Pool(1) as pool, pytest.raises(RuntimeError, match="spawn"):
        pool.apply(sequitur.classify, PAIR)


@pytest.mark.parametrize("page", ["README.md", "docs/programs.md"])
def test_the_manuals_python_runs(page, model, server, monkeypatch):
    real = sequitur.ask
    monkeypatch.setattr(sequitur, "ask", lambda kind, request, _: real(kind, request, {"model": model}))
    blocks = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / page).read_text(), re.DOTALL)
    assert blocks
    exec("".join(blocks).replace("http://127.0.0.1:8080/", server), {})  # noqa: S102


def test_a_polars_frame_is_judged_by_its_rows(model):
    columns = {"premise": [PAIR[0], None], "hypothesis": [PAIR[1], "Wet."]}
    judged = sequitur.predict(pl.DataFrame(columns), model=model)
    expected = sequitur.predict(pd.DataFrame(columns), model=model)
    assert judged.to_dict(as_series=False) == {
        name: [None if pd.isna(cell) else cell for cell in expected[name]] for name in expected.columns
    }


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_is_labelled_by_its_texts_and_a_missing_one_gets_no_label(model, frame):
    texts = ["The storm came early.", None, "We baked two loaves."]
    expected = sequitur.label(texts, ["bread", "rain"], multiple=True, model=model)
    assert expected[1].labels == ()
    tickets = frame({"text": ["T-7", "T-8", "T-9"], "Body": texts})
    labelled = sequitur.label(tickets, ["bread", "rain"], multiple=True, model=model)
    ours = ["labels", "bread probability", "rain probability", "runner-up", "review", "suggested"]
    assert list(labelled.columns) == ["text", "Body", *ours]
    first, missing, last = labelled["rain probability"]
    assert [first, last] == [expected[0].scores["rain"], expected[2].scores["rain"]] and pd.isna(missing)
    assert sequitur.label(tickets["Body"], ["bread", "rain"], multiple=True, model=model) == expected
    assert list(tickets.columns) == ["text", "Body"]


def test_examples_teach_as_tuples_as_a_dict_and_as_a_corrected_frame(shipped_models):
    examples = {"I was charged twice.": "A", "Refund my fee.": "A", "My parcel is late.": "B", "No box came.": "B"}
    texts = ["There is an extra charge on my bill.", "The parcel has not arrived."]
    labellings = sequitur.label(texts, examples=examples)
    assert [(it.label, it.runner_up) for it in labellings] == [("A", "B"), ("B", "A")]
    assert sequitur.label(texts, examples=list(examples.items())) == labellings
    assert (
        sequitur.label(texts, examples=pl.DataFrame({"Body": [*examples], "Category": [*examples.values()]}))
        == labellings
    )

    sheet = sequitur.label(pd.DataFrame({"text": [*examples]}), ["billing", "delivery"])
    sheet.loc[2:, "label"] = "couriers"
    assert [it.label for it in sequitur.label(texts, examples=sheet)] == ["billing", "couriers"]


def test_a_dict_of_choices_keeps_its_descriptions(model):
    def scores(choices):
        return sequitur.label("A storm.", choices, multiple=True, model=model)[0].scores

    described = {name: f"{words} and the like" for name, words in zip("abcd", ["loaves", "wind", "cars", "ink"])}
    assert scores(described) == scores([f"{name}={words}" for name, words in described.items()])
    assert scores(described) != scores(list(described))
    assert list(scores({"a=b": None})) == ["a=b"]


def test_a_text_that_was_cut_is_warned_of(model):
    with pytest.warns(UserWarning, match="1 of 2 texts were not read"):
        sequitur.label(["A storm.", "It rains. " * 200], ["bread", "rain"], model=model)
