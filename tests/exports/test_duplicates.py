import random

import pytest
from exports.made import CASE, document
from exports.made_records import records

from rrl_cli.core.records import Reference
from rrl_cli.exports.table.duplicates import firsts
from rrl_cli.exports.table.identity import Identity

TITLE = "TGF-β and haemolysis in tumours: a randomised trial of salt & water"


def found(*differences):
    fields = [{"title": TITLE, "authors": "van der Müller, Ilse; Oke, P", "year": "2021"} | own for own in differences]
    return firsts([Identity.of(own.pop("title"), Reference(**own)) for own in fields])


@pytest.mark.parametrize(
    "change",
    [
        {"title": TITLE.upper() + "."},
        {"title": f"[{TITLE}]. [Review] [45 refs] [German]"},
        {"title": f"[{TITLE}] LA: Chi"},
        {"title": f"{TITLE}.[Erratum appears in Wall Sci. 2022 Note: Oak [corrected to Oke]]"},
        {"title": "TGF beta and hemolysis in tumors — A Randomized Trial of Salt and Water"},
        {"authors": "Van der Mueller IB"},
        {"authors": "I. B. van der Muller; P. Oke"},
        {"authors": "VANDERMULLER, I."},
        {"authors": "Müller, Ilse van der"},
        {"authors": "van der Müller I.-B. Jr", "journal": "Another spelling"},
        {"doi": "10.5555/a", "pmid": "7"},
    ],
    ids=str,
)
def test_one_work_as_another_database_writes_it(change):
    assert found({}, change) == [0, 0]


@pytest.mark.parametrize(
    "change",
    [{"year": "2022"}, {"authors": "Oke, P; van der Müller, Ilse"}, {"title": f"{TITLE} [Part 2]"}, {"authors": ""}],
    ids=str,
)
def test_another_work(change):
    assert found({}, change) == [0, 1]


def test_a_title_with_little_else_must_be_a_telling_one():
    for little in ({"title": ""}, {"title": "Editorial", "authors": "Anonymous"}, {"authors": "", "year": ""}):
        assert found(little, little) == [0, 1]
    assert found({"authors": ""}, {"authors": "[No authors listed]"}) == [0, 0]
    assert found({"title": "苔の成長"}, {"title": "苔の成長."}, {"title": "壁の研究"}) == [0, 0, 2]


def test_an_id_is_enough_however_it_is_written():
    dois = ["10.5555/A(1)", "https://doi.org/10.5555/a%281%29.", "n/a", "n/a"]
    assert found(*({"title": str(n), "doi": doi} for n, doi in enumerate(dois))) == [0, 0, 2, 3]
    assert found(*({"title": str(n), "pmid": pmid} for n, pmid in enumerate(["7", "007", "0", "0"]))) == [0, 0, 2, 3]


def test_different_ids_keep_records_apart_even_through_a_chain():
    a, b = {"doi": "10.5555/a"}, {"doi": "10.5555/b"}
    assert found(a, b) == found(a | {"pmid": "7"}, b | {"pmid": "7"}) == found({"pmid": "7"}, {"pmid": "8"}) == [0, 1]
    assert found({}, a, b) == [0, 0, 2]
    assert found(a, {"pmid": "7"}, b | {"pmid": "7", "title": "Other"}) == [0, 1, 1]
    assert found(a | {"pmid": "7"}, a | {"pmid": "8"}) == [0, 0]


def test_no_group_has_two_dois_and_no_doi_two_groups():
    draw = random.Random(0)
    choices = {"doi": ["", "", "10.5555/a", "10.5555/b", "10.5555/c"], "pmid": ["", "", "1", "2"], "title": "xyz"}
    for _ in range(200):
        given = [{key: draw.choice(values) for key, values in choices.items()} for _ in range(8)]
        groups = found(*given)
        pairs = {(first, own["doi"]) for first, own in zip(groups, given, strict=True) if own["doi"]}
        assert len(pairs) == len(dict(pairs)) == len({doi for _, doi in pairs})
        assert all(groups[first] == first <= position for position, first in enumerate(groups))


SEARCH = records({"items": []}, {"title": "Lichen"}, {}, {"doi": "10.5555/a"}, {"title": "Ferns", "items": []})


def test_duplicate_of_names_the_first_and_it_points_to_a_copy_with_an_abstract(table):
    rows, said = table(SEARCH)
    assert [row["duplicate_of"] for row in rows] == ["", "", "hits.ris/1", "hits.ris/1", ""]
    assert [row["note"] for row in rows] == ["No abstract; its duplicate hits.ris/3 has one", "", "", "", "No abstract"]
    assert said == "5 records: 2 with no abstract, and 2 duplicates, which --unique leaves out.\n"


def test_unique_keeps_the_copy_with_an_abstract_and_counts_for_prisma(table):
    rows, said = table(SEARCH, "--unique")
    assert [(row["doc_id"][-1], row["duplicate_of"]) for row in rows] == [("2", ""), ("3", ""), ("5", "")]
    assert said.splitlines() == [
        "Records identified: 5",
        "  hits.ris: 5",
        "Duplicate records removed: 2",
        "Records to screen: 3 (1 with no abstract)",
    ]


def test_a_filter_changes_no_count(table):
    assert table(SEARCH, "--unique", "--role", "RESULTS")[1] == table(SEARCH, "--unique")[1]


def test_records_that_share_only_a_doi_are_named(table):
    rows, said = table(records({"doi": "10.5555/s1"}, {"doi": "10.5555/s1", "title": "Ferns", "authors": "Li, W"}))
    assert rows[1]["duplicate_of"] == "hits.ris/1"
    assert rows[1]["note"] == "Check duplicate: the title and the first author differ" and "are: hits.ris/2." in said


def test_a_match_by_title_in_another_journal_is_marked_and_told(table):
    journals = ["Wall Science", "Wall Sci.", "The wall science : official journal", "", "Moss Meeting Abstracts"]
    lines = records(*({"journal": name} for name in journals))
    assert [row["note"] for row in table(lines)[0]] == [""] * 4 + ["Check duplicate: the journal differs"]
    assert "1 duplicate may be another publication" in table(lines, "--unique")[1]
    assert "may be" not in table([line | {"pmid": "7"} for line in lines])[1]


def test_unique_leaves_judgments_alone_and_says_so(table):
    rows, said = table([document(CASE, name, title="Oke v State") for name in "ab"], "--unique")
    assert len(rows) == 2 and "every judgment was kept" in said
