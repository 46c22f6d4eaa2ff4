"""Pac-Man through every command and route: matches, tournaments, the server and the helpers."""

import base64
import json
import re

import pytest
from contest import IDLE
from harness import ROOT, koth_json

HOUSE = ["Champion", "Hunter", "Coward", "Starter", "Glutton", "Wanderer"]
QUICK = {"pacman": {"games": 2, "rules": {"max_ticks": 60}}}
STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}


def lane(row):
    """A maze of one corridor, which ends at Blinky's start, above the house."""
    rows = ["", row, "-#", "234#", ""]
    return "".join(text.rjust(len(row), "#") + "\n" for text in rows)


# The dots are two and three steps to his right, and no ghost gets to him in ten ticks.
LANE = lane("#_P_..____________1#")

# Tunnels both ways, a house, and rings of even length, on which shortest walks tie.
RINGS = """\
####.#####
#o..1...##
#.##-##.##
..#234#...
#.#####.##
#...P...##
####.#####
"""


def moves(*directions):
    """A bot that gives these commands in turn, and then none."""
    words = ", ".join(f'"{direction}"' for direction in directions)
    return f"function getActions(gameInfo) return {{ ({{{words}}})[gameInfo.tick + 1] }} end"


def rules(**options):
    return [word for name, value in options.items() for word in ("--rule", f"{name}={value}")]


def match(*args, seed=7, **options):
    return koth_json("match", "pacman", *args, "--seed", seed, *rules(**options))


def tournament(*args, games, **options):
    flags = ["--seed", 7, "--games", games, *rules(**options)]
    return koth_json("tournament", "pacman", *args, *flags)


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def verified(path):
    result = koth_json("replay", "verify", path)
    assert result["ok"]
    return result


def test_a_lone_run_has_a_score_and_no_winner(tmp_path, write_bot):
    bot, trace = write_bot(moves("right")), tmp_path / "trace"
    result = match(bot, "--trace", trace, maze=write_bot(LANE, "lane.txt"))
    assert (result["game"], result["scores"], result["winner"]) == ("pacman", [20], None)
    assert [bot["name"] for bot in result["bots"]] == ["Bot"]
    lines = read_lines(trace)
    assert [line.get("actions") for line in lines] == [[["right"]], [[]], [[]], None]
    assert [line["state"]["dotsLeft"] for line in lines] == [2, 2, 1, 0]


def test_two_bots_play_the_same_maze_each_as_if_alone(tmp_path):
    trace = tmp_path / "trace"
    result = match("Wanderer", "Glutton", "--trace", trace, max_ticks=40)
    alone = [match(name, max_ticks=40)["scores"][0] for name in ("Wanderer", "Glutton")]
    assert result["scores"] == alone and alone[0] != alone[1]
    assert result["winner"] == alone.index(max(alone))
    lines = read_lines(trace)
    ticks = [(line["run"], line["state"]["tick"]) for line in lines]
    assert ticks == [(run, tick) for run in (0, 1) for tick in range(41)]
    assert lines[0]["state"] == lines[41]["state"]


@pytest.mark.parametrize("bots", [["Starter"], ["Starter", "Wanderer"]])
@pytest.mark.parametrize("variant", [{}, {"arcade": "true"}, {"motion": "pixel"}])
def test_a_replay_verifies_without_its_maze_file(tmp_path, write_bot, bots, variant):
    maze, replay = write_bot(RINGS, "rings.txt"), tmp_path / "match.koth"
    result = match(*bots, "--replay", replay, maze=maze, max_ticks=100, **variant)
    maze.unlink()
    replayed = verified(replay)
    for field in ("scores", "winner", "hash"):
        assert replayed[field] == result[field]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_forfeit_ends_only_that_run_and_loses_whatever_the_score(tmp_path, write_bot, seat):
    quitter = "function getActions(i) while i.score > 0 do end return 'right' end"
    bots = [write_bot(IDLE, "Idle.lua")]
    bots.insert(seat, write_bot(quitter, "Quitter.lua"))
    replay = tmp_path / "match.koth"
    result = match(*bots, "--replay", replay, maze=write_bot(LANE, "lane.txt"), max_ticks=9)
    assert result["bots"][seat]["forfeit"]["code"] == "fuel"
    assert (result["bots"][1 - seat]["forfeit"], result["bots"][1 - seat]["steps"]) == (None, 9)
    assert (result["scores"][seat], result["scores"][1 - seat]) == (10, 0)
    assert result["winner"] == verified(replay)["winner"] == 1 - seat


