"""Bots of several files."""

import zipfile

import pytest
from harness import koth, koth_json
from spacewar import IDLE, match

VIPER = {
    "Viper.lua": 'local aim = require "lib.aim"\n'
    "function getActions(gameInfo)\n  local turn = aim.turn(gameInfo.frame)\n  return turn\nend\n",
    "lib/aim.lua": "local count = require('lib/count')\nlocal aim = {}\n"
    "function aim.turn(frame)\n  count.work()\n"
    '  return frame == 2000 and count.missing.x or "turn left"\nend\nreturn aim\n',
    "lib/count.lua": 'print("loaded")\nreturn {\n  work = function() for _ = 1, 500 do end end }',
}


def write(folder, files, encode=str.encode):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(encode(text))
    return folder / next(iter(files))


def read(folder):
    return {str(p.relative_to(folder)): p.read_text() for p in folder.rglob("*") if p.is_file()}


def test_three_files_go_from_check_through_submit_to_an_error_with_its_line(serve, tmp_path):
    bot = write(tmp_path / "mine", VIPER, lambda text: text.replace("\n", "\r\n").encode("utf-16"))
    [error] = koth_json("check", "spacewar", bot, expect=1)["errors"]
    assert error.startswith(f"{bot.parent}/lib/aim.lua:5: attempt to index")
    assert f"\n\t{bot}:3: in " in error

    contest = serve()
    contest.submit(contest.admin, "Idle", IDLE)
    contest.client("register", "ada")
    assert "lib/aim.lua:5: attempt" in contest.client("submit", "spacewar", bot, "--wait").stdout

    back = tmp_path / "back"
    for _ in range(2):
        contest.client("source", "spacewar", "Viper", "--out", back)
        assert read(back) == VIPER
    (tmp_path / "Viper.lua").write_text(contest.client("source", "spacewar", "Viper").stdout)
    for same in (back, tmp_path):
        again = contest.client("submit", "spacewar", same / "Viper.lua").stdout
        assert "This is the source of Viper version 1" in again

    (back / "Viper.lua").unlink()
    (back / "lib/count.lua").write_text("my work")
    refused = contest.client("source", "spacewar", "Viper", "--out", back, expect=1).stderr
    assert "lib/count.lua is there already" in refused
    assert read(back) == {"lib/aim.lua": VIPER["lib/aim.lua"], "lib/count.lua": "my work"}

    alone = {"game": "spacewar", "name": "Viper", "source": VIPER["Viper.lua"]}
    for op in ("submit", "try"):
        message = contest.refusal(op, token=contest.admin, **alone)["message"]
        assert message.startswith('Viper.lua:1: cannot require "lib.aim": the file lib/aim.lua')


def test_a_module_runs_once_pays_its_fuel_and_is_in_the_profile(tmp_path):
    files = {**VIPER, "Viper.lua": 'require "lib.count"\n' + VIPER["Viper.lua"]}
    bot = match(write(tmp_path, files), "Hyper", "--profile")["bots"][0]
    assert bot["log"].count("loaded") == 1 and 500 < bot["fuel_mean"] < 560
    top = bot["profile"][0]
    assert (top["function"], top["file"], top["line"]) == ("work", f"{tmp_path}/lib/count.lua", 3)


@pytest.mark.parametrize("long_one", ["Bot.lua", "a.lua"])
def test_fuel_is_the_same_when_one_file_must_be_counted_by_the_hook(tmp_path, long_one):
    """A small limit on memory leaves no room to put charges into a long file."""
    files = {
        "Bot.lua": 'local a = require "a" function getActions() for _ = 1, 900 do end a() end',
        "a.lua": "return function() for _ = 1, 900 do end end",
    }
    files[long_one] = "local _ = {" + "1," * 9000 + "}\n" + files[long_one]
    bot = match(write(tmp_path, files), "Hyper", "--limit", "memory=300000")["bots"][0]
    assert bot["forfeit"] is None and 1800 < bot["fuel_mean"] < 1840


