"""koth match: its result, its trace, and what errors and forfeits cost a bot."""

import re

import pytest
from harness import koth, koth_json
from spacewar import BROKEN, CLASSIC, FRAMES, IDLE, acting, match, traced_match

FORFEITS = {
    "does not compile": (BROKEN, "syntax", "Bot.lua:3:"),
    "has no getActions": ("function setup() end\n", "load", "getActions"),
    "has a local getActions": ("local " + IDLE, "load", "getActions"),
    "is empty": ("", "load", "getActions"),
    "fails while loading": (IDLE + "error('early')\n", "load", "Bot.lua:2: early"),
    "fails in setup": (IDLE + "function setup() error('no') end\n", "setup", "Bot.lua:2: no"),
}


def spender(frame, turns):
    """Turns left in every frame, and in one of them first loops, at one fuel a turn."""
    return f"""function getActions(gameInfo)
      if gameInfo.frame == {frame} then for _ = 1, {turns} do end end
      return "turn left"
    end"""


def test_json_has_the_fields_of_the_contract():
    result = match("EdgeCase", "Hyper")
    assert (result["game"], result["seed"]) == ("spacewar", "7")
    assert re.fullmatch("[0-9a-f]{64}", result["hash"])
    assert [type(score) for score in result["scores"]] == [int, int]
    for bot, name in zip(result["bots"], ["EdgeCase", "Hyper"], strict=True):
        wanted = {"name": name, "forfeit": None, "errors": 0, "skipped": 0, "log": ""}
        assert wanted.items() <= bot.items()


@pytest.mark.parametrize("seat", [0, 1])
def test_the_higher_score_wins_from_either_seat(seat):
    bots = ["Hyper", "Hyper"]
    bots[seat] = "SunAvoider"
    result = match(*bots)
    assert result["scores"][seat] > result["scores"][1 - seat]
    assert result["winner"] == seat


def test_equal_scores_are_a_draw(write_bot):
    # Turns its back on the sun, and burns whenever it has begun to fall towards it.
    hoverer = write_bot(
        """function setup(team) return { team = team } end
        function getActions(gameInfo, botVars)
          local function my(field) return gameInfo[botVars.team .. "_" .. field] end
          local dx, dy = my("x") - 400, my("y") - 300
          local turn = (math.deg(math.atan(dx, -dy)) - my("rot") + 180) % 360 - 180
          local burn = math.abs(turn) < 5 and dx * my("xv") + dy * my("yv") < 0
          return { turn > 0 and "turn right" or "turn left", burn and "fire engine" or nil }
        end"""
    )
    result = match(hoverer, hoverer)
    assert (result["scores"], result["winner"]) == ([0, 0], None)


def test_the_readable_result_gives_the_seed_the_scores_and_the_winner():
    red, blue = match("SunAvoider", "Hyper")["scores"]
    text = koth("match", "spacewar", "SunAvoider", "Hyper", "--seed", "7").stdout
    assert re.search(rf"red +SunAvoider +{red} ", text)
    assert re.search(rf"blue +Hyper +{blue} ", text)
    assert "seed 7" in text and "SunAvoider wins" in text
    assert "\x1b" not in text


def test_a_seed_drawn_at_random_is_reported_and_repeats_the_match():
    first, second = (koth_json("match", "spacewar", "RandUmmm", "Hyper") for _ in range(2))
    assert first["seed"] != second["seed"] and first["hash"] != second["hash"]
    assert match("RandUmmm", "Hyper", "--seed", first["seed"]) == first


@pytest.mark.parametrize("seed", ["", "007", "-1", 'two "words"', "種"])
def test_a_seed_is_any_text(seed):
    assert match("Hyper", "Hyper", "--seed", seed)["seed"] == seed


def test_the_hash_covers_no_name_or_source(write_bot):
    copy = write_bot((CLASSIC / "Kamikaze.lua").read_text() + "-- changed\n", "Other.lua")
    assert match(copy, "Hyper")["hash"] == match("Kamikaze", "Hyper")["hash"]


