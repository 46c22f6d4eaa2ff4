"""What earlier versions stored must still open. A fixture is never written again."""

import re

import pytest
from harness import ROOT, koth, koth_json

REPLAYS = ROOT / "tests" / "fixtures" / "replays"


def test_every_version_of_every_games_rules_has_a_replay():
    versions = re.findall(r"(\w+) rules (\d+)", koth("--version").stdout)
    assert versions
    for game, newest in versions:
        for version in range(1, int(newest) + 1):
            assert (REPLAYS / f"{game}-{version}.koth").exists()


@pytest.mark.parametrize("replay", sorted(REPLAYS.iterdir()), ids=lambda path: path.stem)
def test_a_stored_replay_still_verifies(replay):
    assert koth_json("replay", "verify", replay)["seed"] == "fixture"
