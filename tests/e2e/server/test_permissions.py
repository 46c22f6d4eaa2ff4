"""Who may do what, and who may see what."""

import base64
import json

import pytest
from contest import IDLE, SPINNER
from harness import OWN_GAMES
from organising import admin, join, roster

SECRET = "swordfish"
# It logs, errs and at last forfeits with its secret, but only after the trial's 100 steps.
LEAKY = f"""local steps = 0
function getActions()
  steps = steps + 1
  if steps == 110 then print("{SECRET} logged") error("{SECRET} raised") end
  if steps == 120 then string.rep("x", 1 << 21) end
end
"""

BOT = {"game": "spacewar", "name": "Leaky"}
GAME = {"game": "spacewar"}

# The member is one of the owner's account.
ROLES = ("nobody", "other", "owner", "member", "organiser")
ANYONE = ("ok", "ok", "ok", "ok", "ok")
ACCOUNTS = ("bad_token", "ok", "ok", "ok", "ok")
OWNER = ("bad_token", "forbidden", "ok", "ok", "forbidden")
ORGANISER = ("bad_token", "forbidden", "forbidden", "forbidden", "ok")
CLASS = roster("name\n" + "\n".join(ROLES))

# Played from the top. A function gives the request of one role, from what has been seen so far.
TABLE = {
    "about": ({}, ANYONE),
    "notice": ({}, ANYONE),
    "status": ({}, ANYONE),
    "games": ({}, ANYONE),
    "game": ({"game": "pebbles"}, ANYONE),
    "leaderboard": (GAME, ANYONE),
    "tournaments": (GAME, ANYONE),
    "bots": (GAME, ANYONE),
    "bot": (BOT, ANYONE),
    "bot_name": ({"game": "spacewar", "name": "Any"}, ANYONE),
    "decode": ({"file": "LS0="}, ANYONE),
    "provisional": (BOT, ANYONE),
    "matches": (GAME, ANYONE),
    "match": (lambda role, seen: {"match": seen["matches"]["matches"][0]["match"]}, ANYONE),
    "replay": (lambda role, seen: {"match": seen["match"]["match"]["match"]}, ANYONE),
    "film": (lambda role, seen: {"match": seen["match"]["match"]["match"]}, ANYONE),
    "play": ({"game": "pacman"}, ANYONE),
    "steer": (lambda role, seen: {"live": seen["play"]["live"], "actions": []}, ANYONE),
    "pause": (lambda role, seen: {"live": seen["play"]["live"], "paused": False}, ANYONE),
    "detach": (lambda role, seen: {"live": seen["play"]["live"]}, ANYONE),
    "abandon": (lambda role, seen: {"live": seen["play"]["live"]}, ANYONE),
    "try": ({**GAME, "source": IDLE, "opponent": "Leaky"}, ACCOUNTS),
    "source": (BOT, ("bad_token", "forbidden", "ok", "ok", "ok")),
    "register": (lambda role, seen: {"name": f"new-{role}"}, ANYONE),
    "account": ({}, ACCOUNTS),
    "submit": ({**BOT, "source": IDLE}, ("bad_token", "name_taken", "ok", "ok", "name_taken")),
    "submission": (
        lambda role, seen: {"submission": seen["submit"]["submission"]},
        ("bad_token", "not_found", "ok", "ok", "not_found"),
    ),
    "withdraw": (BOT, OWNER),
    "revert": ({**BOT, "version": 1}, OWNER),
    "run": (GAME, ORGANISER),
    "cancel": (lambda role, seen: {"tournament": seen["run"]["tournament"]}, ORGANISER),
    "recount": (lambda role, seen: {"tournament": seen["matches"]["tournament"]}, ORGANISER),
    "costs": (GAME, ORGANISER),
    "faults": ({}, ORGANISER),
    "disqualify": ({**BOT, "reason": "a copy"}, ORGANISER),
    "reinstate": (BOT, ORGANISER),
    "invite": ({}, ORGANISER),
    "backup": ({}, ORGANISER),
    "reload": ({}, ORGANISER),
    "set_notice": ({"text": "Hello"}, ORGANISER),
    "import": ({"roster": CLASS}, ORGANISER),
    "join_code": (lambda role, seen: {"code": seen["import"]["people"][0]["code"]}, ANYONE),
    "join": (lambda role, seen: seen["import"]["people"][ROLES.index(role)], ANYONE),
    "add": ({"name": "Late Entrant"}, ORGANISER),
    "accounts": ({}, ORGANISER),
    "extend": ({"name": "ada"}, ORGANISER),
    "reveal": ({}, ORGANISER),
    "marks": (GAME, ORGANISER),
    "export": ({}, ORGANISER),
    "similar": (GAME, ORGANISER),
    "enter": ({**BOT, "owner": "ada", "source": SPINNER}, ORGANISER),
    "house": (GAME, ORGANISER),
    "suspend": ({"name": "new-other"}, ORGANISER),
    "rename": ({"name": "new-other", "to": "renamed"}, ORGANISER),
    "erase": ({"name": "renamed"}, ORGANISER),
    "reset_token": ({"name": "ada"}, ORGANISER),
}