def test_the_hash_covers_actions_that_leave_no_mark_on_the_final_state(write_bot):
    idle = write_bot(IDLE, "Idle.lua")
    wiggle = write_bot(acting('({"turn left", "turn right"})[gameInfo.frame + 1]'))
    _, plain = traced_match(idle.parent, idle, idle)
    result, wiggled = traced_match(idle.parent, wiggle, idle)
    assert plain[-1] == wiggled[-1]
    assert result["hash"] != match(idle, idle)["hash"]


def test_the_trace_has_a_line_for_each_frame_and_one_for_the_final_state(tmp_path, write_bot):
    red = write_bot(acting('{"turn left", "fire engine"}'), "Red.lua")
    result, lines = traced_match(tmp_path, red, write_bot(IDLE))
    assert [line["state"]["frame"] for line in lines] == list(range(FRAMES + 1))
    assert lines[0]["actions"] == [["turn left", "fire engine"], []]
    assert [line["state"]["red_rot"] for line in lines[:3]] == [90, 85, 80]
    final = lines[-1]
    assert "actions" not in final
    assert [final["state"]["redScore"], final["state"]["blueScore"]] == result["scores"]


def test_pairs_sees_every_field_of_the_traced_state(tmp_path, write_bot):
    lister = write_bot(
        "function getActions(gameInfo)\n"
        "  if gameInfo.frame == 1 then for key in pairs(gameInfo) do print(key) end end\n"
        "end\n"
    )
    result, lines = traced_match(tmp_path, lister, "Hyper")
    assert sorted(result["bots"][0]["log"].split()) == sorted(lines[1]["state"])


def test_game_info_is_right_whatever_the_bot_wrote_into_it(write_bot):
    vandal = write_bot(
        """local frame = 0
        function getActions(gameInfo)
          assert(gameInfo.frame == frame and gameInfo.sun_x == 400)
          assert(#gameInfo.missiles == gameInfo.numMissiles)
          table.insert(gameInfo.missiles, {})
          frame, gameInfo.frame, gameInfo.sun_x = frame + 1, "never", nil
        end"""
    )
    bot = match(vandal, "SprayAndPray")["bots"][0]
    assert (bot["errors"], bot["forfeit"], bot["log"]) == (0, None, "")


@pytest.mark.parametrize("write", ["gameInfo[key] = 0", "rawset(gameInfo, key, 0)"])
def test_game_info_forgets_a_field_that_was_written_before_it_was_read(write_bot, write):
    vandal = write_bot(
        f"""local first
        function getActions(gameInfo)
          first = first or gameInfo
          assert(gameInfo.mine == nil and first.frame == gameInfo.frame)
          if gameInfo.frame % 2 == 1 then
            assert(gameInfo.sun_x == 400 and type(gameInfo.missiles) == "table")
          else
            for _, key in ipairs({{"mine", "sun_x", "missiles"}}) do {write} end
          end
        end"""
    )
    bot = match(vandal, "SprayAndPray")["bots"][0]
    assert (bot["errors"], bot["forfeit"], bot["log"]) == (0, None, "")


@pytest.mark.parametrize("rule, gap", [((), 4), (("--rule", "reload_frames=6"), 6)])
def test_a_rule_option_changes_the_game(tmp_path, rule, gap):
    _, lines = traced_match(tmp_path, "FullSpeedAhead", "SunAvoider", *rule)
    stocks = [line["state"]["red_missileStock"] for line in lines[: gap + 2]]
    assert stocks == [20] + [19] * gap + [18]


def test_each_bot_has_its_own_team_variables_and_log(write_bot):
    bot = write_bot(
        """function setup(team) return { team = team, calls = 0 } end
        function getActions(gameInfo, botVars)
          botVars.calls = botVars.calls + 1
          if gameInfo.frame == 2999 then print(botVars.team, botVars.calls) end
        end"""
    )
    assert [seat["log"] for seat in match(bot, bot)["bots"]] == ["red\t3000\n", "blue\t3000\n"]


def test_the_log_is_capped_and_marked_as_cut(write_bot):
    bot = match(write_bot(acting('print(("x"):rep(100))')), "Hyper")["bots"][0]
    kept, mark, _ = bot["log"].rsplit("\n", 2)
    assert 32 * 1024 < len(kept) <= 64 * 1024
    assert "cut" in mark
    assert bot["forfeit"] is None


