"""koth new, check, compare and replay debug, the profile, and drawing."""

import json
import re

import pytest
from contest import JUMPER, SPINNER, quitter
from harness import koth, koth_json
from spacewar import IDLE, acting, match

CHATTY = """
function getActions(gameInfo)
  print(("frame %d "):format(gameInfo.frame):rep(5))
  return math.random(2) == 1 and "turn left" or {"fire engine", fuel() % 200 == 0 and "turn right"}
end
"""
ARTIST = """
function getActions(gameInfo)
  drawLine(1, 2.5, gameInfo.frame, -4, "red")
  drawCircle(0 / 0, 1e300, 3)
  drawText(5, 6, gameInfo.frame == 0 and "</script>\\27 hi\\nthere" or 7, "#00ff88")
  return fuel() % 300 < 150 and "turn left" or "fire engine"
end
"""


@pytest.mark.parametrize("game", ["spacewar", "pacman"])
def test_new_writes_a_sound_starter_and_never_over_a_file(tmp_path, game):
    path = tmp_path / "Mine.lua"
    koth("new", game, path)
    assert "Mine.lua" in path.read_text() and [p.name for p in tmp_path.iterdir()] == ["Mine.lua"]
    assert "Nothing is wrong" in koth("check", game, path).stdout
    path.write_text("my work")
    assert "exists" in koth("new", game, path, expect=1).stderr
    assert path.read_text() == "my work"


def test_check_gives_an_error_with_its_line_and_traceback(write_bot):
    source = "local function aim(ship)\n  return ship.x\nend\nfunction getActions()\n  aim()\nend\n"
    bot = write_bot(source)
    [error] = koth_json("check", "spacewar", bot, expect=1)["errors"]
    assert error.startswith(f"{bot}:2: attempt to index") and f"\n\t{bot}:5: in " in error


@pytest.mark.parametrize(
    "game, source, words",
    [
        ("spacewar", acting('{"thrust"}'), '"thrust" was ignored: did you mean "fire engine"?'),
        ("spacewar", acting('"Turn-Left"'), 'did you mean "turn left"?'),
        ("spacewar", acting('"fire engin"'), 'did you mean "fire engine"?'),
        ("spacewar", acting('"turn\u00a0left"'), "(it has a no-break space, U+00A0): did you mean"),
        ("spacewar", acting('"turn left\\n"'), "(it has a line break, U+000A)"),
        ("spacewar", acting('"turn l\u0435ft"'), "a character that is not ASCII, U+0435"),
        ("spacewar", acting('gameInfo["red_x\u200b"]'), "an invisible character, U+200B"),
        ("spacewar", acting('{{"fire engine"}}'), "a table among the actions"),
        (
            "spacewar",
            acting("gameInfo.redX"),
            ':1: gameInfo has no field "redX": did you mean "red_x"?',
        ),
        ("spacewar", acting('"turn left", "fire engine"'), "a second returned value was ignored"),
        ("stickman", acting("3, 4"), "a second returned value was ignored"),
        ("pacman", acting("1"), 'this game takes words, such as "up"'),
        ("spacewar", acting('{"fire engine", -1}'), "this game takes words"),
        ("spacewar", acting("{turn = -1}"), "the keys of the returned table were ignored"),
        ("spacewar", IDLE, "it never acted"),
        ("pacman", acting('"north"'), 'did you mean "up"?'),
        ("pacman", acting("gameInfo.ghost"), 'did you mean "ghosts"?'),
        (
            "pacman",
            'function getActions(g) for _ = 1, g.tick == 3 and 5e6 or 0 do end return "up" end',
            "skipped",
        ),
    ],
)
def test_check_warns_of_slips(write_bot, game, source, words):
    assert words in "\n".join(koth_json("check", game, write_bot(source))["warnings"])


def test_looking_at_a_second_returned_value_changes_no_match(write_bot):
    bot = write_bot(acting('fuel() % 2 == 0 and {"fire engine"} or {a = {}}, {("x"):rep(99)}'))
    plain, inspected = match(bot, "Hyper"), match(bot, "Hyper", "--profile")
    for seat in inspected["bots"]:
        del seat["profile"]
    assert inspected == plain


def test_check_does_not_bury_a_forfeit_under_its_effects(write_bot):
    shown = koth("check", "pacman", write_bot("function getActions("), expect=1).stdout
    assert shown.startswith("Bot could not start.")
    endless = write_bot("function getActions() while true do end end")
    shown = koth("check", "pacman", endless, expect=1).stdout
    assert "out of fuel" in shown and "never acted" not in shown


def test_check_knows_javascript(write_bot):
    source = (
        "function Bot_getActions(gameInfo, botVars) {\n  var actions = [];\n  return actions;\n}"
    )
    assert "looks like JavaScript" in koth("check", "spacewar", write_bot(source), expect=1).stdout


