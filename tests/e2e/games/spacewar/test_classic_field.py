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


# Work on speed must leave these alone. Only new rules, a new sandbox or a changed bot may move one.
HASHES = {
    ("AttackAndComeBack", "DangitBobby"): "af38163d9bdd0ad3",
    ("DangitBobby", "EdgeCase"): "f0667d3781dd5898",
    ("EdgeCase", "Engineer"): "a9aa09f314248582",
    ("Engineer", "FullSpeedAhead"): "edbb0f3ab4c99752",
    ("FullSpeedAhead", "Hyper"): "f52c271528705838",
    ("Hyper", "Kamikaze"): "9c90edc8eab64101",
    ("Kamikaze", "OpponentDodger"): "15b6bb8a97fe102a",
    ("OpponentDodger", "PanicAttack"): "213c2b0f9a257fcc",
    ("PanicAttack", "RandUmmm"): "80504e7c8956a8e3",
    ("RandUmmm", "RighthandedSpasms"): "6a3077834066bea0",
    ("RighthandedSpasms", "SprayAndPray"): "0cf3616e1cceab08",
    ("SprayAndPray", "SunAvoider"): "de093dec48981c77",
    ("SunAvoider", "UhhIDKWhatToCallThisBot"): "04ea90b03a706ac1",
    ("UhhIDKWhatToCallThisBot", "AttackAndComeBack"): "2be7bd065f23ba9e",
}


@pytest.mark.parametrize("pair", HASHES, ids="-".join)
def test_a_classic_match_keeps_its_hash(pair):
    assert match(*pair)["hash"][:16] == HASHES[pair]