def test_an_error_costs_one_decision_and_is_logged_with_a_traceback(tmp_path, write_bot):
    clumsy = write_bot(
        "local function aim() error('missed') end\n"
        "function getActions(gameInfo)\n"
        "  if gameInfo.frame == 1 then aim() end\n"
        "  return 'turn left'\n"
        "end\n"
    )
    result, lines = traced_match(tmp_path, clumsy, "Hyper")
    bot = result["bots"][0]
    assert (bot["errors"], bot["skipped"], bot["forfeit"]) == (1, 0, None)
    assert [line["actions"][0] for line in lines[:3]] == [["turn left"], [], ["turn left"]]
    assert "Bot.lua:1: missed" in bot["log"] and "Bot.lua:3:" in bot["log"]


def test_a_bot_that_errs_in_every_frame_plays_like_one_that_does_nothing(write_bot):
    result = match(write_bot(acting("gameInfo.nothing.here"), "Faulty.lua"), "Hyper")
    assert result["bots"][0]["errors"] == FRAMES
    assert result["hash"] == match(write_bot(IDLE), "Hyper")["hash"]


def test_a_decision_that_overdraws_is_dropped_and_the_bot_sits_out(tmp_path, write_bot):
    limits = ["--limit", "fuel=10000", "--limit", "bank=0"]
    result, lines = traced_match(tmp_path, write_bot(spender(1, 35_000)), "Hyper", *limits)
    bot = result["bots"][0]
    acted = [bool(line["actions"][0]) for line in lines[:6]]
    assert acted == [True, False, False, False, True, True]
    assert bot["skipped"] > 0 and bot["forfeit"] is None


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("source, code, cause", FORFEITS.values(), ids=FORFEITS)
def test_a_bot_that_cannot_start_forfeits_with_the_cause(write_bot, seat, source, code, cause):
    bots = ["Hyper", "Hyper"]
    bots[seat] = write_bot(source)
    result = match(*bots)
    forfeit = result["bots"][seat]["forfeit"]
    assert forfeit["code"] == code and cause in forfeit["message"]
    assert result["bots"][1 - seat]["forfeit"] is None
    assert result["winner"] == 1 - seat


def test_a_forfeit_ends_the_match_and_loses_it_whatever_the_score(tmp_path, write_bot):
    quitter = write_bot(
        (CLASSIC / "SunAvoider.lua").read_text()
        + """local decide = getActions
        function getActions(gameInfo, botVars)
          if gameInfo.redScore > gameInfo.blueScore then for _ = 1, 20000000 do end end
          return decide(gameInfo, botVars)
        end"""
    )
    result, lines = traced_match(tmp_path, quitter, "Hyper")
    assert result["bots"][0]["forfeit"]["code"] == "fuel"
    assert result["scores"][0] > result["scores"][1]
    assert result["winner"] == 1
    assert len(lines) < FRAMES


def test_passing_the_memory_limit_forfeits(write_bot):
    hoarder = write_bot(acting('table.insert(botVars, ("x"):rep(1000))'))
    result = match(hoarder, "Hyper", "--limit", "memory=1000000")
    assert (result["bots"][0]["forfeit"]["code"], result["winner"]) == ("memory", 1)


@pytest.mark.parametrize(
    "source, code",
    [(BROKEN, "syntax"), (spender(9, 20_000_000), "fuel")],
    ids=["loading", "deciding"],
)
def test_two_forfeits_are_a_draw(write_bot, source, code):
    bot = write_bot(source)
    result = match(bot, bot)
    assert [seat["forfeit"]["code"] for seat in result["bots"]] == [code, code]
    assert result["winner"] is None


def test_the_readable_result_explains_a_forfeit(write_bot):
    done = koth("match", "spacewar", write_bot(BROKEN), "Hyper")
    assert "Bot.lua:3:" in done.stdout and "Hyper wins" in done.stdout


@pytest.mark.parametrize("flag", ["--trace", "--replay"])
@pytest.mark.parametrize("place", ["absent/file", "."])
def test_a_file_that_cannot_be_written_is_a_failure_that_names_it(tmp_path, flag, place):
    done = koth("match", "spacewar", "Hyper", "Hyper", flag, tmp_path / place, expect=1)
    assert str(tmp_path / place) in done.stderr
