import json

import pytest
from judgments.builders import documents, read

from rrl_cli.core.records import Case
from rrl_cli.readers.judgments import courtlistener

TEXT = "The rent is owed."


def speakers(**record):
    return {(s.opinion, s.author) for s in read(courtlistener, json.dumps(record))[1]}


@pytest.mark.parametrize(
    ("kind", "opinion"),
    [
        ("010combined", ""),
        ("015unamimous", "majority"),
        ("025plurality", "majority"),
        ("lead-opinion", "majority"),
        ("030concurrence", "concurrence"),
        ("035concurrenceinpart", "dissent"),
        ("050addendum", ""),
        (None, ""),
    ],
)
def test_types(kind, opinion):
    assert speakers(type=kind, author_str="Oke", plain_text=TEXT) == {(opinion, "Oke")}


def test_the_byline_knows_better_than_a_type_that_covers_two_kinds():
    scan = (
        f"<opinion><author>Oke, J., concurring in part and concurring in the judgment.</author><p>{TEXT}</p></opinion>"
    )
    assert speakers(type="035concurrenceinpart", xml_scan=scan) == {("concurrence", "Oke")}


def test_the_records_author_is_not_the_dissents():
    text = f"{TEXT}\n\nJUSTICE DUNN, dissenting.\n\nIt is not."
    assert speakers(type="020lead", author_str="Oke", plain_text=text) == {("majority", "Oke"), ("dissent", "Dunn")}


def test_the_case_comes_from_the_cluster_around_the_opinions():
    cluster = {
        "id": 7,
        "case_name": "Oke v. Rao",
        "date_filed": "2031-05-01",
        "citations": [{"volume": 9, "reporter": "F.4th", "page": "12"}],
        "docket": {"docket_number": "31-4", "court": "https://example.org/courts/ca9/"},
        "sub_opinions": [{"id": 1, "plain_text": TEXT}, {"id": 2, "plain_text": TEXT}],
    }
    case = Case("Oke v. Rao", "", "2031-05-01", "9 F.4th 12", "31-4")
    assert [(d.record_id, d.case) for d in documents(courtlistener, json.dumps(cluster))] == [("1", case), ("2", case)]


def test_an_approximate_date_is_left_out():
    cluster = {"case_name": "Oke v. Rao", "date_filed": "1831-07-01", "date_filed_is_approximate": True}
    assert read(courtlistener, json.dumps({"cluster": cluster, "plain_text": TEXT}))[0].case == Case("Oke v. Rao")
