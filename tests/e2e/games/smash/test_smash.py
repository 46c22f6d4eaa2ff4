"""Draw To Smash through the commands and the server."""

import pytest
from entrants import replay
from harness import OTHER_LIBM, ROOT, koth, koth_json
from live import Game
from spacewar import figures

BOTS = ROOT / "bots" / "smash"

# It plays whatever it tried last, and says what the try foretold.
FORESEER = """
function getActions(g)
  local x, y, stroke = 9 * math.random(), 8 + 8 * math.random(), {}
  for i = 1, math.random(2, 128) do
    stroke[i] = { x, y }
    x, y = x + math.random() - 0.5, y + math.random() - 0.5
  end
  local trial = tryStroke(stroke)
  print(trial.smashed and 1 or 0, math.floor(60 * trial.seconds + 0.5), g.smashed)
  return stroke
end"""

# The costliest stroke: a tight scribble, each part of which is near every other.
SCRIBBLER = """
function getActions(g)
  local stroke, tries = {}, 0
  for i = 1, 128 do
    stroke[i] = { 1.5 + 0.06 * math.cos(2.4 * i), 14 + 0.06 * math.sin(2.4 * i) }
  end
  while fuel() > 0 do
    tries = tries + (tryStroke(stroke).fault and 0 or 1)
  end
  print(tries)
end"""


def play(bot, *flags, **options):
    return koth_json("match", "smash", bot, "--seed", "7", *flags, **options)


def test_try_stroke_agrees_with_the_game(write_bot):
    bot = play(write_bot(FORESEER), "--rule", "levels=30")["bots"][0]
    tries = [tuple(map(int, line.split())) for line in bot["log"].splitlines()]
    assert bot["skipped"] == 0 and 0 < tries[-1][2] < 30
    assert all(then[2] == now[2] + now[0] for now, then in zip(tries, tries[1:]))
    assert bot["steps"] == sum(1 + steps + 80 * smashed for smashed, steps, _ in tries)


def test_the_usual_fuel_pays_for_some_tens_of_tries(write_bot):
    source = """function getActions(g)
      local ring, before = {}, fuel()
      for i = 0, 32 do ring[i + 1] = { 4.5 + math.cos(i / 5), 14.5 + math.sin(i / 5) } end
      assert(not tryStroke(ring).fault)
      print(before - fuel())
    end"""
    prices = [int(price) for price in play(write_bot(source))["bots"][0]["log"].split()]
    assert 20 < 10_000_000 * len(prices) / sum(prices) < 100


def test_the_costliest_try_is_an_overdraft_and_no_forfeit(write_bot):
    bot = play(write_bot(SCRIBBLER), "--rule", "levels=2")["bots"][0]
    assert (bot["forfeit"], bot["errors"]) == (None, 0) and bot["skipped"] > 0
    assert all(0 < int(tries) < 20 for tries in bot["log"].split())


def test_a_bot_that_tries_for_ever_forfeits_on_fuel_and_its_worker_plays_on(write_bot):
    bot = write_bot("function getActions() while true do tryStroke({ 1, 15, 2, 15 }) end end")
    bots = play(bot, "Starter", "--limit", "debt=1000000", "--limit", "watchdog_ms=100")["bots"]
    assert bots[0]["forfeit"]["code"] == "fuel" and bots[1]["forfeit"] is None


@pytest.mark.parametrize(
    "stroke, reason",
    [
        ("{ 4, 12 }", "needs two points"),
        ("{ 4, 12, 5, 12, 6 }", "last x has no y"),
        ("{ 400, 300, 500, 300 }", "off the board"),
        ("{ g.egg.x, g.egg.y + 1, g.egg.x, 12 }", "keepOut"),
    ],
)
def test_check_and_try_stroke_say_why_a_stroke_is_unusable(write_bot, stroke, reason):
    bot = write_bot(f"function getActions(g) print(tryStroke({stroke}).fault) return {stroke} end")
    assert reason in koth("check", "smash", bot).stdout
    assert reason in play(bot)["bots"][0]["log"]


def test_a_list_of_pairs_is_the_same_as_a_flat_list(write_bot):
    strokes = ("{ 3, 14, 6, 15, 4, 13 }", "{ { 3, 14 }, { 6, 15 }, { 4, 13 } }")
    hashes = {play(write_bot(f"function getActions() return {s} end"))["hash"] for s in strokes}
    assert len(hashes) == 1


def test_every_process_and_libm_gives_one_match(write_bot):
    bot = write_bot(FORESEER.replace("g.smashed", "('%a'):format(trial.nearest)"))
    results = [
        play(bot, "Champion", env={"PADDING": "x" * 100 * n, **(OTHER_LIBM if n % 2 else {})})
        for n in range(4)
    ]
    assert all(result == results[0] for result in results)


def test_the_house_bots_rank_in_order_with_any_number_of_workers():
    words = ["tournament", "smash", "house", "--games", "3", "--seed", "order"]
    boards = [figures(koth_json(*words, "--jobs", jobs)) for jobs in (1, 3)]
    assert boards[0] == boards[1]
    names = [row["name"] for row in boards[0]["standings"]]
    assert names == ["Champion", "Doodler", "Roller", "Starter"]


def test_a_contest_ranks_a_submitted_bot_and_names_chipmunk_for_this_game_alone(serve):
    contest = serve("--game", "smash", games={"smash": {"games": 1, "rules": {"levels": 2}}})
    for name in ("Starter", "Roller"):
        contest.submit(contest.admin, name, (BOTS / f"{name}.lua").read_text(), "smash")
    contest.run("smash")
    standings = contest.leaderboard("smash")["standings"]
    assert [row["name"] for row in standings] == ["Roller", "Starter"]
    match = contest.ok("matches", game="smash")["matches"][0]["match"]
    assert b"Chipmunk2D 7." in replay(contest, match)
    named = [line for line in koth("--version").stdout.splitlines() if "Chipmunk" in line]
    assert [line.split()[0] for line in named] == ["smash"]


def test_a_live_player_is_sent_the_drawing_and_never_the_solution(serve):
    game = Game(serve(), "smash", rules={"levels": 1})
    stage = game.opening["run"]["stage"]
    assert game.until_still() == []
    x = stage["egg"]["x"]
    game.steer(x, 8, x, 10)
    events = game.to_the_end()
    assert events[0] == ("stage", {**stage, "shape": [[0, -1], [0, 1]], "solution": []})
    assert events[-1][1]["scores"] == [1000 - round(200 / stage["ink"])]
