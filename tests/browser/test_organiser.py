"""The organiser's page."""

import csv
import json
import zipfile
from datetime import datetime, timedelta, timezone

import pytest
from contest import IDLE, JUMPER, SPINNER, eventually
from entrants import ENDLESS, enter, games, stamp
from harness import ROOT
from organising import admin, await_tournament, pass_a_moment, reschedule
from selenium.webdriver import Keys

MARKUP = "<b id=planted>"


@pytest.fixture
def contest(serve, browser):
    """The browser is signed in as its organiser."""
    closes_at = stamp(datetime.now(timezone.utc) + timedelta(days=1))
    started = serve(schedule={"nightly": False, "closes_at": closes_at})
    browser.sign_in(started, "organiser", started.admin)
    return started


def accounts(contest):
    return {each["name"]: each for each in contest.ok("accounts", token=contest.admin)["accounts"]}


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def confirm(browser, verb, **fields):
    """Answers the open dialog, and waits for it to go."""
    browser.fill(**fields)
    browser.click("dialog form button", verb)
    browser.until(lambda: not browser.all("dialog form"), "the dialog's end")


def test_only_the_organiser_gets_the_page_and_its_link(serve, browser):
    contest = serve()
    browser.sign_in(contest, "ada", contest.register("ada"))
    browser.open(contest, "#/organiser/people")
    browser.find("h1", "for the organiser")
    assert "Organiser" not in browser.texts("#top a")
    browser.fill(token=contest.admin + Keys.ENTER)
    browser.find(".accounts summary", "ada")
    assert "Organiser" in browser.texts("#top a")


def test_a_roster_becomes_accounts_to_look_after(contest, browser, write_bot, tmp_path):
    browser.use_phone()
    browser.open(contest, "#/organiser")
    roster = f"Name;Team;Number\r\nZoë {MARKUP};Owls;007\r\nBo;Owls;=1+1\r\nCy;Larks;9\r\n"
    path = str(write_bot(roster.encode("cp1252"), "class.csv"))
    browser.expect_refusal(400)
    browser.find("[name=roster]").send_keys(path)
    browser.find("[role=alert]", "line 2 holds bytes that are not UTF-8")
    browser.click("[name=encoding] option", "windows-1252")
    browser.find("[role=status]", "3 to be added")
    assert accounts(contest) == {}
    browser.click(".importing button", "Import")
    browser.find("[role=status]", "3 people in 2 accounts: 3 added")
    links = browser.download("button", tmp_path, "join links", "join-links.csv")
    rows = {row["name"]: row for row in rows_of(links)}
    assert (rows[f"Zoë {MARKUP}"]["Number"], rows["Bo"]["Number"]) == ("007", "'=1+1")
    assert rows["Bo"]["link"] == f"{contest.site}/#/join/{rows['Bo']['code']}"
    token = contest.ok("join", code=rows["Bo"]["code"])["token"]

    browser.fill(search="zoe")
    assert browser.texts(".accounts summary strong") == ["Owls"]
    browser.click(".accounts summary")
    browser.find(".row", f"Zoë {MARKUP}")
    assert not browser.all("#planted")
    assert browser.run("return document.documentElement.scrollWidth <= innerWidth")

    browser.click("button", "Give an extension")
    browser.run("arguments[0].value = '2099-01-02T03:04'", browser.find("[name=until]"))
    confirm(browser, "Extend")
    (extension,) = accounts(contest)["Owls"]["extensions"]
    ends_at = stamp(datetime(2099, 1, 2, 3, 4))
    assert extension == {"round": None, "ends_at": ends_at, "games": ["pacman", "spacewar"]}
    browser.click("button", "Remove")
    eventually(lambda: not accounts(contest)["Owls"]["extensions"])
    browser.until(lambda: "Remove" not in browser.texts("button"), "the extension's end")
    browser.click("button", "Suspend")
    confirm(browser, "Suspend")
    assert contest.refusal("account", token=token)["code"] == "suspended"
    browser.click("button", "Lift")
    browser.click("button", "New token")
    confirm(browser, "Make a token")
    assert contest.ok("account", token=browser.value("new-token"))["member"] == "Bo"
    browser.click("dialog button", "Close")

    browser.click("button", "Rename the account")
    confirm(browser, "Rename", to="Hawks")
    browser.find(".accounts summary", "Hawks")
    browser.double_click("button", "Erase the account")
    assert len(browser.all("dialog")) == 1 and "Hawks" in accounts(contest)
    confirm(browser, "Erase")
    assert "Hawks" not in accounts(contest)


