"""Draw To Smash's page and replay."""

import json
import math
import time

import pytest
from harness import koth, koth_json

SEED = 7
YELLOW = "r > 170 && g > 140 && b < 70"
GREEN = "r < 90 && g > 130 && b < 110"
OFF_THE_BOARD = [(0.1, 2), (0.1, 1)]  # beside the platform of the first level


@pytest.fixture
def contest(serve, browser):
    browser.draw_seldom()
    browser.record_scenes()
    browser.record_webgl()
    progress = json.dumps({"level_seed": SEED, "first_level": 1})
    browser.before_each_page(
        f"if (location.host) localStorage['koth.smash.v1'] ??= {json.dumps(progress)}"
    )
    return serve()


@pytest.fixture
def egg(write_bot):
    """The first level's: its x, y and keepOut."""
    bot = write_bot("function getActions(g) print(g.egg.x, g.egg.y, g.egg.keepOut) end")
    played = koth_json("match", "smash", bot, f"--rule=level_seed={SEED}", "--rule=levels=1")
    return [float(number) for number in played["bots"][0]["log"].split()[:3]]


def onto(egg):
    return [(egg[0], egg[1] + 7), (egg[0], egg[1] + 3)]


def await_phase(browser, phase):
    return browser.find(f".smash-game[data-phase={phase}] .notice")


def start(browser, label):
    """Taps a button, and waits for the new game's stream."""
    browser.run("window.stream = null")
    browser.tap("button", label)
    browser.until(lambda: browser.run("return stream?.readyState === 1"), "a new game")
    await_phase(browser, "playing")


def draw(browser, points):
    board = browser.run("return document.querySelector('.glass').getBoundingClientRect()")
    unit = board["width"] / 9
    for index, (x, y) in enumerate(points):
        finger = (board["x"] + x * unit, board["bottom"] - y * unit)
        browser.touch("Move" if index else "Start", finger)
    # A finger that lifts while it moves starts a fling, and the next tap then only stops that.
    time.sleep(0.1)
    browser.touch("End")


def record_strokes(browser):
    browser.run(
        """window.strokes = [];
        const send = fetch;
        window.fetch = (address, options) => {
          if (String(address).endsWith("steer")) strokes.push(JSON.parse(options.body).actions);
          return send(address, options);
        }"""
    )


def open_on_a_phone(browser, contest, size=(320, 480)):
    browser.use_phone(*size)
    browser.open(contest, "#/smash/play")
    browser.run("arguments[0].scrollIntoView()", await_phase(browser, "title"))


def progress(browser):
    return json.loads(browser.run("return localStorage['koth.smash.v1']"))


def pass_elsewhere(browser, level):
    """Stores what another tab would, once it has won a level."""
    stored = json.dumps({"level_seed": SEED, "first_level": level + 1})
    browser.run("localStorage['koth.smash.v1'] = arguments[0]", stored)


NOTE_BUTTONS_IN_THE_BURST = """window.buttons = [];
stream.addEventListener("scene", ({ data }) => {
  if (JSON.parse(data).phase === "bursting")
    buttons.push(document.querySelectorAll(".notice button").length);
})"""


def test_by_touch_draw_fail_restart_win_and_go_on(contest, browser, egg, tmp_path):
    browser.record_tones()
    browser.record_vibrations()
    open_on_a_phone(browser, contest)
    assert not browser.find(".hold-portrait").is_displayed()
    start(browser, "Jouer")
    assert browser.count_pixels(YELLOW) > 200 and browser.count_pixels(GREEN) == 0
    board, button = browser.find(".glass").rect, browser.find(".restart", "Recommencer").rect
    assert min(button["width"], button["height"]) >= 44
    assert button["x"] > board["x"] + board["width"] / 2 and button["y"] < board["y"] + 20

    draw(browser, OFF_THE_BOARD)
    browser.until_scene("s.attempt === 2")
    draw(browser, [(0.5, 14), (2, 14)])
    browser.until_scene("s.attempt === 2 && s.phase === 'falling'")
    start(browser, "Recommencer")
    browser.until(lambda: browser.count_pixels(GREEN) == 0, "an empty board")

    browser.run(NOTE_BUTTONS_IN_THE_BURST)
    draw(browser, onto(egg))
    assert "Niveau 1 réussi" in browser.find("[data-phase=over] .notice", "Écrasé").text
    assert set(browser.run("return buttons")) == {0}
    assert browser.count_pixels(GREEN) > 100
    assert browser.run("return vibrations") == [200]
    assert 2637 in browser.run("return tones")
    browser.find(".best", "1 level")
    assert browser.run("return document.documentElement.scrollWidth") <= 320
    assert not browser.outside_window(":fullscreen .exit")
    browser.tap(".exit")
    browser.until(lambda: not browser.all(":fullscreen"))
    saved = browser.download(".results a", tmp_path)
    assert 900 < koth_json("replay", "verify", saved)["scores"][0] < 1000

    browser.open(contest, "#/smash/play")
    browser.run("arguments[0].scrollIntoView()", await_phase(browser, "title"))
    place = browser.middle("button", "Nouvelle partie")
    for question in ("Tout effacer ?", "Draw To Smash"):  # the second tap keeps the level
        browser.touch("Start", place)
        browser.touch("End")
        browser.find(".notice h2", question)
    browser.find("button", "Continuer au niveau 2")
    pass_elsewhere(browser, 5)
    start(browser, "Continuer")
    browser.until(lambda: browser.all("canvas[aria-label*='level 6,']"), "the other tab's level")


