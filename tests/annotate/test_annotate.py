from dataclasses import replace

import pytest

from rrl_cli.annotate import annotate_given
from rrl_cli.annotate.features import features_of
from rrl_cli.annotate.headings import roles_by_heading
from rrl_cli.annotate.sides import sides_named
from rrl_cli.core.records import Sentence
from rrl_cli.pipeline.models import LoadedModels


@pytest.mark.parametrize(
    ("evidence", "sentences", "sides"),
    [
        ("Ines Okafor, Appellant, v. Tarn Mills, Respondent.", ["Okafor says so.", "Tarn Mills denies it."], [1, -1]),
        ("Mr Vaz for the appellant; Ms Orlo for the respondent.", ["Ms Orlo replies.", "Mr Vaz submits."], [-1, 1]),
        ("İlhan Demir, APPELLANT.", ["Demir says so."], [1]),
        ("The defendant now appeals.", ["The State argues.", "Defendant contends."], [-1, 1]),
        ("This is a claim for rent.", ["The plaintiffs sue.", "The defendant denies it.", "It rained."], [1, -1, 0]),
    ],
)
def test_a_party_is_known_by_what_the_judgment_says_elsewhere(evidence, sentences, sides):
    assert sides_named([evidence, *sentences])[1:] == sides


def test_features_mark_headings_furniture_and_citations():
    texts = ["THE FACTS", "Page 1 of 9.", "See Roe v. Doe, 410 U.S. 113 (1973).", "Page 2 of 9."]
    for judgment in (True, False):
        found = features_of(annotate_given(texts, judgment), ["heading", "repeated", "cites"])
        assert found.tolist() == [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 1, 0]]


@pytest.mark.parametrize(
    ("headings", "roles"),
    [
        ("Aims|Materials and Methods|RESULTS|Authors' conclusions", "OBJECTIVE|METHODS|RESULTS|CONCLUSIONS"),
        ("Background|Methods and results|Conclusion|Funding", "||CONCLUSIONS|"),
        ("Purpose|Conclusion", "|CONCLUSIONS"),
        ("|Methods|Results", "|METHODS|"),
        ("Objective", ""),
        ("Methods|Discussion", "|"),
        ("Methods|Outcomes|Results|Significance of results|Funding", "METHODS||||"),
        ("Conclusions", ""),
    ],
)
def test_only_a_heading_that_leaves_no_doubt_gives_a_role(headings, roles):
    sentences = [Sentence(0, 0, 0, 0, 0, "", heading, "", "", "", "") for heading in headings.split("|")]
    assert roles_by_heading(sentences) == roles.split("|")


def test_an_abstracts_headings_outrank_the_model(rrl, light_model, tmp_path, monkeypatch):
    ready, codes = LoadedModels.__call__, ["BACKGROUND", "BACKGROUND", "OTHER", "METHODS", "RESULTS", "CONCLUSIONS"]
    monkeypatch.setattr(LoadedModels, "__call__", lambda *given: replace(ready(*given), codes=codes, kind="abstract"))
    text = (
        "METHODS: The tenant left in May. RESULTS: Rent was paid late. CONCLUSIONS: Was notice given? We order costs."
    )
    (tmp_path / "a.csv").write_text(f"title,abstract\nLeases,{text}\n")
    rows = rrl("label", tmp_path / "a.csv", "-m", light_model).rows
    assert [row["label"] for row in rows] == ["METHODS", "RESULTS", "CONCLUSIONS", "OTHER"]
    assert {(row["review"], row["runner_up"], row["part"] == row["label"]) for row in rows[:3]} == {
        (False, "BACKGROUND", True)
    }
