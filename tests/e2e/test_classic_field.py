"""The house bots for Spacewar play as the contest's entries did."""

import pytest
from harness import koth_json
from spacewar import CLASSIC, match

NAMES = sorted(path.stem for path in CLASSIC.glob("*.lua"))


@pytest.mark.parametrize("name", [*NAMES, "Starter"])
def test_a_house_bot_plays_both_seats_without_a_fault(name):
    for bot in match(name, name)["bots"]:
        assert (bot["forfeit"], bot["errors"], bot["skipped"], bot["log"]) == (None, 0, 0, "")


def test_the_strongest_and_weakest_of_the_contest_keep_their_places():
    board = koth_json("tournament", "spacewar", CLASSIC, "--games", "1", "--seed", "7")
    by_points = sorted(board["standings"], key=lambda bot: bot["wins"] - bot["losses"])
    names = [bot["name"] for bot in by_points]
    assert len(names) == 14
    assert names[0] == "Hyper"
    assert {"EdgeCase", "SunAvoider"} <= set(names[-4:])
