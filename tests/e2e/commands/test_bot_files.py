"""The forms, encodings and names in which a bot's file may come."""

import codecs

import pytest
from harness import koth, koth_json
from spacewar import BROKEN, IDLE, acting, match, traced_match

LARGEST_SOURCE = 1 << 20

SETUP = "(team) return { team = team } end\n"
DECIDE = "(gameInfo, botVars) if gameInfo.frame == 0 then print(botVars.team) end end\n"
FORMS = {
    "globals": f"function setup{SETUP}function getActions{DECIDE}",
    "contest names": f"function Any_Name_setup{SETUP}function Any_Name_getActions{DECIDE}",
    "returned table": f"return {{ setup = function{SETUP}, getActions = function{DECIDE} }}",
    "module": f"local m = {{}}\nfunction m.setup{SETUP}function m.getActions{DECIDE}return m",
}

# Line 3 raises an error in the first frame.
TEXT = "-- café\nfunction getActions(gameInfo)\n  if gameInfo.frame == 0 then error('é') end\nend\n"
WINDOWS_TEXT = TEXT.replace("\n", "\r\n")
SCRIPT_TEXT = TEXT.replace("-- café", "#!/usr/bin/env lua")
ENCODINGS = {
    "UTF-8": TEXT.encode(),
    "no last newline": TEXT.rstrip().encode(),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "CRLF": WINDOWS_TEXT.encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "#! line": SCRIPT_TEXT.encode(),
    "mark, #! line and CRLF": SCRIPT_TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16 LE": codecs.BOM_UTF16_LE + WINDOWS_TEXT.encode("utf-16-le"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + WINDOWS_TEXT.encode("utf-16-be"),
    "UTF-32": WINDOWS_TEXT.encode("utf-32"),
    "a Latin-1 comment": TEXT.encode().replace("café".encode(), "café".encode("latin-1")),
}


def padded(size):
    return IDLE + "-" * (size - len(IDLE))


def names(*bots, **options):
    return [bot["name"] for bot in match(*bots, **options)["bots"]]


@pytest.mark.parametrize("source", FORMS.values(), ids=FORMS)
def test_every_form_of_bot_has_both_functions_called(write_bot, source):
    bot = match(write_bot(source), "Hyper")["bots"][0]
    assert (bot["forfeit"], bot["log"]) == (None, "red\n")


def test_without_setup_bot_vars_is_a_table(write_bot):
    bot = match(write_bot(acting("assert(type(botVars) == 'table') and nil")), "Hyper")["bots"][0]
    assert (bot["forfeit"], bot["errors"]) == (None, 0)


def test_two_contest_bots_in_one_file_are_refused_by_name(write_bot):
    both = write_bot("function A_getActions() end function B_getActions() end")
    message = match(both, "Hyper")["bots"][0]["forfeit"]["message"]
    assert "A_getActions" in message and "B_getActions" in message


@pytest.mark.parametrize(
    "returned, done",
    [
        ("", []),
        ("{}", []),
        ("'fire engine'", ["fire engine"]),
        ("{'fire missile', 'turn right'}", ["fire missile", "turn right"]),
        ("{'dance', 7, {}, 'turn left', 'turn left'}", ["turn left"]),
        ("{'turn left', 'fire engine', 'turn right'}", ["fire engine"]),
        ("{'fire engine', 'hyperspace'}", ["hyperspace"]),
    ],
)
def test_what_a_bot_returns_becomes_its_actions(tmp_path, write_bot, returned, done):
    result, lines = traced_match(tmp_path, write_bot(acting(returned)), "Hyper")
    assert lines[0]["actions"][0] == done
    assert result["bots"][0]["errors"] == 0


@pytest.mark.parametrize("content", ENCODINGS.values(), ids=ENCODINGS)
def test_every_encoding_loads_with_true_line_numbers(write_bot, content):
    bot = match(write_bot(content), "Hyper")["bots"][0]
    assert (bot["forfeit"], bot["errors"]) == (None, 1)
    assert "Bot.lua:3: é" in bot["log"]


def test_utf16_with_no_mark_is_refused_with_what_to_do(write_bot):
    said = koth("match", "spacewar", write_bot(TEXT.encode("utf-16-le")), "Hyper", expect=1).stderr
    assert "line 1 holds bytes that are not UTF-8 text; save it as UTF-8" in said


def test_a_syntax_error_after_a_script_line_has_its_true_line(write_bot):
    content = ("#!/usr/bin/lua\n" + BROKEN).replace("\n", "\r\n").encode("utf-16")
    assert "Bot.lua:4:" in match(write_bot(content), "Hyper")["bots"][0]["forfeit"]["message"]


