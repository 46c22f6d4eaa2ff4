"""A course and a hackathon from start to finish, by the manual's own commands."""

import contextlib
import json
import os
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor

from contest import eventually
from entrants import gambler
from harness import ROOT, koth
from organising import (
    Recipe,
    admin,
    at,
    await_tournament,
    pass_a_moment,
    read_csv,
    reconfigure,
    reschedule,
)

SPACEWAR = {"game": "spacewar"}
TEAMS = ["Comets", "007", "Les Étoiles", *(f"Team {number}" for number in range(4, 25))]
# Two share a name, and one would be a formula.
NAMES = ["=Realname(1)", "Realname, Zoë", "Realname Twin", "Realname Twin"]
NAMES += [f"Realname {number}" for number in range(5, 61)]
ROSTERS = ROOT / "tests/e2e/organiser/rosters"
ORIGINAL = (ROOT / "bots/spacewar/classic/Kamikaze.lua").read_text()


def class_list():
    """As a spreadsheet in a German locale saves "CSV UTF-8"."""
    rows = [f"{name};{TEAMS[i % 24]} ;{i + 1:03};B{i % 2}" for i, name in enumerate(NAMES)]
    lines = ["Algorithms II;;;", ";;;", "Name; TEAM;Student ID;rank", *rows[:30], ";;;", *rows[30:]]
    return "\r\n".join(lines).encode("utf-8-sig")


def public_replies(contest, token):
    """All that the operations which only look will tell a member."""
    game = {"game": "spacewar", "token": token}
    matches = contest.ok("matches", **game)
    match = {"match": matches["matches"][0]["match"], "token": token}
    replies = [matches, *(contest.ok(op, **match) for op in ("match", "replay", "film"))]
    for op in ("about", "notice", "status", "games", "leaderboard", "tournaments", "bots"):
        replies.append(contest.ok(op, pairs=True, **game))
    for bot in replies[-1]["bots"]:
        replies += [contest.ask(op, name=bot["name"], **game) for op in ("bot", "provisional")]
    metrics = contest.fetch("/metrics", Authorization=f"Bearer {token}").body.decode()
    return json.dumps(replies) + metrics


