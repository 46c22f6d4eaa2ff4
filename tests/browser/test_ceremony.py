"""A knock-out's bracket, and its ceremony on the big screen."""

import pytest
from organising import admin
from own import adder, says
from selenium.webdriver import Keys

LONG = "W" * 32
# Each beats those after it.
NAMES = ["Ace", LONG, "Cat", "Dot", "Eve", "Fox"]

# Keeps each state of the ceremony in `seen`: its match or its headline, and the ties with results.
RECORDER = """window.seen = [];
new MutationObserver(() => {
    const words = document.querySelector(".ceremony > h2, .ceremony .headline")?.textContent;
    const kind = document.querySelector(".ceremony canvas") ? "match" : "bracket";
    const state = [kind, words, document.querySelectorAll(".ceremony .tie:has(b)").length];
    if (words && String(state) !== String(seen.at(-1))) seen.push(state);
}).observe(document, { childList: true, subtree: true })"""

# Keeps the last long pause's end in `lapse`, for the test to bring about.
LAPSING = """const { setTimeout: after } = window;
window.setTimeout = (wake, delay) => {
    if (delay >= 60000) window.lapse = wake;
    return after(wake, delay);
}"""


@pytest.fixture
def ranked(serve, tmp_path):
    """Returns a function that starts a contest, in which so many of the bots have been ranked."""

    def start(count, **config):
        (tmp_path / "adder.lua").write_text(adder(moves="return { 1, 2, 3, 4, 5, 6 }"))
        game = {"file": str(tmp_path / "adder.lua"), "games": 1, "order": "points"}
        contest = serve(games={"adder": game}, **config)
        for index, name in enumerate(NAMES[:count]):
            contest.submit(contest.admin, name, says(6 - index), game="adder")
        contest.run("adder")
        return contest

    return start


def knock_out(contest, size):
    number = admin(contest, "run", game="adder", knockout=size, hidden=True)["tournament"]
    contest.settle()
    return number


def ties_shown(contest):
    return contest.ok("tournaments", game="adder")["tournaments"][0]["ties_shown"]


def test_the_big_screen_plays_each_tie_before_it_moves_the_winner_on(ranked, browser):
    contest = ranked(4)
    browser.sign_in(contest, "organiser", contest.admin)
    browser.hurry()
    browser.before_each_page(RECORDER)
    browser.before_each_page(LAPSING)
    browser.open(contest, "#/screen")
    browser.find(".ladder", "Ace")
    number = knock_out(contest, 4)
    browser.find(".ceremony .headline", "The draw")
    assert browser.texts(".tie bdi") == ["Ace", "Dot", LONG, "Cat"]

    browser.press(Keys.PAGE_DOWN)
    browser.find(".tie.next[data-tie='2']")
    assert ties_shown(contest) == 1
    browser.run("lapse()")
    browser.until(lambda: browser.find(".ladder").is_displayed())
    admin(contest, "reveal", tournament=number, ties=3)
    browser.find(".ceremony .champion", "Ace")
    meetings = ["Semi-final: Ace v Dot", f"Semi-final: {LONG} v Cat", f"Final: Ace v {LONG}"]
    outcomes = ["Ace beats Dot, 2–0", f"{LONG} beats Cat, 2–0", "ChampionAce"]
    expected = [["bracket", "The draw", 0]]
    for before, (meeting, outcome) in enumerate(zip(meetings, outcomes)):
        expected += [["bracket", meeting, before], ["match", meeting, 0]]
        expected += [["bracket", outcome, before + 1]]
    assert browser.run("return seen") == expected

    for size in ((1920, 1080), (1280, 720), (390, 844)):
        browser.resize(*size)
        assert not browser.outside_window(".tie, .headline, .room > footer"), size
    browser.until(lambda: browser.run("lapse(); return !document.querySelector('.ceremony')"))


def test_a_screen_opened_midway_has_the_ties_so_far_and_goes_on_without_films(ranked, browser):
    contest = ranked(3, retention_mb=0)
    number = knock_out(contest, 3)
    admin(contest, "reveal", tournament=number)
    browser.expect_refusal(410)
    browser.hurry()
    browser.open(contest, "#/screen/adder")
    browser.find(".headline", f"{LONG} beats Cat")
    assert browser.texts(".tie.next bdi") == ["Ace", LONG]
    assert not browser.find("button.reveal").is_displayed()

    knock_out(contest, 2)
    browser.find(".headline", "The draw")
    admin(contest, "reveal", tournament=number)
    browser.find(".ceremony:has([data-tie='2']) .champion", "Ace")


def test_the_organiser_runs_and_reveals_a_bracket_whose_ties_open_their_matches(ranked, browser):
    contest = ranked(6)
    browser.sign_in(contest, "organiser", contest.admin)
    browser.hurry()
    browser.open(contest, "#/organiser/tournaments?game=adder")
    browser.click("button", "Run a knock-out")
    browser.send(knockout="6")
    # The list is drawn again as the progress bar goes, which would lose a click.
    browser.find(".organiser:not(:has(dialog, progress)) button", "Reveal the next tie").click()
    browser.find(".tournaments", "1 tie revealed")
    browser.click(".tournaments a", "Knock-out 2")
    browser.find(".knockout", "1 of 5 ties revealed")
    assert browser.texts("[data-tie='3'] bdi") == ["Ace", "Dot"]
    assert browser.texts("[data-tie='4'] bdi") == [LONG]
    assert len(browser.all("a.tie")) == 1

    browser.double_click("button.reveal")
    browser.find(".knockout", "2 of 5 ties revealed")
    browser.find("button.reveal:not([aria-disabled])")
    browser.press(Keys.RIGHT)
    browser.find(".headline", "Ace beats Dot")
    assert ties_shown(contest) == 3
    admin(contest, "reveal", tournament=2, ties=5)
    browser.find(".champion", "Ace")

    browser.click("[data-tie='2']")
    browser.find(".tournament", "Quarter-final: Cat beats Fox, 2–0")
    assert sorted(browser.texts(".match-list .side a")) == ["Cat", "Cat", "Fox", "Fox"]
    browser.click(".watch a")
    browser.until(lambda: int(browser.find(".timeline input").get_property("value")) > 0, "play")
    browser.click(".billing a", "Tournament 2")
    browser.find(".site-tabs [aria-current]", "Bracket")
    browser.go("#/")
    browser.find(".knockout-note", "Knock-out 2 was won by Ace")
    browser.go("#/organiser/tournaments?game=adder")
    assert "Ace" not in browser.find(".tournaments li", "Knock-out 2").text
