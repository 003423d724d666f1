"""A game of each kind in Safari's engine. `.ci/systems` prepares WebKitGTK and runs this file."""

import shutil
import time
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.examples import install_examples
from tests.support.hub_process import PATIENCE, HubProcess, environment

GAMES = {
    "boomboom": {"size": 4},
    "hex": {"size": 4},
    "boxes": {"size": 2},
    "tricks": {"players": 3, "cards": 2},
    "auction": {"players": 2},
    "detonator": {},
    "chess": {},
    "go": {},
}
LONG_GAMES, LONG_GAMES_MOVES = {"detonator", "chess", "go"}, 4
NEXT_TAPS = [
    "//dialog[@open]//button[.='Yes, do it']",
    "//*[@class='moves']//button[.='Play it' or .='Play']",
    "//*[@data-cell and contains(@class, 'legal') and not(contains(@class, 'chosen'))]",
    "//button[contains(@class, 'choice')]",
]
"""What a player who wants to get on with it would tap, the likeliest first."""
DOUBLE_TAP_SECONDS = 0.4
REDRAWN = [
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
]
"""What a tap raises if the page changes between finding its target and touching it."""
NOTE_ERRORS = """
    window.errors = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
      addEventListener(kind, (event) => errors.push(`${kind}: ${event.message ?? event.reason}`));
"""


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hub")
    with HubProcess(folder, env=environment(*install_examples(folder / "site"))) as hub:
        yield hub


@pytest.fixture(scope="module")
def page(hub):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(options=options, service=service) as page:
        page.get(f"http://127.0.0.1:{hub.ports['web']}/")
        page.execute_script(NOTE_ERRORS)
        until(page, lambda: page.find_element(By.CSS_SELECTOR, "input")).send_keys("ann")
        until(page, lambda: tap(page, "//button[.='Let’s go']"))
        until(page, lambda: page.find_element(By.LINK_TEXT, "Lobby"))
        yield page


def until(page, condition):
    return WebDriverWait(page, PATIENCE, 0.05, REDRAWN).until(lambda _: condition())


def shows(page, text):
    return text in page.find_element(By.TAG_NAME, "body").text


def tap(page, *paths):
    """The first that is on show, if any is."""
    for element in (found for path in paths for found in page.find_elements(By.XPATH, path)):
        if element.is_displayed():
            element.click()
            time.sleep(DOUBLE_TAP_SECONDS)
            return True
    return False


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_by_tapping_and_its_result_shown(hub, page, game):
    others = [hub.client(f"{game}{n}") for n in range(1, GAMES[game].get("players", 2))]
    table = others[0].create(game, GAMES[game])["table"]
    for other in others[1:]:
        other.join(table)
    page.execute_script(f"location.hash = '#table/{table}'")
    until(page, lambda: tap(page, "//button[.='Join']"))
    until(page, lambda: others[0].state(table)["status"] == "playing")

    def tap_towards_a_move(revision):
        tap(page, *NEXT_TAPS)
        return others[0].state(table)["revision"] != revision

    tapped_moves = 0
    while (state := others[0].state(table))["status"] == "playing":
        if mover := next((other for other in others if other.state(table)["legal"]), None):
            mover.move(table, state["revision"], mover.state(table)["legal"][-1])
        elif game in LONG_GAMES and tapped_moves == LONG_GAMES_MOVES:
            others[0].resign(table)
        else:
            until(page, lambda: tap_towards_a_move(state["revision"]))
            tapped_moves += 1
    assert tapped_moves >= 2
    until(page, lambda: shows(page, state["result"]["text"]))
    assert page.execute_script("return errors") == []
    assert page.execute_script("return document.documentElement.scrollWidth <= innerWidth")