def test_a_course_of_sixty_people_in_twenty_four_teams(serve):
    recipe = Recipe("course.md")
    contest = recipe.start(serve)
    folder = contest.folder
    (folder / "roster.csv").write_bytes(class_list())
    recipe.run_step()
    links = read_csv((folder / "links.csv").read_text())
    assert [row["Student ID"] for row in links] == [f"{number:03}" for number in range(1, 61)]
    assert links[0]["link"] == f"https://koth.example.org/#/join/{links[0]['code']}"
    assert contest.refusal("leaderboard", game="spacewar")["code"] == "bad_token"

    # All but the last team join at once. The first 22 enter, and two of them hand in one bot.
    def take_part(index):
        token = contest.ok("join", code=links[index]["code"])["token"]
        source = f"{ORIGINAL}-- {index}" if index in (4, 5) else gambler(index)
        if index < 22:
            contest.submit(token, f"Bot{index}", source)
        return token

    with ThreadPoolExecutor(60) as pool:
        joining = [index for index in range(60) if index % 24 != 23]
        tokens = dict(zip(joining, pool.map(take_part, joining)))
    assert contest.ok("notice", token=tokens[0])["notice"].startswith("Week 1 is due")
    listed = [line.split() for line in recipe.run_step().splitlines()]
    assert sum("yes" in line for line in listed) == 58
    assert sum("never" in line for line in listed) == 60 - 22

    # After the deadline a team-mate's version is too late, but for the team with an extension.
    deadline = pass_a_moment()
    reschedule(contest, rounds=[{"name": "Week 1", "deadline": deadline, "hidden": True}])
    assert contest.submit(tokens[24], "Bot0", gambler("extended"))["version"] == 2
    assert contest.submit(tokens[25], "Bot1", gambler("late"))["version"] == 2
    assert not any(row["round"] for row in admin(contest, "tournaments", **SPACEWAR)["tournaments"])
    admin(contest, "extend", name="Comets", round="week 1", until=pass_a_moment())
    week = await_tournament(contest, round="Week 1")
    assert (week["hidden"], week["winner"], week["entrants"]) == (True, None, 22 + 2)
    assert contest.leaderboard()["tournament"] < week["tournament"]

    first_pair = recipe.run_step().split("other bot")[1].splitlines()[1]
    assert first_pair.split()[2:] == ["Bot4", "Team_5", "Bot5", "Team_6"]
    shown = contest.client("admin", "similar", "spacewar", "Bot5", "Bot4", "--data", contest.data)
    assert shown.stdout.count(max(ORIGINAL.splitlines()[10:], key=len)) == 2
    assert contest.leaderboard()["round"] == "Week 1"
    marks = read_csv((folder / "week-1.csv").read_text())
    by_id = {row["Student ID"]: row for row in marks}
    assert len(marks) == 61 and by_id[""]["name"] == "Late Entrant"
    assert (by_id["001"]["name"], by_id["002"]["name"]) == ("'=Realname(1)", "Realname, Zoë")
    assert (by_id["002"]["account"], by_id["002"]["rank (roster)"]) == ("007", "B1")
    assert (by_id["001"]["version"], by_id["002"]["version"]) == ("2", "1")
    ranks = {row["owner"]: str(row["rank"]) for row in contest.leaderboard()["standings"]}
    assert [row["rank"] for row in marks] == [ranks.get(row["account"], "") for row in marks]
    assert {row["account"] for row in marks if row["bots"] == "0"} == {"Team_23", "Team_24"}

    # One team is suspended, one renamed and one erased, and then the contest closes.
    admin(contest, "suspend", name="Team_5")
    admin(contest, "disqualify", name="Bot5", reason="a copy", **SPACEWAR)
    admin(contest, "rename", name="Team_7", to="Sevens")
    admin(contest, "erase", name="Team_8")
    assert contest.refusal("status", token=tokens[4])["code"] == "suspended"
    reschedule(contest, closes_at=pass_a_moment())
    await_tournament(contest, kind="final", hidden=True)
    recipe.run_step()
    assert contest.leaderboard()["final"] and recipe.steps == []
    by_id = {row["Student ID"]: row for row in read_csv((folder / "final.csv").read_text())}
    assert len(by_id) == 61 - 3 and "008" not in by_id
    assert [by_id["002"]["version"], by_id["006"]["bots"]] == ["2", "0"]
    assert by_id["007"]["account"] == "Sevens"

    index = read_csv((folder / "submissions/index.csv").read_text())
    assert len(index) == 21 + 2
    (late,) = [row for row in index if row["path"] == "007/spacewar/Bot1/v2.lua"]
    saved = folder / "submissions" / late["path"]
    assert saved.read_text() == gambler("late")
    assert at(os.stat(saved).st_mtime) == late["created_at"] >= deadline
    seen = public_replies(contest, tokens[0]) + contest.log
    assert "Bot0" in seen and "Realname" not in seen and "Late Entrant" not in seen


def test_the_course_needs_only_one_port_behind_nginx(serve, proxy, write_bot):
    recipe = Recipe("course.md")
    recipe.config["url"] = proxy.url
    contest = recipe.start(serve)
    admin(contest, "cancel", tournament=1)  # the house's own, which the test above plays
    proxy.start(contest)
    folder = contest.folder
    assert "cannot trust" in koth("status", "--server", proxy.url, expect=1).stderr
    recipe.env = {"KOTH_SERVER": proxy.url, "KOTH_CA": proxy.tls["certificate"]}
    (folder / "roster.csv").write_bytes((ROSTERS / "canvas-groups.csv").read_bytes())
    recipe.run_step()
    nia, tor, ines = read_csv((folder / "links.csv").read_text())
    assert nia["link"].startswith(f"{proxy.url}/#/join/")

    # One client's bad codes are its own, whoever it claims to be.
    reconfigure(contest, quotas={"registrations_per_hour": 1})
    for source, code in (
        ("127.0.0.2", "forbidden"),
        ("127.0.0.2", "rate_limited"),
        ("127.0.0.3", "forbidden"),
    ):
        reply = proxy.ask(
            "join", {"code": "join_0"}, source=source, X_Forwarded_For=f"10.0.0.{len(code)}"
        )
        assert reply["error"]["code"] == code

    for person, name in ((nia, "MyBot"), (ines, "MyBot-Otters")):
        env = {**recipe.env, "XDG_CONFIG_HOME": folder / name}
        koth("join", person["code"], env=env)
        bot = write_bot(gambler(name) + "--" + "\\" * 250_000, "MyBot.lua")
        assert f"which is now {name}." in koth("submit", "spacewar", bot, "--wait", env=env).stdout
    koth("challenge", "spacewar", bot, "Starter", "--games", 1, env=env)

    # Each scene of a live game comes before the next move is made.
    bearer = {"Authorization": f"Bearer {proxy.ask('join', {'code': tor['code']})['token']}"}
    live = proxy.ask("play", {"game": "spacewar", "opponent": "Starter"}, **bearer)["live"]
    with proxy.fetch(f"/api/v1/live/{live}") as stream:
        for action in ("turn left", "fire engine"):
            assert next(line for line in stream if line.startswith(b"data: {"))
            assert proxy.ask("steer", {"live": live, "actions": [action]})["ok"]

    recipe.run_step()
    admin(contest, "extend", name="Comets", round="Week 1")
    reschedule(contest, rounds=[{"name": "Week 1", "deadline": pass_a_moment(), "hidden": True}])
    await_tournament(contest, round="Week 1")
    recipe.run_step()
    reschedule(contest, closes_at=pass_a_moment())
    await_tournament(contest, kind="final")
    recipe.run_step()
    places = {
        row["account"]: row["class_place"] for row in read_csv((folder / "final.csv").read_text())
    }
    assert min(places.values()) == "1" and set(places) == {"Comets", "Otters"}
    assert contest.leaderboard()["order"] == "rating" and recipe.steps == []
    with zipfile.ZipFile(folder / "term.xlsx") as workbook:
        assert b"00731" in workbook.read("xl/sharedStrings.xml")
    contest.stop()
    assert "status 502" in koth("status", env=env, expect=1).stderr