def assert_tie_is_broken(write_bot, maze, better, worse, score, ticks):
    bots = [write_bot(better, "Better.lua"), write_bot(worse, "Worse.lua")]
    options = {"maze": write_bot(maze, "maze.txt"), "max_ticks": ticks}
    for order, winner in ((bots, 0), (bots[::-1], 1)):
        result = match(*order, **options)
        assert (result["scores"], result["winner"]) == ([score, score], winner)


def test_on_equal_scores_a_clear_wins(write_bot):
    # After the energizer, twenty dots are worth as much as waiting for Blinky.
    maze = lane("#" + "." * 20 + "oP__________1#")
    assert_tie_is_broken(write_bot, maze, moves("left"), moves("left", "up"), 250, ticks=21)


def test_of_two_clears_the_quicker_wins(write_bot):
    assert_tie_is_broken(write_bot, LANE, moves("right"), moves("up", "right"), 20, ticks=6)


def test_on_equal_scores_more_lives_win(write_bot):
    # Blinky comes down the lane: he catches the bot that stands still, and not the one that runs.
    maze = lane("#.______P____1#")
    assert_tie_is_broken(write_bot, maze, moves("left"), moves("up"), 0, ticks=6)


def test_equal_runs_that_do_not_clear_are_a_draw(write_bot):
    bots = [write_bot(moves("right", "right", "up"), "Early.lua")]
    bots += [write_bot(moves("up", "right", "right", "up"), "Late.lua")]
    result = match(*bots, maze=write_bot(LANE, "lane.txt"), max_ticks=9)
    assert (result["scores"], result["winner"]) == ([10, 10], None)


def test_a_round_robin_takes_one_run_a_bot_a_maze_on_any_number_of_jobs():
    boards = [tournament(*HOUSE, "--jobs", jobs, games=2, max_ticks=60) for jobs in (1, 2)]
    mazes = 2 * 2
    assert (boards[0]["runs"], boards[0]["matches"]) == (6 * mazes, 15 * mazes)
    assert {pair["wins"] + pair["losses"] + pair["draws"] for pair in boards[0]["pairs"]} == {mazes}
    for field in ("runs", "matches", "standings", "pairs"):
        assert boards[0][field] == boards[1][field]


def test_the_house_bots_rank_by_how_much_they_know():
    board = tournament(ROOT / "bots" / "pacman", games=5)
    names = [standing["name"] for standing in board["standings"]]
    assert names[:3] == ["Champion", "Hunter", "Coward"]
    assert (sorted(names[3:5]), names[5:]) == (["Glutton", "Starter"], ["Wanderer"])


@pytest.mark.parametrize("name", HOUSE)
@pytest.mark.parametrize("option", [{}, {"maze": "city"}, {"arcade": "true"}, {"motion": "pixel"}])
def test_a_house_bot_scores_without_an_error_or_a_skipped_decision(name, option):
    result = match(name, max_ticks=400, **option)
    bot = result["bots"][0]
    assert (bot["forfeit"], bot["errors"], bot["skipped"]) == (None, 0, 0)
    assert result["scores"][0] > 200


def enter(contest, *names):
    """Submits house bots' sources as an author's own."""
    token = contest.register("ada")
    for name in names:
        source = (ROOT / "bots" / "pacman" / f"{name}.lua").read_text()
        contest.submit(token, name, source, game="pacman")
    contest.settle()
    return token


def download(contest, listed, path):
    path.write_bytes(base64.b64decode(contest.ok("replay", match=listed["match"])["replay"]))
    return path


