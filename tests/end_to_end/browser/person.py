"""Someone at a browser, who uses the page only as a person could."""

import math
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.hub_process import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.4, 50


class Person:
    def __init__(self, page, url, has_touch=False):
        self.page = page
        self.url = url
        self.errors = []
        self._has_touch = has_touch
        self._last_touch = (-math.inf, (0, 0))
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note_violation)

    def go(self, link=""):
        self.page.goto(self.url + link)

    def another_tab(self):
        return Person(self.page.context.new_page(), self.url)

    def sign_in(self, name):
        self.fill("Your name", name)
        self.press("Let’s go")
        self.page.get_by_role("link", name="Lobby", exact=True).wait_for()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def button(self, label, game=None):
        """In the topmost dialog, if one is open when the button is looked for."""
        within = self.game(game) if game else self.page.locator("body, dialog[open]").last
        return within.get_by_role("button", name=label, exact=True)

    def game(self, title):
        """Its card in the lobby, or the dialog that its tile opens."""
        card = self.page.get_by_role("article", name=title, exact=True)
        tile = self.page.get_by_role("button", name=title, exact=True)
        card.or_(tile).wait_for()
        if card.count():
            return card
        self.touch(tile)
        return self.page.get_by_role("dialog", name=title, exact=True)

    def cell(self, name):
        return self.page.locator(f'[data-cell="{name}"]')

    def touch(self, element):
        """Once, and never so soon after a touch at the same spot as to make a double tap."""
        then, last_spot = self._last_touch
        if math.dist(spot := self._middle_of(element), last_spot) < DOUBLE_TAP_PIXELS:
            time.sleep(max(0, then + DOUBLE_TAP_SECONDS - time.monotonic()))
        element.tap() if self._has_touch else element.click()
        self._last_touch = (time.monotonic(), spot)

    def start_double_tap(self, element):
        """Returns the second tap. It is stamped as a quick one, however slow this machine is."""
        x, y = self._middle_of(element)
        devtools, start = self.page.context.new_cdp_session(self.page), time.time()

        def click(delay):
            for kind in ("mousePressed", "mouseReleased"):
                where = {"x": x, "y": y, "button": "left", "clickCount": 1}
                event = {"type": kind, "timestamp": start + delay, **where}
                devtools.send("Input.dispatchMouseEvent", event)

        click(0)
        self._last_touch = (time.monotonic(), (x, y))
        return lambda: click(0.2)

    def press(self, label, game=None):
        self.touch(self.button(label, game))

    def use_tool(self, label):
        """At a table. A phone keeps most of its buttons in a menu."""
        self.page.locator(".tools").wait_for()
        if not self.button(label).count():
            self.press("More…")
        self.press(label)

    def follow(self, link):
        self.touch(self.page.get_by_role("link", name=link, exact=True))

    def tap(self, name):
        self.touch(self.cell(name))

    def play(self, name):
        """Wait until the cell is playable, then tap it."""
        self.touch(self.cell(name).and_(self.page.locator(".legal")))

    def set_up_table(self, game, **choices):
        """Returns the new table's number."""
        self.press("Set up a table…", game)
        for label, value in choices.items():
            self.page.get_by_label(label, exact=True).select_option(value)
        self.press("Open the table")
        return self.table

    @property
    def table(self):
        self.page.locator(".table").wait_for()
        return int(self.page.url.rpartition("/")[2])

    def arrives_at(self, table):
        self.page.get_by_role("heading", name=f"Table {table}").wait_for()

    def reaches(self, ply):
        self.page.locator(f'.table[data-ply="{ply}"]').wait_for()

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    def sees_no(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text, use_inner_text=True)

    def sees_cell(self, name, words):
        expect(self.cell(name)).to_have_accessible_name(f"{name}, {words}")

    def marked(self, how):
        cells = self.page.locator(f".cell.{how}")
        return set(cells.evaluate_all("cells => cells.map(cell => cell.dataset.cell)"))

    def check_view(self):
        """The view fits the screen's width, and axe-core finds no fault with it."""
        self.page.evaluate("document.fonts.ready.then(() => null)")
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], f"the view is {width} pixels wide"
        results = Axe().run(self.page)
        assert results.violations_count == 0, results.generate_report()

    def _middle_of(self, element):
        box = element.evaluate(
            """element => {
                element.scrollIntoViewIfNeeded(true);
                return element.getBoundingClientRect().toJSON();
            }"""
        )
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)
