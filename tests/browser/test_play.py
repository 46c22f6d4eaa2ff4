"""Live games, played on the site."""

import re

import pytest
from contest import IDLE, eventually, is_alive
from selenium.webdriver import ActionChains, Keys


def described(browser, pattern):
    """Waits until the picture's description matches."""
    script = "return document.querySelector('canvas')?.ariaLabel ?? ''"
    return browser.until(lambda: re.search(pattern, browser.run(script)), pattern)


def start(browser, contest, address):
    browser.open(contest, address)
    browser.click(".start")
    browser.find("canvas")


def test_a_ship_is_steered_by_key_and_by_button_until_the_page_is_left(serve, browser):
    contest = serve()
    for name in ("Another", "Idle"):
        contest.submit(contest.admin, name, IDLE)
    contest.settle()
    before = set(contest.workers())
    start(browser, contest, "#/spacewar/play?opponent=Idle")
    described(browser, r"You \(red\).* 20 missiles.* heading 90°\. Idle \(blue\)")
    [worker] = set(contest.workers()) - before

    ActionChains(browser.driver).key_down("a").perform()
    described(browser, r"heading [1-8]\d°\. Idle")
    ActionChains(browser.driver).key_up("a").send_keys(" ").perform()
    described(browser, r"You [^.]* 1\d missiles")
    browser.click(".pad button", "Jump")
    described(browser, r"You [^.]* in hyperspace")
    browser.run("location.hash = '#/account'")
    eventually(lambda: not is_alive(worker))


@pytest.mark.parametrize("motion", ["tile", "pixel"])
def test_pacman_takes_a_turn_that_was_pressed_early(serve, browser, motion):
    # He starts at (9, 9), heading left. The first way down is at (5, 9), and it ends at (5, 11).
    contest = serve(games={"pacman": {"rules": {"maze": "small", "motion": motion}}})
    start(browser, contest, "#/pacman/play")
    ActionChains(browser.driver).send_keys(Keys.DOWN).perform()
    described(browser, "Pac-Man at 5, 11, heading down")


def test_a_game_ends_with_its_result_and_can_be_played_again(serve, browser):
    contest = serve(games={"pacman": {"rules": {"maze": "small", "max_ticks": 2}}})
    start(browser, contest, "#/pacman/play")
    browser.find(".glass .notice", "you score 20")
    ActionChains(browser.driver).send_keys(Keys.ENTER).perform()
    described(browser, "score 0")


def test_a_game_stops_when_its_page_is_hidden(serve, browser):
    start(browser, serve(), "#/pacman/play")
    described(browser, "score [1-9]")
    tab = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("tab")
    browser.driver.close()
    browser.driver.switch_to.window(tab)
    browser.find(".glass .notice", "out of view")


def test_the_page_says_why_there_can_be_no_game(serve, browser):
    contest = serve(quotas={"live_games": 1})
    browser.open(contest, "#/spacewar/play")
    browser.find(".empty", "no bot")
    contest.ok("play", game="pacman")
    browser.expect_refusal(503)
    browser.open(contest, "#/pacman/play")
    browser.click(".start")
    browser.find(".lobby [role=alert]", "taken")
