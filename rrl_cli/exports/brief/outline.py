"""The sections of a brief, and which labels feed them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

from rrl_cli.core.labels import KNOWN, PARTS
from rrl_cli.exports.brief.excerpts import Excerpt
from rrl_cli.exports.brief.issues import ASKED, MOST_ISSUES
from rrl_cli.exports.brief.reported import EITHER_SIDE


@dataclass(frozen=True, slots=True)
class Section:
    """A section of a brief. `labels` has each label's weight. When words are short, a low `rank` is filled first."""

    heading: str
    labels: dict[str, float]
    rank: int = 5


REASONS = {"RATIO": 1.2, "ANALYSIS": 1, "PRE_RELIED": 0.8, "STA": 0.7}
IF_WORTH_IT = 9  # the rank of a section that is not promised a line


def _of_issue(name: str) -> list[Section]:
    kinds = {"rule": IF_WORTH_IT, "reasoning": IF_WORTH_IT, "answer": 2}
    return [Section(name, {"ISSUE": 1}, rank=1), *(Section(f"{name}: {k}", REASONS, rank) for k, rank in kinds.items())]


SECTIONS = (
    Section("Ruling", {"RPC": 1}, rank=0),
    Section("Facts", {"FAC": 1}, rank=3),
    Section("Lower courts", {"RLC": 1}, rank=4),
    Section("Petitioner's arguments", {"ARG_PETITIONER": 1}),
    Section("Respondent's arguments", {"ARG_RESPONDENT": 1}),
    Section("Issues", {"ISSUE": 1}, rank=1),
    Section("Reasoning", REASONS, rank=2),
    Section("Background", {"BACKGROUND": 0.5}, rank=4),
    Section("Objective", {"OBJECTIVE": 1}, rank=1),
    Section("Methods", {"METHODS": 1}, rank=3),
    Section("Results", {"RESULTS": 1.5}, rank=2),
    Section("Conclusions", {"CONCLUSIONS": 1.5}, rank=0),
)


BY_HEADING = {section.heading: section for section in SECTIONS}
HOME = {label: section.heading for section in SECTIONS for label in section.labels}
ORDER = (
    SECTIONS[0],
    Section(ASKED, dict.fromkeys(("FAC", "RLC", "ARG_PETITIONER", "ARG_RESPONDENT"), 1), rank=2),
    *SECTIONS[1:5],
    Section(EITHER_SIDE, dict.fromkeys(PARTS["arguments"], 1), rank=6),
    BY_HEADING["Issues"],
    Section("Rule", REASONS),
    BY_HEADING["Reasoning"],
    Section("Answer", REASONS, rank=2),
    *(section for number in range(MOST_ISSUES) for section in _of_issue(f"Issue {number + 1}")),
    *SECTIONS[7:],
)


def heading_of(excerpt: Excerpt) -> str:
    """It is empty for a label that no brief quotes."""
    return excerpt.section or HOME.get(excerpt.label) or ("" if excerpt.label in KNOWN else _heading(excerpt.label))


def outline(excerpts: Sequence[Excerpt]) -> list[Section]:
    """The sections that these excerpts can fill. A user's own labels get one each, in the document's order."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for excerpt in excerpts:
        places[heading_of(excerpt)].append(excerpt.index)
    ours = {section.heading: section for section in ORDER if section.heading in places}
    if "Issue 1" in ours:  # what belongs to no one issue is then worth less than they are
        ours |= {
            name: replace(ours[name], rank=IF_WORTH_IT) for name in ("Issues", "Rule", "Reasoning") if name in ours
        }
    elif "Rule" in ours and "Issues" not in ours:
        ours["Rule"] = replace(ours["Rule"], rank=IF_WORTH_IT)
    if EITHER_SIDE in ours and not ours.keys().isdisjoint(HOME[label] for label in PARTS["arguments"]):
        ours[EITHER_SIDE] = replace(ours[EITHER_SIDE], rank=IF_WORTH_IT)
    own = {heading_of(e): Section(heading_of(e), {e.label: 1}) for e in excerpts if e.label not in KNOWN}
    if not own:
        return list(ours.values())
    return sorted((ours | own).values(), key=lambda section: median(places[section.heading]))


def _heading(label: str) -> str:
    words = label.replace("_", " ")
    return words.capitalize() if words.isupper() or words.islower() else words
