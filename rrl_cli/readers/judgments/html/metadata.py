"""Which case a page holds, where its site says so in a fixed form."""

from __future__ import annotations

import re

from rrl_cli.core.records import Case
from rrl_cli.readers.layout.spans import collapsed
from rrl_cli.readers.xml import Element

CITED = re.compile(r"(.+), (\d{4} [A-Za-z]+ \d+(?: \([\w .-]+\))?)")
DATE = re.compile(r"\d{4}-\d\d-\d\d")
ROW = (
    "string((//*[@id='documentMeta' or @id='metas-container']//div[normalize-space()=$label])[1]/following-sibling::*)"
)


def case_in(root: Element) -> Case:
    """The case that CanLII's meta tags and table give. Other sites' tags are ignored, since they may date the page."""
    meta = {tag.get("name", "").lower(): collapsed(tag.get("content", ""))[:500] for tag in root.iter("meta")}
    if "lbh-citation" not in meta and meta.get("dc.publisher") != "CanLII":
        return Case()
    cited = CITED.fullmatch(meta.get("dc.title", ""))
    name, citation = cited.groups() if cited else ("", "")
    date = DATE.match(meta.get("lbh-decision-date") or meta.get("dc.date", ""))
    return Case(
        case_name=meta.get("lbh-title") or name,
        court=meta.get("lbh-collection") or _row(root, "Source:", "Source :"),
        date=date[0] if date else "",
        citation=(meta.get("lbh-citation") or citation).removesuffix(" (CanLII)"),
        docket=_row(root, "File number:", "File numbers:", "Numéro de dossier :"),
    )


def _row(root: Element, *labels: str) -> str:
    return next(filter(None, (collapsed(root.xpath(ROW, label=label)) for label in labels)), "")
