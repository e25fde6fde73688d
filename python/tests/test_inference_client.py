"""`serve --api`, asked by the client of `huggingface_hub`."""

import pytest
import sequitur
from huggingface_hub import InferenceClient
from huggingface_hub.errors import BadRequestError


def test_text_classification(server, model):
    expected = sequitur.classify("It rains.", "Prices rose.", model=model).scores
    client = InferenceClient(f"{server}models/roberta")
    for separator in ("</s></s>", " [SEP] "):
        answer = client.text_classification(f"It rains.{separator}Prices rose.")
        assert [(it.label, it.score) for it in answer] == sorted(expected.items(), key=lambda it: -it[1])
    assert len(client.text_classification("It rains.[SEP]Prices rose.", top_k=1)) == 1
    with pytest.raises(BadRequestError, match="between the premise and the hypothesis"):
        client.text_classification("It rains.")


@pytest.mark.parametrize("multiple", [False, True])
def test_zero_shot_classification(server, model, multiple):
    choices = ["bread", "rain", "cars"]
    [expected] = sequitur.label("A storm.", choices, multiple=multiple, template="It is {}.", model=model)
    answer = InferenceClient(server).zero_shot_classification(
        "A storm.", choices, multi_label=multiple, hypothesis_template="It is {}."
    )
    assert [(it.label, it.score) for it in answer] == sorted(expected.scores.items(), key=lambda it: -it[1])
