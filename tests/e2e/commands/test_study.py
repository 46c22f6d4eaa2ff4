"""Learning from a recorded match: its trace, one decision of it, and fetching many."""

import json

import pytest
from contest import LOSER, SPINNER, quitter
from harness import koth, koth_json
from own import adder, says, shipped
from spacewar import IDLE, acting, match


@pytest.mark.parametrize(
    "game, bots",
    [
        ("spacewar", ["Engineer", "Hyper"]),
        ("guess", ["Gambler", "Starter"]),
        (shipped("liars-dice"), ["Junk", "Imaginer"]),
    ],
)
def test_a_trace_from_a_replay_is_the_matchs_own(tmp_path, game, bots):
    replay, own, verified, debugged = (tmp_path / name for name in "rabc")
    koth("match", game, *bots, "--seed", 7, "--replay", replay, "--trace", own)
    koth("replay", "verify", replay, "--trace", verified)
    koth("replay", "debug", replay, bots[0], "--trace", debugged)
    assert own.read_bytes() == verified.read_bytes() == debugged.read_bytes() != b""
    assert "is the replay" in koth("replay", "verify", replay, "--trace", replay, expect=2).stderr


THINKER = """local function think(n) for _ = 1, n do end end
local function idle() for _ = 1, 3000 do end end
function getActions(gameInfo)
  print("frame", gameInfo.frame)
  if gameInfo.frame == 70 then think(20000) return { "turn right", "fire" } end
  idle()
  return gameInfo.frame == 71 and gameInfo.missing.x or "hyperspace"
end
"""


def test_one_decision_is_shown_in_the_recorded_position_whatever_the_bot_did_before(
    write_bot, tmp_path
):
    replay, trace = tmp_path / "replay", tmp_path / "trace"
    rival = write_bot(quitter(100), "Rival.lua")
    match(rival, write_bot(acting('"turn left"')), "--replay", replay, "--trace", trace)
    bot = write_bot(THINKER)
    decision = koth_json("replay", "debug", replay, bot, "--step", 70)["decision"]
    state = json.loads(trace.read_text().splitlines()[70])["state"]
    assert decision["saw"].keys() == state.keys() and state["blue_rot"] != 0
    assert all(decision["saw"][key] == pytest.approx(state[key]) for key in ("blue_x", "blue_rot"))
    assert (decision["log"], decision["returned"]) == ("frame\t70\n", ["turn right", "fire"])
    assert (decision["recorded"], decision["now"]) == (["turn left"], ["turn right"])
    assert 'did you mean "fire missile"' in decision["warnings"][0] and decision["error"] is None
    assert 20000 <= decision["fuel"] < 20300 and decision["profile"][0]["function"] == "think"
    assert "idle" not in [row["function"] for row in decision["profile"]]

    shown = koth("replay", "debug", replay, bot, "--step", 71).stdout
    assert "  frame = 71\n" in shown and f"{bot}:7: attempt to index" in shown and "idle" in shown
    assert (
        "there is no frame 101"
        in koth("replay", "debug", replay, bot, "--step", 101, expect=1).stderr
    )
    last = koth_json("replay", "debug", replay, rival, "--step", 99)["decision"]
    assert last["forfeit"] and last["recorded"] == last["now"]


def test_a_decision_in_a_hosts_game_shows_only_its_seats_view(write_bot, tmp_path):
    game = adder(
        turn="if s.left > 0 then return {s.left % 2 + 1} end", view="return {s.sums[seat]}"
    )
    bots = write_bot(says(3), "A.lua"), write_bot(says(2), "B.lua")
    koth("match", write_bot(game, "adder.lua"), *bots, "--replay", tmp_path / "r")
    decision = koth_json("replay", "debug", tmp_path / "r", bots[1], "--step", 2)["decision"]
    assert decision["saw"] == {"1": 2, "moves": [1, 2, 3], "seat": 2, "seats": 2}
    assert (decision["returned"], decision["recorded"]) == (2, [2])
    refused = koth("replay", "debug", tmp_path / "r", bots[1], "--step", 1, expect=1)
    assert "B has no turn in" in refused.stderr


def test_matches_fetches_every_replay_that_it_lists(serve, write_bot, tmp_path):
    contest = serve()
    for name, source in ("A", SPINNER), ("B", LOSER), ("C", IDLE):
        contest.submit(contest.admin, name, source)
    contest.run()
    folder = tmp_path / "new" / "losses"
    words = ("matches", "spacewar", "B", "--out", folder, "--json")
    listed = json.loads(contest.client(*words).stdout)["matches"]
    assert {str(path) for path in folder.iterdir()} == {row["replay"] for row in listed} - {None}
    assert [row["replay"] is not None for row in listed] == [row["played"] for row in listed]
    row = next(row for row in listed if row["played"])
    ranked = contest.ok("match", match=row["match"])["match"]
    assert koth_json("replay", "verify", row["replay"])["hash"] == ranked["hash"]

    koth("tournament", "guess", "Starter", "Gambler", "--games", 1, "--out", tmp_path / "site")
    koth("matches", "guess", "--from", tmp_path / "site", "--out", tmp_path / "local")
    assert len(list((tmp_path / "local").glob("*.koth"))) == 2
