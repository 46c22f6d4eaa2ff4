"""Games that open and end while the site is open."""

from contest import JUMPER, SPINNER
from organising import FAR_OFF, catch_up, pass_a_moment, reconfigure

SEASON = "spacewar-2028"
OFF = {"enabled": False}
PAST = "2020-01-01T00:00:00Z"


def season(**dates):
    return {"game": "spacewar", "games": 1, **dates}


def change(contest, **games):
    reconfigure(contest, games={**contest.config["games"], **games})


def test_a_game_has_only_a_title_and_a_countdown_until_it_opens(serve, browser):
    games = {"spacewar": OFF, "pacman": OFF, SEASON: season(opens_at=FAR_OFF)}
    contest = serve(games=games, schedule={"nightly": False, "closes_at": "2090-01-01T00:00:00Z"})
    browser.sign_in(contest, "organiser", contest.admin)
    browser.hurry()
    browser.open(contest)
    browser.find(".coming li:has(.countdown b)", "Spacewar 2028Opens in")
    assert "Write a bot" not in browser.texts("a")
    browser.go("#/organiser/tournaments")
    browser.find(".empty", "No game has opened yet")
    browser.go("#/screen")
    browser.find(".interlude", "Spacewar 2028")
    change(contest, **{SEASON: season(opens_at=PAST)})
    browser.find(".ladder h2", "Spacewar 2028")

    change(contest, **{"spacewar-2029": season(opens_at=FAR_OFF)})
    browser.go("#/spacewar-2029/write")
    browser.find(".hero:has(.countdown b)", "Spacewar 2029Opens in")
    assert not browser.all(".site-tabs")
    change(contest, **{"spacewar-2029": season(opens_at=PAST)})
    browser.click(".write a", "the rules")
    browser.find(".prose pre", "koth submit spacewar-2029 MyBot.lua")


def test_a_game_that_ends_joins_the_past_winners_and_invites_no_bot(serve, browser):
    contest = serve(games={"pacman": {"closes_at": FAR_OFF}, SEASON: season()})
    token = contest.register("ada")
    contest.submit(token, "Spinner", SPINNER, game=SEASON)
    contest.submit(token, "Jumper", JUMPER, game=SEASON)
    latecomer = contest.register("bob")
    browser.hurry()
    browser.open(contest)
    browser.find(".countdown", "Entries for Pac-Man close in")
    change(contest, **{SEASON: season(closes_at=pass_a_moment())})
    catch_up(contest)
    browser.find(".standings:not(:has(progress)) .winners li", "Spacewar 2028FinalSpinner by ada")
    assert browser.texts(".cabinet h2") == ["Spacewar", "Pac-Man"]
    browser.click(".winners a", "Final")
    browser.find(".leaderboard .king", "Spinner")
    assert browser.texts(".site-tabs a") == ["Leaderboard", "Head to head", "Matches", "Play"]

    browser.sign_in(contest, "organiser", contest.admin)
    browser.open(contest, "#/organiser/people")
    browser.click("summary", "bob")
    browser.click("button", "Give an extension")
    browser.click("option", "The close of Spacewar 2028")
    browser.run("arguments[0].value = '2099-01-02T03:04'", browser.find("[name=until]"))
    browser.click("dialog button", "Extend")
    browser.click("dialog button", "Change the marks")
    browser.find(".organiser:not(:has(dialog)) .row", "Extension for the close of Spacewar 2028")
    (extension,) = contest.ok("account", token=latecomer)["extensions"]
    assert extension["games"] == [SEASON]
    browser.click("button", "Remove")
    browser.until(lambda: "Remove" not in browser.texts("button"), "the extension's end")

    del contest.config["games"][SEASON]
    reconfigure(contest)
    browser.go(f"#/{SEASON}/matches")
    browser.click(".watch a")
    browser.find("canvas")
    assert browser.texts(".site-tabs a") == ["Leaderboard", "Head to head", "Matches"]
