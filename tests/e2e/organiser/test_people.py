"""Rosters, members, a contest for members, and bots that are entered for others."""

import csv
import io
import json
import re
import zipfile

import pytest
from contest import IDLE
from entrants import gambler
from organising import admin, enrol, join, read_csv, reconfigure, refused, roster

CLASS = "name,team,id\nOne,Red Team,007\nTwo,red  team,008\nThree,,009\n"


def people(contest):
    """Each member's account, by name."""
    accounts = admin(contest, "accounts")["accounts"]
    return {member["name"]: row["name"] for row in accounts for member in row["members"]}


def test_importing_again_keeps_codes_and_tokens_and_takes_up_changes(serve):
    contest = serve(registration="closed")
    one, two, three = enrol(contest, CLASS)
    assert people(contest) == {"One": "Red_Team", "Two": "Red_Team", "Three": "entrant-2"}
    assert one["link"] == f"{contest.site}/#/join/{one['code']}"
    token = join(contest, one)
    assert contest.refusal("join", code=one["code"])["code"] == "forbidden"

    admin(contest, "rename", name="red_team", to="Reds")
    again = enrol(contest, CLASS)
    assert [(row["change"], row["code"]) for row in again] == [
        (None, None),
        (None, two["code"]),
        (None, three["code"]),
    ]
    changed = enrol(contest, "name,team,mail\nOne,Blue,a@b\nThree,Red Team,\nFour,Red Team,\n")
    assert [(row["change"], row["account"], row["moved_from"]) for row in changed] == [
        ("changed", "Blue", "Reds"),
        ("changed", "Reds", "entrant-2"),
        ("added", "Reds", None),
    ]
    account = contest.ok("account", token=token)
    assert (account["name"], account["member"]) == ("Blue", "One")
    blue, reds = admin(contest, "accounts")["accounts"]
    assert blue["members"][0]["details"] == {"id": "007", "mail": "a@b"}
    assert [member["name"] for member in reds["members"]] == ["Two", "Three", "Four"]
    assert enrol(contest, "name\nOne\n")[0]["account"] == "Blue"


@pytest.mark.parametrize(
    "rows, said",
    [
        (",Blue,1", "row 5"),
        ("one,Red Team,", "row 5: one is in row 2 too"),
        ("Four,organiser,1", "row 5: the team"),
        ("Four,Red.Team,1", "row 5: the team"),
        ("Four,R\u0435d Team,1", "row 5: R\u0435d_Team looks just like"),
    ],
)
def test_a_bad_row_is_named_and_nothing_changes(serve, rows, said):
    contest = serve()
    assert said in refused(contest, "import", roster=roster(CLASS + rows))["message"]
    assert admin(contest, "accounts")["accounts"] == []


def test_a_team_is_read_as_it_was_meant(serve):
    rows = enrol(serve(), "name,team\nA,Comets.\nB,COMETS\nC,-\nD,-\nE,N/A\nF,\u2013\n")
    assert [row["account"] for row in rows[:2]] == ["Comets", "Comets"]
    assert [row["account"] for row in rows[2:]] == [f"entrant-{number}" for number in range(2, 6)]


def test_people_with_one_name_are_told_apart_by_their_other_columns(serve):
    contest = serve()
    first, second = enrol(contest, "name,team,seat\nTwin,A,1\nTwin,A,2\n")
    swapped = enrol(contest, "name,team,seat\nTwin,A,2\nTwin,A,1\nTwin,A,3\n")
    assert [row["member"] for row in swapped[:2]] == [second["member"], first["member"]]
    assert [row["change"] for row in swapped] == [None, None, "added"]
    unsure = refused(contest, "import", roster=roster("name,team\nTwin,B\n"))
    assert "row 2: Twin may be Twin of A" in unsure["message"]


def test_members_act_for_their_account_and_each_has_a_token_of_their_own(serve):
    contest = serve()
    one, two, _ = enrol(contest, CLASS)
    tokens = [join(contest, one), join(contest, two)]
    contest.submit(tokens[0], "Shared", IDLE)
    assert contest.submit(tokens[1], "Shared", gambler(1))["version"] == 2

    assert refused(contest, "reset_token", name="Red_Team")["code"] == "conflict"
    assert refused(contest, "erase", name="entrant-2", member=one["member"])["code"] == "not_found"
    fresh = admin(contest, "reset_token", name="Red_Team", member=one["member"])["token"]
    admin(contest, "rename", name="Red_Team", member=one["member"], to=" Uno  Primo")
    assert contest.ok("account", token=fresh)["member"] == "Uno Primo"
    assert contest.refusal("account", token=tokens[0])["code"] == "bad_token"
    admin(contest, "erase", name="Red_Team", member=one["member"])
    assert contest.refusal("account", token=fresh)["code"] == "bad_token"
    assert len(contest.ok("account", token=tokens[1])["bots"]) == 1


