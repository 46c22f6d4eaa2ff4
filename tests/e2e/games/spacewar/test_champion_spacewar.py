"""The Spacewar champion beats the classic field, and sparring partners of unlike styles."""

import pytest
from harness import ROOT, koth_json
from spacewar import CLASSIC

CHAMPION = ROOT / "bots" / "spacewar" / "Champion.lua"
SPARRING = ROOT / "tests" / "e2e" / "games" / "spacewar"
MARKSMAN = SPARRING / "Marksman.lua"
STRONG_PARTNERS = ["Gunner", "Rusher", "Searcher", "Sniper", "Veteran"]

# Every new server and every submission plays the champion many times, so it must stay light.
MOST_MEAN_FUEL = 12_000


def assert_champion_wins(opponent, seat, seed):
    bots = [CHAMPION, opponent] if seat == 0 else [opponent, CHAMPION]
    result = koth_json("match", "spacewar", *bots, "--seed", seed)
    for bot in result["bots"]:
        assert (bot["forfeit"], bot["errors"], bot["skipped"]) == (None, 0, 0)
    assert result["winner"] == seat, result["scores"]
    assert result["bots"][seat]["fuel_mean"] <= MOST_MEAN_FUEL


@pytest.mark.parametrize("number, name", enumerate(sorted(p.stem for p in CLASSIC.glob("*.lua"))))
def test_the_champion_beats_each_classic_bot(number, name):
    assert_champion_wins(name, number % 2, name)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_champion_beats_a_bot_that_leads_and_dodges(seat):
    assert_champion_wins(MARKSMAN, seat, "sparring")


@pytest.mark.parametrize("number, name", enumerate(STRONG_PARTNERS))
def test_the_champion_beats_each_bot_that_uses_the_forward_model(number, name):
    assert_champion_wins(SPARRING / f"{name}.lua", number % 2, "sparring")


def test_the_sparring_partner_is_stronger_than_most_classic_bots():
    names = [path.stem for path in CLASSIC.glob("*.lua")]
    results = [koth_json("match", "spacewar", MARKSMAN, name, "--seed", name) for name in names]
    assert sum(result["winner"] == 0 for result in results) > len(names) / 2