def test_check_sets_fuel_against_the_games_own_allowance():
    found = koth_json(
        "check", "pacman", "Starter", "--rule", "motion=pixel", "--rule", "max_ticks=9"
    )
    assert found["fuel_allowance"] == 1000000 // 15 and 0 < found["fuel_mean"] <= found["fuel_peak"]


@pytest.mark.parametrize(
    "game, new, old, verdict",
    [
        ("spacewar", "EdgeCase", "Hyper", "better"),
        ("spacewar", "Hyper", "EdgeCase", "worse"),
        ("spacewar", "Kamikaze", "Kamikaze", "same"),
        ("pacman", "Hunter", "Wanderer", "better"),
    ],
)
def test_compare_reaches_the_plain_verdict(game, new, old, verdict):
    found = koth_json("compare", game, new, old, "--seed", "7")
    assert found["verdict"] == verdict and found["elo_low"] <= found["elo"] <= found["elo_high"]
    assert (found["elo"] > 0, found["elo"] < 0) == (verdict == "better", verdict == "worse")


def test_compare_against_a_field_is_the_same_with_any_number_of_workers():
    words = [
        "compare",
        "spacewar",
        "SunAvoider",
        "Hyper",
        "--field",
        "Kamikaze",
        "--field",
        "RandUmmm",
    ]
    one, three = (koth_json(*words, "--seed", "7", "--jobs", jobs) for jobs in (1, 3))
    assert one == three and (one["verdict"], one["field"]) == ("better", 2)


def test_compare_stops_at_its_cap_and_refuses_a_broken_bot(write_bot):
    assert "Undecided" in koth("compare", "pacman", "Starter", "Glutton", "--max-seeds", "3").stdout
    assert "Bot.lua:1:" in koth("compare", "pacman", write_bot("("), "Starter", expect=1).stderr


@pytest.mark.parametrize(
    "new, old, flags, status",
    [
        ("Hunter", "Wanderer", [], 0),
        ("Wanderer", "Hunter", [], 1),
        ("Hunter", "Wanderer", ["--max-seeds", 1], 1),
    ],
    ids=["better", "worse", "undecided"],
)
def test_compare_can_fail_unless_the_new_bot_is_better(new, old, flags, status):
    words = "compare", "pacman", new, old, "--seed", "7", *flags
    assert koth_json(*words, "--require-better", expect=status) == koth_json(*words)


def test_debug_repeats_a_ranked_match_with_the_whole_log(serve, write_bot, tmp_path):
    contest = serve()
    contest.submit(contest.register("ada"), "Chatty", CHATTY)
    contest.submit(contest.register("bo"), "Secret", SPINNER)
    contest.run()
    for listed in list(contest.all_matches())[1:3]:  # one in each seat
        ranked = json.loads(
            contest.client("replay", "get", listed["match"], tmp_path / "r", "--json").stdout
        )
        again = koth_json("replay", "debug", tmp_path / "r", write_bot(CHATTY, "Chatty.lua"))
        assert (again["difference"], again["hash"]) == (None, ranked["hash"])
        assert "frame 2999" in again["bots"][listed["bots"].index("Chatty")]["log"]


def test_debug_finds_the_first_different_choice(write_bot, tmp_path):
    replay = tmp_path / "match.koth"
    match("Engineer", write_bot(acting('"turn left"')), "--replay", replay)
    changed = write_bot(acting('gameInfo.frame < 123 and "turn left" or "hyperspace"'), "New.lua")
    assert "--as Engineer or --as Bot" in koth("replay", "debug", replay, changed, expect=2).stderr
    difference = koth_json("replay", "debug", replay, changed, "--as", "bot")["difference"]
    assert difference == {"step": 123, "recorded": ["turn left"], "now": ["hyperspace"]}
    assert "at frame 123" in koth("replay", "debug", replay, changed, "--as", "bot").stdout


def test_debug_follows_a_match_that_ended_in_a_forfeit(write_bot, tmp_path):
    replay = tmp_path / "match.koth"
    bots = write_bot(quitter(40), "Quitter.lua"), write_bot(JUMPER, "Jumper.lua")
    played = match(*bots, "--replay", replay)
    for bot in bots:
        again = koth_json("replay", "debug", replay, bot)
        assert (again["difference"], again["hash"], again["winner"]) == (None, played["hash"], 1)
    mended = koth_json("replay", "debug", replay, write_bot(IDLE), "--as", "Quitter")
    assert mended["difference"]["recorded"].startswith("forfeit")


def test_debug_repeats_one_pacman_run(tmp_path):
    replay = tmp_path / "match.koth"
    played = koth_json("match", "pacman", "Wanderer", "Starter", "--replay", replay)
    again = koth_json("replay", "debug", replay, "Starter")
    assert (again["difference"], again["hash"]) == (None, played["hash"])


