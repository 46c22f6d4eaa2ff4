"""Écho Labyrinthe's page and replay."""

import pytest
from contest import eventually
from harness import koth, koth_json
from selenium.webdriver import Keys

# Nothing can harm the player near the start, so a test's game ends when its time is up.
SHORTEN = """window.seconds = 60;
window.fetch = new Proxy(fetch, { apply(call, self, [address, request]) {
    const body = request.body?.replace(/"max_seconds":\\d+/, `"max_seconds":${seconds}`);
    return call(address, { ...request, body });
} })"""

# The page is told that a game whose time is up was won.
WIN = """JSON.parse = new Proxy(JSON.parse, { apply: (call, self, [text]) =>
    call(text.replace('"ending":"time"', '"ending":"victory"')) })"""

COUNT_PIXELS = """const canvas = document.querySelector("canvas");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return new Uint32Array(data.buffer).filter((pixel) => pixel === arguments[0]).length"""
WALL, BLACK = 0xFF9E6A4A, 0xFF000000
START = 1.5 * 600 / 17


@pytest.fixture
def contest(serve, browser):
    browser.resize(640, 640)
    browser.record_scenes()
    browser.record_tones()
    browser.before_each_page(SHORTEN)
    return serve()


def notice(browser, phase):
    return browser.find(f".echo-game[lang=fr][data-phase={phase}] .notice")


def lines(browser, phase):
    return notice(browser, phase).text.split("\n")


def begin(browser, seconds, press):
    browser.run(f"seconds = {seconds}; scenes = []")
    notice(browser, "title")
    press()
    browser.until_scene("true")


def leave_result(browser, press):
    """A result cannot be dismissed at once."""
    browser.until(lambda: press() or browser.all("[data-phase=title]"), "the title")


def test_by_key_from_the_title_to_the_end_and_again(contest, browser, tmp_path):
    browser.open(contest, "#/echo/play")
    title = lines(browser, "title")
    assert title[:5] == [
        "ÉCHO LABYRINTHE",
        "Une créature aveugle explore",
        "un labyrinthe par l’écho",
        "Appuyez sur ENTRÉE pour commencer",
        "CONTRÔLES",
    ]
    assert title[-1] == "3 niveaux • Plus économe = meilleur score"
    veil = notice(browser, "title").value_of_css_property("background-color")
    assert veil == "rgba(10, 20, 34, 1)"
    labels = [label.text for label in browser.all(".gauges span")]
    assert labels == ["ENERGIE", "NIVEAU", "TEMPS", "ONDES", "SCORE"]
    keys = "ESPACE = onde | ZQSD/flèches = bouger (QWERTY : WASD)"
    assert browser.find(".bottom-line").text == keys and "WASD" in title[5]

    begin(browser, 60, lambda: browser.press(Keys.ENTER))
    assert browser.run(COUNT_PIXELS, WALL) == 0
    with browser.holding(" "):
        browser.until(lambda: browser.run(COUNT_PIXELS, WALL), "a wall")
    for key, moved in (("a", f"s.x < {START - 3}"), (Keys.UP, f"s.y < {START - 3}")):
        with browser.holding(key):
            browser.until_scene(moved)
    browser.press("r")
    assert browser.all("[data-phase=playing]")
    assert browser.run("return [scenes.at(-1).pings, tones]") == [1, [1320]]

    browser.open(contest, "#/echo/play")
    for _ in range(2):
        begin(browser, 1, lambda: browser.press(Keys.ENTER))
        result = lines(browser, "over")
        assert result[:2] == ["GAME OVER", "Score : 11978"]
        assert result[3:5] == ["Niveaux terminés : 0 sur 3", "Les niveaux comptent d’abord."]
        assert result[-1] == "Appuyez sur R pour recommencer"
        leave_result(browser, lambda: browser.press("r"))
    assert browser.find(".best").text == "No best yet"
    assert koth_json("replay", "verify", browser.download(".results a", tmp_path))["scores"] == [0]
    browser.click(".watch")
    browser.find(".viewer [name=maze]")