@pytest.mark.parametrize(
    "content, cause",
    [
        ("function getActions() return “fire engine” end -- a != b", "curly quotes"),
        ("function getActions() return “fire engine” end".encode("cp1252"), "curly quotes"),
        ("function getActions()\n\u00a0 return\nend", "no-break spaces"),
        ("local côté = 1", "accents"),
        ("{\\rtf1\\ansi\\ansicpg1252\n\\f0 " + IDLE + "}", "save the file as plain text"),
        ("```lua\n" + IDLE + "```\n", "Markdown"),
        ("\x1b[1m" + IDLE, "colour codes"),
        (IDLE + "\x1b[0m", "colour codes"),
        (f"\n\n<!DOCTYPE html>\n<html><body>{IDLE}</body></html>", "this is a web page"),
    ],
    ids="quotes Windows-quotes space accent RTF fence colour late-colour HTML".split(),
)
def test_what_an_editor_did_to_the_code_is_named(write_bot, content, cause):
    assert cause in match(write_bot(content), "Hyper")["bots"][0]["forfeit"]["message"]


def test_curly_quotes_in_a_comment_are_not_blamed_for_another_error(write_bot):
    message = match(write_bot("-- “mine”\nx = = 1"), "Hyper")["bots"][0]["forfeit"]["message"]
    assert message.endswith("Bot.lua:2: unexpected symbol near '='")


def test_a_file_is_submitted_as_its_clean_text_however_it_was_saved(serve, write_bot):
    contest = serve(jobs=0)
    token = contest.register("ada")
    text = IDLE + "-- Zoë’s, for 5 €\n"
    for encoding in ["utf-8", "utf-16", "utf-8-sig"]:
        path = write_bot(text.replace("\n", "\r\n").encode(encoding), "mes bots d'été/Zoë 2.LUA")
        contest.client("submit", "spacewar", path, env={"KOTH_TOKEN": token})
        kept = contest.ok("source", token=token, game="spacewar", name="Zoë_2")
        assert (kept["version"], kept["source"]) == (1, text)


def test_a_folder_as_people_leave_it_gives_its_bots_and_names_what_it_cannot_read(write_bot):
    for file in ["BOT.LUA", "Zoë bot.lua", "Old.lua~", "Old.lua.bak", "#Old.lua#", "a.lua/Old.lua"]:
        write_bot(IDLE, f"mes bots d'été/{file}")
    for file in [".DS_Store", "._BOT.LUA"]:
        folder = write_bot(b"\x00\x05\x16\x07", f"mes bots d'été/{file}").parent
    (folder / "Link.lua").symlink_to("gone")
    board = koth_json("tournament", "spacewar", folder, "--games", 1)
    assert sorted(row["name"] for row in board["standings"]) == ["BOT", "Zoë_bot"]
    [excluded] = board["excluded"]
    assert f"{folder}/Link.lua: No such file" in excluded["error"]["message"]


def test_source_of_the_largest_size_loads(write_bot):
    assert match(write_bot(padded(LARGEST_SOURCE)), "Hyper")["bots"][0]["forfeit"] is None


@pytest.mark.parametrize(
    "content, cause",
    [
        (padded(LARGEST_SOURCE + 1), "1024 KiB"),
        (padded(5 * LARGEST_SOURCE), "1024 KiB"),
        (b"\x1bLuaT\x00\x19\x93\r\n\x1a\n", "compiled Lua"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not UTF-8 text"),
    ],
    ids=["one byte too large", "far too large", "bytecode", "image"],
)
def test_a_file_that_cannot_be_source_is_refused_with_the_cause(write_bot, content, cause):
    message = match(write_bot(content), "Hyper", expect=1)["error"]["message"]
    assert "Bot.lua" in message and cause in message


@pytest.mark.parametrize(
    "file, name",
    [
        ("Viper.lua", "Viper"),
        ("bot_Viper.lua", "Viper"),
        ("BOT_Viper.LUA", "Viper"),
        ("robot_v-2.lua", "robot_v-2"),
        ("Viper", "Viper"),
        ("Гадюка.lua", "Гадюка"),
        ("my bot.lua", "my_bot"),
        ("毒" * 40 + ".lua", "毒" * 32),
    ],
)
def test_the_name_comes_from_the_file(write_bot, file, name):
    assert names(write_bot(IDLE, file), "Hyper") == [name, "Hyper"]


@pytest.mark.parametrize("twin", ["Viper", "VIPER", "Ｖｉｐｅｒ"])
def test_names_that_fold_alike_are_told_apart(write_bot, twin):
    bots = write_bot(IDLE, "old/Viper.lua"), write_bot(IDLE, f"new/{twin}.lua")
    assert names(*bots) == ["Viper", f"{twin}-2"]


def test_a_house_bot_is_found_in_any_case_and_from_any_folder(tmp_path):
    assert names("edgecase", "STARTER", cwd=tmp_path) == ["EdgeCase", "Starter"]


def test_a_file_comes_before_a_house_bot_of_its_name(tmp_path, write_bot):
    write_bot(IDLE + "print('mine')", "Hyper")
    assert match("Hyper", "Kamikaze", cwd=tmp_path)["bots"][0]["log"] == "mine\n"


def test_the_name_never_enters_the_lua_state(write_bot):
    source = IDLE + "print(select(2, pcall(function() error('here') end)):byte(1, -1))"
    result = match(write_bot(source, "A.lua"), write_bot(source, "Another.lua"))
    assert result["bots"][0]["log"] == result["bots"][1]["log"] != ""