def test_a_submitted_bot_gets_a_provisional_rank_and_then_a_real_one(tmp_path, serve):
    contest = serve(games=QUICK)
    token = enter(contest, "Glutton", "Coward")
    contest.run("pacman")
    contest.submit(token, "Idle", IDLE, game="pacman")
    contest.settle()
    provisional = contest.ok("provisional", game="pacman", name="Idle")
    assert (provisional["state"], provisional["standing"]["rank"]) == ("finished", 3)
    listed = list(contest.all_matches("pacman", bot="Idle", provisional=True))

    board = contest.run("pacman")
    wanted = {"rank": 3, "name": "Idle", "owner": "ada", "version": 1, "wins": 0, "losses": 8}
    assert wanted.items() <= board["standings"][2].items()
    assert json.loads(contest.fetch("/api/v1/games/pacman/leaderboard").body) == board
    assert contest.leaderboard("spacewar")["standings"] == []

    listed += contest.all_matches("pacman", bot="Idle")
    assert len(listed) == 8 + 8
    for row in listed:
        replayed = verified(download(contest, row, tmp_path / "match.koth"))
        assert (replayed["scores"], replayed["winner"]) == (row["scores"], row["winner"])


def test_a_server_tournament_takes_one_run_a_bot_a_maze(serve):
    contest = serve(games=QUICK)
    enter(contest, "Coward", "Glutton", "Starter", "Wanderer")
    before = contest.metric('matches_total{game="pacman"}')
    board = contest.run("pacman")
    assert contest.metric('matches_total{game="pacman"}') - before == board["runs"] == 4 * 4
    assert board["matches"] == 6 * 4


def test_each_server_tournament_draws_fresh_mazes(serve):
    contest = serve(games=QUICK)
    token = enter(contest, "Wanderer")
    printer = "function getActions(i) if i.tick == 0 then print(table.concat(i.maze)) end end"
    contest.submit(token, "Printer", printer, game="pacman")
    mazes = []
    for _ in range(2):
        contest.run("pacman")
        for row in contest.all_matches("pacman"):
            bots = contest.ok("match", token=token, match=row["match"])["match"]["bots"]
            log = next(bot["log"] for bot in bots if bot["name"] == "Printer")
            mazes += re.findall(r"[-#._o=]{868}", log)
    assert len(mazes) == len(set(mazes)) == 2 * 4


def test_only_the_configuration_can_name_a_maze_file(serve, write_bot):
    chosen, other = write_bot(LANE, "lane.txt"), write_bot(RINGS, "rings.txt")
    contest = serve(games={"pacman": {"games": 1, "rules": {"maze": str(chosen), "max_ticks": 9}}})
    asking = {"game": "pacman", "maze": str(other), "rules": {"maze": str(other)}}
    token = contest.register("ada")
    # The bots fail their trial on any maze but the configured one.
    source = f"function getActions(i) while i.width == {WIDTH} do end return 'right' end"
    for name in ("One", "Two"):
        contest.ok("submit", token=token, name=name, source=f"{source} _ = '{name}'", **asking)
    contest.ok("run", token=contest.admin, **asking)
    contest.settle()
    assert [row["scores"] for row in contest.all_matches("pacman")] == [[20, 20]] * 2


def answers(write_bot, script, tick=0, **options):
    """The words of each line that `script` prints, when run in one decision on RINGS."""
    bot = write_bot(f"function getActions(i) if i.tick == {tick} then {script} end end")
    maze = write_bot(RINGS, "rings.txt")
    result = match(bot, "--limit", "log=1000000", maze=maze, max_ticks=tick + 1, **options)
    assert result["bots"][0]["errors"] == 0, result["bots"][0]["log"]
    return [line.split() for line in result["bots"][0]["log"].splitlines()]


ROWS = RINGS.splitlines()
WIDTH, HEIGHT = len(ROWS[0]), len(ROWS)
TILES = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
EVERY_TILE = f"for y = 0, {HEIGHT - 1} do for x = 0, {WIDTH - 1} do"
CLOSED = {"nil": "#-=234", '"pacman"': "#-=234", '"ghost"': "#"}


def open_neighbours(tile, closed):
    for direction, (dx, dy) in STEPS.items():
        x, y = (tile[0] + dx) % WIDTH, (tile[1] + dy) % HEIGHT
        if ROWS[y][x] not in closed:
            yield direction, (x, y)


