"""Écho Labyrinthe through the commands and the server."""

import json
import math

from harness import ROOT, koth_json
from live import Game


def test_the_house_bots_rank_in_order_with_few_draws():
    board = koth_json("tournament", "echo", "house", "--games", 5, "--seed", "order")
    assert [row["name"] for row in board["standings"]] == ["Champion", "Wary", "Hasty", "Starter"]
    assert sum(row["draws"] for row in board["standings"]) / 2 < 0.05 * board["matches"]


def test_a_bot_that_never_pings_sees_nothing_and_has_no_forward_model(write_bot):
    bot = write_bot(
        """function getActions(g)
          if table.concat(g.cells):find("[^?]") or g.enemies[1] then print("a glimpse") end
          if g.step == 59 then simulate() end
          return { "right", "down" }
        end"""
    )
    played = koth_json("match", "echo", bot, "--rule", "max_seconds=2", "--seed", "1")["bots"][0]
    assert played["steps"] == 60 and "a glimpse" not in played["log"]
    assert "this game has no forward model" in played["first_error"]


def test_a_contest_ranks_a_submitted_bot(serve):
    contest = serve("--game", "echo", games={"echo": {"games": 2, "rules": {"max_seconds": 5}}})
    contest.submit(contest.admin, "Walker", (ROOT / "bots/echo/Wary.lua").read_text(), "echo")
    contest.submit(contest.admin, "Still", "function getActions() end", "echo")
    contest.run("echo")
    assert [row["name"] for row in contest.leaderboard("echo")["standings"]] == ["Walker", "Still"]


def test_a_live_player_is_sent_only_what_a_ping_reveals(serve):
    game = Game(serve(), "echo", rules={"max_seconds": 2})
    game.pause()
    game.steer("ping")
    game.pause(False)
    *events, (_, ending) = game.to_the_end()
    opening = game.opening["run"]
    assert {name for name, _ in events} == {"scene"} and opening["stage"]["maze"] is None
    assert "seed" not in json.dumps(game.opening)

    scenes = opening["scenes"] + [scene for _, scene in events]
    [pinged] = [step for step, scene in enumerate(scenes) if scene["ping"]]
    for step, scene in enumerate(scenes):
        is_flash = 0 <= step - pinged < 9
        assert (scene["exitShows"], scene["unseen"]) == (is_flash, [])
        assert len(scene["enemies"]) == (3 if is_flash else 0)

    maze = game.contest.ok("film", replay=ending["replay"])["film"]["runs"][0]["stage"]["maze"]
    for row, cells in enumerate(scenes[pinged]["ping"]["cells"]):
        for column, cell in enumerate(cells):
            is_near = math.hypot(row - 1, column - 1) * 600 / 17 <= 110
            assert cell == (maze[row][column] if is_near else "?")
