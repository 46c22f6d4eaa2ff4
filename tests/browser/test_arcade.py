"""The Arcade, and what it offers for every game: a best, a replay to watch and one to save."""

import pytest
from contest import IDLE
from harness import koth, koth_json
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

SHORT_PACMAN = {"pacman": {"rules": {"maze": "small", "max_ticks": 2}}}


def texts(browser, selector):
    browser.find(selector)
    return [element.text for element in browser.all(selector)]


def test_the_arcade_offers_every_game_and_the_manual_lists_each(serve, browser):
    contest = serve()
    offered = contest.ok("games")
    titles = [game["title"] for game in offered["arcade"]]
    assert len(titles) > len(offered["games"])
    browser.open(contest)
    browser.click(".hero a", "Arcade")
    assert texts(browser, ".arcade h2") == titles
    for game in offered["arcade"]:
        card = browser.find(".arcade li", game["title"])
        assert game["summary"] in card.text and "No best yet" in card.text
        assert browser.all(f".arcade a[href='#/{game['name']}/play']")
    browser.click(".arcade a", "Rules")
    assert set(titles) <= set(texts(browser, ".manual nav a"))


COUNT_COLOURS = """return [...document.querySelectorAll(".arcade canvas")].map((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
})"""


def test_each_game_has_a_picture(serve, browser):
    contest = serve()
    browser.open(contest, "#/arcade")
    browser.find(".arcade")
    colours = browser.run(COUNT_COLOURS)
    assert len(colours) == len(contest.ok("games")["arcade"]) and min(colours) > 50


DRAW_SEVEN = """return import("./header.js").then(({ drawHeader }) => {
    const games = [..."1234567"].map((n) => ({ name: `g${n}`, title: `Long Title No. ${n}` }));
    const offer = { games, arcade: games, isOpen: () => true, withBrackets: new Set() };
    const place = { page: "matches", game: games[6], ...offer };
    const about = { title: "King of the Hill", registration: "open" };
    drawHeader(document.getElementById("top"), about, place);
})"""


@pytest.mark.parametrize("width", [320, 1280])
def test_the_header_is_no_taller_with_seven_games_than_with_two(serve, browser, width):
    browser.resize(width, 700)
    browser.open(serve(), "#/pacman/matches")
    browser.find("#page h1")
    height = browser.find("#top").size["height"]
    browser.run(DRAW_SEVEN)
    browser.click(".game-menu summary", "No. 7")
    assert browser.find("#top").size["height"] == height
    assert [link.is_displayed() for link in browser.all(".game-menu a")] == [True] * 7
    assert browser.run("return document.documentElement.scrollWidth") <= width


def test_the_menu_of_games_leads_to_the_same_page_of_another_and_closes(serve, browser):
    browser.open(serve("--game", "all"), "#/pacman/matches")
    for close in (lambda: browser.press(Keys.ESCAPE), lambda: browser.click("#page h1")):
        browser.click(".game-menu:not([open]) summary", "Pac-Man")
        browser.find(".game-menu[open]")
        close()
    browser.click(".game-menu:not([open]) summary")
    browser.click(".game-menu a", "Cyber Sprint")
    browser.find(".game-menu:not([open]) summary", "Cyber Sprint")
    assert browser.driver.current_url.endswith("#/sprint/matches")


def test_without_the_arcade_only_the_contests_games_and_bots_are_offered(serve, browser):
    contest = serve(arcade=False, games={"pacman": {"enabled": False}})
    contest.submit(contest.admin, "Idle", IDLE)
    contest.settle()
    browser.open(contest)
    browser.click("#top a", "Arcade")
    assert texts(browser, ".arcade h2") == [contest.ok("games")["games"][0]["title"]]
    browser.click(".arcade a", "Play")
    assert texts(browser, "[name=opponent] option") == ["Idle"]
    browser.open(contest, "#/pacman/play")
    browser.find(".error", "no such page")


def test_the_opponents_are_the_entered_bots_and_then_the_house_bots(serve, browser):
    contest = serve()
    house_bots = contest.ok("games")["games"][0]["house_bots"]
    for name in ("Idle", "Starter"):
        contest.submit(contest.admin, name, IDLE)
    contest.settle()
    browser.open(contest, "#/spacewar/play")
    others = [name for name in house_bots if name != "Starter"]
    assert others and texts(browser, "[name=opponent] option") == ["Idle", "Starter", *others]


def test_a_two_seat_game_outside_the_contest_is_played_against_a_house_bot(serve, browser):
    contest = serve(games={"spacewar": {"enabled": False}})
    browser.open(contest, "#/spacewar/leaderboard")
    browser.find(".error", "no such page")
    browser.open(contest, "#/spacewar/play?opponent=starter")
    Select(browser.find("[name=seat]")).select_by_visible_text("blue")
    assert not browser.all(".site-tabs")
    browser.click(".start")
    browser.find(".gauges > :first-child", "Starter")
    browser.find(".gauges > :last-child", "You")
    browser.find(".gauges", "1:2")


def test_a_finished_game_is_watched_again_saved_and_kept_as_the_best(serve, browser, tmp_path):
    contest = serve(games=SHORT_PACMAN)
    browser.open(contest, "#/pacman/play")
    browser.click(".start")
    browser.find(".best", "Your best: 20 points")
    saved = browser.download(".results a", tmp_path)
    assert koth_json("replay", "verify", saved)["scores"] == [20]
    browser.click(".watch")
    browser.find(".viewer .verdict", "scores 20")
    browser.click(".back")
    browser.find(".lobby .start")
    browser.open(contest, "#/arcade")
    assert "Your best: 20" in browser.find(".arcade li", "Pac-Man").text


