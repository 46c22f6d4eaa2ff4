"""A host's game with no server: what bots are given, how their actions are read, and results."""

import json
import math
import statistics

import pytest
from harness import koth, koth_json
from own import adder, says, shipped

ECHO = dict(
    moves=None,
    step="s.left, s.last = s.left - 1, actions[1]",
    table="seats = 2, options = { steps = 1 }",
)


@pytest.fixture
def play(write_bot):
    """Returns a function that plays a match, given the sources of the game and its bots."""

    def run(game, *bots, flags=()):
        files = [write_bot(bot, f"Bot{number}.lua") for number, bot in enumerate(bots)]
        return koth_json("match", write_bot(game, "adder.lua"), *files, *flags)

    return run


def read_trace(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_bot_is_given_its_seat_and_a_copy_of_its_view(play):
    bot = """function setup(seat) print(math.type(seat), seat) end
    function getActions(g)
      print(g.seat, g.seats, #g.moves, g.sums[2]) g.sums[2], g.left = 99, 0 return 1
    end"""
    match = play(adder(), says(2), bot)
    assert match["bots"][1]["log"].split() == "integer 2 2 2 3 0 2 2 3 1 2 2 3 2".split()
    assert (match["scores"], match["places"], match["winner"]) == ([6, 3], [1, 2], 0)


def test_a_view_keeps_its_own_members_of_the_names_that_koth_adds(play):
    game = adder(view="return { seat = 'north', moves = false, sums = s.sums }")
    match = play(game, says("print(gameInfo.seat, gameInfo.moves, gameInfo.seats)"), says(1))
    assert match["bots"][0]["log"].split()[:3] == ["north", "false", "2"]


@pytest.mark.parametrize(
    "action, score, why",
    [
        ("{ to = 'b', 1 }", 3, ""),
        ("{ 1.0, to = 'b' }", 3, ""),
        ("{ { 1, to = 'b' } }", 3, ""),
        ("{ false }", 3, ""),
        ("false", 3, ""),
        ("nil", 0, ""),
        ("{ 1 }", 0, "[1] is not among the legal moves"),
        ("'1'", 0, '"1" is not among'),
        ("0 / 0", 0, "NaN"),
        ("{ print }", 0, "function"),
        ("(function(t) t[1] = t return t end)({})", 0, "holds itself"),
        ("('x'):rep(9000)", 0, "too large"),
    ],
)
def test_an_action_is_judged_by_what_it_holds(play, action, score, why):
    game = adder(
        moves="return { { 1, to = 'b' }, false }",
        step="s.left = s.left - 1 if actions[1] ~= nil then s.sums[1] = s.sums[1] + 1 end",
    )
    match = play(game, says(action), says(1))
    log = match["bots"][0]["log"]
    assert match["scores"][0] == score and why in log and bool(log) == bool(why)


def test_any_plain_value_reaches_a_game_with_no_moves_and_its_trace(play, tmp_path):
    action = """{ 1, -2.5, 'é"\\n', { true }, [9] = math.maxinteger, x = {} }"""
    play(adder(**ECHO), says(action), says("nil"), flags=["--trace", tmp_path / "trace"])
    first, last = read_trace(tmp_path / "trace")
    value = {"1": 1, "2": -2.5, "3": 'é"\n', "4": [True], "9": 2**63 - 1, "x": []}
    assert first["actions"] == [value, None] and last["state"]["view"]["last"] == value


def test_reject_tells_the_bot_and_print_tells_the_host(play):
    game = adder(moves=None, step="s.left = s.left - 1 reject(2, 'too bold') print('hello')")
    match = play(game, says(1), says(1))
    assert [bot["log"].count("too bold") for bot in match["bots"]] == [0, 3]
    assert match["game_log"] == "hello\n" * 3


def test_scores_are_real_and_tie_breaks_decide_between_equals(play):
    match = play(adder(score="return -0.25, 0, seat / 3"), says(1), says(1))
    assert (match["scores"], match["places"]) == ([-0.25, -0.25], [2, 1])
    assert play(adder(), says(1), says(1))["places"] == [1, 1]


@pytest.mark.parametrize("score, scores", [("s.sums[seat]", [0, 3]), ("-s.sums[seat]", [-3, -3])])
def test_after_a_forfeit_the_other_plays_on(play, tmp_path, score, scores):
    quitter = says("gameInfo.left == 3 and 3 or ('x'):rep(1 << 21)")
    replay = tmp_path / "match.koth"
    match = play(adder(score=f"return {score}"), quitter, says(1), flags=["--replay", replay])
    forfeit = match["bots"][0]["forfeit"]
    assert (forfeit["code"], forfeit["step"], match["bots"][1]["steps"]) == ("memory", 1, 3)
    assert (match["scores"], match["places"]) == (scores, [2, 1])
    assert koth_json("replay", "verify", replay)["bots"][0]["forfeit"]["step"] == 1


def test_a_game_for_one_or_two_has_a_seat_for_each_bot(play):
    game = adder(table="seats = { 1, 2 }, options = { steps = 3 }", score="return s.seats")
    assert play(game, says(1))["scores"] == [1]
    assert play(game, says(1), says(1))["scores"] == [2, 2]


def test_options_reach_the_game_as_the_types_of_their_defaults(play):
    game = adder(
        table="seats = 2, options = { steps = 1, rate = 0.5, on = false, word = '7' }",
        start="for _, k in ipairs({ 'steps', 'rate', 'on', 'word' }) do"
        " print(math.type(options[k] or 0) or type(options[k]), options[k]) end"
        " return { left = 0, sums = { 0, 0 } }",
    )
    rules = ["--rule=steps=2.0", "--rule=rate=1", "--rule=on=true", "--rule=word=8"]
    match = play(game, says(1), says(1), flags=rules)
    assert match["game_log"].split() == "integer 2 float 1.0 boolean true string 8".split()
    assert match["rules"] == {"steps": 2, "rate": 1.0, "on": True, "word": "8"}


def test_a_replay_opens_after_its_games_file_has_gone(play, write_bot, tmp_path):
    replay = tmp_path / "match.koth"
    match = play(adder(), says("math.random(3)"), says(2), flags=["--replay", replay])
    (tmp_path / "adder.lua").unlink()
    assert koth_json("replay", "verify", replay)["hash"] == match["hash"]
    koth("replay", "html", replay, tmp_path / "page.html")
    assert '"shapes":[["text"' in (tmp_path / "page.html").read_text()
    assert koth_json("replay", "debug", replay, tmp_path / "Bot0.lua")["difference"] is None
    changed = koth_json("replay", "debug", replay, write_bot(says(3), "Bot1.lua"))
    assert changed["difference"] == {"step": 0, "recorded": [2], "now": [3]}


def test_watching_cannot_change_a_match(play, tmp_path):
    game = adder(
        draw="math.random() TOUCHED = true",
        step="s.left, s.sums[1] = s.left - 1, s.sums[1] + math.random(1000) assert(not TOUCHED)",
    )
    flags = ["--html", tmp_path / "page.html", "--trace", tmp_path / "trace"]
    match = play(game, says(1), says(1), flags=flags)
    assert read_trace(tmp_path / "trace")[-1]["state"]["view"]["sums"] == match["scores"]


def test_a_bot_learns_no_secret_by_its_view_or_by_simulating(write_bot, tmp_path):
    spy = """function getActions(g)
      local guess = simulate()
      guess:step({})
      print(table.concat(g.dice[2]), table.concat(guess.dice[2]))
    end"""
    trace = tmp_path / "trace"
    flags = ["--trace", trace, "--rule=dice=12", "--seed=1"]
    match = koth_json("match", shipped("liars-dice"), write_bot(spy), "Random", *flags)
    seen, guessed = match["bots"][0]["log"].split()[:2]
    truth = "".join(map(str, read_trace(trace)[0]["state"]["view"]["dice"][1]))
    assert seen == "0" * 12 and "0" not in guessed + truth and guessed != truth


def test_a_simulation_is_apart_from_its_copies_and_from_the_bots_globals(play):
    bot = """pairs = nil
    function getActions()
      local a = simulate()
      a:step({ 3, 7 })
      local b = a:copy()
      b:step({ 1, { 2 } })
      print(a:score(1), a:score(2), b:score(), b:score(2), b.left, #b:turn(), #b:moves(2))
      print(b:reset(a).left, b:reset().left, b:isOver())
    end"""
    log = play(adder(), bot, says(1))["bots"][0]["log"].split()
    assert log[:10] == "3 0 4 2 1 2 3 2 3 false".split()


def hashes_in(folder):
    listed = koth_json("matches", "liars-dice", "--from", folder)["matches"]
    verified = [koth_json("replay", "verify", each["match"], "--from", folder) for each in listed]
    return {each["match"]: match["hash"] for each, match in zip(listed, verified)}


def test_a_match_has_one_hash_with_any_jobs_and_over_nats(farm, tmp_path):
    words = ["tournament", shipped("liars-dice"), "Random", "Champion", "--games=3", "--seed=3"]
    farm.add_worker("far")
    found = []
    for flags in (["--jobs=1"], ["--jobs=3"], ["--jobs=0", "--audit-one-in=0", *farm.flags]):
        koth(*words, *flags, "--out", tmp_path / flags[0][2:])
        found.append(hashes_in(tmp_path / flags[0][2:]))
    assert len(set(found[0].values())) == 6 and found == [found[0]] * 3


def test_a_folder_reuses_its_matches_until_the_game_changes(write_bot, tmp_path):
    def reused(game):
        path = write_bot(game, "adder.lua")
        return koth_json("tournament", path, "house", "--out", tmp_path / "site")["reused"]

    assert [reused(game) for game in (adder(), adder(), adder() + "-- new\n")] == [0, 20, 0]


def points_of(board):
    return {row["name"]: row["points"] for row in board["standings"]}


def test_points_rank_by_the_mean_score_and_not_by_wins():
    bots = ["TitForTat", "Defector", "Grudger", "Pavlov"]
    board = koth_json("tournament", shipped("dilemma"), *bots, "--games=1")
    assert board["order"] == "points"
    assert list(points_of(board).items())[-1] == ("Defector", pytest.approx((204 + 204 + 600) / 3))
    assert [row["place"] for row in board["standings"]] == [1, 1, 3, 4]
    assert board["standings"][-1]["losses"] == 0


def test_under_points_one_owners_bots_cannot_feed_each_other(write_bot, tmp_path):
    for name, action in (("ada/Wolf", "'D'"), ("ada/Lamb", "'C'"), ("bo/Stone", "('D')")):
        write_bot(says(action), f"field/{name}.lua")

    def points(folder, *flags):
        return points_of(koth_json("tournament", shipped("dilemma"), folder, "--games=1", *flags))

    assert points(tmp_path / "field") == {"Stone": 600, "Wolf": 200, "Lamb": 0}
    assert points(tmp_path / "field", "--order=rating")["Wolf"] == 600
    assert points(tmp_path / "field" / "ada") == {"Wolf": 1000, "Lamb": 0}


def test_the_interval_of_points_holds_the_true_mean_about_95_times_in_100(write_bot):
    game = write_bot(adder(score="return s.sums[3 - seat] + 10 * math.random()"), "adder.lua")
    bots = [write_bot(says(f"{n % 3 + 1}, {n}"), f"field/B{n}.lua") for n in range(6)]
    held = []
    for seed in range(25):
        board = koth_json("tournament", game, *bots, "--games=2", "--seed", seed, "--jobs=1")
        for row in board["standings"]:
            truth = 5 + 3 * (12 - (int(row["name"][1]) % 3 + 1)) / 5
            held.append(row["points_low"] <= truth <= row["points_high"])
    assert abs(statistics.mean(held) - 0.95) < 3 * math.sqrt(0.95 * 0.05 / len(held))


def test_points_are_open_to_a_built_in_game():
    words = ["tournament", "spacewar", "Kamikaze", "SunAvoider", "--games=2", "--seed=1"]
    rows = koth_json(*words, "--order=points")["standings"]
    assert rows[0]["points_high"] >= rows[0]["points"] >= rows[1]["points"]
    assert "points" not in koth_json(*words)["standings"][0]


def test_compare_takes_a_hosts_game(write_bot):
    game = write_bot(adder(), "adder.lua")
    assert "Bold" in koth("compare", game, write_bot(says(3), "Bold.lua"), "Starter").stdout
