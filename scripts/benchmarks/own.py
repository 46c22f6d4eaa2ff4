"""Hosts' own games, beside the classic field."""

import json
import subprocess
import tempfile
from pathlib import Path

from local import classic_tournament, cpu_of_children
from rig import KOTH, ROOT, Figures

GAMES = ROOT / "config" / "games"

# Each differs, so that none is taken for a copy.
DROPPER = """function getActions(g)
  for _ = 1, COUNT do math.random() end
  return g.moves[math.random(#g.moves)]
end"""
PRISONERS = ["TitForTat", "Defector", "Cooperator", "Alternator", "Pavlov", "Grudger"]


def matches_a_cpu_second(game: str, bots: list[str], games: int) -> float:
    """Over all the processes of a whole tournament."""
    before = cpu_of_children()
    words = ["tournament", str(GAMES / game), *bots, f"--games={games}", "--jobs=1", "--json"]
    board = json.loads(subprocess.check_output([KOTH, *words]))
    return float(board["matches"] / (cpu_of_children() - before))


def own() -> Figures:
    classic = classic_tournament("--jobs=1", "--games=5")[1]
    dilemmas = matches_a_cpu_second("dilemma.lua", PRISONERS, 100)
    with tempfile.TemporaryDirectory() as folder:
        for count in range(4):
            Path(folder, f"Dropper{count}.lua").write_text(DROPPER.replace("COUNT", str(count)))
        connect4 = matches_a_cpu_second("connect4.lua", [folder], 600)
    return {
        "the classic field, matches a CPU-second": classic,
        "200-turn dilemmas a CPU-second": dilemmas,
        "  times the classic field": dilemmas / classic,
        "games of Connect Four a CPU-second": connect4,
        "  times the classic field, too": connect4 / classic,
    }
