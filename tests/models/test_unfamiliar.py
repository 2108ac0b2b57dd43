from pathlib import Path

import pytest
import tiny

import rrl_cli
from rrl_cli.model import vocabulary
from rrl_cli.model.names import open_model
from rrl_cli.readers import read_documents
from rrl_cli.text.segment import segment

SAMPLES = Path(__file__).parents[2] / "samples"
LEASE = " ".join(phrase for phrases in tiny.PHRASES.values() for phrase in phrases)
RECIPE = (
    "Warm the oven and butter a round tin. Beat the sugar with the eggs until they are pale. "
    "Fold in the flour and the lemon zest. Bake for half an hour, and serve with cream."
)
GERMAN = (
    "Der Kläger verlangt von der Beklagten Schadensersatz aus einem Verkehrsunfall. Das Amtsgericht hat der Klage "
    "stattgegeben. Die Berufung blieb ohne Erfolg. Die Kosten des Verfahrens trägt die Beklagte."
)


@pytest.mark.parametrize(("text", "warned"), [(LEASE, False), (RECIPE, True), (GERMAN, True), ("Bake it.", False)])
def test_an_unfamiliar_document_is_named_and_still_labelled(rrl, tiny_model, tmp_path, text, warned):
    (tmp_path / "some.txt").write_text(text, encoding="utf-8")
    result = rrl("label", tmp_path, "-m", tiny_model)
    assert result.code == 0 and result.rows
    assert ("Warning: some.txt is unlike" in result.err) == warned
    assert ("is unlike" in rrl("show", tmp_path / "some.txt", "-m", tiny_model).err) == warned
    assert rrl_cli.load(tiny_model).is_unfamiliar(text) == warned


def test_many_are_counted_and_not_all_named(rrl, tiny_model, tmp_path):
    path = tiny.write(tmp_path / "many.jsonl", [{"sentences": [t], "labels": ["FAC"]} for t in [LEASE, *[RECIPE] * 14]])
    said = rrl("label", path, "-m", tiny_model).err
    assert said.count("Warning") == 10 and "first 10 of 14 warnings" in said
    assert rrl("evaluate", path, "-m", tiny_model, "--json").json["unfamiliar_documents"] == 14


def test_contrast_text_sets_apart_what_shares_the_corpus_words():
    near = ["The tenant paid rent, and the landlord was late with the painting of the kitchen in May."] * 2
    assert not vocabulary.fit([[LEASE]], [[LEASE]], []).is_unfamiliar(near)
    contrasted = vocabulary.fit([[LEASE]], [[LEASE]], [near])
    assert contrasted.is_unfamiliar(near) and not contrasted.is_unfamiliar([LEASE])


def test_a_foreign_word_in_a_few_names_does_not_vouch_for_its_language():
    corpus = [[LEASE, "Mr van der Berg met Ms van der Zee."], [LEASE, "It rained."], [LEASE]]
    assert vocabulary.fit(corpus, [[LEASE]], []).weights["der"] == vocabulary.LOCAL_WEIGHT


def test_a_corpus_that_is_unlike_its_own_dev_gives_no_warnings():
    assert vocabulary.fit([[LEASE]], [[RECIPE]], []) is None


def test_fine_tuning_adds_to_what_is_familiar_and_calibrating_keeps_it(rrl, tiny_model, corpus, tmp_path):
    path = tiny.write(tmp_path / "de.jsonl", [{"sentences": [GERMAN], "labels": ["FAC"]}])
    rrl("train", path, "--dev", path, "--from", tiny_model, "-o", tmp_path / "model", "--space-steps", 0)
    assert rrl("calibrate", corpus / "dev.jsonl", "-m", tmp_path / "model").code == 0
    model = open_model(tmp_path / "model")
    assert [model.finds_unfamiliar([text]) for text in (LEASE, GERMAN, RECIPE)] == [False, False, True]


@pytest.mark.parametrize("name", ["judgment", "judgment-fast", "abstract", "abstract-fast"])
def test_the_shipped_models_know_their_own_kind(name):
    model = open_model(name)
    for document in read_documents([SAMPLES]):
        strange = model.finds_unfamiliar([sentence.text for sentence in segment(document)])
        assert strange == (not name.startswith(document.kind)), document.doc_id
    assert model.finds_unfamiliar([RECIPE]) and model.finds_unfamiliar([GERMAN])


def test_going_on_from_a_model_keeps_its_warnings_of_a_near_neighbour():
    near = ["The tenant paid rent, and the landlord was late with the painting of the kitchen in May."] * 2
    start = vocabulary.fit([[LEASE]], [[LEASE]], [near])
    assert start.extended([[LEASE]], [[LEASE]]) == start
    wider = start.extended([[LEASE], [GERMAN]], [[GERMAN]])
    assert [wider.is_unfamiliar(text) for text in ([LEASE], [GERMAN], near)] == [False, False, True]
