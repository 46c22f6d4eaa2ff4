"""Rounds, extensions, hidden results, and the command that hears of tournaments."""

import json

import pytest
from contest import eventually, is_alive, quitter
from entrants import ENDLESS, all_seeds, enter, gambler, games
from organising import (
    FAR_OFF,
    admin,
    await_tournament,
    pass_a_moment,
    reconfigure,
    refused,
    reschedule,
)

SPACEWAR = {"game": "spacewar"}


def versions(contest, tournament):
    board = contest.leaderboard(tournament=tournament["tournament"])
    return {row["name"]: row["version"] for row in board["standings"]}


def test_a_round_takes_what_was_in_play_at_each_accounts_deadline(serve):
    contest = serve()
    ada, bo = enter(contest, ["Leaver", "Reverter", "Cheat"]), enter(contest, ["Late"], owner="bo")
    contest.submit(ada, "Reverter", gambler(2))
    contest.ok("revert", token=ada, name="Reverter", version=1, **SPACEWAR)
    deadline = pass_a_moment()
    contest.ok("withdraw", token=ada, name="Leaver", **SPACEWAR)
    contest.submit(ada, "Newcomer", gambler(3))
    contest.submit(ada, "Reverter", gambler(4))
    contest.submit(bo, "Late", gambler(5))
    admin(contest, "disqualify", name="Cheat", reason="a copy", **SPACEWAR)
    extended = pass_a_moment()
    contest.submit(bo, "Late", gambler(6))

    reschedule(contest, rounds=[{"name": "One", "deadline": deadline}])
    first = await_tournament(contest, round="One")
    assert versions(contest, first) == {"Leaver": 1, "Reverter": 1, "Late": 1}

    # An extension that is given afterwards has it played again, and nobody else's luck changes.
    admin(contest, "extend", name="bo", round="One", until=extended)
    second = await_tournament(contest, 2, round="One")
    assert versions(contest, second) == {"Leaver": 1, "Reverter": 1, "Late": 2}
    pair = {"bot": "Leaver", "opponent": "Reverter"}
    seeds = [all_seeds(contest, tournament=row["tournament"], **pair) for row in (first, second)]
    assert seeds[0] == seeds[1]
    assert admin(contest, "marks", round="one", **SPACEWAR)["tournament"] == second["tournament"]
    assert contest.ok("account", token=bo)["extensions"] == [
        {"round": "One", "ends_at": extended, "games": ["spacewar", "pacman"]}
    ]

    admin(contest, "extend", name="bo", round="One", until=extended)
    contest.restart().settle()
    assert len(contest.ok("tournaments", **SPACEWAR)["tournaments"]) == 2


def test_an_extension_must_make_sense(serve):
    contest = serve(schedule={"nightly": False, "rounds": [{"name": "One", "deadline": FAR_OFF}]})
    contest.register("ada")
    for fields, said in [
        ({"until": FAR_OFF}, "no close to extend"),
        ({"until": FAR_OFF, "round": "Two"}, "the schedule has One"),
        ({"until": FAR_OFF, "round": "One"}, "must end after the deadline"),
        ({"until": "2099-02-01 12:00", "round": "One"}, "with its offset"),
    ]:
        assert said in refused(contest, "extend", name="ada", **fields)["message"]
    assert (
        "waits for every extension" in refused(contest, "marks", round="One", **SPACEWAR)["message"]
    )


@pytest.mark.parametrize(
    "config, said",
    [
        ({"schedule": {"rounds": [{"name": "One"}]}}, 'schedule.rounds[0]: a round needs a "name"'),
        ({"schedule": {"rounds": [{"name": "a", "deadline": FAR_OFF}] * 2}}, "another round is"),
        ({"schedule": {"rounds": [{"deadline": "Monday"}]}}, "rounds[0].deadline: expected a date"),
        ({"on_tournament": "./post.sh --loud"}, "a list of a program and its arguments"),
        ({"url": "koth.example.org"}, "url: expected the site's address"),
    ],
)
def test_a_reload_says_what_is_wrong_and_changes_nothing(serve, config, said):
    contest = serve(title="Old")
    (contest.folder / "koth.json").write_text(json.dumps({"title": "New", **config}))
    assert said in refused(contest, "reload")["message"]
    assert contest.ok("about")["title"] == "Old"
    assert reconfigure(contest, title="New", jobs=1)["needs_restart"] == "jobs"
    assert contest.ok("about")["title"] == "New"


def what_is_public(contest, token):
    """All but the lists of tournaments, and the clock."""
    seen = {"leaderboard": contest.leaderboard(pairs=True), "plain": contest.leaderboard()}
    seen["matches"] = list(contest.all_matches())
    for name in ("One", "Two", "Quitter"):
        for op in ("bot", "provisional"):
            seen[op, name] = contest.ok(op, token=token, name=name, **SPACEWAR)
    metrics = contest.fetch("/metrics").body.decode().splitlines()
    seen["forfeits"] = [line for line in metrics if "forfeits" in line]
    return seen


