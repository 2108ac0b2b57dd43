"""A judgment's heading leads to the others on the page that cite it."""

import pytest
from exports.made import MARKUP
from exports.test_authorities import CITED, OKE, citing
from page.driving import expect

pytestmark = pytest.mark.browser


def test_cited_by_leads_to_the_citing_sentence(visit):
    others = [citing(f"See {OKE}, {n} times.", f"{n}.txt") for n in range(6)]
    page = visit([CITED, *others, citing(f"We overrule {OKE}.", case_name=MARKUP)])
    page.page.evaluate("location.hash = '#1'")
    expect(page("#summary dt").last).to_have_text("Cited by")
    expect(page("#summary summary")).to_have_text("2 more")
    assert page.asides("#summary dd:last-child > p .where")[:2] == ["¶2, overruled", "¶2"]
    page.tap("#summary dd:last-child > p:first-child a")
    expect(page("#title")).to_contain_text("<img src=x")
    assert page.page.url.endswith("#8.1")
    expect(page("#summary dt").last).to_have_text("Opinions")