def test_pasted_rows_and_a_namesake_are_asked_about(contest, browser):
    def members():
        return {name: len(each["members"]) for name, each in accounts(contest).items()}

    contest.register("Owls")
    browser.open(contest, "#/organiser")
    browser.expect_refusal(409)
    browser.click("button", "Paste rows")
    rows = "Vorname\tName\tCrew\nJörg\tWeiß\tOwls\n"
    browser.run("arguments[0].value = arguments[1]", browser.find("[name=rows]"), rows)
    confirm(browser, "Go on")
    browser.find(".importing", "Names are from “Vorname” and “Name”, teams from no column")
    browser.fill(**{"team-column": "crew" + Keys.TAB})
    browser.click(".importing button", "They belong together")
    browser.find(".changes", "Jörg Weiß in Owls")
    browser.click(".importing button", "Import")
    browser.find(".importing .good")
    assert members() == {"Owls": 1}

    browser.expect_refusal(409)
    browser.click("button", "Add somebody")
    confirm(browser, "Add", name="jörg weiß", team="Larks")
    browser.click("dialog button", "Other people")
    browser.find("dialog", "is in Larks")
    assert members() == {"Owls": 1, "Larks": 1}


def test_one_member_is_renamed_and_erased(contest, browser):
    def members():
        return [member["name"] for member in accounts(contest)["Owls"]["members"]]

    for name in ("Ann Mistyped", "Bo"):
        admin(contest, "add", name=name, team="Owls")
    browser.open(contest, "#/organiser")
    browser.click(".accounts summary")
    browser.click(".row button", "Rename")
    confirm(browser, "Rename", to="Anne Right")
    assert members() == ["Anne Right", "Bo"]
    browser.click(".row button", "Erase")
    confirm(browser, "Erase")
    assert members() == ["Bo"]


def test_the_lists_follow_the_server_and_an_error_gives_the_local_time(contest, browser):
    browser.hurry()
    browser.open(contest, "#/organiser/people")
    browser.fill(search="ad")
    browser.click("[name=filter] option", "Nothing submitted")
    token = contest.register("ada")
    browser.click(".accounts summary", "ada")
    browser.click("button", "Give an extension")
    browser.expect_refusal(409)
    browser.click("dialog button", "Extend")
    script = """return new Date(arguments[0])
        .toLocaleString([], { dateStyle: "medium", timeStyle: "short" })"""
    local = browser.run(script, contest.config["schedule"]["closes_at"])
    browser.find("dialog [role=alert]", f"after the deadline, which is {local}")

    browser.driver.refresh()
    assert (browser.value("search"), browser.value("filter")) == ("ad", "Nothing submitted")
    browser.go("#/organiser/bots")
    browser.find(".bots .empty")
    contest.submit(token, "Viper", IDLE)
    browser.find(".bots .row", "Viper")


def test_a_round_is_marked_and_revealed_and_a_tournament_cancelled(contest, browser, tmp_path):
    enter(contest, ["One", "Two"])
    reschedule(contest, rounds=[{"name": "Week 1", "deadline": pass_a_moment(), "hidden": True}])
    await_tournament(contest, round="Week 1")
    admin(contest, "disqualify", game="spacewar", name="Two", reason="a mistake")
    browser.open(contest, "#/organiser/bots")
    browser.click("button", "Reinstate")
    confirm(browser, "Change the marks")
    assert contest.ok("bot", game="spacewar", name="Two")["status"] == "active"

    browser.click(".organiser nav a", "Tournaments")
    marks = browser.download(".rounds button", tmp_path, "Marks", "marks-spacewar-Week 1.csv")
    assert [row["bots"] for row in rows_of(marks)] == ["2"]
    browser.click("[name=format] option", "workbook")
    assert zipfile.is_zipfile(
        browser.download("button", tmp_path, "Every round", "marks-spacewar-all.xlsx")
    )
    browser.click("button", "Reveal all")
    confirm(browser, "Reveal")
    assert len(contest.leaderboard()["standings"]) == 2
    browser.find("dialog li", "Tournament 1 (Week 1), spacewar")
    browser.click("dialog button", "Close")

    assert browser.leave() == []
    browser.sign_in(contest.restart(games=games(ENDLESS)), "organiser", contest.admin)
    browser.open(contest, "#/organiser/tournaments")
    browser.click("button", "Run one now")
    browser.click(".tournaments button", "Cancel")
    confirm(browser, "Cancel it")
    assert contest.ok("tournaments", game="spacewar")["tournaments"][0]["state"] == "cancelled"


