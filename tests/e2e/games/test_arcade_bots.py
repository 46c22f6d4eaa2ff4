"""What each of the Arcade's games gives a bot's author."""

import pytest
from harness import koth, koth_json

pytestmark = pytest.mark.parametrize("game", ["guess", "echo", "sprint", "stickman", "smash"])

LISTER = """local seen = {}
function getActions(g)
  for name in pairs(g) do
    if not seen[name] then seen[name] = true print(name) end
  end
  return 1
end"""


def test_the_starter_and_its_editor_files_fit_what_a_bot_sees(game, tmp_path, write_bot):
    koth("new", game, tmp_path / "Mine.lua", "--editor")
    assert "Nothing is wrong" in koth("check", game, tmp_path / "Mine.lua").stdout
    log = koth_json("match", game, write_bot(LISTER), "Starter", "--seed", "7")["bots"][0]["log"]
    annotations = (tmp_path / ".koth" / f"{game}.lua").read_text()
    lines = annotations.partition(f"@class {game}.GameInfo")[2].splitlines()
    assert {line.split()[1].rstrip("?") for line in lines if "@field" in line} == set(log.split())


def test_a_replay_repeats_and_debugs(game, tmp_path):
    replay = tmp_path / "match.koth"
    rival = "Gambler" if game == "guess" else "Starter"
    played = koth_json("match", game, rival, "Champion", "--replay", replay)
    assert koth_json("replay", "verify", replay)["hash"] == played["hash"]
    assert koth_json("replay", "debug", replay, rival)["difference"] is None