@pytest.mark.parametrize(
    "files, cause",
    [
        ({"a.lua": '\nrequire "b.c"'}, 'a.lua:2: cannot require "b.c": there is no file b/c.lua'),
        (
            {"a.lua": 'require "b"', "b.lua": 'return function() require "a" end'},
            "a circle: a.lua requires b.lua requires a.lua",
        ),
        ({"a.lua": 'require "../secret"'}, '"../secret": a module must be inside'),
        ({"a.lua": 'require "/etc/secret"'}, '"/etc/secret": a module must be inside'),
        ({"a.lua": 'require "link"'}, "link.lua is reached by a link that leaves"),
        ({"a.lua": 'require "up.secret"'}, "up/secret.lua is reached by a link that leaves"),
        ({"a.lua": "\n\nreturn {"}, "a.lua:3: "),
        ({"a.lua": "-" * 5000}, "the limit is 4096"),
        ({"a.lua": "\n==> b.lua <==\n"}, "a.lua has other files joined to it"),
        ({"Bot.lua": "\n==> a.lua <==\n" * 2}, "Bot.lua has the file a.lua twice"),
        ({"a.lua": 'require("b" .. 1)'}, 'a.lua:1: the module "b1" did not come with this bot'),
    ],
)
def test_a_module_that_cannot_be_had_is_refused_by_name(tmp_path, files, cause):
    folder = write(tmp_path / "mine", {"Bot.lua": f'require "a"\n{IDLE}', **files}).parent
    write(tmp_path / "mine-too", {"secret.lua": "return 1"})
    (folder / "link.lua").symlink_to("../mine-too/secret.lua")
    (folder / "up").symlink_to("../mine-too")
    done = koth("check", "guess", "Bot.lua", "--limit", "source=4096", cwd=folder, expect=1)
    assert cause in done.stdout + done.stderr


@pytest.mark.parametrize(
    "opening",
    [
        'if require then require "debugger" end',
        'assert(not pcall(require, "bit"))',
        'local function require(name) return name end require "own"',
        '-- require "old"\nlocal t = { require = print } t.require "x"',
    ],
)
def test_a_bot_that_does_without_require_is_left_alone(write_bot, opening):
    assert match(write_bot(f"{opening}\n{IDLE}"), "Hyper")["bots"][0]["forfeit"] is None


ENTRIES = {
    "ada/bot.lua": 'return require "core"',
    "ada/core.lua": 'require "lib.util" return { getActions = function() end }',
    "ada/lib/util.lua": "return {}",
    "bo/Viper.lua": f'require "core"\n{IDLE}',
    "bo/core.lua": "return 1",
}


def test_a_module_in_an_entrants_folder_is_no_bot(serve, tmp_path):
    folder = write(tmp_path / "entries", ENTRIES).parents[1]
    for given, ada in ([folder], "ada"), ([folder / "ada", folder / "bo"], "bot"):
        done = koth("tournament", "guess", *given, "--games", 1, "--format", "csv")
        names = sorted(line.split(",")[1] for line in done.stdout.splitlines()[1:])
        assert names == ["Viper", ada] and "core" not in done.stderr and "util" not in done.stderr

    with zipfile.ZipFile(tmp_path / "entries.zip", "w") as archive:
        for path, text in ENTRIES.items():
            archive.writestr(path, text)
    contest = serve(jobs=0)
    for given in (folder, tmp_path / "entries.zip"):
        contest.client("admin", "enter", "spacewar", given, env={"KOTH_TOKEN": contest.admin})
        bots = contest.ok("bots", game="spacewar")["bots"]
        assert sorted((b["name"], b["version"]) for b in bots) == [("Viper", 1), ("ada", 1)]


def test_in_a_shared_folder_no_bot_takes_a_rival_out_or_gets_its_source(serve, tmp_path):
    folder = write(
        tmp_path / "all", {"bot.lua": 'require "bo"', "bo.lua": IDLE, "cy.lua": IDLE}
    ).parent
    board = koth_json("tournament", "guess", folder, "--games", 1)
    assert sorted(row["name"] for row in board["standings"]) == ["bo", "bot", "cy"]
    contest = serve(jobs=0)
    env = {"KOTH_TOKEN": contest.admin}
    said = contest.client("admin", "enter", "spacewar", folder, env=env, expect=1).stdout
    assert "bot.lua was refused: it requires another entry" in said and "bo by bo" in said


def test_similar_names_each_file_and_its_own_lines(serve, write_bot):
    shared = "".join(
        f"local v{i} = math.max({i}, math.min({i * i}, {i + 40})) * 2\n" for i in range(30)
    )
    contest = serve(jobs=0)
    contest.submit(contest.register("ada"), "One", f"{IDLE}\n\n{shared}")
    contest.submit(contest.register("bo"), "Two", f"{IDLE}\n==> lib/copy.lua <==\n\n{shared}")
    [pair] = contest.ok("similar", token=contest.admin, game="spacewar")["pairs"]
    parts = [pair["passages"][-1][side][-1] for side in ("a_parts", "b_parts")]
    assert [(part["file"], part["lines"][1]) for part in parts] == [
        (None, 33),
        ("lib/copy.lua", 31),
    ]
    words = ("admin", "similar", "spacewar", "One", "Two")
    shown = contest.client(*words, env={"KOTH_TOKEN": contest.admin}).stdout
    assert "    31  local v29 " in shown.split("Two version 1, lib/copy.lua\n")[1]
    given = write_bot(f'require "lib.other"\n{IDLE}\n{shared}', "given.lua")
    shown = contest.client(*words, "--ignore", given, env={"KOTH_TOKEN": contest.admin}).stdout
    assert "No shared code" in shown
