"""The arena's report, opened from disk."""

from tests.support.hub_process import run_kaboard

CARELESS = """
def choose(turn):
    print("</script><img src=x onerror=alert(1)>")
    if turn.seat == 1:
        raise KeyError("<b>second</b>")
    return turn.legal[0]
"""


def test_a_student_finds_their_fault_and_steps_through_a_loss(browser, tmp_path):
    (tmp_path / "<ann>.py").write_text(CARELESS)
    command = "arena <ann>.py medium --game boomboom -o size=4 --games 2 --opening 0 --seed 1"
    run_kaboard(*command.split(), "--move-time=9s", "--out=out", cwd=tmp_path, check=True)
    page, mishaps, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: mishaps.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "out" / "report.html").as_uri())
    page.get_by_role("link", name="<ann>").click()
    own = page.locator("section:target")
    own.wait_for()
    for words in ("KeyError: '<b>second</b>'", "</script><img", "from seat 1", "The slowest move"):
        assert words in own.inner_text()

    own.get_by_text("Game 1 against medium").click()
    frame = own.locator("details[open] .frame")
    turn = int(frame.get_by_text("Move ").first.inner_text().split()[1])
    assert f"The game turned at move {turn}, when <ann>" in own.inner_text()
    for _ in range(turn + 1):
        own.get_by_role("button", name="Back").click()
    assert (frame.locator(".cell").count(), frame.locator(".seat0").count()) == (16, 0)
    own.get_by_role("button", name="Next").click()
    assert frame.locator(".seat0").count() == 1
    assert (mishaps, len(requests)) == ([], 1)
    page.close()
