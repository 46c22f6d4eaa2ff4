"""The shipped snakes, against steps recorded from Battlesnake's standard rules.

A recording has a line of JSON for each step: the position `before`, the `moves`, and the position
`after`, before new food falls. KOTH_SNAKES_RECORDING names one, plain or gzipped, to use in place
of the sample.
"""

import gzip
import json
import os
from itertools import combinations
from pathlib import Path

import pytest
from harness import koth, koth_json
from own import says, shipped

SAMPLE = Path(__file__).with_name("snakes.jsonl")
STEPS_IN_A_FILE = 400  # a game's file may have 256 KiB
CAUSES = {
    None: None,
    "out-of-health": "starved",
    "wall-collision": "hit the wall",
    "snake-self-collision": "bit itself",
    "snake-collision": "hit a snake",
    "head-collision": "met head on",
}

# A game in which each step is one of the shipped game's, from a recorded position.
REPLAYER = """local snakes = (function() %s end)()
local cases, game = %s, { seats = 1 }
function game.start() return { done = 0, view = {} } end
function game.turn(s) if s.done < #cases then return { 1 } end end
function game.view(s) return s.view end
function game.score() return 0 end
function game.step(s)
  s.done = s.done + 1
  local bodies, health, food, moves = table.unpack(cases[s.done])
  local before = { bodies = bodies, health = health, food = food, size = 11, left = 9 }
  local state = snakes.imagine(before)
  snakes.step(state, moves)
  local after = { food = state.food, snakes = {} }
  for seat, move in ipairs(moves) do
    local out = state.out[seat] or { body = state.bodies[seat] }
    after.snakes[seat] = move and { body = out.body, health = state.health[seat], out = out.cause }
  end
  s.view = after
end
return game
"""

CIRCLER = """local turn, moves = 0, { "up", "right", "down", "left" }
function getActions() turn = turn + 1 return moves[turn % 4 + 1] end
"""


def read_steps(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        return [json.loads(line) for line in lines]


def cells(points):
    """A recording counts from 0, and the game from 1."""
    return [100 * (x + 1) + y + 1 for x, y in points]


def as_case(step):
    snakes = step["before"]["snakes"]
    return [
        [[] if snake["out"] else cells(snake["body"]) for snake in snakes],
        [snake["health"] for snake in snakes],
        cells(step["before"]["food"]),
        [move or False for move in step["moves"]],
    ]


def recorded_result(step):
    snakes = [
        (cells(after["body"]), after["health"], CAUSES[after["out"]])
        for before, after in zip(step["before"]["snakes"], step["after"]["snakes"])
        if not before["out"]
    ]
    return snakes, sorted(cells(step["after"]["food"]))


def played_result(view):
    snakes = [(each["body"], each["health"], each.get("out")) for each in view["snakes"] if each]
    return snakes, sorted(view["food"])


def watch(tmp_path, *words):
    """The spectator's view before each step of a match, and at its end."""
    trace = tmp_path / "trace.jsonl"
    koth("match", *words, "--trace", trace)
    return [json.loads(line)["state"]["view"] for line in trace.read_text().splitlines()]


def test_each_recorded_step_has_the_recorded_result(tmp_path):
    steps = read_steps(Path(os.environ.get("KOTH_SNAKES_RECORDING", SAMPLE)))
    assert steps
    source, replayer = Path(shipped("snakes")).read_text(), tmp_path / "replayer.lua"
    for first in range(0, len(steps), STEPS_IN_A_FILE):
        batch = steps[first:][:STEPS_IN_A_FILE]
        cases = json.dumps([as_case(step) for step in batch], separators=",:")
        replayer.write_text(REPLAYER % (source, cases.replace("[", "{").replace("]", "}")))
        views = watch(tmp_path, replayer, "Silent", "--seed=1")[1:]
        assert len(views) == len(batch)
        for line, (step, view) in enumerate(zip(batch, views), first + 1):
            assert played_result(view) == recorded_result(step), f"line {line}"


def test_the_sample_has_meals_every_way_out_and_both_ends_of_a_head_on_meeting():
    results = [recorded_result(step)[0] for step in read_steps(SAMPLE)]
    assert {cause for snakes in results for _, _, cause in snakes} == set(CAUSES.values())
    assert any(health == 100 for snakes in results for _, health, _ in snakes)
    meetings = {
        (a[2], b[2]) for snakes in results for a, b in combinations(snakes, 2) if a[0][0] == b[0][0]
    }
    assert meetings >= {("met head on", "met head on"), (None, "met head on")}


@pytest.mark.parametrize("seats, size", [(2, 11), (4, 11), (8, 11), (8, 7), (4, 12)])
def test_two_four_or_eight_snakes_start_in_like_places(tmp_path, seats, size):
    words = [shipped("snakes"), *["Silent"] * seats, f"--rule=size={size}", "--seed=1"]
    view = watch(tmp_path, *words)[0]
    heads = [body[0] for body in view["bodies"]]

    def distances(head, others):
        return sorted(abs(head // 100 - c // 100) + abs(head % 100 - c % 100) for c in others)

    outlooks = [(distances(head, heads), distances(head, view["food"])) for head in heads]
    assert outlooks == [outlooks[0]] * seats
    assert len({*heads, *view["food"]}) == 2 * seats + size % 2


def test_snakes_that_last_to_the_turn_limit_share_a_place_above_one_that_did_not(write_bot):
    biter = write_bot(says('gameInfo.left % 2 == 0 and "up" or "down"'), "Biter.lua")
    bots = [write_bot(CIRCLER), biter, write_bot(CIRCLER)]
    rules = ["--rule=turns=20", "--rule=food_chance=0", "--rule=size=25", "--seed=1"]
    match = koth_json("match", shipped("snakes"), *bots, *rules)
    assert (match["scores"], match["places"]) == ([1, 0, 1], [1, 3, 1])
    assert match["bots"][0]["steps"] == 20


def test_the_longer_snake_wins_at_the_turn_limit(write_bot):
    rules = ["--rule=turns=4", "--rule=food_chance=0", "--rule=size=25", "--seed=1"]
    match = koth_json("match", shipped("snakes"), write_bot(CIRCLER), "Starter", *rules)
    assert (match["scores"], match["places"]) == ([0, 0], [2, 1])


def test_food_fills_every_empty_cell_and_no_other(tmp_path):
    rules = ["--rule=size=7", "--rule=food=100", "--rule=turns=1", "--seed=1"]
    view = watch(tmp_path, shipped("snakes"), "Starter", "Starter", *rules)[-1]
    taken = {cell for body in view["bodies"] for cell in body}
    board = cells((x, y) for x in range(7) for y in range(7))
    assert sorted([*view["food"], *taken]) == board