def steps_to(goal, closed):
    steps = {} if ROWS[goal[1]][goal[0]] in closed else {goal: 0}
    queue = list(steps)
    for tile in queue:
        for _, onward in open_neighbours(tile, closed):
            if onward not in steps:
                steps[onward] = steps[tile] + 1
                queue.append(onward)
    return steps


def test_tile_at_shows_the_maze_as_it_is_now_and_wraps(write_bot):
    script = f"""{EVERY_TILE}
        print(tileAt(x, y), tileAt(x - i.width, y + i.height), tileAt(x + i.width, y - i.height))
    end end"""
    bare = str.maketrans("P1234", "__===")
    shown = {(x, y): ROWS[y][x].translate(bare) for x, y in TILES}
    shown[3, 5] = shown[2, 5] = "_"  # two ticks to the left of his start
    assert answers(write_bot, script, tick=2) == [[shown[tile]] * 3 for tile in TILES]


@pytest.mark.parametrize("walker", CLOSED)
def test_neighbours_are_the_open_ones_in_the_order_of_ties(write_bot, walker):
    script = f"""{EVERY_TILE}
        local words = {{}}
        for n, tile in ipairs(neighbours(x - i.width, y + i.height, {walker})) do
          words[n] = tile.dir .. ":" .. tile.x .. "," .. tile.y
        end
        print(#words, table.unpack(words))
    end end"""
    wanted = []
    for tile in TILES:
        words = [f"{way}:{x},{y}" for way, (x, y) in open_neighbours(tile, CLOSED[walker])]
        wanted.append([str(len(words)), *words])
    assert answers(write_bot, script) == wanted


@pytest.mark.parametrize("walker", CLOSED)
def test_walking_distance_agrees_with_a_plain_search_between_all_tiles(write_bot, walker):
    script = f"""for goal = 0, {len(TILES) - 1} do {EVERY_TILE}
        local row = goal // i.width
        local steps, dir = walkingDistance(x - i.width, y, goal, row - i.height, {walker})
        print(steps, dir)
    end end end"""
    wanted, ties = [], 0
    for goal in TILES:
        steps = steps_to(goal, CLOSED[walker])
        for tile in TILES:
            ways = open_neighbours(tile, CLOSED[walker]) if tile in steps else []
            best = [way for way, onward in ways if steps[onward] < steps[tile]]
            ties += len(best) > 1
            wanted.append([str(steps.get(tile, "nil")), best[0] if best else "nil"])
    assert ties > 0
    assert answers(write_bot, script) == wanted


def test_helpers_cost_fuel_and_a_search_is_paid_for_once(write_bot):
    script = """
        local function cost(f, ...) local before = fuel() f(...) return before - fuel() end
        print(cost(rawequal, 1, 1), cost(tileAt, 1, 1), cost(neighbours, 1, 1),
              cost(walkingDistance, 1, 1, 4, 5), cost(walkingDistance, 1, 1, 7, 5))"""
    [costs] = answers(write_bot, script)
    plain_call, tile_at, neighbours, search, second_look = map(int, costs)
    assert min(tile_at, neighbours, second_look) > plain_call
    assert search >= second_look + len(TILES)


@pytest.mark.parametrize("call", ["tileAt(1)", "tileAt(1.5, 1)", "neighbours(1, 1, 'cat')"])
def test_a_bad_argument_to_a_helper_costs_one_decision(write_bot, call):
    bot = match(write_bot(f"function getActions() {call} end"), max_ticks=1)["bots"][0]
    assert (bot["errors"], bot["forfeit"]) == (1, None) and "bad argument" in bot["log"]


@pytest.mark.parametrize("motion, allowance", [("tile", 150_000), ("pixel", 10_000)])
def test_with_pixel_motion_a_decision_gets_a_fifteenth_of_the_fuel(write_bot, motion, allowance):
    bot = write_bot("function getActions(i) local left = fuel() print(left) end")
    limits = ["--limit", "fuel=150000", "--limit", "bank=0"]
    log = match(bot, *limits, motion=motion, max_ticks=1)["bots"][0]["log"]
    assert len(log.split()) == (15 if motion == "pixel" else 1)
    assert all(allowance - 100 < int(left) <= allowance for left in log.split())
