"""The Pac-Man champion clears mazes, outscores Hunter, and keeps to its fuel under every rule."""

import json

import pytest
from harness import koth_json

MOST_FOR_A_CHAIN = 200 + 400 + 800 + 1600


@pytest.fixture
def play(tmp_path):
    """Returns a function that gives the states of the champion's run, which must be faultless."""

    def run(*flags, seed=7, **options):
        trace = tmp_path / "trace"
        rules = [word for name, value in options.items() for word in ("--rule", f"{name}={value}")]
        match = ["match", "pacman", "Champion", "--seed", seed, "--trace", trace]
        [bot] = koth_json(*match, *rules, *flags)["bots"]
        assert (bot["forfeit"], bot["errors"], bot["skipped"]) == (None, 0, 0)
        return [json.loads(line)["state"] for line in trace.read_text().splitlines()]

    return run


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_it_clears_a_generated_maze_and_outscores_hunter(play, seed):
    end = play(seed=seed)[-1]
    [hunter] = koth_json("match", "pacman", "Hunter", "--seed", seed)["scores"]
    assert (end["dotsLeft"], end["lives"]) == (0, 3)
    assert end["score"] > hunter


@pytest.mark.parametrize(
    "option", [{"arcade": "true"}, {"motion": "pixel"}, {"maze": "small"}, {"maze": "crossroads"}]
)
def test_it_clears_each_variant_and_eats_ghosts_on_the_way(play, option):
    states = play(**option)
    assert (states[-1]["dotsLeft"], states[-1]["lives"]) == (0, 3)
    assert states[-1]["score"] > 10 * states[0]["dotsLeft"] + MOST_FOR_A_CHAIN


@pytest.mark.parametrize("motion", ["tile", "pixel"])
def test_in_a_maze_too_large_to_clear_it_eats_on_most_ticks(play, motion):
    ticks = 200
    states = play(maze="city", motion=motion, max_ticks=ticks)
    assert states[-1]["lives"] == 3
    assert states[0]["dotsLeft"] - states[-1]["dotsLeft"] > ticks / 2


def test_on_a_tenth_of_the_fuel_it_searches_less_and_still_clears(play):
    assert play("--limit", "fuel=100000", "--limit", "bank=500000")[-1]["dotsLeft"] == 0
