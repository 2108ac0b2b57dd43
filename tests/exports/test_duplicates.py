import random

import pytest
import rispy
from exports.made import CASE, document
from exports.made_records import records

from rrl_cli.core.records import Reference
from rrl_cli.exports.table.comparison import Comparison
from rrl_cli.exports.table.duplicates import find_duplicates
from rrl_cli.exports.table.identity import Identity

TITLE = "TGF-β and haemolysis in tumours: a randomised trial of salt & water"
WORK = {"title": TITLE, "authors": "van der Müller, Ilse; Oke, P", "year": "2021", "journal": "Wall Science"}
TEXT = "Salt dries moss. We watered 40 walls for a year, and half had shade. Growth doubled."
OTHER_TEXT = "Ferns block gutters. We cleared twelve of them in spring."
PLACE = {"volume": "4", "pages": "10-19"}
DOI = {"doi": "10.5555/a"}


def search(*differences):
    fields = [WORK | own for own in differences]
    return find_duplicates(
        [Identity.of(own.pop("title"), abstract=own.pop("text", ""), reference=Reference(**own)) for own in fields]
    )


def found(*differences):
    return search(*differences).firsts


def verdict(shared, one, other):
    """It is the same in either order."""
    results = search(shared | one, shared | other), search(shared | other, shared | one)
    (only,) = {"copy" if firsts == [0, 0] else "doubtful" if doubts else "distinct" for firsts, doubts in results}
    return only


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
        {"authors": "van der Müller I.-B. Jr"},
        {"journal": "Wall Sci."},
        {"journal": "The wall science : official journal"},
        {"doi": "10.5555/a", "pmid": "7", "text": TEXT} | PLACE,
    ],
    ids=str,
)
def test_one_work_as_another_database_writes_it(change):
    assert verdict({}, {}, change) == "copy"


COPIES = {
    "names swapped": (PLACE, {"authors": "Lin, Qiao"}, {"authors": "Qiao, Lin"}),
    "names swapped and cut": ({}, {"authors": "Lin, Qiao"}, {"authors": "Qiao, L."}),
    "one has no year": ({"text": TEXT}, {}, {"year": "", "journal": ""}),
    "one has no author": (PLACE, {}, {"authors": "[No authors listed]"}),
    "a short title and no author": ({"title": "Bog notes", "authors": "", "text": TEXT}, {}, {}),
    "nothing but the abstract": (dict.fromkeys(WORK, "") | {"text": TEXT}, {}, {}),
    "online a year earlier": (DOI, {"year": "2020"}, PLACE),
    "a journal under two names": (PLACE, {}, {"journal": "Mauerkunde", "pages": "10-9"}),
    "an abstract cut short": ({}, {"text": TEXT}, {"text": TEXT.partition(",")[0]}),
    "a group as the author": (PLACE | {"text": TEXT}, {}, {"authors": "The Moss Trialists"}),
    "a typing error": ({"pmid": "7"}, {}, {"title": TITLE.replace("trial", "trail")}),
    "a journal's initials": ({}, {"journal": "BMJ (Clinical ed.)"}, {"journal": "The British Medical Journal"}),
    "a title in another script": (PLACE, {"title": "苔の成長"}, {"title": "苔の成長."}),
    "a DOI as a link": ({"title": "Moss"}, {"doi": "10.5555/A(1)"}, {"doi": "https://doi.org/10.5555/a%281%29."}),
    "a PMID with zeros": ({"title": "Moss"}, {"pmid": "7"}, {"pmid": "007", "year": "2019"}),
    "pages that Excel took for a date": (DOI, {"pages": "5-9"}, {"pages": "09-May"}),
}
DOUBTFUL = {
    "a meeting's abstract and its paper": ({"text": TEXT}, PLACE, {"journal": "Moss Meeting", "volume": "9"}),
    "the same in one journal": ({"text": TEXT}, PLACE, PLACE | {"pages": "S212"}),
    "the same with no pages": ({"volume": "4"}, {"issue": "2", "pages": "10"}, {"issue": "15 Suppl"}),
    "two letters on a page": (PLACE, {}, {"authors": "Rao, S."}),
    "an update": ({}, {}, {"year": "2024"}),
    "another abstract": ({}, {"text": TEXT}, {"text": OTHER_TEXT}),
    "two DOIs": (PLACE | {"text": TEXT}, DOI, {"doi": "10.5555/b"}),
    "two PMIDs": (DOI, {"pmid": "7"}, {"pmid": "8"}),
    "a translated title": (DOI, {}, {"title": "Sel et eau"}),
    "two parts": (DOI | {"text": TEXT}, {"title": f"{TITLE}, part 1"}, {"title": f"{TITLE}, part 2"}),
    "two groups on a page": (PLACE | {"text": TEXT}, {"title": f"{TITLE} in men"}, {"title": f"{TITLE} in women"}),
    "a sister journal": ({}, {"journal": "Moss"}, {"journal": "Moss Medicine"}),
    "a sign": (DOI, {"title": f"CD4+ cells, {TITLE}"}, {"title": f"CD4- cells, {TITLE}"}),
    "a bound": ({}, {"title": f"{TITLE} at <65"}, {"title": f"{TITLE} at >65"}),
    "a decimal point": ({}, {"title": f"{TITLE} at 1.5 g"}, {"title": f"{TITLE} at 15 g"}),
    "a column in each issue": (PLACE | {"title": "Editorial"}, {"issue": "1"}, {"issue": "2"}),
    "too little to compare": ({"title": "Editorial", "authors": "Anonymous"}, {}, {}),
    "what is no id": ({"title": "Moss", "doi": "n/a", "pmid": "0"}, {}, {}),
}
DISTINCT = {
    "chapters with the book's DOI": (DOI, {}, {"title": "Fens under the plough", "authors": "Voss, I."}),
    "a supplement's DOI and one author": (DOI, {"text": TEXT}, {"title": "Iron in Malawi", "text": OTHER_TEXT}),
    "chapters under the book's title": ({"title": "Mire ecology"}, {"pages": "20-41"}, {"pages": "150-177"}),
    "replies by two Wangs": ({"title": "Reply"}, {"authors": "Wang, Li"}, {"authors": "Wang, Jun"}),
    "no title": ({"title": ""}, {}, {}),
}


