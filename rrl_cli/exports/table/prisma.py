"""The counts for a PRISMA flow diagram. They are formulas, which follow the decisions as these are typed."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from rrl_cli.core.escaping import for_xml
from rrl_cli.exports.table.cells import WITH_JUDGMENTS
from rrl_cli.exports.table.marks import DECISIONS, DUPLICATE, EXCLUDE, INCLUDE, MAYBE, decision_of
from rrl_cli.exports.table.register import CHECK
from rrl_cli.exports.table.sheet import Sheet
from rrl_cli.exports.table.workbook import Book, Tab

NAME = "PRISMA"
USUAL_REASONS = tuple(f"wrong {what}" for what in ("population", "intervention", "comparator", "outcome", "design"))
FREE_REASONS, MOST_REASONS = 5, 40
LOOKS: dict[str, dict[str, Any]] = {
    "total": {"bold": True, "top": 1, "top_color": "#BFBFBF"},
    "part": {"indent": 2},
    "editable": {"bg_color": "#FFFBE6", "num_format": "@"},
    "figure": {"num_format": "#,##0", "align": "right"},
    "warning": {"bold": True, "font_color": "#C00000"},
}


class Count(NamedTuple):
    """A formula, and its value now, for programs that do not calculate."""

    formula: str
    value: int

    def plus(self, other: Count) -> Count:
        return Count(f"{self.formula}+{other.formula}", self.value + other.value)

    def minus(self, other: Count) -> Count:
        return Count(f"{self.formula}-({other.formula})", self.value - other.value)


class Tally:
    """Counts the rows of the screening sheets. `starts` has the number of each column."""

    def __init__(self, sheet: Sheet, tabs: list[Tab], starts: dict[str, int]) -> None:
        self._tabs, self._starts = tabs, starts
        self._rows = Counter[tuple[bool, str, str]]()
        self.reasons = {reason: reason for reason in USUAL_REASONS}
        self.doubtful = 0
        for position, verdict in sheet.register.verdicts():
            if sheet.register.listed[position].judgment:
                continue
            marks = sheet.decisions.marks.get(position, {})
            reason = " ".join(for_xml(marks.get("reason", "")).split())
            self._rows[bool(verdict.cells["duplicate_of"]), decision_of(marks), reason.casefold()] += 1
            self.doubtful += CHECK in verdict.cells["note"]
            if decision_of(marks) == EXCLUDE and reason.casefold() not in ("", DUPLICATE):
                self.reasons.setdefault(reason.casefold(), reason)

    def of(self, decision: str, reason: str | None = None, cell: str = "", copies: bool = False) -> Count:
        """The formula takes the reason from `cell`, if that is given. COUNTIFS would read `<18` or `*` as a pattern."""
        terms = []
        for tab in self._tabs:
            tests = [f'{self._range(tab, "duplicate_of")}{"<>" if copies else "="}""']
            tests.append(f'LOWER(TRIM({self._range(tab, "decision")}))="{decision}"')
            if WITH_JUDGMENTS in self._starts:  # only a judgment has an outcome, and that is no record of the search
                tests.append(f'{self._range(tab, "outcome")}=""')
            if reason is not None:
                wanted = f"LOWER(TRIM({cell}))" if cell else f'"{reason}"'
                tests += [f"LOWER(TRIM({self._range(tab, 'reason')}))={wanted}", *([f'{cell}<>""'] if cell else [])]
            terms.append(f"SUMPRODUCT(({')*('.join(tests)}))")
        own = (n for key, n in self._rows.items() if key[:2] == (copies, decision) and reason in (None, key[2]))
        return Count("+".join(terms), 0 if reason == "" else sum(own))

    def _range(self, tab: Tab, name: str) -> str:
        from xlsxwriter.utility import xl_range_abs

        return f"'{tab.sheet.name}'!{xl_range_abs(1, self._starts[name], tab.rows, self._starts[name])}"


class CountList:
    """A name and a count on each line, from the top down."""

    def __init__(self, book: Book) -> None:
        self._book, self._sheet, self.row = book, book.file.add_worksheet(NAME), 0
        self._sheet.set_column(0, 0, 70)
        self._sheet.set_column(1, 1, 12)
        self._sheet.hide_gridlines(2)

    def put(self, name: str, count: Count | int | str, *looks: str) -> Count:
        """Returns the count, as a reference to its cell."""
        self._sheet.write_string(self.row, 0, for_xml(name), self._book.look("wrapped", *looks))
        figure = self._book.look("figure", *(look for look in looks if look in ("total", "header")))
        if isinstance(count, Count):
            self._sheet.write_formula(self.row, 1, f"={count.formula}", figure, count.value)
        else:
            self._sheet.write(self.row, 1, count, figure)
        self.row += 1
        return Count(
            f"B{self.row}", count.value if isinstance(count, Count) else count if isinstance(count, int) else 0
        )


def add(book: Book, sheet: Sheet, tabs: list[Tab], starts: dict[str, int]) -> str:
    """Adds the sheet, and returns the range that lists the reasons."""
    tally, form, counts = Tally(sheet, tabs, starts), CountList(book), sheet.register.counts()
    for gap in sheet.gaps():
        form.put(gap, "", "warning")
    identified = form.put("Records identified", counts.sources.total(), "total")
    for source, count in counts.sources.items():
        form.put(source, count, "part")
    marked = tally.of(EXCLUDE, DUPLICATE)
    removed = form.put("Duplicate records removed", Count(str(counts.repeats), counts.repeats).plus(marked), "total")
    form.put("found by rrl", counts.repeats, "part")
    form.put(f"excluded with the reason “{DUPLICATE}”; {tally.doubtful:,} say “{CHECK}”", marked, "part")
    due = form.put("Records to screen", identified.minus(removed), "total")
    included, maybe, excluded = tally.of(INCLUDE), tally.of(MAYBE), tally.of(EXCLUDE).minus(marked)
    screened = form.put("Records screened", included.plus(maybe).plus(excluded), "total")
    form.put("Not yet decided", due.minus(screened), "total")
    excluded = form.put("Records excluded", excluded, "total")
    reasons = _put_reasons(form, tally, excluded)
    form.put("Reports sought for retrieval", included.plus(maybe), "total")
    form.put(INCLUDE, included, "part")
    form.put(MAYBE, maybe, "part")
    if counts.repeats and not sheet.register.unique:
        first, second, third = (tally.of(word, copies=True) for word in DECISIONS)
        form.put("Decisions on copies (grey titles), which are not counted", first.plus(second).plus(third), "total")
    form.put("", "")
    form.put("The yellow cells are the reasons on offer. Change them, or add your own, to have them counted.", "")
    return reasons


def _put_reasons(form: CountList, tally: Tally, excluded: Count) -> str:
    """These lines are also the list that the reviewer picks from, which is why `duplicate` has one."""
    first, rest = form.row + 1, excluded
    form.put(DUPLICATE, "see above", "part")
    for reason in [*list(tally.reasons.values())[:MOST_REASONS], *[""] * FREE_REASONS]:
        count = tally.of(EXCLUDE, reason.casefold(), cell=f"A{form.row + 1}")
        rest = rest.minus(form.put(reason, count, "part", "editable"))
    last = form.row
    form.put("another reason, or none", rest, "part")
    return f"={NAME}!$A${first}:$A${last}"
