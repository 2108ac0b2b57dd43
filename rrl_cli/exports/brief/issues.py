"""Which of a judgment's sentences say what is asked, and which give each issue its rule, reasoning and answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from rrl_cli.exports.brief.excerpts import ITEMISED, Excerpt

MOST_ISSUES = 3
NEAR = 3  # sentences within which two questions are one issue
CLOSE = 15  # sentences after an issue that are taken to be about it, whatever their words
SURE_ISSUE = 0.7  # the confidence of an issue that is not posed outright
ANSWERED = 0.3  # the share of a question's words that its answer has
SURE = 0.5  # the confidence of a rule or an answer
FEW = 2  # excerpts of reasoning that an issue needs for sections of its own
RULES, REASONS = ("STA", "PRE_RELIED"), ("RATIO", "ANALYSIS")
COMMON = frozenset("court whether which there that this with from have been were under case appeal".split())  # noqa: SIM905
ASKED = "What is asked"
ASKS = re.compile(
    r"\b(?:(?<!not )(?<!to )seeks?(?! to (?!set aside|quash|recover|appeal|impugn|enforce))|prays? (?:for|that)"
    r"|applies (?:for|to)|appeals (?:from|against|to|the|h[ie][sr]|its|an?)"
    r"|(?<!to )(?:asks?|requests?) (?:us|that|(?<=asks )for|th(?:e|is) (?:[Cc]ourt|[Tt]ribunal))"
    r"|moves (?:for|to)|(?:is|stands) charged (?!with \w+ing)"
    r"|(?:[Tt]his is|[Bb]efore (?:me|us|the [Cc]ourt) is) (?:an?|the) (?:\w+ )?"
    r"(?:appeal|application|claim|motion|petition))\b"
)
CONCLUDES = re.compile(
    r"(?i)\b(?:holds?|conclude|find|satisfied|answer|accordingly|therefore|thus|it follows|reasons)\b"
)
POSES = re.compile(
    r"\b(?:(?:question|issue)s? (?:\w+ ){0,6}(?:is|are)[,:]? whether"
    r"|(?:[Ww]e|I) (?:(?:must|have to|are asked to|am asked to) (?:decide|determine)|consider) whether)\b"
)
QUESTION = re.compile(r"(?i)\?|\b(?:whether|issues?|questions?|determin\w+|decide)\b")


def arranged(excerpts: list[Excerpt]) -> list[Excerpt]:
    """The excerpts in order, with a `section` on each that belongs elsewhere than its label says."""
    excerpts = _with_an_issue(sorted(map(_as_issue, excerpts), key=lambda excerpt: excerpt.index))
    sections = {excerpt.index: "Rule" for excerpt in excerpts if _is_rule(excerpt)}
    sections |= dict.fromkeys(_asked(excerpts), ASKED)
    issues = list(_issues(excerpts))
    for number, (questions, reasoning) in enumerate(issues, 1):
        sections |= _under(f"Issue {number}" if len(issues) > 1 else "", questions, reasoning)
    return [replace(e, section=sections[e.index]) if e.index in sections else e for e in excerpts]


def _is_rule(excerpt: Excerpt) -> bool:
    return excerpt.label in RULES and excerpt.confidence >= SURE


def _as_issue(excerpt: Excerpt) -> Excerpt:
    """A ground of appeal, or a step of a legal test, is easily taken for an issue. One posed outright is not."""
    if excerpt.label != "ISSUE" or not any(row.review for row in excerpt.rows):
        return excerpt
    step = ITEMISED.match(excerpt.text) and "whether" not in excerpt.text.lower()
    asks = excerpt.confidence >= SURE_ISSUE and QUESTION.search(excerpt.text) and not step
    sure = asks or POSES.search(excerpt.text)
    return replace(excerpt, doubtful=not sure)


def _with_an_issue(excerpts: list[Excerpt]) -> list[Excerpt]:
    """Where none is labelled so, the first of the court's sentences that poses a question outright is the issue."""
    if any(excerpt.label == "ISSUE" for excerpt in excerpts):
        return excerpts
    posed = next((e for e in excerpts if e.label in ("FAC", "ANALYSIS") and POSES.search(e.text)), None)
    return [replace(e, label="ISSUE", doubtful=False) if e is posed else e for e in excerpts]


def _asked(excerpts: list[Excerpt]) -> list[int]:
    """The first two sentences, ahead of any reasoning, that say in the present tense what a party wants."""
    told = [e for e in excerpts if e.label in ("FAC", "RLC", "ARG_PETITIONER", "ARG_RESPONDENT")]
    early = told[: max(10, len(told) // 2)]
    return [excerpt.index for excerpt in early if not excerpt.doubtful and ASKS.search(excerpt.text[:200])][:2]


def _issues(excerpts: list[Excerpt]) -> Iterator[tuple[list[Excerpt], list[Excerpt]]]:
    """The issues that are reasoned most, in order. Each has the reasoning from its questions to the next ones."""
    found: list[tuple[list[Excerpt], list[Excerpt]]] = []
    for excerpt in excerpts:
        if excerpt.label == "ISSUE":
            if not found or excerpt.index > found[-1][0][-1].rows[-1].index + NEAR:
                found.append(([], []))
            found[-1][0].append(excerpt)
        elif found and excerpt.label in RULES + REASONS:
            found[-1][1].append(excerpt)
    reasoned = [issue for issue in found if len(issue[1]) >= FEW and not all(e.doubtful for e in issue[0])]
    longest = sorted(reasoned, key=lambda issue: -len(issue[1]))[:MOST_ISSUES]
    return (issue for issue in reasoned if issue in longest)


def _under(issue: str, questions: list[Excerpt], reasoning: list[Excerpt]) -> dict[int, str]:
    """An issue's sections. Its answer is the holding that has most of the question's words, if it has enough.

    What is neither close to a numbered issue nor in its words may be about one that was missed, and stays outside it.
    """
    asked = {word for question in questions for word in _terms(question.text)}
    holdings = [excerpt for excerpt in reasoning if excerpt.label == "RATIO" and excerpt.confidence >= SURE]
    holdings = [excerpt for excerpt in holdings if CONCLUDES.search(excerpt.text) and _answers(excerpt, questions)]
    answer = max(reversed(holdings), key=lambda excerpt: len(asked & _terms(excerpt.text)), default=None)
    kinds = {excerpt.index: "rule" if _is_rule(excerpt) else "reasoning" for excerpt in reasoning}
    if answer:
        kinds[answer.index] = "answer"
    if not issue:
        return {index: kind.capitalize() for index, kind in kinds.items()}
    about = [e.index for e in reasoning if e.index <= questions[-1].index + CLOSE or len(asked & _terms(e.text)) >= FEW]
    return {question.index: issue for question in questions} | {at: f"{issue}: {kinds[at]}" for at in about}


def _answers(holding: Excerpt, questions: list[Excerpt]) -> bool:
    held = _terms(holding.text)
    asked = (_terms(question.text) for question in questions if not question.doubtful)
    return any(len(terms & held) >= max(FEW, ANSWERED * len(terms)) for terms in asked)


def _terms(text: str) -> set[str]:
    return {word[:6] for word in re.findall(r"[a-z]{4,}", text.lower()) if word not in COMMON}