@pytest.mark.parametrize("case", COPIES)
def test_a_certain_copy_is_found(case):
    assert verdict(*COPIES[case]) == "copy"


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_doubtful_pair_is_kept_and_marked(case):
    assert verdict(*DOUBTFUL[case]) == "doubtful"


@pytest.mark.parametrize("case", DISTINCT)
def test_distinct_publications_are_left_alone(case):
    assert verdict(*DISTINCT[case]) == "distinct"


def test_a_record_that_fits_two_publications_joins_one_and_prefers_its_id():
    assert search({}, DOI, {"doi": "10.5555/b"}) == ([0, 0, 2], {2: (0, ["DOI"])})
    assert found(DOI, {"pmid": "7"}, {"doi": "10.5555/b", "pmid": "7"}) == [0, 1, 1]


def test_no_chain_of_matches_joins_records_that_differ():
    draw = random.Random(0)
    choices = {"doi": ["10.5555/a", "10.5555/b"], "volume": "12", "pages": "56", "text": [TEXT, OTHER_TEXT]}
    removed = 0
    for _ in range(100):
        given = [{key: draw.choice(["", "", *values]) for key, values in choices.items()} for _ in range(8)]
        firsts = found(*given)
        removed += len(firsts) - len(set(firsts))
        for key in choices:
            pairs = {(first, own[key]) for first, own in zip(firsts, given, strict=True) if own[key]}
            assert len(pairs) == len(dict(pairs))
        assert all(firsts[first] == first <= position for position, first in enumerate(firsts))
    assert removed > 200


def test_copies_are_found_in_a_large_supplement_without_comparing_every_pair(monkeypatch):
    compared, compare = [], Comparison.of
    monkeypatch.setattr(Comparison, "of", lambda *pair: compared.append(pair) or compare(*pair))
    abstracts = [DOI | {"title": f"Poster {n}", "authors": f"Author{n}, A."} for n in range(200)]
    assert found(*abstracts, *abstracts) == [*range(200)] * 2
    assert len(compared) < 400 * 20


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


def test_a_doubtful_pair_stays_and_its_note_names_a_row_that_is_there(table, export):
    lines = records({"items": []}, {}, {"journal": "Moss Meeting Abstracts", "year": "2020"})
    note = "Check duplicate: may repeat hits.ris/{}, but the year and the journal differ"
    rows, _ = table(lines)
    assert (rows[2]["note"], rows[2]["duplicate_of"]) == (note.format(1), "")
    rows, said = table(lines, "--unique")
    assert [(row["doc_id"], row["note"]) for row in rows] == [("hits.ris/2", ""), ("hits.ris/3", note.format(2))]
    assert "1 record may repeat another" in said and "Duplicate records removed: 1" in said
    assert note.format(2) in export(lines, "ris", "--unique").out


def test_the_kept_record_takes_what_it_lacks_from_its_copies(table, export):
    second = {"journal": "Wall Sci", "items": [], "meta": {"keywords": "moss"}} | DOI | PLACE
    lines = records({"meta": {"keywords": ""}}, second, {"pmid": "7", "authors": ""})
    (row,), _ = table(lines, "--unique")
    expected = {"doc_id": "hits.ris/1", "journal": "Wall Science", "pmid": "7", "meta_keywords": "moss"} | DOI | PLACE
    assert {name: row[name] for name in expected} == expected
    (entry,) = rispy.loads(export(lines, "ris", "--unique").out)
    assert (entry["doi"], entry["volume"], entry["start_page"]) == ("10.5555/a", "4", "10-19")
    assert table(lines)[0][0]["doi"] == ""


def test_unique_leaves_judgments_alone_and_says_so(table):
    rows, said = table([document(CASE, name, title="Oke v State") for name in "ab"], "--unique")
    assert len(rows) == 2 and "every judgment was kept" in said