def test_a_suspended_account_is_a_stranger_until_that_is_lifted(serve):
    contest = serve()
    own = contest.register("ada")
    added = admin(contest, "add", name="Late Entrant", team="ada", join=True)
    assert added["shared"] == ["ada"]
    member = join(contest, added["people"][0])
    contest.submit(own, "Idle", IDLE)
    admin(contest, "suspend", name="ada")
    bot = {"game": "spacewar", "name": "Idle"}
    for token in (own, member):
        assert contest.refusal("withdraw", token=token, **bot)["code"] == "suspended"
        assert not contest.ok("bot", token=token, **bot)["may_read_source"]
    admin(contest, "suspend", name="ada", lift=True)
    contest.ok("withdraw", token=member, **bot)


def test_a_stranger_sees_only_how_to_sign_in(serve):
    contest = serve(title="Private")
    token = contest.register("ada")
    reconfigure(contest, visibility="members", registration="closed")
    operations = contest.refusal("dance")["message"].split("the operations are ")[1].split(", ")
    by_a_games_secret = {"steer", "pause", "detach", "abandon"}
    for op in set(operations) - {"about", "register", "join_code", "join"} - by_a_games_secret:
        for given in ("", "koth_3_0"):
            request = {"game": "spacewar", "name": "x", "match": "1", "token": given}
            assert contest.refusal(op, **request)["code"] in ("bad_token", "bad_request"), op
        assert contest.refusal(op)["code"] == "bad_token", op
        assert contest.fetch(f"/api/v1/{op}", {}).status == 401, op
    about = {"ok": True, "title": "Private", "visibility": "members", "registration": "closed"}
    assert contest.ok("about") == {**about, "tcp_port": contest.tcp[1], "tls": False}
    for path in ("/metrics", "/api/v1/games/spacewar/leaderboard"):
        assert contest.fetch(path).status == 401
        assert contest.fetch(path, Authorization=f"Bearer {token}").status == 200
    assert contest.fetch("/").status == contest.fetch("/healthz").status == 200
    assert "koth join CODE" in contest.client("leaderboard", "spacewar", expect=1).stderr


def test_the_commands_take_a_person_from_a_roster_to_a_submission(serve, write_bot):
    contest = serve(registration="closed", url="https://koth.example.org/")
    data = ("--data", contest.data)
    path = write_bot(CLASS.encode("utf-16"), "roster.csv")
    printed = contest.client("admin", "import", path, "--format", "csv", *data)
    one = read_csv(printed.stdout)[0]
    assert (one["id"], one["link"]) == ("007", f"https://koth.example.org/#/join/{one['code']}")
    assert "3 added" in printed.stderr
    assert "organiser can read the source" in contest.client("join", one["code"]).stderr
    contest.client("submit", "spacewar", write_bot(IDLE))
    rows = [line.split() for line in contest.client("admin", "accounts", *data).stdout.splitlines()]
    assert [(row[2], row[3], row[4] != "never") for row in rows[1:]] == [
        ("Three", "no", False),
        ("One", "yes", True),
        ("Two", "no", False),
    ]
    assert "--yes" in contest.client("admin", "erase", "Red_Team", *data, expect=2).stderr
    bad = write_bot("name,id\n,1\n", "bad.csv")
    assert "bad.csv: row 2" in contest.client("admin", "import", bad, *data, expect=1).stderr