def test_the_profile_puts_fuel_where_it_was_spent_and_changes_nothing(write_bot):
    source = """local function light() for _ = 1, 1003 do end end
        local function heavy() for _ = 1, 3000 do end end
        function getActions() light() heavy() return fuel() % 200 == 0 and "fire engine" end"""
    plain, profiled = match(write_bot(source), "Hyper"), match(
        write_bot(source), "Hyper", "--profile"
    )
    heavy, light, *_ = profiled["bots"][0].pop("profile")
    assert (heavy["function"], heavy["line"], light["function"]) == ("heavy", 2, "light")
    assert heavy["fuel"] == pytest.approx(3000 * 3000, rel=0.02)
    assert light["fuel"] == pytest.approx(3000 * 1003, rel=0.02)
    assert (profiled["hash"], profiled["bots"][0]) == (plain["hash"], plain["bots"][0])


def test_the_profile_names_functions_that_lua_does_not(write_bot):
    source = """local ship, work = {}, 500
        local function last() for _ = 1, work do end end
        function ship:steer() for _ = 1, work do end return last() end
        local functional\t= function () for _ = 1, work do end return ship:steer() end
        ship.malfunction=function() for _ = 1, work do end return functional() end
        function getActions()
          pcall(function() for _ = 1, work do end end)
          return ship.malfunction()
        end"""
    profile = match(write_bot(source), "Hyper", "--profile")["bots"][0]["profile"]
    names = {row["line"]: row["function"] for row in profile if row["line"] != 6}
    assert names == {2: "last", 3: "ship:steer", 4: "functional", 5: "ship.malfunction", 7: None}


def test_no_output_goes_over_a_bot(serve, write_bot, tmp_path):
    contest = serve()
    for name in ("ada", "bo"):
        contest.submit(contest.register(name), name, f"{IDLE} _ = '{name}'")
    contest.run()
    ranked, replay = next(contest.all_matches())["match"], tmp_path / "match.koth"
    contest.client("replay", "get", ranked, replay)
    bot = write_bot(IDLE, "ada.LUA")
    for words in (
        *(
            ("match", "spacewar", "Hyper", "Hyper", flag)
            for flag in ("--html", "--replay", "--trace")
        ),
        ("replay", "get", "--server", contest.server, ranked),
        ("replay", "html", replay),
        ("replay", "debug", replay, bot, "--html"),
    ):
        assert "give another file" in koth(*words, bot, expect=2).stderr
        assert bot.read_text() == IDLE


def test_a_bots_bare_name_leads_to_its_file(write_bot):
    folder = write_bot(IDLE, "Mine.lua").parent
    assert "did you mean Mine.lua?" in koth("check", "pacman", "Mine", cwd=folder, expect=1).stderr
    assert "Hunter" in koth("check", "pacman", "Yours", cwd=folder, expect=1).stderr


def test_a_new_bots_author_is_led_to_its_provisional_matches(serve, write_bot):
    contest = serve()
    env = {"KOTH_TOKEN": contest.register("ada")}

    def submit(name):
        bot = write_bot(f"{IDLE} _ = '{name}'", f"{name}.lua")
        koth("submit", "spacewar", bot, "--wait", "--server", contest.server, env=env)

    def listing(*words, expect=0):
        return koth("matches", "spacewar", *words, "--server", contest.server, expect=expect)

    submit("First")
    submit("Second")
    assert "--provisional" in listing("Second").stdout
    contest.run()
    assert "--provisional" not in listing("Second").stdout
    submit("Late")
    assert "--provisional" in listing("Late", expect=1).stderr
    assert json.loads(listing("Late", "--json", expect=1).stdout)["error"]["code"] == "not_found"
    assert "Late" in listing("Late", "--provisional").stdout
    assert "--provisional" not in listing("Nobody", expect=1).stderr


def drawings_in(page):
    film = re.search(r'id="film">(.*?)</script>', page.read_text())[1]
    return json.loads(film)["bots"][0]["drawings"]


def test_drawings_reach_the_viewer_capped_and_cost_the_same_unrecorded(write_bot, tmp_path):
    page, bot = tmp_path / "match.html", write_bot(ARTIST)
    recorded = match(bot, "Hyper", "--html", page)
    drawings = drawings_in(page)
    assert len(drawings) == 3000 and drawings[0] == [
        0,
        [
            ["line", 1, 2.5, 0, -4, "red"],
            ["circle", 1e6, 1e6, 3, ""],
            ["text", 5, 6, "</script>\\x1b hi", "#00ff88"],
        ],
    ]
    for cap, most in ((0, 1), (1000, 12)):
        assert match(bot, "Hyper", "--html", page, "--limit", f"drawing={cap}") == recorded
        assert len(drawings_in(page)) <= most


def test_a_ranked_matchs_drawings_are_its_owners_alone(serve):
    contest = serve()
    ada, bo = contest.register("ada"), contest.register("bo")
    contest.submit(ada, "Artist", ARTIST)
    contest.submit(bo, "Spinner", SPINNER)
    contest.run()
    listed = next(contest.all_matches())
    for token in (ada, bo, contest.admin, ""):
        artist = contest.ok("film", match=listed["match"], token=token)["film"]["bots"][0]
        assert len(artist.get("drawings", [])) == (3000 if token == ada else 0)
