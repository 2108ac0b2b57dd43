import json

import pytest

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Reference
from rrl_cli.readers import ReadOptions
from rrl_cli.readers.formats import detect
from rrl_cli.readers.opening import open_source
from rrl_cli.readers.records.authors import authors_in

TEXT = "Moss grew."
DOI = "10.5555/Moss.7"


def ris(lines):
    return "TY  - JOUR\n" + "".join(f"{line[:2]}  - {line[3:]}\n" for line in lines.split("|")) + "ER  - \n"


EXPORTS = {
    "covidence.csv": (
        "Title,Authors,Abstract,Published Year,Journal,DOI,PMID\n"
        f'Moss,"Varga, E.; de Wit, J.",{TEXT},2020,Bog Notes,{DOI},771\n'
    ),
    "cochrane.csv": (
        "CENTRAL ID,Author(s),Title,Source,Year,Abstract,PubMed ID,DOI\n"
        f'CN-1,"Varga, E.; de Wit, J.",Moss,Bog Notes,2020,{TEXT},PUBMED 771,{DOI}\n'
    ),
    "embase.csv": (
        "Title,Author Names,Source,Abstract,Medline PMID,DOI\n"
        f'Moss,"Varga E., de Wit J.",Bog Notes (2020) 3:1 (5-9),{TEXT},771,{DOI}\n'
    ),
    "rayyan.csv": (
        "key,title,year,journal,authors,abstract,doi,pubmed_id\n"
        f'r-1,Moss,2020,Bog Notes,"Varga, E. and de Wit, J.",{TEXT},{DOI}   LK  - https://x.invalid,771.0\n'
    ),
    "refworks.tsv": (
        "Authors, Primary\tTitle Primary\tPeriodical Full\tPub Year\tAbstract\tDOI\tPMID\n"
        f"Varga,E.;de Wit,J.\tMoss\tBog Notes\t2020\t{TEXT}\t{DOI}\t771\n"
    ),
    "zotero.csv": (
        "Key,Publication Year,Author,Title,Publication Title,Url,Abstract Note,Extra\n"
        f'K,2020,"Varga, E.; de Wit, J.",Moss,Bog Notes,https://doi.org/{DOI},{TEXT},PMID: 771\n'
    ),
    "cinahl.ris": ris(
        f"AU Varga, E.|AU de Wit, J.|T1 Moss|JO Bog Notes|Y1 2020/04//|AB {TEXT}|L3 {DOI}|DP EBSCOhost|AN 9|"
        "N1 NLM UID: 5. PMID: NLM771."
    ),
    "scopus.ris": ris(f"AU Varga, E.|AU de Wit, J.|TI Moss|T2 Bog Notes|PY 2020|AB {TEXT}|DO {DOI}|C2 771|DB Scopus"),
    "ovid.ris": ris(
        f"DB Ovid MEDLINE(R)|ID 771|T1 Moss|A1 Varga E.|A1 de Wit J.|Y1 2020//|N2 {TEXT}|JF Bog Notes|"
        f"DO https://dx.doi.org/{DOI}"
    ),
    "ieee.ris": ris(
        f"AU E. Varga|AU J. de Wit|TI Moss|JA Bog Notes|Y1 4-8 Aug. 2020|AB {TEXT}|DO {DOI}|"
        "UR https://pubmed.ncbi.nlm.nih.gov/771/"
    ),
    "wos.ciw": f"FN X\nVR 1.0\nPT J\nAU Varga, E.\n   de Wit, J.\nTI Moss\nSO Bog Notes\nAB {TEXT}\nPY 2020\nDI {DOI}\n"
    "PM 771\nER\n",
    "pubmed.nbib": (
        f"PMID- 771\nDP  - 2020 Jan\nTI  - Moss\nAB  - {TEXT}\nFAU - Varga, E.\nAU  - Varga E\nFAU - de Wit, J.\n"
        f"JT  - Bog Notes\nAID - S1 [pii]\nAID - {DOI} [doi]\n"
    ),
    "ovid.ovd": (
        "<1. >\nVN  - Ovid Technologies\nDB  - Ovid MEDLINE(R)\nUI  - 771\nTI  - Moss\nAU  - Varga E.\n"
        f"SO  - Bog Notes. 3(1):5-9, 2020.\nAU  - de Wit J.\nAB  - {TEXT}\nDO  - {DOI}\nYR  - 2020\n"
    ),
    "a.bib": (
        "@article{a, title = {{Moss}}, author = {E. Varga and de Wit,\n J.}, journaltitle = {Bog {N}otes},\n"
        f"date = {{2020-01}}, doi = {{{DOI}}}, eprint = {{771}}, eprinttype = {{pubmed}}, abstract = {{{TEXT}}}}}"
    ),
    "a.enw": (
        "%0 Journal Article\n%A Varga, E.\n%A de Wit, J.\n%T Moss\n%J Bog Notes\n%D 2020\n"
        f"%R {DOI}\n%M 771\n%W NLM\n%X {TEXT}\n"
    ),
    "endnote.xml": (
        "<xml><records><record><database>Lib.enl</database><contributors><authors><author>Varga, E.</author>"
        "<author><style>de Wit, J.</style></author></authors></contributors><titles><title>Moss</title>"
        "<secondary-title>Bog Notes</secondary-title></titles><dates><year>2020</year></dates>"
        f"<accession-num>771</accession-num><abstract>{TEXT}</abstract><electronic-resource-num>{DOI}"
        "</electronic-resource-num><remote-database-provider>NLM</remote-database-provider></record></records></xml>"
    ),
    "pubmed.xml": (
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>771</PMID><Article><Journal><JournalIssue><PubDate>"
        "<MedlineDate>2020 Jan-Feb</MedlineDate></PubDate></JournalIssue><Title>Bog Notes</Title></Journal>"
        f'<ArticleTitle>Moss</ArticleTitle><ELocationID EIdType="doi">{DOI}</ELocationID><Abstract><AbstractText>{TEXT}'
        "</AbstractText></Abstract><AuthorList><Author><LastName>Varga</LastName><ForeName>E.</ForeName></Author>"
        "<Author><LastName>de Wit</LastName><Initials>J.</Initials></Author></AuthorList></Article></MedlineCitation>"
        "</PubmedArticle></PubmedArticleSet>"
    ),
    "jats.xml": (
        '<article xmlns="urn:jats"><front><journal-meta><journal-title>Bog Notes</journal-title></journal-meta>'
        f'<article-meta><article-id pub-id-type="pmid">771</article-id><article-id pub-id-type="doi">{DOI}</article-id>'
        "<title-group><article-title>Moss<xref>1</xref></article-title></title-group><contrib-group>"
        "<contrib><name><surname>Varga</surname><given-names>E.</given-names></name></contrib>"
        '<contrib contrib-type="author"><string-name>J. de Wit</string-name></contrib><contrib contrib-type="editor">'
        "<string-name>A. Nobody</string-name></contrib></contrib-group><pub-date><year>2020</year></pub-date>"
        f"<abstract><p>{TEXT}</p></abstract></article-meta></front><body><p>Not read.</p></body></article>"
    ),
    "openalex.json": json.dumps(
        {
            "id": "https://openalex.org/W1",
            "doi": f"https://doi.org/{DOI}",
            "display_name": "Moss",
            "publication_year": 2020,
            "ids": {"pmid": "https://pubmed.ncbi.nlm.nih.gov/771"},
            "primary_location": {"source": {"display_name": "Bog Notes"}},
            "authorships": [{"author": {"display_name": name}} for name in ("E. Varga", "J. de Wit")],
            "abstract": TEXT,
        }
    ),
    "crossref.json": json.dumps(
        {
            "message-type": "work",
            "message": {
                "DOI": DOI,
                "PMID": "771",
                "source": "Crossref",
                "title": ["Moss"],
                "container-title": ["Bog Notes", "Bog N"],
                "created": {"date-parts": [[2024]]},
                "issued": {"date-parts": [[2020, 1]]},
                "author": [{"given": "E.", "family": "Varga"}, {"given": "J.", "family": "de Wit"}],
                "abstract": TEXT,
            },
        }
    ),
}


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_text(content)
    with open_source(tmp_path / name, ReadOptions(**options)) as source:
        return list(detect(source).reader()(source))