def test_the_pencil_spaces_its_points_and_stops_where_the_rules_would(contest, browser, egg):
    x, y, keep_out = egg
    open_on_a_phone(browser, contest)
    start(browser, "Jouer")
    record_strokes(browser)
    draw(browser, [(4, 13)])  # a tap is no stroke
    draw(browser, [(x, y + 6), (x, y)])
    browser.until_scene("s.phase === 'falling'")
    [stroke] = browser.run("return strokes")
    points = list(zip(stroke[::2], stroke[1::2]))
    pixels = browser.find(".glass").rect["width"] / 9
    assert all(5 <= math.dist(a, b) * pixels <= 10 for a, b in zip(points, points[1:]))
    assert 0 < math.dist(points[-1], (x, y)) - keep_out < 0.35


def test_a_fourth_attempt_is_at_the_same_level_and_undoes_no_other_tabs_wins(contest, browser, egg):
    open_on_a_phone(browser, contest)
    start(browser, "Jouer")
    for condition in ("s.attempt === 2", "s.attempt === 3", "s.phase === 'finished'"):
        draw(browser, OFF_THE_BOARD)
        browser.until_scene(condition)
    browser.until(lambda: browser.run("return scenes.length === 0"), "a new game")
    await_phase(browser, "playing")
    pass_elsewhere(browser, 5)
    draw(browser, onto(egg))
    browser.until_scene("s.phase === 'bursting'")
    assert progress(browser) == {"level_seed": SEED, "first_level": 6}


def test_restarting_50_times_leaks_no_geometry(contest, browser):
    open_on_a_phone(browser, contest, (200, 300))

    def count_after_restarts(times):
        for _ in range(times):
            browser.run("window.stream = null; document.querySelector('.notice button').click()")
            browser.until(lambda: browser.run("return stream"), "a new game")
        browser.until(lambda: browser.count_pixels(YELLOW) > 20, "the egg")
        return browser.run("return [contexts, buffers]")

    first = count_after_restarts(1)
    assert first[0] == 1 and first[1] > 0
    assert count_after_restarts(50) == first


def test_a_phone_on_its_side_is_asked_to_stand_up(contest, browser):
    open_on_a_phone(browser, contest, (667, 375))
    assert browser.find(".hold-portrait", "verticale").is_displayed()


def test_a_new_series_begins_once_it_is_confirmed(contest, browser):
    browser.resize(240, 400)
    browser.open(contest, "#/account")
    pass_elsewhere(browser, 5)
    browser.go("#/smash/play")
    browser.click("button", "Nouvelle partie")
    assert progress(browser)["first_level"] == 6
    browser.click("button", "Repartir du niveau 1")
    browser.until(lambda: browser.all("canvas[aria-label*='level 1,']"), "the first level")
    assert progress(browser)["first_level"] == 1


def test_without_webgl_the_page_and_a_replay_say_so(contest, browser, tmp_path):
    browser.lack_webgl()
    browser.open(contest, "#/smash/play")
    browser.find("[role=alert]", "WebGL")
    koth("match", "smash", "Starter", "--rule", "levels=1", "--html", tmp_path / "run.html")
    browser.driver.get((tmp_path / "run.html").as_uri())
    browser.find(".viewer [role=alert]", "WebGL")


def test_a_stand_alone_replay_shows_two_runs_and_asks_for_nothing(browser, tmp_path):
    path = tmp_path / "match.html"
    koth("match", "smash", "Starter", "Champion", "--rule=levels=2", "--seed=1", "--html", path)
    assert "Permission is hereby granted" in path.read_text()
    browser.record_webgl()
    browser.driver.get(f"{path.as_uri()}#t=5")
    browser.find(".viewer [role=status]", "Champion: level 1, attempt 1")
    browser.until(lambda: browser.count_pixels(GREEN) > 50 and browser.count_pixels(YELLOW) > 50)
    assert len(browser.all(".glass")) == 2 and len(browser.all(".mark")) == 4 + 2
    asked = browser.run("return performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name for name in asked if not name.startswith("data:")] == []