def test_a_roster_that_is_not_utf8_is_refused_until_its_encoding_is_named(serve, write_bot):
    contest = serve()
    path = write_bot("Name;Team\r\nŁukasz Żółć;Orły\r\nJiří Dvořák;Orły\r\n".encode("cp1250"))
    words = "admin", "import", path, "--data", contest.data
    said = contest.client(*words, expect=1).stderr
    assert "line 2" in said and '"CSV UTF-8"' in said and "--encoding" in said
    assert 'no encoding "polish"' in contest.client(*words, "--encoding=polish", expect=1).stderr
    assert admin(contest, "accounts")["accounts"] == []
    rows = read_csv(contest.client(*words, "--encoding=windows-1250", "--format=csv").stdout)
    assert [(row["name"], row["account"]) for row in rows] == [
        ("Łukasz Żółć", "Orły"),
        ("Jiří Dvořák", "Orły"),
    ]


def test_a_folder_is_entered_under_its_authors_names_whatever_the_quotas(serve, write_bot):
    contest = serve(
        registration="closed", quotas={"bots_per_account": 1, "submissions_per_hour": 2}
    )
    for path in ("ada/One.lua", "ada/Two.lua", "bo/bot.lua"):
        folder = write_bot(gambler(path), f"entries/{path}").parents[1]
    write_bot("function (", "entries/al/Broken.lua")
    command = ("admin", "enter", "spacewar", folder, "--data", contest.data, "--json")
    for is_new in (True, False):
        entries = json.loads(contest.client(*command, expect=1).stdout)["entries"]
        assert [entry.get("new") for entry in entries] == [is_new, is_new, None, is_new]
        assert "Broken.lua:1" in entries[2]["error"]["message"]
    bots = {bot["name"]: bot["owner"] for bot in contest.ok("bots", game="spacewar")["bots"]}
    assert bots == {"One": "ada", "Two": "ada", "bo": "bo"}
    token = admin(contest, "reset_token", name="bo")["token"]
    assert contest.submit(token, "bo", IDLE)["version"] == 2
    for name in ("Mine", "MineToo"):
        contest.submit(contest.admin, name, gambler(name))


def test_the_choice_of_house_bots_outlasts_a_restart(serve):
    games = {"spacewar": {"enabled": False}, "pacman": {"games": 1, "rules": {"max_ticks": 50}}}
    contest = serve(house_bots=True, games=games)

    def playing(**fields):
        house = admin(contest, "house", game="pacman", **fields)["house"]
        return {bot["name"] for bot in house if bot["status"] == "active"}

    everyone = playing()
    assert "Glutton" in refused(contest, "house", game="pacman", names=["Nobody"])["message"]
    assert playing(names=["starter", "Glutton"]) == {"Starter", "Glutton"} < everyone
    contest.restart()
    assert {row["name"] for row in contest.run("pacman")["standings"]} == {"Starter", "Glutton"}
    assert playing(names=[]) == set()
    assert playing(names=list(everyone)) == everyone


@pytest.mark.parametrize("separator", ",;\t|")
def test_no_text_is_a_formula_whatever_a_spreadsheet_splits_on(serve, separator):
    contest = serve()
    texts = ["v1;=1+1;", "a; +1", 'a;"@b', "a|-1", "a\t=1", "a\n=1", "=1", "a - b, c"]
    quoted = (text.replace('"', '""') for text in texts)
    people = enrol(contest, "name,x;=y\n" + "".join(f'P{n},"{q}"\n' for n, q in enumerate(quoted)))
    for person, note in zip(people, texts[:2]):
        bot = {"game": "spacewar", "name": person["name"], "source": gambler(note)}
        contest.ok("submit", token=join(contest, person), note=note, **bot)
    contest.run()
    files = [
        admin(contest, "export")["index"],
        admin(contest, "accounts", format="csv")["text"],
        admin(contest, "marks", game="spacewar", format="csv")["text"],
    ]
    for text in files:
        assert "v1;'=1+1;" in text
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        assert [cell for row in rows for cell in row if re.match(r'[\s"]*[=+@-]', cell)] == []
    assert "a - b, c" in files[1]


def test_every_submission_comes_as_one_zip_file(serve):
    contest = serve(jobs=0)
    token = contest.register("zoë")
    for version in (1, 2):
        contest.submit(token, "Guêpe", gambler(version))
    reply = contest.fetch("/api/v1/export?format=zip", Authorization=f"Bearer {contest.admin}")
    with zipfile.ZipFile(io.BytesIO(reply.body)) as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == {
            "index.csv": admin(contest, "export")["index"],
            "zoë/spacewar/Guêpe/v1.lua": gambler(1),
            "zoë/spacewar/Guêpe/v2.lua": gambler(2),
        }