RECORD = """return import("./pages/play/best.js").then(({ bestOf, recordResult }) =>
    arguments[0].map((result) => (recordResult("any", result), bestOf("any"))))"""

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError"); } })"""


@pytest.mark.parametrize("storage", ["working", "blocked", "damaged"])
def test_a_best_is_beaten_on_points_and_then_on_tie_breaks(serve, browser, storage):
    if storage == "blocked":
        browser.before_each_page(BLOCK_STORAGE)
    browser.open(serve(), "#/arcade")
    browser.find(".arcade")
    if storage == "damaged":
        browser.run("localStorage.setItem('koth.best.v1.any', '{')")
    results = [[5, 0, 1, 0], [4, 9, 9, 9], [5, 0, 1, 0], [5, 0, 0, 9], [5, 0, 2, 0], [6, -1, 0, 0]]
    assert browser.run(RECORD, results) == [results[0]] * 4 + results[4:]


# Gives what is said after each game, which is a run's last scenes and its ending.
TELL_BESTS = """const [game, stored, games] = arguments;
return (async () => {
  const { bestOf, recordResult, resultOf, showBest } = await import("./pages/play/best.js");
  const card = await import(`./games/${game}/card.js`);
  localStorage.setItem(`koth.best.v1.${game}`, JSON.stringify(stored));
  return [{}, ...games].map(({ step = 0, level, scene, ending }) => {
    const scenes = [...Array(step).fill({ fighters: [] }), scene];
    const run = { stage: { level }, stage_changes: [], scenes };
    const live = { run, seat: 0, names: ["You", "Bot"], ending };
    const [earlier, result] = [bestOf(game), (scene || ending) && resultOf(live, card)];
    if (result) recordResult(game, result);
    return showBest(game, card, earlier).textContent;
  });
})()"""


def bout(step, *healths):
    return {"step": step, "scene": {"fighters": [{"health": health} for health in healths]}}


def maze(level, ending, score):
    return {"level": level, "scene": {"ending": ending, "score": score}}


def duel(*scores):
    winner = scores.index(max(scores))
    return {"ending": {"error": None, "scores": scores, "tie_breaks": [[], []], "winner": winner}}


# For each game: a best as an earlier release stored it, its words, and then games and their words.
BESTS = {
    "guess": (
        [0, 0, 0, 0],
        "No best yet",
        ({"scene": {"score": 4}}, "Your new best: a win in 7 attempts"),
        ({"scene": {"score": 10}}, "Your new best: a win in 1 attempt"),
    ),
    "echo": (
        [1, -300, 0, 0],
        "Your best: 1 of 3 levels",
        (maze(2, "trap", 11742), "Your best: 1 of 3 levels"),
        (maze(3, "victory", 200), "Your new best: a victory, with a score of 200"),
        (maze(3, "enemy", 9000), "Your best: a victory, with a score of 200"),
    ),
    "smash": (
        [950, 0, 0, 0],
        "Your best: 1 level",
        ({"level": 1, "scene": {"score": 990}}, "Your best: 1 level"),
        ({"level": 9, "scene": {"score": 0}}, "Your best: 1 level"),
        ({"level": 9, "scene": {"score": 500}}, "Your new best: 9 levels"),
    ),
    "stickman": (
        [60, 0, 0, 0],
        "Your best: 60 health left",
        (bout(3600, 90, 95), "Your best: 60 health left"),
        (bout(100, 100, 95), "Your best: 60 health left"),
        (bout(3600, 100, 95), "Your new best: 100 health left"),
        (bout(1800, 5, 0), "Your new best: a knockout in 30.0 s"),
        (bout(600, 0, 0), "Your best: a knockout in 30.0 s"),
        (bout(900, 1, 0), "Your new best: a knockout in 15.0 s"),
    ),
    "spacewar": (
        [1, 0, 0, 0],
        "Your best: 1 point",
        (duel(3, 5), "Your best: 1 point"),
        (duel(2, 0), "Your new best: 2 points"),
    ),
}


def test_a_best_says_what_was_done_and_is_new_only_when_more_was(serve, browser):
    browser.open(serve(), "#/account")
    for game, (stored, words, *played) in BESTS.items():
        games, said = zip(*played)
        assert browser.run(TELL_BESTS, game, stored, games) == [words, *said]


def test_a_phone_that_is_turned_on_its_side_has_each_games_start_in_view(serve, browser):
    browser.draw_seldom()
    browser.use_phone(320, 568)
    browser.open(serve(), "#/stickman/play")
    browser.find(".notice button")
    browser.use_phone(568, 260)
    start = ".slot :is(.start, .notice button, .prompt, [type=submit])"
    browser.until(lambda: not browser.outside_window(start), "stickman")
    for game in ("smash", "sprint", "echo", "guess", "pacman", "spacewar"):
        browser.go(f"#/{game}/play")
        browser.until(lambda: not browser.outside_window(start), game)


def test_three_js_is_loaded_by_its_two_games_alone(serve, browser, tmp_path):
    contest = serve()
    script = "return performance.getEntriesByType('resource').some((r) => /three/.test(r.name))"
    browser.draw_seldom()
    browser.resize(320, 480)
    browser.before_each_page("performance.setResourceTimingBufferSize(10000)")
    browser.open(contest, "#/arcade")
    browser.find(".arcade")
    in_3d = ("stickman", "smash")
    for game in sorted(contest.ok("games")["arcade"], key=lambda game: game["name"] in in_3d):
        is_3d = game["name"] in in_3d
        page = tmp_path / "match.html"
        koth("match", game["name"], *["Starter"] * game["seats"], "--html", page)
        address = f"#/{game['name']}/play"
        browser.open(contest, address) if is_3d else browser.go(address)
        browser.find(".slot > *")
        assert (browser.run(script), "three.module.js" in page.read_text()) == (is_3d, is_3d)
