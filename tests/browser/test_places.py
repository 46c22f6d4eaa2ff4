"""Matches of more than two seats on the site."""

import pytest
from harness import koth
from own import says, shipped
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

NO_OTHERS = {"spacewar": {"enabled": False}, "pacman": {"enabled": False}}
# In Lowest Alone, One takes every round and the rest share second place.
PICKS = {"One": 1, "Two": 2, "Three": 3, "Four": 4}


@pytest.fixture
def host(serve):
    """Returns a function that starts a contest of a shipped game, under the name "mine"."""

    def start(name, **settings):
        return serve(games={**NO_OTHERS, "mine": {"file": shipped(name), "games": 1, **settings}})

    return start


def rows(browser, within):
    """The texts of each row of the first list of places there."""
    script = """return [...arguments[0].querySelectorAll("li")]
        .map((row) => [...row.children].map((part) => part.textContent).filter(Boolean))"""
    return browser.run(script, browser.find(f"{within} .places"))


def colours(browser):
    script = """return Object.fromEntries([...document.querySelectorAll(".verdict li")].map((row) =>
        [row.querySelector("bdi").textContent, row.querySelector("i").style.background]))"""
    return browser.run(script)


def as_css(colour):
    return f"rgb{tuple(bytes.fromhex(colour[1:]))}"


def is_too_wide(browser):
    return browser.run("return document.documentElement.scrollWidth > innerWidth")


def choose(browser, name, text):
    Select(browser.find(f"[name={name}]")).select_by_visible_text(text)


def test_a_match_is_a_list_of_places_on_every_page_and_after_a_recount(host, browser):
    contest = host("lowest-alone", seats=4, rules={"rounds": 3})
    for name, pick in PICKS.items():
        contest.submit(contest.register(f"of{name}"), name, says(pick), "mine")
    contest.settle()
    tournament = contest.run("mine")["tournament"]
    match = next(contest.all_matches("mine"))["match"]
    bots = contest.ok("match", match=match)["match"]["bots"]
    others = [bot["name"] for bot in bots if bot["name"] != "One"]
    places = [["1", "One", "3"], *(["=2", name, "0"] for name in others)]

    browser.hurry()
    browser.open(contest, "#/mine/matches?bot=Two&opponent=Three&outcome=draw")
    assert rows(browser, ".match-list") == places
    assert set(browser.texts(".marked bdi")) == {"Two", "Three"}
    browser.click(".watch a")
    browser.find(".verdict strong", "One wins")
    assert rows(browser, ".verdict") == places
    assert colours(browser) == {bot["name"]: as_css(bot["colour"]) for bot in bots}
    assert browser.texts(".marked bdi") == ["Two"]
    assert browser.all(".benching") == []
    browser.go("#/screen")
    browser.find(".stage h2", "A match of 4 bots")
    browser.find(".stage .places li", "1One3")

    contest.ok("disqualify", token=contest.admin, game="mine", name="One", reason="a test")
    contest.ok("recount", token=contest.admin, tournament=tournament)
    contest.settle()
    browser.open(contest, f"#/mine/match/{match}")
    assert rows(browser, ".benching") == [*(["=1", name] for name in others), ["–", "One"]]
    assert rows(browser, ".verdict") == places


def test_a_file_of_64_seats_fits_a_phone(browser, write_bot, tmp_path):
    crowd = write_bot(says(2), "A_crowd_with_a_very_long_name.lua")
    quitter = write_bot("function getActions() string.rep('x', 1 << 21) end", "Quitter.lua")
    bots = [*[crowd] * 62, quitter, write_bot(says(1), "One.lua")]
    page = tmp_path / "match.html"
    koth("match", shipped("lowest-alone"), *bots, "--rule", "rounds=2", "--html", page)
    browser.use_phone(360, 640)
    browser.driver.get(page.as_uri())
    browser.find("h1", "A match of 64 bots")
    assert [row[0] for row in rows(browser, ".verdict")] == ["1", *["=2"] * 7]
    browser.click(".places button", "and 56 more")
    listed = rows(browser, ".verdict")
    assert (listed[0], listed[63]) == (["1", "One", "2"], ["64", "Quitter", "forfeit", "0"])
    assert len(set(colours(browser).values())) == 64
    assert browser.texts(".timeline .mark:not(.error)") == ["△"]
    assert not is_too_wide(browser)


def test_a_person_chooses_the_seats_and_steers_a_snake_by_key_and_tap(host, browser):
    contest = host("snakes", rules={"turns": 2, "size": 25})
    browser.use_phone(360, 640)
    browser.record_scenes()
    browser.open(contest, "#/mine/play?opponent=Starter")
    choose(browser, "seats", "5")
    choose(browser, "seat", "Seat 5")
    browser.find(".lobby", "You against Starter and 3 house bots")
    browser.click(".start")
    browser.find(".status", "Your move")
    players = rows(browser, ".players")
    assert (len(players), players[0], players[4]) == (5, ["Starter"], ["You"])

    def arrows(left):
        """Where each arrow round the person's head is, in the picture's units."""
        scene = browser.until_scene(f"s.shapes.some((shape) => shape[3] == 'Turns left: {left}')")
        return {shape[3][0]: shape[1][:2] for shape in scene["shapes"] if shape[0] == "polygon"}

    # No snake starts so near a wall that it could not take a step, and there is no arrow backwards.
    browser.press(Keys.ARROW_LEFT)
    ahead = arrows(1)
    assert set(ahead) == {"up", "down", "left"}
    box = browser.run("return document.querySelector('canvas').getBoundingClientRect()")
    unit = box["width"] / 12
    browser.touch("Start", (box["x"] + unit * ahead["up"][0], box["y"] + unit * ahead["up"][1]))
    browser.touch("End")
    browser.find(".start", "Play again")
    (place,) = browser.texts(".players .marked b")
    number = place.lstrip("=")
    words = f"place {number} of 5" if number != "1" else "first" if "=" in place else "You win"
    assert words in browser.find(".status").text
    assert not is_too_wide(browser)


def test_the_editor_tries_a_bot_among_house_bots(host, browser):
    contest = host("snakes", rules={"turns": 30})
    browser.sign_in(contest, "ada", contest.register("ada"))
    browser.open(contest, "#/mine/write")
    choose(browser, "seats", "2")
    browser.find(".write-actions", "There is no bot to try it against yet")
    choose(browser, "seats", "6")
    browser.paste(says("'up'"))
    browser.click("button", "Try it")
    assert len(rows(browser, ".verdict")) == 6
    assert browser.texts(".marked bdi") == ["Draft"]