def test_by_touch_from_the_title_to_the_end_and_again(contest, browser):
    browser.use_phone(320, 568)
    browser.open(contest, "#/echo/play")
    begin(browser, 60, lambda: browser.tap(".glass"))
    assert browser.find(".bottom-line").text == "Toucher = onde | Glisser = bouger"
    x, y = browser.middle(".glass")
    browser.touch("Start", (x, y))
    browser.touch("Move", (x - 40, y - 40))
    browser.until_scene(f"s.x < {START - 3} && s.y < {START - 3}")
    browser.touch("End")
    assert browser.run("return scenes.at(-1).pings") == 0
    browser.tap(".glass")
    browser.until_scene("s.pings === 1")
    assert browser.run("return document.documentElement.scrollWidth") <= 320

    browser.open(contest, "#/echo/play")
    for _ in range(2):
        begin(browser, 1, lambda: browser.tap(".glass"))
        assert lines(browser, "over")[0] == "GAME OVER"
        leave_result(browser, lambda: browser.tap(".glass"))


PING_AT_ONCE = """return import("./live/live.js").then(({ Live: { prototype } }) => {
    const { animate } = prototype;
    let presses = 0;
    prototype.animate = function (draw) {
        animate.call(this, (moment) => {
            draw(moment);
            const { energy, pings, ping } = moment.scene;
            if (energy < 20 || pings < presses || ping) return;
            presses++;
            for (const type of ["keydown", "keyup"])
                dispatchEvent(new KeyboardEvent(type, { code: "Space" }));
        });
    };
})"""


def test_a_ping_counts_in_the_first_picture_that_shows_enough_energy(contest, browser):
    browser.open(contest, "#/echo/play")
    browser.run(PING_AT_ONCE)
    begin(browser, 60, lambda: browser.press(Keys.ENTER))
    browser.until_scene("s.pings === 7")


def test_a_victory_has_its_words_and_four_rising_notes(contest, browser):
    browser.before_each_page(WIN)
    browser.open(contest, "#/echo/play")
    begin(browser, 1, lambda: browser.press(Keys.ENTER))
    assert lines(browser, "over") == [
        "VICTOIRE !",
        "Score : 11978",
        "Tu as terminé les 3 niveaux",
        "Niveaux terminés : 3 sur 3",
        "Les niveaux comptent d’abord.",
        "Le score ne départage que les victoires.",
        "Appuyez sur R pour rejouer",
    ]
    assert browser.find(".best").text == "Your best: a victory, with a score of 11978"
    assert browser.run("return tones") == [523, 659, 784, 1047]


@pytest.mark.whole_browser
def test_looking_away_pauses_it_and_loses_nothing(contest, browser):
    browser.open(contest, "#/echo/play")
    begin(browser, 60, lambda: browser.press(Keys.ENTER))
    browser.press(" ")
    browser.until_scene("s.pings === 1")
    path = browser.run("return new URL(stream.url).pathname")
    with browser.another_tab():
        # The server refuses a second stream for as long as the page holds its own.
        eventually(lambda: contest.fetch(path, method="HEAD").status == 200)
    assert lines(browser, "paused")[0] == "PAUSE"
    paused_at = browser.run("return scenes.length")
    browser.press(Keys.ESCAPE)
    browser.until(lambda: browser.run("return scenes.length") > paused_at + 5)
    assert browser.run("return scenes.at(-1).pings") == 1


def test_a_game_that_cannot_start_says_why(serve, browser):
    contest = serve(quotas={"live_games": 1})
    browser.open(contest, "#/echo/play")
    notice(browser, "title")
    contest.ok("play", game="guess")
    browser.expect_refusal(503)
    browser.press(Keys.ENTER)
    browser.find("[data-phase=failed] .notice", "Toutes les places sont prises")
    leave_result(browser, lambda: browser.press("r"))


def test_a_replay_switches_between_what_was_seen_and_the_whole_maze(browser, tmp_path):
    path = tmp_path / "match.html"
    koth("match", "echo", "Champion", "--seed", "1", "--rule", "max_seconds=2", "--html", path)
    browser.driver.get(f"{path.as_uri()}#t=5")
    browser.find(".viewer [role=status]", "pings 1")
    size = browser.find("canvas").size
    area = size["width"] * size["height"]
    assert browser.run(COUNT_PIXELS, BLACK) > 0.9 * area
    browser.press("m")
    assert browser.run(COUNT_PIXELS, BLACK) < 0.5 * area
