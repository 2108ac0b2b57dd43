"""What a person does on the page and sees there, with a mouse or with a finger."""

from rrl_cli.corpus import read_corpus

DOUBLE = 550  # milliseconds, after which a click or an Enter no longer counts as the second of a pair
SELECT = """([first, start, last, end]) => {
    const node = (i) => document.querySelector(`[data-position="${i}"] .words`);
    getSelection().setBaseAndExtent(node(first).firstChild, start, node(last).lastChild, end);
}"""
# The first sentence that can be seen, and its distance from the bar.
PLACE = """() => {
    const edge = document.querySelector("#bar").getBoundingClientRect().bottom;
    const first = [...document.querySelectorAll(".sentence")].find((s) => s.getBoundingClientRect().bottom > edge + 30);
    return [Number(first.dataset.position), Math.round(first.getBoundingClientRect().top - edge)];
}"""


def expect(locator):
    """Playwright is imported late, since these files are also collected where it is not installed."""
    from playwright.sync_api import expect

    return expect(locator)


class Visit:
    def __init__(self, page, touch, folder):
        self.page, self.touch, self._folder = page, touch, folder

    def __call__(self, selector):
        return self.page.locator(selector)

    def tap(self, selector):
        target = self(selector).first
        target.tap() if self.touch else target.click()

    def double_tap(self, selector):
        """The pace of the test's own taps depends on the machine, so each is given its time."""
        box = self(selector).bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        if not self.touch:
            return self.page.mouse.dblclick(**point, delay=DOUBLE / 2)
        session, now = self.page.context.new_cdp_session(self.page), self.page.evaluate("Date.now()") / 1000
        for time in (now, now + 0.45):
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": time})
        return None

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def pause(self):
        self.page.wait_for_timeout(DOUBLE)

    def filter(self, control):
        if self.touch:
            self.tap("#show-roles")
        self.tap(f"#legend {control}")
        if self.touch:
            self.tap("#show-roles")

    def only(self, role):
        self.filter(f"[aria-label='Only {role}']")

    def search(self, words):
        self.page.fill("#search", words)

    def pick(self, position):
        self.tap(f"[data-position='{position}'] .words")

    def select(self, first, start, last, end):
        """From an offset in one sentence to an offset in another."""
        self.page.evaluate(SELECT, [first, start, last, end])

    def scroll_to(self, position):
        self(f"[data-position='{position}']").evaluate("node => scrollBy(0, node.getBoundingClientRect().top - 150)")

    def place(self):
        return tuple(self.page.evaluate(PLACE))

    def in_sight(self, selector):
        """Whether it is what a finger would touch at the start of its first line."""
        return self(selector).first.evaluate(
            """(node) => {
                const box = node.getClientRects()[0];
                return node.contains(document.elementFromPoint(box.left + 3, box.top + box.height / 2));
            }"""
        )

    def shown(self, within="#text .sentence"):
        return self(f"{within} .words:visible").all_text_contents()

    def asides(self, selector):
        """The words that the style sheet draws."""
        drawn = "(nodes) => nodes.map((node) => JSON.parse(getComputedStyle(node, '::before').content))"
        return self(f"{selector}:visible").evaluate_all(drawn)

    def selected(self):
        return int(self(".selected").get_attribute("data-position"))

    def checked(self):
        return int(self("#checked-count").text_content())

    def copied(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def downloaded(self, button="#download"):
        with self.page.expect_download() as download:
            self.tap(button)
        download.value.save_as(self._folder / "corrected.jsonl")
        return read_corpus(self._folder / "corrected.jsonl")