def test_a_folder_is_entered_played_marked_and_exported(contest, browser, write_bot, tmp_path):
    sources = {"zoë/Viper.lua": "-- café\n" + SPINNER, "Lone.lua": IDLE}
    sources["bo/bot.lua"] = 'require "core"'
    sources["bo/core.lua"] = f'require "lib.empty"\n{JUMPER}'
    sources["bo/lib/empty.lua"] = ""
    for path, source in {**sources, "cy/Broken.lua": "end", "bo/notes.txt": "x"}.items():
        write_bot(source, f"entries/{path}")
    browser.expect_refusal(422)
    browser.open(contest, "#/organiser/bots")
    browser.find("[name=folder]").send_keys(str(tmp_path / "entries"))
    browser.double_click("button", "Enter 4 bots")
    browser.find("[role=status]", "Entered 3 of 4")
    browser.find(".plan .bad", "Broken.lua:1")
    bots = {(bot["owner"], bot["name"]) for bot in contest.ok("bots", game="spacewar")["bots"]}
    assert bots == {("zoë", "Viper"), ("bo", "bo"), ("Lone", "Lone")}

    saved = browser.download("button", tmp_path, "ZIP", "submissions.zip")
    exported = contest.ok("export", token=contest.admin)
    with zipfile.ZipFile(saved) as archive:
        assert archive.testzip() is None
        assert archive.read("index.csv").decode() == exported["index"]
        for file in exported["files"]:
            assert archive.read(file["path"]).decode() == file["source"]
            time = datetime.fromisoformat(file["created_at"].replace("Z", "+00:00")).astimezone()
            even = time.replace(second=time.second & ~1)
            assert archive.getinfo(file["path"]).date_time == even.timetuple()[:6]
        assert len(archive.namelist()) == 4

    browser.fill(search="viper")
    browser.click(".bots button", "Source")
    browser.find("dialog pre", "-- café")
    browser.click("dialog button", "Close")
    browser.click(".organiser nav a", "Tournaments")
    browser.double_click("button", "Run one now")
    browser.find(".tournaments .row", "won by")
    (listed,) = contest.ok("tournaments", game="spacewar")["tournaments"]
    name = f"marks-spacewar-{listed['tournament']}.csv"
    marks = browser.download(".tournaments button", tmp_path, "Marks", name).read_bytes().decode()
    assert marks == contest.ok("marks", token=contest.admin, game="spacewar", format="csv")["text"]


def test_a_hidden_final_is_recounted_and_revealed_only_when_confirmed(contest, browser):
    token = contest.register("ada")
    for name, source in (("Idle", IDLE), ("Jumper", JUMPER), ("Spinner", SPINNER)):
        contest.submit(token, name, source)
    browser.open(contest, "#/organiser/tournaments")
    soon = stamp(datetime.now(timezone.utc) + timedelta(seconds=1))
    schedule = {"nightly": False, "closes_at": soon, "hide_final": True}
    (contest.folder / "koth.json").write_text(json.dumps({**contest.config, "schedule": schedule}))
    browser.click("button", "Reload")
    eventually(lambda: contest.ok("tournaments", game="spacewar")["tournaments"])
    contest.settle()

    browser.click(".organiser nav a", "Bots")
    browser.fill(search="jumper")
    browser.click(".bots button", "Disqualify")
    browser.send(reason="late")
    browser.find("dialog .affected", "the final")
    confirm(browser, "Change the marks")
    browser.click(".organiser nav a", "Tournaments")
    browser.click("button", "Recount")
    browser.click("dialog form button", "Recount")
    browser.find("dialog .affected li", "ada")
    confirm(browser, "Change the marks")
    browser.find("dialog", "Left out: Jumper.")
    browser.click("dialog button", "Close")
    browser.double_click(".tournaments button", "Reveal")
    assert contest.leaderboard()["tournament"] is None
    confirm(browser, "Reveal")
    assert {row["name"] for row in contest.leaderboard()["standings"]} == {"Idle", "Spinner"}


def test_a_copys_matching_lines_are_shown_side_by_side(contest, browser):
    source = (ROOT / "bots/pacman/Hunter.lua").read_text()
    contest.submit(contest.register("ada"), "First", source, "pacman")
    contest.submit(contest.register("bo"), "Second", "-- mine\n" * 5 + source, "pacman")
    browser.open(contest, "#/organiser/copying?game=pacman")
    browser.find(".board-note", "evidence, not a verdict")
    browser.click(".pairs summary", "Second")
    browser.find(".passage")
    left, right = (browser.texts(f".passage > :nth-child({n}) mark") for n in (1, 2))
    assert left == right and len(left) > 10
    browser.find("[name=ignore]").send_keys(str(ROOT / "bots/pacman/Hunter.lua"))
    browser.find(".pairs", "No two bots share code")