@pytest.mark.parametrize("text", [TEXT, ""])
@pytest.mark.parametrize("name", EXPORTS)
def test_every_database_gives_the_same_reference_with_or_without_an_abstract(tmp_path, name, text):
    [document] = read(tmp_path, name, EXPORTS[name].replace(TEXT, text))
    assert (document.title, document.text) == ("Moss", text)
    assert document.reference[:5] == ("Varga, E.; de Wit, J.", "2020", "Bog Notes", DOI, "771")


PLACES = {
    "a.ris": ris("TI Moss|VL 3|IS 1|SP 5|EP 9"),
    "a.nbib": "PMID- 771\nOWN - NLM\nIS  - 1234-5678 (Print)\nVI  - 3\nIP  - 1\nTI  - Moss\nPG  - 5-9\n",
    "a.ciw": "FN X\nVR 1.0\nPT J\nTI Moss\nSP Moss Trust\nVL 3\nIS 1\nBP 5\nEP 9\nPG 5\nUT WOS:1\nER\n",
    "embase.csv": EXPORTS["embase.csv"],
    "ovid.ovd": EXPORTS["ovid.ovd"],
    "a.bib": "@article{a, title = {Moss}, volume = {3}, number = {1}, pages = {5--9}}",
    "a.enw": "%0 Journal Article\n%T Moss\n%V 3\n%N 1\n%P 5-9\n",
    "a.csv": "Title,Abstract,Volume,Issue,Page start,Page end\nMoss,,3.0,1,5,9\n",
    "pubmed.xml": EXPORTS["pubmed.xml"]
    .replace("<PubDate>", "<Volume>3</Volume><Issue>1</Issue><PubDate>")
    .replace("<Abstract>", "<Pagination><MedlinePgn>5-9</MedlinePgn></Pagination><Abstract>"),
    "jats.xml": EXPORTS["jats.xml"].replace(
        "<abstract>", "<volume>3</volume><issue>1</issue><fpage>5</fpage><lpage>9</lpage><abstract>"
    ),
    "openalex.json": json.dumps(
        {"abstract": TEXT, "biblio": {"volume": "3", "issue": "1", "first_page": "5", "last_page": "9"}}
    ),
    "crossref.json": json.dumps({"DOI": DOI, "abstract": TEXT, "volume": "3", "issue": "1", "page": "5-9"}),
}


