"""koth new --editor, and that its files and the reference describe what a real bot sees."""

import json
import re
import shutil
import subprocess

import pytest
from harness import ROOT, koth, koth_json

SURVEYOR = """
local function report(name, value)
  for key in pairs(value) do print(name, key) end
end
local isDone
function getActions(gameInfo)
  if isDone then return end
  isDone = true
  report("_G", _G)
  report("GameInfo", gameInfo)
  %s
end
"""
INNER_TABLES = {
    "spacewar": 'report("Missile", simulate():step("fire missile", {}).missiles[1])',
    "pacman": """report("Figure", gameInfo.pacman) report("Ghost", gameInfo.ghosts[1])
        report("Step", neighbours(gameInfo.pacman.x, gameInfo.pacman.y)[1])""",
}
FULLEST_RULES = {"spacewar": [], "pacman": ["--rule", "motion=pixel", "--rule", "max_ticks=9"]}
LUAS_OWN = set(
    """_G _VERSION assert collectgarbage coroutine error getmetatable ipairs math next pairs pcall
    print rawequal rawget rawlen rawset select setmetatable string table tonumber tostring type
    utf8 xpcall""".split()
)


@pytest.fixture(params=["spacewar", "pacman"])
def game(request, tmp_path):
    koth("new", request.param, tmp_path / "Mine.lua", "--editor")
    return request.param


@pytest.fixture
def annotations(game, tmp_path):
    return "".join(path.read_text() for path in (tmp_path / ".koth").iterdir())


@pytest.fixture
def seen(game, write_bot):
    """The keys of each table that a bot is given, by the name of its class."""
    bot = write_bot(SURVEYOR % INNER_TABLES[game])
    played = koth_json("match", game, bot, "Starter", *FULLEST_RULES[game])["bots"][0]
    assert played["first_error"] is None
    keys = {}
    for name, key in map(str.split, played["log"].splitlines()):
        keys.setdefault(name, set()).add(key)
    return keys


def test_editor_files_are_written_beside_the_bot_and_never_over_others(game, tmp_path):
    written = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*") if path.is_file()}
    settings = {".luarc.json", ".luacheckrc", ".koth/common.lua", f".koth/{game}.lua"}
    assert written == settings | {"Mine.lua"}
    (tmp_path / ".luarc.json").write_text("mine")
    (tmp_path / ".luacheckrc").unlink()
    assert "Kept" in koth("new", game, tmp_path / "Second.lua", "--editor").stdout
    assert (tmp_path / ".luarc.json").read_text() == "mine" and (tmp_path / ".luacheckrc").exists()


def test_annotations_name_exactly_the_fields_that_a_bot_sees(annotations, seen):
    classes = {}
    pattern = r"---@class \w+\.(\w+)(?:: \w+\.(\w+))?\n((?:---@field.*\n)+)"
    for name, parent, fields in re.findall(pattern, annotations):
        classes[name] = set(re.findall(r"@field (\w+)", fields)) | classes.get(parent, set())
    del seen["_G"]
    assert classes == seen


def test_settings_and_reference_name_exactly_the_globals(game, annotations, seen, tmp_path):
    declared = set(re.findall(r"^(?:function )?(\w+)(?:\(| =)", annotations, re.MULTILINE))
    assert declared == seen["_G"] - LUAS_OWN - {"getActions"}
    allowed = re.search(r"read_globals = {(.*?)}", (tmp_path / ".luacheckrc").read_text(), re.S)
    assert set(re.findall(r"\w+", allowed[1])) == declared
    disabled = json.loads((tmp_path / ".luarc.json").read_text())["runtime.builtin"]
    assert set(disabled) == {"debug", "io", "os", "package"} and not seen["_G"] & set(disabled)

    rows = re.findall(
        r"^\| (.*) \| (all|Spacewar|Pac-Man) \|", (ROOT / "docs" / "bots.md").read_text(), re.M
    )
    cells = (cell for cell, where in rows if where.lower().replace("-", "") in ("all", game))
    assert set(re.findall(r"`(\w+)", " ".join(cells))) == seen["_G"] | {"setup"}


def test_annotated_actions_and_methods_are_the_games_own(game, annotations, write_bot):
    actions = re.findall(r'"(.*?)"', re.search(r"@alias \w+\.Action (.*)", annotations)[1])
    rules = (ROOT / "docs" / f"{game}.md").read_text()
    if game == "spacewar":
        listed = re.findall(r"^\| `(.*?)`", rules.split("## Actions")[1].split("##")[0], re.M)
    else:
        listed = re.findall(r"`(\w+)`", re.search("its first (.*) is the command", rules)[1])
    assert actions == listed

    methods = re.findall(r"function Simulation:(\w+)", annotations)
    assert sorted(methods) == ["copy", "isOver", "reset", "step"]
    calls = "".join(f"simulate():{method}()\n" for method in methods)
    source = f'{calls} return {{ {", ".join(map(json.dumps, actions))} }}'
    bot = write_bot(f"function getActions() {source} end")
    found = koth_json("check", game, bot)
    assert not [warning for warning in found["warnings"] if "ignored" in warning]


@pytest.mark.skipif(not shutil.which("luacheck"), reason="luacheck is not installed")
def test_luacheck_passes_the_starter_and_flags_what_the_sandbox_lacks(game, tmp_path, write_bot):
    def luacheck():
        words = ["luacheck", "--no-color", "."]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)

    assert luacheck().returncode == 0
    write_bot("function getActions() return os.clock() end")
    assert "undefined variable 'os'" in luacheck().stdout
