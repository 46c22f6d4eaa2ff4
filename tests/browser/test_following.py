"""A page that is open follows what the organiser does, who is asked before a mark changes."""

import json

import pytest
from contest import IDLE, JUMPER, SPINNER
from entrants import gambler
from organising import admin, await_tournament, enrol, join, pass_a_moment, reschedule

SPACEWAR = {"game": "spacewar"}


@pytest.fixture
def contest(serve, browser):
    """Week 1 has been played, by three teams."""
    contest = serve()
    people = enrol(contest, "name,team\nOne,Reds\nTwo,Blues\nThree,Greens\n")
    contest.tokens = [join(contest, person) for person in people]
    bots = {"Spinner": SPINNER, "Jumper": JUMPER, "Rude": IDLE}
    for token, bot in zip(contest.tokens, bots.items()):
        contest.submit(token, *bot)
    reschedule(contest, rounds=[{"name": "Week 1", "deadline": pass_a_moment()}])
    await_tournament(contest)
    browser.hurry()
    return contest


def shown(browser):
    return browser.run("return document.getElementById('page').textContent")


@pytest.mark.parametrize(
    "address",
    ["#/", "#/screen", "#/spacewar", "#/spacewar/leaderboard?tournament=1"]
    + ["#/spacewar/matches?tournament=1", "#/spacewar/bot/Jumper", "#/spacewar/matrix"],
)
def test_a_page_follows_a_rename_a_recount_and_an_erasure(contest, browser, address):
    browser.open(contest, address + ("?bot=Rude&opponent=Jumper" if "matrix" in address else ""))
    browser.find("#page", "Rude")
    admin(contest, "rename", name="Rude", to="Polite", **SPACEWAR)
    browser.until(lambda: "Polite" in shown(browser) and "Rude" not in shown(browser))
    admin(contest, "erase", name="Greens")
    browser.until(lambda: "erased-3" in shown(browser) and "Polite" not in shown(browser))
    admin(contest, "recount", tournament=1, withdrawn=True)
    browser.until(lambda: "erased-3" not in shown(browser).replace("without erased-3", ""))


def test_a_bots_page_and_a_match_follow_its_name_and_its_disqualification(contest, browser):
    browser.open(contest, "#/spacewar/bot/Rude")
    browser.find("h1", "Rude")
    browser.expect_refusal(404)
    admin(contest, "rename", name="Rude", to="Polite", **SPACEWAR)
    browser.find("h1", "Polite")
    assert browser.run("return location.hash") == "#/spacewar/bot/Polite"
    admin(contest, "disqualify", name="Polite", reason="a copy", **SPACEWAR)
    browser.find(".reason", "a copy")

    browser.go("#/spacewar")
    browser.find("table", "disqualified")
    admin(contest, "reinstate", name="Polite", **SPACEWAR)
    browser.until(lambda: "disqualified" not in shown(browser))

    browser.go(f"#/spacewar/match/{next(contest.all_matches(bot='Polite'))['match']}")
    browser.find("h1", "Polite")
    admin(contest, "rename", name="Polite", to="Kind", **SPACEWAR)
    browser.find("h1", "Kind")


def test_removing_an_extension_asks_first_with_the_names(contest, browser):
    contest.submit(contest.tokens[1], "Jumper", gambler("late"))
    admin(contest, "extend", name="Blues", round="Week 1", until=pass_a_moment())
    await_tournament(contest, 2)
    browser.sign_in(contest, "organiser", contest.admin)
    browser.open(contest, "#/organiser")
    browser.click(".accounts summary", "Blues")
    browser.click("button", "Remove")
    browser.find("dialog .affected", "Tournament 2 (Week 1)")
    assert browser.texts("dialog li") == ["Blues: Two"]
    browser.click("dialog button", "Back")
    assert contest.ok("account", token=contest.tokens[1])["extensions"]
    browser.click("button", "Remove")
    browser.click("dialog button", "Change the marks")
    await_tournament(contest, 3)
    browser.go("#/organiser/tournaments")
    browser.until(lambda: browser.texts(".tournaments .badge") == ["superseded"] * 2)
    assert shown(browser).count("won by") == 1


@pytest.mark.parametrize("address", ["#/", "#/screen"])
def test_a_revealed_round_is_shown_and_its_banner_goes(contest, browser, address):
    rounds = contest.config["schedule"]["rounds"]
    hidden = {"name": "Two", "deadline": pass_a_moment(), "hidden": True}
    reschedule(contest, rounds=[*rounds, hidden])
    await_tournament(contest, round="Two")
    contest.submit(contest.tokens[1], "Jumper", gambler("late"))
    admin(contest, "extend", name="Blues", round="Two", until=pass_a_moment())
    await_tournament(contest, 2, round="Two")
    admin(contest, "run", **SPACEWAR)
    contest.settle()
    browser.open(contest, address)
    browser.find(".wraps:not([hidden])", "The results of Two")
    admin(contest, "reveal", tournament=3)
    browser.find("#page", "Two, 3 bots" if "screen" in address else "Tournament 3 (Two)")
    browser.until(lambda: not browser.all(".wraps:not([hidden])"))


def test_drafts_follow_their_account_and_not_its_name(serve, browser):
    contest = serve()
    ada = contest.register("ada")
    kept = {"id": "old", "game": "spacewar", "name": "Plan", "source": "-- mine", "owner": "ada"}
    browser.sign_in(contest, "ada", ada)
    browser.run("localStorage.setItem('koth.draft.v2.old', arguments[0])", json.dumps(kept))
    browser.open(contest, "#/spacewar/write")
    assert browser.source == "-- mine"

    admin(contest, "rename", name="ada", to="lovelace")
    browser.sign_in(contest, "ada", contest.register("ada"))
    browser.open(contest, "#/spacewar/write")
    assert browser.source != "-- mine"
    browser.sign_in(contest, "lovelace", ada)
    browser.open(contest, "#/spacewar/write")
    assert browser.source == "-- mine"