def stage(serve, **config):
    """A contest that has had a tournament, and each role's token."""
    contest = serve(games={"pebbles": {"file": str(OWN_GAMES / "pebbles.lua")}}, **config)
    ada, bo = contest.register("ada"), contest.register("bo")
    contest.submit(bo, "Spinner", SPINNER)
    contest.submit(ada, "Leaky", LEAKY)
    contest.run()
    member = join(
        contest, admin(contest, "add", name="A Member", team="ada", join=True)["people"][0]
    )
    return contest, dict(zip(ROLES, ("", bo, ada, member, contest.admin)))


def over_tcp(contest, op, token, request):
    return contest.ask(op, token=token, **request)


def over_http(contest, op, token, request):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return json.loads(contest.fetch(f"/api/v1/{op}", request, **headers).body)


def test_the_table_has_every_operation(serve):
    message = serve().refusal("dance")["message"]
    assert set(message.split("the operations are ")[1].split(", ")) == set(TABLE)


@pytest.mark.parametrize("ask", [over_tcp, over_http])
def test_every_operation_as_each_role(serve, ask):
    contest, tokens = stage(serve)
    contest.restart(jobs=0)  # so that a tournament is still there to be cancelled
    seen = {}
    for op, (request, outcomes) in TABLE.items():
        for role, outcome in zip(ROLES, outcomes):
            fields = request(role, seen) if callable(request) else request
            reply = ask(contest, op, tokens[role], fields)
            assert ("ok" if reply["ok"] else reply["error"]["code"]) == outcome, (op, role, reply)
            if reply["ok"]:
                seen[op] = reply


def test_a_refused_change_changes_nothing(serve):
    contest, tokens = stage(serve)
    before = contest.ok("bot", **BOT)
    for op in ("submit", "withdraw", "disqualify", "reset_token"):
        for role in ("nobody", "other"):
            contest.refusal(op, token=tokens[role], **TABLE[op][0])
    assert contest.ok("bot", **BOT) == before
    assert contest.ok("account", token=tokens["owner"])["name"] == "ada"


def views(contest, token):
    """All that the operations which only look will say of Leaky."""
    match = next(contest.all_matches())["match"]
    requests = {op: TABLE[op][0] for op in ("bots", "bot", "provisional", "matches", "source")}
    requests |= {op: {"match": match} for op in ("match", "replay", "film")}
    requests["leaderboard"] = GAME
    return {op: contest.ask(op, token=token, **fields) for op, fields in requests.items()}


@pytest.mark.parametrize("open_source", [False, True])
def test_logs_and_errors_are_the_owners_alone_and_source_the_organisers_too(serve, open_source):
    contest, tokens = stage(serve, open_source=open_source)
    for role, token in tokens.items():
        seen = views(contest, token)
        telling = {op for op, reply in seen.items() if SECRET in json.dumps(reply)}
        (leaky,) = [bot for bot in seen["match"]["match"]["bots"] if bot["name"] == "Leaky"]
        assert SECRET.encode() not in base64.b64decode(seen["replay"]["replay"])
        may_read_source = open_source or role in ("owner", "member", "organiser")
        assert seen["bot"]["may_read_source"] == may_read_source
        assert seen["bot"]["provisional"] == "finished"
        if role in ("owner", "member"):
            assert telling == {"bot", "provisional", "match", "film", "source"}
            assert f"{SECRET} logged" in leaky["log"]
            assert "Leaky.lua:5" in leaky["forfeit"]["message"]
        else:
            assert telling == ({"source"} if may_read_source else set()), role
            assert set(leaky) == {"name", "owner", "version", "steps", "forfeit"}
            assert "Leaky.lua" not in leaky["forfeit"]["message"]
            assert "problems" not in seen["bot"] and "problems" not in seen["provisional"]
    assert SECRET not in contest.log


def test_a_house_bots_source_log_and_problems_are_public(serve):
    games = {"spacewar": {"enabled": False}, "pacman": {"games": 1, "rules": {"max_ticks": 50}}}
    contest = serve(house_bots=True, games=games)
    starter = {"game": "pacman", "name": "Starter"}
    contest.settle()
    assert "getActions" in contest.ok("source", **starter)["source"]
    bot = contest.ok("bot", **starter)
    assert bot["may_read_source"] and bot["provisional"] is None
    assert contest.ok("bot", **starter)["problems"]["errors"] == 0
    match = contest.ok("match", match=next(contest.all_matches("pacman"))["match"])["match"]
    assert all("log" in bot for bot in match["bots"])
    for token in (contest.register("ada"), contest.admin):
        error = contest.refusal("withdraw", token=token, **starter)
        assert error["code"] == "forbidden"


def test_a_token_in_an_address_is_ignored(serve):
    contest, tokens = stage(serve)
    path, token = "/api/v1/games/spacewar/source?name=Leaky", tokens["owner"]
    assert contest.fetch(f"{path}&token={token}").status == 401
    assert contest.fetch(path, Authorization=f"Bearer {token}").body.decode() == LEAKY