def test_nothing_gives_a_hidden_round_away_until_it_is_revealed(serve):
    contest = serve(on_tournament=["sh", "-c", "cat >> heard"])
    token = enter(contest, ["One", "Two"])
    contest.run()
    contest.submit(token, "Quitter", quitter(150))
    contest.settle()
    before = what_is_public(contest, token)
    reschedule(contest, rounds=[{"name": "Secret", "deadline": pass_a_moment(), "hidden": True}])
    listed = await_tournament(contest, round="Secret")
    number = listed["tournament"]
    assert admin(contest, "recount", tournament=number)["hidden"]
    assert what_is_public(contest, token) == before
    assert (listed["hidden"], listed["winner"]) == (True, None)
    assert {**what_is_public(contest.restart(), token), "forfeits": 0} == {**before, "forfeits": 0}

    # Events are numbered in order, so the ids of its matches can be guessed.
    event = (
        int(next(contest.all_matches(provisional=True, bot="Quitter"))["match"].split("-")[0]) + 1
    )
    for viewer in ("", token, contest.admin):
        for op in ("leaderboard", "matches"):
            assert (
                contest.refusal(op, token=viewer, tournament=number, **SPACEWAR)["code"] == "hidden"
            )
        for op in ("match", "replay", "film"):
            for match in (f"{event}-1-2-0", f"{event}-1-2-99"):
                assert contest.refusal(op, token=viewer, match=match)["code"] == "hidden"
    assert admin(contest, "marks", **SPACEWAR)["marks"][0]["bots"] == 3

    def heard():
        lines = (contest.folder / "heard").read_text().split("\n")[:-1]
        return [json.loads(line)["tournament"] for line in lines]

    assert heard() == [1]
    revealed = {"tournament": number, "kind": "round", "round": "Secret", **SPACEWAR}
    assert admin(contest, "reveal")["revealed"] == [revealed]
    assert contest.leaderboard()["round"] == "Secret"
    assert contest.ok("match", match=f"{event}-1-2-0")["match"]["tournament"] == number
    assert contest.ok("bot", name="Quitter", **SPACEWAR)["history"][0]["rank"] == 3
    eventually(lambda: heard() == [1, number])
    assert admin(contest, "reveal")["revealed"] == []


def test_a_hidden_final_has_no_standings_so_far_unless_it_is_revealed_as_it_runs(serve):
    contest = serve()
    enter(contest, ["One", "Two"])
    schedule = {"nightly": False, "closes_at": pass_a_moment(), "hide_final": True}
    contest.restart(games=games(ENDLESS), schedule=schedule)

    def running():
        return contest.ok("status")["running"][0]

    eventually(lambda: running()["done"] > 500)
    assert running()["hidden"] and running()["so_far"] is None
    admin(contest, "reveal", tournament=running()["tournament"])
    assert len(eventually(lambda: running()["so_far"])["standings"]) == 2


def test_a_command_that_hangs_or_fails_holds_up_nothing(serve):
    contest = serve(on_tournament=["./missing"])
    enter(contest, ["One", "Two"])
    contest.run()
    assert "hook-failed tournament=1: on_tournament cannot be run" in contest.log
    talk = "seq 100000; echo no; echo such > /dev/stderr; echo room > /dev/stdout; exit 3"
    reconfigure(contest, on_tournament=["sh", "-c", talk])
    contest.run()
    eventually(lambda: "tournament=2: it ended with status 3: " in contest.log)
    assert "99999 100000 no such room" in contest.log

    reconfigure(contest, on_tournament=["sh", "-c", "sleep 1000 & echo $! > new; mv new pid; wait"])
    assert [contest.run()["tournament"] for _ in range(2)] == [3, 4]
    eventually((contest.folder / "pid").exists)
    contest.stop()
    eventually(lambda: not is_alive(int((contest.folder / "pid").read_text())))


def test_the_notice_is_kept_as_it_was_written(serve, write_bot):
    contest = serve()
    text = "# Día 1\n\n<script>alert(1)</script>\n"
    data = ("--data", contest.data)
    contest.client("admin", "notice", write_bot(text.replace("\n", "\r\n"), "notice.md"), *data)
    html = "<h1>Día 1</h1>\n<p>&lt;script&gt;alert(1)&lt;/script&gt;\n</p>\n"
    assert contest.restart().ok("notice") == {"ok": True, "notice": text, "html": html}
    assert refused(contest, "set_notice", text="x" * 20000)["code"] == "too_large"
    contest.client("admin", "notice", "--clear", *data)
    assert contest.ok("notice")["notice"] is None


@pytest.mark.parametrize(
    "text, html",
    [
        ("a <img src=x onerror=b> c", "a &lt;img src=x onerror=b&gt; c"),
        ("![a ![<b>](c) *d*](https://example.org/e.png)", "a &lt;b&gt; <em>d</em>"),
        ("[a](javascript:alert(1))", '<a href="">a</a>'),
        ("~~a~~ ~b~", "<del>a</del> ~b~"),
    ],
)
def test_a_notice_can_be_tried_and_brings_no_markup_into_the_page(serve, text, html):
    contest = serve()
    assert admin(contest, "set_notice", text=text, dry_run=True)["html"] == f"<p>{html}</p>\n"
    assert contest.ok("notice") == {"ok": True, "notice": None, "html": ""}