@pytest.mark.parametrize("name", PLACES)
def test_every_database_gives_the_same_volume_issue_and_pages(tmp_path, name):
    [document] = read(tmp_path, name, PLACES[name])
    assert document.reference[5:] == ("3", "1", "5-9")


def test_a_count_of_pages_is_no_page(tmp_path):
    [document] = read(tmp_path, "a.ciw", PLACES["a.ciw"].replace("BP 5\nEP 9\n", ""))
    assert document.reference.pages == ""


@pytest.mark.parametrize("name", EXPORTS)
def test_the_same_names_can_be_kept_from_every_database(tmp_path, name):
    [document] = read(tmp_path, name, EXPORTS[name], keep=("year", "journal", "doi", "pmid", "authors"))
    kept = document.meta
    assert kept["year"] == "2020" and kept["journal"].startswith("Bog Notes")
    assert DOI in kept["doi"] and "771" in kept["pmid"] and "Varga" in kept["authors"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("Varga EK, O'Dea R.", "Varga, EK; O'Dea, R."),
        ("Varga, E. K., Ito, R., & Lund, S.", "Varga, E. K.; Ito, R.; Lund, S."),
        ("Eva Varga|Jan van der Wit", "Varga, Eva; van der Wit, Jan"),
        ("Eva Varga, Rin Ito, Sam Lund", "Varga, Eva; Ito, Rin; Lund, Sam"),
        ("Ruiz Soler, Ana María", "Ruiz Soler, Ana María"),
        ("Lund, Sam, Jr.", "Lund, Sam, Jr."),
        ("Lund SA Jr", "Lund, SA, Jr"),
        ("Varga, Eva (5512); Ito, R. (ri@x.invalid); et al.", "Varga, Eva; Ito, R."),
        ("Centre for Bogs and Fens", "Centre for Bogs and Fens"),
        ("Moss Lovers,", "Moss Lovers"),
        ("[No author name available]", ""),
    ],
)
def test_authors_come_surname_first(given, expected):
    assert authors_in(given) == expected


def test_a_number_is_no_pmid_unless_its_database_means_it_so(tmp_path):
    content = ris("TI Moss|AN 176404|C2 5512|C5 88|DP EBSCOhost|N1 Erratum in: Bog Notes. PMID: 99|L3 about 10.1/2")
    assert read(tmp_path, "a.ris", content)[0].reference == Reference()


def test_a_database_is_no_journal(tmp_path):
    content = "Authors,Title,Source title,Abstract,Source\nVarga E.,Moss,,Moss grew.,Scopus\n"
    assert read(tmp_path, "a.csv", content)[0].reference.journal == ""


def test_a_list_with_no_column_of_abstracts_is_read_only_to_keep_empty_records(tmp_path):
    content = "PMID,Title,Authors\n771,Moss,Varga E.\n"
    [document] = read(tmp_path, "a.csv", content, keep_empty=True)
    assert (document.title, document.text, document.reference.pmid) == ("Moss", "", "771")
    with pytest.raises(InputError, match="--text-field"):
        read(tmp_path, "a.csv", content)


def test_abstracts_under_an_unknown_name_are_not_taken_for_none(tmp_path):
    digest = "Moss grew in the shaded plots. It did not in the open ones."
    with pytest.raises(InputError, match=r"--text-field.*Digest"):
        read(tmp_path, "a.csv", f"PMID,Title,Digest\n771,Moss,{digest}\n", keep_empty=True)
    [error] = read(tmp_path, "a.jsonl", json.dumps({"pmid": 771, "digest": digest}), keep_empty=True)
    assert "--text-field" in str(error)
