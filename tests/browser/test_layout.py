"""A picture, its score and its controls fit the window together, whatever its shape."""

import pytest
from harness import koth
from selenium.webdriver import Keys

PHONES = [(375, 667), (667, 375), (844, 340), (320, 568)]
DESKTOPS = [(1280, 800), (1366, 650), (1920, 1080)]
TALKER = """function getActions(g)
  print("at\\n\\nframe", g.frame % 10)
  if g.frame == 1000 or g.frame == 1001 or g.frame == 2000 then error("oops") end
end"""
GAMES = ["spacewar", "pacman", "guess", "echo", "sprint", "stickman", "smash"]


def fits_every_window(browser, selector):
    for width, height in PHONES + DESKTOPS:
        (browser.use_phone if (width, height) in PHONES else browser.resize)(width, height)
        browser.run("document.querySelector(arguments[0]).scrollIntoView()", selector)
        assert not browser.outside_window(f"{selector} :is(.screen, button)"), (width, height)


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_fits(browser, tmp_path, game):
    koth("match", game, "Starter", "Starter", "--seed", 1, "--html", tmp_path / "match.html")
    browser.use_phone(667, 375)
    browser.driver.get(f"{(tmp_path / 'match.html').as_uri()}#t=1")
    browser.until(lambda: not browser.outside_window(".stage"))
    fits_every_window(browser, ".stage")
    if game in ("spacewar", "pacman"):  # one screen, and two
        browser.press("f")
        browser.find(".viewer:fullscreen")
        for size in PHONES:
            browser.use_phone(*size)
            browser.run("document.fullscreenElement.scrollTop = 0")
            assert not browser.outside_window(".stage :is(.screen, button)"), size


@pytest.mark.parametrize("game", ["spacewar", "pacman", "echo", "sprint", "stickman"])
def test_a_live_game_fits_and_comes_into_view_when_it_starts(serve, browser, game):
    browser.draw_seldom()
    browser.use_phone(667, 375)
    browser.open(serve(), f"#/{game}/play")
    start = browser.find(".start, .solo-game")
    start.click() if game in ("spacewar", "pacman") else browser.press(Keys.ENTER)
    browser.find(".pad-game .screen, [data-phase=playing]")
    browser.until(lambda: not browser.outside_window(".screen, .pad button"))
    fits_every_window(browser, ":is(.pad-game, .solo-game)")


def test_a_desktop_has_the_whole_log_beside_a_large_picture_and_marks_its_errors(serve, browser):
    contest = serve()
    token = contest.register("ada")
    contest.submit(token, "Talker", TALKER)
    contest.submit(contest.admin, "Rival", "function getActions() end")
    contest.run()
    browser.sign_in(contest, "ada", token)
    browser.resize(1280, 800)
    browser.open(contest, f"#/spacewar/match/{next(contest.all_matches())['match']}?t=0")
    picture, log = browser.find(".glass").rect, browser.find(".logbook").rect
    assert picture["width"] > 1280 / 2 and picture["x"] + picture["width"] < log["x"]
    assert not browser.outside_window("#top, .stage, .logbook")
    assert len(browser.all(".logbook li")) == 3000

    marks = browser.all(".mark.error")
    assert [mark.get_attribute("title")[-4:] for mark in marks] == ["1000", "2000"]
    marks[1].click()
    assert "Talker.lua:3: oops" in browser.find(".logbook .error[aria-current]").text
    browser.until(lambda: not browser.outside_window(".logbook [aria-current]"))
    browser.click(".logbook li button", "2002")
    browser.find(".counter", "frame 2002 /")

    for key in (Keys.HOME, Keys.END):
        browser.press(key)
        browser.until(lambda: not browser.outside_window(".logbook [aria-current]"))

    browser.press("f")
    browser.find(".viewer:fullscreen")
    assert browser.find(".glass").rect["width"] > picture["width"]
    browser.click(".full-screen")
    browser.until(lambda: not browser.all(":fullscreen"))
    browser.go("#/pacman/play")
    browser.click(".full-screen")
    browser.find(":fullscreen .start")
