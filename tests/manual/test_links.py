"""The manual's links lead somewhere, and the options that it mentions exist."""

import re
from urllib.parse import unquote, urlsplit

import pytest
import typer
from manual.pages import PAGES, ROOT, anchors, inline, links, name_of

from rrl_cli.cli.app import app

OPTION = re.compile(r"(?<!\S)(?:--[a-z][a-z0-9-]*|-[a-z]\b)")


def target_of(page, link):
    path = unquote(urlsplit(link).path)
    return (page.parent / path).resolve() if path else page.resolve()


def resolves(page, link):
    target, anchor = target_of(page, link), unquote(urlsplit(link).fragment)
    return target.exists() and (not anchor or anchor in anchors(target))


def local_links(page):
    return [link for link in links(page) if not urlsplit(link).scheme]


@pytest.mark.parametrize("page", [*PAGES, *sorted(ROOT.glob("models/*/README.md"))], ids=name_of)
def test_links_and_anchors_resolve(page):
    assert [link for link in local_links(page) if not resolves(page, link)] == []


def test_a_link_to_nothing_is_noticed():
    assert resolves(PAGES[0], "docs/output.md#run-folders")
    assert not resolves(PAGES[0], "docs/output.md#run-folder") and not resolves(PAGES[0], "docs/outputs.md")


def test_the_readme_links_to_every_page():
    linked = {target_of(PAGES[0], link) for link in local_links(PAGES[0])}
    assert [name_of(page) for page in PAGES[1:] if page.resolve() not in linked] == []


def options_of(command):
    """Its own, and those of its subcommands."""
    own = {name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)}
    return own.union({"--help"}, *map(options_of, getattr(command, "commands", {}).values()))


def test_options_that_are_mentioned_in_the_text_exist():
    root, unknown = typer.main.get_command(app), []
    paths = *ROOT.glob("benchmarks/*.py"), *ROOT.glob("scripts/*.py")
    scripts = "".join(path.read_text(encoding="utf-8") for path in paths)
    others = {*re.findall(r'add_argument\((?:"-\w", )?"(--[\w-]+)"', scripts), "--collection"}  # the last is Pyserini's
    for page in PAGES:
        for code in (token.content for token in inline(page, "code_inline")):
            if command := re.match(r"rrl ([a-z]+)", code):
                known = options_of(root.commands[command[1]])
            elif OPTION.match(code):
                known = options_of(root) | others
            else:
                continue
            unknown += [(name_of(page), name) for name in OPTION.findall(code.split("| rrl")[0]) if name not in known]
    assert unknown == []
