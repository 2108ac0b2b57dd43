"""Which of a PDF's paragraphs are set as block quotations."""

from __future__ import annotations

from collections import Counter, defaultdict

from rrl_cli.readers.judgments.pdf.lines import PdfLine

SMALLER = 0.94
Placed = list[tuple[PdfLine, int]]  # lines, each with the index of its page


def indented(groups: list[Placed], body_size: float) -> list[bool]:
    """For each paragraph, whether it is indented on both sides, or on the left and in smaller type.

    A single line cannot show that, so it counts only if it lies within the margins of such a paragraph beside it.
    """
    edges = _edges([pair for group in groups for pair in group])
    flags = [_is_inset(group, edges, body_size) for group in groups]
    order = range(len(groups))
    for indices, step in ((order[1:], -1), (order[-2::-1], 1)):
        for index in indices:
            if flags[index + step] and not flags[index]:
                flags[index] = _keeps_within(groups[index], groups[index + step], opening=step > 0)
    return flags


def _edges(lines: Placed) -> dict[tuple[int, int], tuple[float, float]]:
    """The outermost edges that many lines have, for each column of odd and even pages."""
    sides: defaultdict[tuple[int, int], list[PdfLine]] = defaultdict(list)
    for line, page in lines:
        sides[page % 2, line.column].append(line)
    edges: dict[tuple[int, int], tuple[float, float]] = {}
    for key, side in sides.items():
        lefts = Counter(round(line.left) for line in side)
        common = [left for left, count in lefts.items() if count * 8 >= len(side)]
        edges[key] = min(common or lefts), sorted(line.right for line in side)[len(side) * 9 // 10]
    return edges


def _is_inset(group: Placed, edges: dict[tuple[int, int], tuple[float, float]], body_size: float) -> bool:
    gaps = [(line.left - edges[p % 2, line.column][0], edges[p % 2, line.column][1] - line.right) for line, p in group]
    if len(group) < 2 or min(left for left, _ in gaps) < 0.8 * body_size:
        return False
    if max(left for left, _ in gaps[1:]) - min(left for left, _ in gaps[1:]) > 3 * body_size:  # centred
        return False
    if all(line.size < SMALLER * body_size for line, _ in group):
        return True
    rights = [right for _, right in gaps[:-1]]
    if min(right for _, right in gaps) < 0.8 * body_size:
        return False
    justified = len(rights) > 1 and max(rights) - min(rights) < 2
    return justified or all(right > line.first_word() + 2 for right, (line, _) in zip(rights, group[1:], strict=True))


def _keeps_within(group: Placed, quotation: Placed, opening: bool) -> bool:
    """Whether a short paragraph lies between the margins of the quotation beside it, and is no lead-in or heading."""
    left, right = min(line.left for line, _ in quotation), max(line.right for line, _ in quotation)
    text, size = group[-1][0].text, quotation[0][0].size
    if len(group) > 2 or not (group[0][0].text.startswith(("“", '"', "‘")) if opening else not text[-1].isalnum()):
        return False
    return all(line.left > left - 2 and line.right < right + 2 and abs(line.size - size) < 0.2 for line, _ in group)
