"""A host's own game on the site."""

import pytest
from own import adder, says, shipped
from selenium.webdriver import ActionChains, Keys

MARKUP = "<img src=x onerror=alert(1)>"
NO_OTHERS = {"spacewar": {"enabled": False}, "pacman": {"enabled": False}}


@pytest.fixture
def host(serve, write_bot):
    """Returns a function that starts a contest of this source, as the game "mine"."""

    def start(source):
        games = {**NO_OTHERS, "mine": {"file": str(write_bot(source, "mine.lua")), "games": 1}}
        contest = serve(games=games, house_bots=True)
        contest.settle()
        return contest

    return start


def described(browser, words):
    script = "return document.querySelector('canvas')?.ariaLabel ?? ''"
    browser.until(lambda: words in browser.run(script), words)


def start(browser, contest, opponent="Starter"):
    browser.open(contest, f"#/mine/play?opponent={opponent}")
    browser.click(".start")
    browser.find(".own-game .status", "Your move")


def click_picture(browser, across, down):
    """At parts of its size, from its middle."""
    canvas = browser.find("canvas")
    x, y = across * canvas.size["width"], down * canvas.size["height"]
    ActionChains(browser.driver).move_to_element_with_offset(canvas, x, y).click().perform()


@pytest.mark.parametrize("size", [(1280, 900), (390, 760)])
@pytest.mark.whole_browser
def test_a_person_plays_by_click_key_and_button_and_then_watches(host, browser, size):
    contest = host(adder(table="seats = 2, options = { steps = 3 }, keys = { up = 2, x = 9 }"))
    browser.resize(*size)
    start(browser, contest)
    click_picture(browser, 0.25, 0.25)  # no shape is there
    browser.press("x")  # and its action is no legal move
    click_picture(browser, -0.25, 0.25)
    described(browser, "You 3")
    browser.look_away()
    browser.press(Keys.ARROW_UP)
    described(browser, "You 5")
    browser.click(".moves button", "1")
    browser.find(".own-game .status", "You win, 6 to 3!")
    browser.click(".watch")
    described(browser, "Player")


def test_with_no_picture_and_no_moves_the_view_is_a_table_and_an_action_is_typed(host, browser):
    step = "s.left, s.last = s.left - 1, actions[1] reject(1, 'too dear')"
    start(browser, host(adder(draw=None, moves=None, step=step)))
    browser.find(".moves input").send_keys('{"bid": [4, 5]}', Keys.ENTER)
    browser.find(".own .view td td", "4, 5")
    browser.find(".own-game .status", "Your last move was lost: too dear")
    for typed, shown in (("{6, {7, 8}}", "7, 8"), ("9,10", "9, 10")):
        browser.find(".moves:not(.idle) input").send_keys(typed, Keys.ENTER)
        browser.find(".own .view td", shown)


def test_keys_pressed_while_the_game_moves_by_itself_are_kept(host, browser):
    table = "seats = 1, options = { steps = 6 }, keys = { a = 1, b = 2, c = 3 }"
    turn = "if s.left > 0 then return s.left % 2 == 0 and { 1 } or {} end"
    start(browser, host(adder(table=table, turn=turn)))
    browser.find(".own-keys", "a, b, c")
    browser.press("a", "b", "c")
    browser.find(".own-game .status", "you score 6")
    browser.press(Keys.ENTER)
    browser.find(".own-game .status", "Your move")


def test_a_games_text_stays_text_on_every_page(host, browser):
    words = ", ".join(f"{key} = '{MARKUP}'" for key in ("title", "summary", "rules"))
    table = f"seats = 2, {words}, options = {{ steps = 3, word = '{MARKUP}' }}"
    step = f"s.left, s['{MARKUP}'] = s.left - 1, '{MARKUP}'"
    contest = host(adder(table=table, draw=None, moves=f"return {{ '{MARKUP}' }}", step=step))
    match = next(contest.all_matches("mine"))["match"]
    for page in ("", "arcade", "docs/mine", "mine", f"mine/match/{match}", "mine/write", "screen"):
        browser.open(contest, f"#/{page}")
        browser.until(lambda: MARKUP in browser.run("return document.body.textContent"), page)
        assert browser.all("img[src=x]") == []
    start(browser, contest)
    browser.click(".moves button", MARKUP)
    browser.find(".own .view td", MARKUP)
    assert browser.all("img[src=x]") == []


def test_the_editor_tries_a_bot_and_the_manual_has_the_rules(host, browser):
    contest = host(open(shipped("dilemma")).read())
    browser.sign_in(contest, "ada", contest.register("ada"))
    browser.open(contest, "#/mine/write")
    browser.find(".CodeMirror", "defected twice")
    browser.paste(says("'D'"))
    browser.click("button", "Try")
    described(browser, "of 200")
    browser.open(contest, "#/docs/mine")
    browser.find("article table", "the other scores")
    browser.find("article pre", "koth game get mine")
    browser.open(contest, "#/mine")
    browser.find(".explanation", "order of points")
    browser.find("td.points", "±")


def test_the_big_screen_and_a_standalone_page_show_its_picture(host, browser, tmp_path):
    contest = host(adder(table=f"seats = 2, options = {{ steps = 3 }}, title = '</title>{MARKUP}'"))
    browser.open(contest, "#/screen")
    browser.find(".screen.own canvas")
    contest.client(
        "match", tmp_path / "mine.lua", "Starter", "Random", "--html", tmp_path / "p.html"
    )
    browser.driver.get((tmp_path / "p.html").as_uri())
    described(browser, "Starter")
    assert browser.all("img[src=x]") == []


def test_the_organiser_sees_a_fault(host, browser):
    contest = host(adder(score="error('oops')"))
    browser.open(contest, "#/organiser")
    browser.fill(token=contest.admin + Keys.ENTER)
    browser.find(".faults samp", "mine.lua:7: oops")
    browser.find(".faults code", "koth match")