def let_a_period_pass(contest):
    with contextlib.closing(sqlite3.connect(contest.data / "koth.db")) as database, database:
        database.execute("UPDATE facts SET value = value - 600 WHERE key = 'last_period'")
    admin(contest, "reload")


def test_a_hackathon(serve):
    recipe = Recipe("hackathon.md")
    contest = recipe.start(serve)
    folder, process = contest.folder, contest.process

    def announced(tournament):
        with contextlib.suppress(FileNotFoundError, ValueError):
            return json.loads((folder / "latest.json").read_text())["tournament"] >= tournament

    recipe.run_step()
    for mentor in ("north", "south"):
        (folder / "mentors" / mentor).mkdir(parents=True)
        (folder / "mentors" / mentor / "bot.lua").write_text(gambler(mentor))
    recipe.run_step()
    tokens = {team: contest.register(team) for team in ("Rude", "Slow", "Quick")}
    for team, token in tokens.items():
        contest.submit(token, f"{team}Bot", gambler(team))

    contest.settle()
    before = contest.leaderboard()["tournament"]
    let_a_period_pass(contest)
    eventually(lambda: announced(before + 1))
    periodic = await_tournament(contest, kind="periodic", entrants=7)
    owners = {row["owner"] for row in contest.leaderboard()["standings"]}
    assert owners == {"house", "north", "south", *tokens}
    assert contest.ok("status")["next_run"].endswith(("0:00Z", "5:00Z"))

    contest.config["title"] = "Hack Night, extra time"
    (folder / "koth.json").write_text(json.dumps(contest.config))
    recipe.run_step()
    assert contest.ok("about")["title"] == "Hack Night, extra time"
    assert "Polite" in {row["owner"] for row in contest.leaderboard()["standings"]}

    # The close holds for all but the team with an extension, and the final waits for that.
    closes_at = pass_a_moment()
    reschedule(contest, closes_at="2099-01-01T00:00Z")
    admin(contest, "extend", name="Slow", until="2099-01-01T00:10Z")
    reschedule(contest, closes_at=closes_at)
    eventually(lambda: contest.ok("status")["closed"])
    late = {**SPACEWAR, "name": "QuickBot", "source": gambler("late")}
    assert contest.refusal("submit", token=tokens["Quick"], **late)["code"] == "closed"
    contest.submit(tokens["Slow"], "SlowBot", gambler("in time"))
    contest.settle()
    assert contest.ok("provisional", name="SlowBot", **SPACEWAR)["state"] == "finished"
    admin(contest, "extend", name="Slow", until=pass_a_moment())
    final = await_tournament(contest, kind="final", hidden=True)["tournament"]
    assert final > periodic["tournament"] and not announced(final)

    recipe.run_step()
    eventually(lambda: announced(final))
    assert json.loads((folder / "latest.json").read_text()) == contest.leaderboard()
    assert "| SlowBot | Slow | 2 |" in (folder / "results.md").read_text()
    assert recipe.steps == [] and contest.process is process
