"""Stickman Fight through the commands and the server."""

import pytest
from harness import OTHER_LIBM, ROOT, koth, koth_json
from live import Game

SEATS = """local me, foe
function setup(team) me, foe = team, team == "orange" and "blue" or "orange" end
"""

# Each is the body of getActions(g).
BLIND = {
    "Still": "home = home or {g[me].torso.x, g[me].torso.y} return home",
    "Spinner": """local side, angle = me == "orange" and -1 or 1, 0.13 * g.step
        return {8 + side * (1 + 1.5 * math.cos(angle)), 4.5 + 1.5 * math.sin(angle)}""",
    "Rusher": "return {g[foe].torso.x, g[foe].torso.y}",
}

FORESEER = """for name, value in pairs(future and future[me] or {}) do
      for key, number in pairs(type(value) == "table" and value or {}) do
        assert(g[me][name][key] == number and g[foe][name][key] == future[foe][name][key])
      end
    end
    assert(not future or future[foe].health == g[foe].health and future.stepsLeft == g.stepsLeft)
    local target = {6 + 2 * math.cos(g.step / 7), 4.5 + 2 * math.sin(g.step / 7)}
    future = (future and future:reset() or simulate()):step(target, {8, 4})
    return target"""


def bot(body):
    return f"{SEATS}function getActions(g)\n{body}\nend\n"


def house_bot(name):
    return (ROOT / "bots" / "stickman" / f"{name}.lua").read_text()


def test_the_house_bots_rank_in_order():
    words = ["house", "--games", "2", "--seed", "order"]
    standings = koth_json("tournament", "stickman", *words)["standings"]
    assert [row["name"] for row in standings] == ["Champion", "Fencer", "Windmill", "Starter"]


@pytest.mark.parametrize(
    "name, seat, weapon", [("Still", 0, "sword"), ("Spinner", 1, "sword"), ("Rusher", 0, "pistol")]
)
def test_the_champion_beats_a_bot_that_stands_spins_or_rushes(write_bot, name, seat, weapon):
    bots = [write_bot(bot(BLIND[name]))]
    bots.insert(seat, "Champion")
    result = koth_json("match", "stickman", *bots, "--seed", name, "--rule", f"weapon={weapon}")
    assert [(each["errors"], each["skipped"]) for each in result["bots"]] == [(0, 0), (0, 0)]
    assert result["winner"] == seat


def test_a_fight_is_the_same_in_any_process_with_either_maths_library():
    words = ["match", "stickman", "Fencer", "Windmill", "--seed"]
    hashes = {koth_json(*words, "7", env=env)["hash"] for env in ({}, OTHER_LIBM)}
    assert len(hashes) == 1 and koth_json(*words, "8")["hash"] not in hashes


def test_the_forward_model_foresees_each_step_of_a_whole_fight(write_bot):
    bots = [write_bot(bot(FORESEER), "Foreseer.lua"), write_bot(bot("return {8, 4}"))]
    result = koth_json("match", "stickman", *bots, "--seed", "1")
    assert (result["bots"][0]["first_error"], result["scores"][1]) == (None, 0)


def test_the_weapon_is_the_one_asked_for_or_else_comes_from_the_seed(write_bot):
    teller = write_bot(bot("if g.step == 0 then print(g.weapon) end"))

    def weapons(*rule):
        words = ["match", "stickman", teller, "Windmill", *rule, "--seed"]
        return {koth_json(*words, seed)["bots"][0]["log"].strip() for seed in "abcdef"}

    assert weapons() == {"sword", "pistol"}
    assert weapons("--rule", "weapon=pistol") == {"pistol"}


def test_check_tells_of_a_target_with_one_number(write_bot):
    checked = koth("check", "stickman", write_bot(bot("return {8}")))
    assert "a target needs both an x and a y" in checked.stdout


def test_a_contest_ranks_a_submitted_bot(serve):
    contest = serve("--game", "stickman", games={"stickman": {"games": 1}})
    contest.submit(contest.admin, "Whirler", house_bot("Windmill"), "stickman")
    contest.submit(contest.admin, "Still", bot(BLIND["Still"]), "stickman")
    contest.run("stickman")
    standings = contest.leaderboard("stickman")["standings"]
    assert [row["name"] for row in standings] == ["Whirler", "Still"]


def test_a_live_target_holds_until_the_player_lets_go(serve):
    game = Game(serve(), "stickman", opponent="Starter")
    game.steer(1.5, 8)
    game.until(lambda scene: scene["fighters"][0]["joints"][3] > 7)
    game.steer()
    game.until(lambda scene: scene["fighters"][0]["joints"][3] < 3)
    game.close()
