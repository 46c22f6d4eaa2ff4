"""Cyber Sprint through the commands and the server."""

import base64

from harness import ROOT, koth, koth_json
from live import Game

FORESEER = """local future
function getActions(g)
  if future then
    for _, name in ipairs({ "x", "y", "yv", "pose", "score", "passed", "starsTaken" }) do
      assert(future[name] == g[name], name)
    end
  end
  local move = hurdle(g)
  future = (future and future:reset() or simulate()):step(move)
  return move
end"""


def hurdler():
    return (ROOT / "bots" / "sprint" / "Hurdler.lua").read_text()


def test_the_house_bots_rank_in_order_and_never_draw():
    words = ["house", "--games", 3, "--seed", "order"]
    standings = koth_json("tournament", "sprint", *words)["standings"]
    assert [row["name"] for row in standings] == ["Champion", "Magpie", "Hurdler", "Starter"]
    assert not any(row["draws"] for row in standings)


def test_the_forward_model_foresees_each_step_of_a_whole_run(write_bot):
    bot = write_bot(hurdler().replace("getActions", "hurdle") + FORESEER)
    played = koth_json("match", "sprint", bot, "--seed", "1")["bots"][0]
    assert (played["steps"], played["first_error"]) == (180 * 60, None)


def test_a_contest_ranks_a_submitted_bot(serve):
    rules = {"max_seconds": 20}
    contest = serve("--game", "sprint", games={"sprint": {"games": 2, "rules": rules}})
    contest.submit(contest.admin, "Leaper", hurdler(), "sprint")
    contest.submit(contest.admin, "Idle", "function getActions() end", "sprint")
    contest.run("sprint")
    assert [row["name"] for row in contest.leaderboard("sprint")["standings"]] == ["Leaper", "Idle"]


def test_a_live_jump_counts_once_at_the_step_that_the_player_saw(serve):
    game = Game(serve(), "sprint", rules={"max_seconds": 3})
    game.until(lambda scene: scene["step"] == 12)
    game.pause()
    now = 12 + len(game.until_still())
    game.steer("jump", step=now - 12)
    game.pause(False)
    assert game.next() == ("rewind", {"step": now - 12})
    poses = [scene["pose"] for _, scene in game.to_the_end()[:-1]]
    assert poses == ["jumping"] * 43 + ["running"] * (len(poses) - 43)


def test_the_longest_run_can_be_watched_and_a_usual_one_is_under_2_mb_as_sent(serve, tmp_path):
    longest = ["--rule", "max_seconds=1200", "--html", tmp_path / "run.html"]
    assert koth_json("match", "sprint", "Hurdler", *longest)["bots"][0]["steps"] == 1200 * 60
    koth("match", "sprint", "Hurdler", "--replay", tmp_path / "run.koth")
    asked = {"replay": base64.b64encode((tmp_path / "run.koth").read_bytes()).decode()}
    response = serve().fetch("/api/v1/film", asked, Accept_Encoding="gzip")
    assert response.status == 200 and len(response.body) < 2e6
