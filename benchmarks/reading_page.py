"""How soon a page of many abstracts opens in Chromium, and how smoothly its list scrolls.

python benchmarks/reading_page.py CORPUS [--abstracts 5000] [--runs 5] [--keep page.html]

CORPUS is a labelled corpus of abstracts, whose labels stand in for a model's. It is read again from the start if it is
too short. Each time is the median of the runs, on the clock and as the CPU time of all the browser's processes, which
depends less on what else the machine is doing.
"""

from __future__ import annotations

import argparse
import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from rrl_cli.core.markdown import table
from rrl_cli.core.records import Reference
from rrl_cli.corpus import read_corpus
from rrl_cli.exports.page.build import page
from rrl_cli.exports.rows import About, DocumentRows, StoredRow

FRAMES, PIXELS = 300, 60  # 3,600 pixels a second, which is a fast flick
# Chromium would load pages for its own address bar with each window. This list replaces Playwright's, so it also has
# the features that use the network.
UNWANTED = "InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,RenderDocument,MediaRouter,OptimizationHints,Translate"
QUIET = ["--disable-gpu", f"--disable-features={UNWANTED},LensOverlay,AutofillServerCommunication,PaintHolding"]
PAINTED = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));"
STEPS = {
    "List the conclusions": """
        [...document.querySelectorAll("#skim button")].find((chip) => chip.textContent === "Conclusions").click();""",
    "Jump to the middle": "scrollTo(0, document.body.scrollHeight / 2);",
    "Scroll, for each frame": f"""
        for (let n = 0; n < {FRAMES}; n++) {{ scrollBy(0, {PIXELS}); await new Promise(requestAnimationFrame); }}""",
    "Search for two words": """
        const box = Object.assign(document.querySelector("#search"), { value: "patient's outcome" });
        box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));""",
}


def abstracts(corpus: Path, count: int) -> Iterator[DocumentRows]:
    for number, own in enumerate(islice(cycle(read_corpus(corpus)), count), 1):
        name = f"search.ris/{number}"
        rows = [
            StoredRow(
                "", name, index=n, paragraph=1, text=text, label=(*labels, "OTHER")[0], confidence=0.8765, model="gold"
            )
            for n, (text, labels) in enumerate(zip(own.sentences, own.labels, strict=True))
        ]
        for row in rows:
            row.review, row.runner_up = row.index % 3 == 0, "RESULTS"
        reference = Reference("Oke, P.; Rao, S.", "2020", "Journal of Trials", f"10.5555/{number}", str(number))
        yield DocumentRows(rows, own.sentences[0][:120], said=About(name, "search.ris", "", {}, reference=reference))


def timed(browser: Browser, path: Path) -> Iterator[tuple[str, float, float]]:
    """Each step, with its milliseconds on the clock and on the CPU."""
    tab, session = browser.new_page(), browser.new_browser_cdp_session()
    tab.wait_for_timeout(2000)  # for the browser to finish starting

    def cpu() -> float:
        return 1000 * sum(process["cpuTime"] for process in session.send("SystemInfo.getProcessInfo")["processInfo"])

    before = cpu()
    tab.goto(path.as_uri())
    clock = tab.evaluate(f"async () => {{ {PAINTED} return performance.now(); }}")
    yield "Open, until the list is painted", clock, cpu() - before
    tab.wait_for_selector(".entry")
    for name, script in STEPS.items():
        before, parts = cpu(), FRAMES if "frame" in name else 1
        clock = tab.evaluate(
            f"async () => {{ const t = performance.now(); {script} {PAINTED} return performance.now() - t; }}"
        )
        yield name, clock / parts, (cpu() - before) / parts
    tab.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--abstracts", type=int, default=5000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--keep", type=Path, help="where to leave the page")
    options = parser.parse_args()
    times: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = (options.keep or Path(folder, "page.html")).absolute()
        documents = list(abstracts(options.corpus, options.abstracts))
        path.write_text("".join(page(documents, ())), encoding="utf-8")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for _ in range(options.runs):
            for name, clock, cpu in timed(browser, path):
                times[name].append((clock, cpu))
        sentences, size = sum(len(document.rows) for document in documents), path.stat().st_size / 1e6
        print(f"{len(documents):,} abstracts, {sentences:,} sentences, {size:.1f} MB; Chromium {browser.version}")
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores\n")
    rows = [[name, *(f"{median(own):,.0f}" for own in zip(*runs, strict=True))] for name, runs in times.items()]
    print(table(["Step", "Clock, ms", "CPU, ms"], rows))


if __name__ == "__main__":
    main()
