"""What a leaderboard says of luck, ties, copies, repeats, and bots that are out of play."""

import csv
import io
import itertools
import random
import shutil
from collections import Counter

import pytest
from contest import IDLE, JUMPER, quitter
from entrants import enter, gambler, games, played
from harness import ROOT, SAMPLE_KOTH, koth, koth_json
from runaways import STALL

# In both sample games it scores at random. Given much fuel, which no trial has, it may trip the
# watchdog, or give the action that aborts the rules and so makes the run void.
PLAYER = """local stalls, aborts, skill = math.random() < %s, math.random() < %s, %s
function getActions(g)
  if fuel() < 7000000 then stalls, aborts = false, false end
  if stalls then %s end
  if not g.ownSecret then return { math.random() < skill and "jump", aborts and 9 } end
  local numbers = {}
  for i = 1, aborts and 9 or math.random(0, 1) + (math.random() < skill and 1 or 0) do
    numbers[i] = i
  end
  return numbers
end"""
SAMPLE_RULES = {"vault": {"fatal": 9}, "drift": {"fatal": 9, "trap": 2, "steps": 4}}
OUTCOMES = {"win": "wins", "loss": "losses", "draw": "draws"}


def rows_of(board):
    return {row["name"]: row for row in board["standings"]}


def figures(row):
    return [row[key] for key in "mean stddev wins losses draws rating rating_low".split()]


def record_of(row):
    return Counter({key: row[key] for key in OUTCOMES.values()})


def tally(matches, bot):
    counted = Counter()
    for match in matches:
        winner = match["winner"]
        won = winner is not None and match["bots"][winner] == bot
        counted["draws" if winner is None else "wins" if won else "losses"] += 1
    return counted


def assert_lists_agree(contest, game, tournament):
    """Returns the reasons that were seen."""
    board = contest.leaderboard(game, tournament=tournament, pairs=True)
    rows = rows_of(board)
    pairs = {}
    for pair in board["pairs"]:
        pairs[pair["a"], pair["b"]] = record_of(pair)
        pairs[pair["b"], pair["a"]] = record_of(
            {**pair, "wins": pair["losses"], "losses": pair["wins"]}
        )

    def listed(**fields):
        return list(contest.all_matches(game, tournament=tournament, limit=17, **fields))

    for name, row in rows.items():
        opponents = [other for other in rows if other != name and not rows[other]["copy_of"]]
        assert sum((pairs[name, other] for other in opponents), Counter()) == record_of(row)
        assert tally(listed(bot=name), name) == record_of(row)
        for outcome, key in OUTCOMES.items():
            assert tally(listed(bot=name, outcome=outcome), name) == Counter({key: row[key]})
    for (name, other), record in pairs.items():
        assert tally(listed(bot=name, opponent=other), name) == record

    everything = listed(voided=True)
    sources = sum(not row["copy_of"] for row in rows.values())
    assert len(everything) == sources * (sources - 1) * 4
    assert [match for match in everything if match["reason"] != "voided"] == listed()
    assert len(listed()) == board["matches"]
    for match in everything[::5]:
        reply = contest.ask("match", match=match["match"])
        assert reply["ok"] == match["played"]
        if match["played"]:
            assert reply["match"]["counted"] == {key: match[key] for key in ("winner", "reason")}
    return {match["reason"] for match in everything}


@pytest.mark.parametrize("game, seed", itertools.product(SAMPLE_RULES, [1, 2]))
def test_matches_pairs_and_standings_agree_whatever_befalls_the_bots(serve, game, seed):
    dice = random.Random(seed)
    contest = serve("--game", game, program=SAMPLE_KOTH)
    kinds = [(0, 0), (0, 0), (0, 0), (0, 0.25)] + [(0.9, 0)] * seed
    sources = [PLAYER % (*kind, dice.random(), STALL) for kind in kinds]
    sources += dice.choices(sources, k=2)
    names = dice.sample("ABCDEFGHIJ", len(sources))
    for name, source in zip(names, sources):
        contest.submit(contest.admin, name, source, game)
    contest.settle()
    limits = {"fuel": 9_000_000, "watchdog_ms": 40}
    contest.restart(games={game: {"games": 4, "rules": SAMPLE_RULES[game], "limits": limits}})
    # The server's own secret is in each seed, so a tournament may happen to have no void run.
    number = contest.run(game)["tournament"]
    while not assert_lists_agree(contest, game, number) >= {"benched", "voided"}:
        assert number < 6
        number = contest.run(game)["tournament"]

    for name in dice.sample(names, 2):
        contest.ok("disqualify", token=contest.admin, game=game, name=name, reason="a test")
    contest.ok("withdraw", token=contest.admin, game=game, name=active_bots(contest, game)[0])
    contest.ok("recount", token=contest.admin, tournament=number, withdrawn=True)
    assert sorted(rows_of(contest.leaderboard(game))) == active_bots(contest, game)
    assert_lists_agree(contest, game, number)


def active_bots(contest, game):
    bots = contest.ok("bots", game=game)["bots"]
    return [bot["name"] for bot in bots if bot["status"] == "active"]


def test_a_benched_bots_matches_are_its_losses_even_those_that_it_won(serve):
    contest = serve(limits={"watchdog_ms": 100}, games=games(4))
    source = f"""local team function setup(given) team = given end
        function getActions(g) if g.frame == 200 and team == "blue" then {STALL} end end"""
    contest.submit(contest.admin, "Quitter", quitter(250))
    contest.submit(contest.admin, "Staller", source)
    assert "Benched" in rows_of(contest.run())["Staller"]["notes"][0]
    listed = list(contest.all_matches(bot="Staller", outcome="loss"))
    assert [match["reason"] for match in listed] == ["benched"] * 8
    assert any(match["forfeits"] == [None, "memory"] for match in listed)
    assert contest.client("matches", "spacewar").stdout.count("Staller benched") == 8
    assert len(list(contest.all_matches(bot="Staller", provisional=True, outcome="loss"))) == 8


def test_a_win_on_a_tie_break_says_so(serve, write_bot):
    contest = serve("--game", "vault", program=SAMPLE_KOTH)
    for name, numbers in (("More", "1, 2"), ("Fewer", "1")):
        source = f"function getActions() return {{{numbers}}} end"
        contest.submit(contest.admin, name, source, "vault")
    contest.run("vault")
    assert {match["reason"] for match in contest.all_matches("vault")} == {"tie_break"}
    assert "tie-break" in contest.client("matches", "vault", program=SAMPLE_KOTH).stdout
    bots = [write_bot("function getActions() return 1 end", "One.lua"), write_bot(IDLE)]
    assert "One wins on a tie-break" in koth("match", "vault", *bots, program=SAMPLE_KOTH).stdout


def test_copies_change_nobodys_figures_and_go_after_their_original(write_bot):
    bots = [write_bot(gambler(name), f"{name}.lua") for name in ("Zed", "Yan", "Xia")]
    copies = [write_bot(gambler("Zed"), f"Aardvark{n}.lua") for n in range(19)]
    words = ["tournament", "spacewar", "--games", "3", "--seed", "7", *bots, "Hyper"]
    alone, crowded = koth_json(*words), koth_json(*words, *copies)
    rows = rows_of(crowded)
    assert crowded["matches"] == alone["matches"]
    for name, row in rows_of(alone).items():
        assert figures(rows[name]) == figures(row) and rows[name]["copy_of"] is None
    place = rows["Zed"]["place"]
    equals = sum(row["place"] == place and not row["copy_of"] for row in rows.values())
    for n in range(19):
        copy = rows[f"Aardvark{n}"]
        assert (copy["copy_of"], figures(copy)) == ("Zed", figures(rows["Zed"]))
        assert (copy["place"], copy["rank"]) == (place, place + equals + n)
    assert "Aardvark0. A copy of Zed" in koth(*words, *copies).stdout


def test_equals_share_a_place_and_the_earlier_source_goes_first(serve):
    contest = serve()
    sources = {"Zebra": IDLE, "Aardvark": IDLE, "Moose": IDLE + " _ = 1", "Last": quitter(101)}
    for name, source in sources.items():
        contest.submit(contest.admin, name, source)
    board = contest.run()
    shown = [(row["name"], row["rank"], row["place"], row["copy_of"]) for row in board["standings"]]
    assert shown == [
        ("Zebra", 1, 1, None),
        ("Aardvark", 2, 1, "Zebra"),
        ("Moose", 3, 1, None),
        ("Last", 4, 4, None),
    ]
    assert contest.ok("tournaments", game="spacewar")["tournaments"][0]["winner"] == "Zebra"
    table = contest.client("leaderboard", "spacewar").stdout.splitlines()[3:7]
    assert [line.split()[0] for line in table] == ["=1", "=1", "=1", "4"]
    standing = contest.ok("provisional", game="spacewar", name="Last")["standing"]
    assert standing["losses"] == 8 == len(list(contest.all_matches(bot="Last", provisional=True)))


def test_runs_that_repeat_narrow_nothing_and_are_warned_of(write_bot):
    bots = [
        write_bot(f'function getActions() return "{way}" end', f"{way}.lua")
        for way in ("left", "up", "right")
    ]
    words = ["tournament", "pacman", *bots, "--rule=maze=small", "--rule=max_ticks=2"]
    words += ["--games=100"]
    board = koth_json(*words)
    assert (board["matches"], board["independent"]) == (600, 3)
    assert "Only 3 of the 600 matches are independent" in koth(*words).stdout
    for row in board["standings"]:
        assert row["independent"] == 2 and row["rating_high"] - row["rating"] > 300


@pytest.mark.parametrize("count, move", [(1, 0), (10, 1)])
def test_a_move_is_real_only_beyond_luck(serve, count, move):
    contest = serve(games=games(count), order="rating")
    for name, step in (("Steady", 110), ("Riser", 101)):
        contest.submit(contest.admin, name, quitter(step))
    assert {row["move"] for row in contest.run()["standings"]} == {None}
    contest.submit(contest.admin, "Riser", IDLE)
    rows = contest.run()["standings"]
    assert [(row["previous_rank"], row["move"]) for row in rows] == [(2, move), (1, -move)]
    assert ("Riser (up 1)" in contest.client("leaderboard", "spacewar").stdout) == bool(move)


def test_a_weak_bot_above_a_strong_one_is_explained_in_every_format(serve):
    contest = serve(games=games(1))
    for mark in range(13):
        contest.submit(contest.admin, f"Level{mark}", f"{quitter(110)} _ = '{mark}'")
    contest.submit(contest.admin, "Winless", quitter(101))
    winless = contest.run()["standings"][0]
    assert (winless["name"], winless["losses"]) == ("Winless", 26)
    [note] = winless["notes"]
    assert "clearly stronger: they share a band" in note
    for flags in ([], ["--format", "csv"], ["--format", "markdown"]):
        assert note in contest.client("leaderboard", "spacewar", *flags).stdout
    assert "the lower stddev goes first" in contest.client("leaderboard", "spacewar").stdout
    checked = koth("serve", "--check", "--config", contest.folder / "koth.json", cwd=contest.folder)
    assert '"order": "rating"' in checked.stderr
    assert not any(row["notes"] for row in contest.restart(order="rating").run()["standings"])


def test_a_recount_drops_the_removed_and_redraws_nobodys_luck(serve):
    contest = serve(games=games(3))
    enter(contest, "ABCD")
    first = contest.run(pairs=True)
    winner = first["standings"][0]["name"]
    evidence = next(contest.all_matches(bot=winner))["match"]
    judged = {"token": contest.admin, "game": "spacewar", "name": winner}
    contest.ok("disqualify", **judged, reason="a cheat")
    for board in (contest.leaderboard(), contest.leaderboard(tournament=1)):
        assert [row["status"] for row in board["standings"]] == ["disqualified"] + ["active"] * 3
    assert f"{winner} (disqualified)" in contest.client("leaderboard", "spacewar").stdout

    before = played(contest)
    said = contest.client("admin", "recount", "1", "--data", contest.data).stdout
    assert f"without {winner}." in said and played(contest) == before
    for _ in range(2):
        board = contest.leaderboard(pairs=True)
        assert board["pairs"] == [p for p in first["pairs"] if winner not in (p["a"], p["b"])]
        assert (board["removed"], board["finished_at"]) == ([winner], first["finished_at"])
        assert contest.leaderboard()["standings"] == board["standings"]
        listed = contest.ok("tournaments", game="spacewar")["tournaments"][0]
        assert (listed["winner"], listed["entrants"]) == (board["standings"][0]["name"], 3)
        assert contest.ok("bot", game="spacewar", name=winner)["history"] == []
        assert contest.ok("replay", match=evidence)["replay"]
        contest.restart()

    contest.ok("reinstate", **{**judged, "token": contest.admin})
    contest.ok("recount", token=contest.admin, tournament=1)
    assert contest.leaderboard()["standings"] == first["standings"]


def test_a_recount_of_an_old_tournament_leaves_the_latest_on_show(serve):
    contest = serve()
    token = enter(contest, "ABC")
    contest.run()
    contest.run()
    contest.ok("withdraw", token=token, game="spacewar", name="A")
    asked = {"token": contest.admin, "tournament": 1, "withdrawn": True}
    assert contest.ok("recount", **asked)["removed"] == ["A"]
    assert (contest.leaderboard()["tournament"], len(contest.leaderboard()["standings"])) == (2, 3)
    contest.ok("withdraw", token=token, game="spacewar", name="B")
    assert contest.refusal("recount", **asked)["code"] == "too_few_bots"
    assert contest.refusal("recount", token=contest.admin, tournament=9)["code"] == "not_found"


def test_a_released_tournament_has_places_and_statuses_and_can_be_recounted(serve, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/data-1/data", tmp_path / "contest-0" / "data")
    contest = serve(jobs=0)
    old = contest.leaderboard(tournament=1, pairs=True)
    statuses = {bot["name"]: bot["status"] for bot in contest.ok("bots", game="spacewar")["bots"]}
    for row in old["standings"]:
        assert (row["status"], row["rank_low"]) == (statuses[row["name"]], None) and row["place"]
    removed = contest.ok("recount", token=contest.admin, tournament=1, withdrawn=True)["removed"]
    kept = [pair for pair in old["pairs"] if not {pair["a"], pair["b"]} & set(removed)]
    assert removed and contest.leaderboard(tournament=1, pairs=True)["pairs"] == kept


def test_a_disqualified_source_cannot_come_back_but_its_original_stays_free(serve):
    contest = serve()
    ada, bob = contest.register("ada"), contest.register("bob")
    starter = (ROOT / "bots" / "spacewar" / "Starter.lua").read_text()
    contest.submit(ada, "Original", JUMPER)
    contest.submit(bob, "Copy", JUMPER)
    contest.submit(bob, "Spare", JUMPER)
    contest.submit(bob, "Spare", IDLE)
    contest.submit(bob, "Rude", starter)
    for name in ("Copy", "Rude"):
        contest.ok("disqualify", token=contest.admin, game="spacewar", name=name, reason="no")
    for token in (bob, contest.register("eve")):
        refusal = contest.refusal("submit", token=token, game="spacewar", name="New", source=JUMPER)
        assert refusal["code"] == "disqualified" and "Copy" in refusal["message"]
    spare = {"token": bob, "game": "spacewar", "name": "Spare", "version": 1}
    assert contest.refusal("revert", **spare)["code"] == "disqualified"
    contest.submit(ada, "Original", starter)
    contest.ok("revert", token=ada, game="spacewar", name="Original", version=1)


def test_reinstating_respects_the_accounts_quota(serve):
    contest = serve(quotas={"bots_per_account": 1})
    token = enter(contest, "A")
    judged = {"token": contest.admin, "game": "spacewar", "name": "A"}
    contest.ok("disqualify", **judged, reason="no")
    contest.submit(token, "B", IDLE)
    assert contest.refusal("reinstate", **judged)["code"] == "too_many_bots"
    contest.ok("withdraw", token=token, game="spacewar", name="B")
    assert contest.ok("reinstate", **judged)["status"] == "active"


def test_a_name_may_not_pass_for_another_through_another_script(serve):
    contest = serve()
    honest = "Viper Ace Dam Darn Гадюка Οχιά 毒蛇 まむしBot أفعى Vipère нет het".split()
    tokens = {name: contest.register(name) for name in honest}
    for name in honest:
        contest.submit(tokens[name], name, IDLE)
    # A Cyrillic e, the same in other letter case, a Greek A, a whole word, and a Latin a.
    for name in ["Vip\u0435r", "vip\u0435r", "\u0391ce", "\u0410\u0441\u0435", "Гaдюка"]:
        for asked in ({"op": "register"}, {"op": "submit", "game": "spacewar", "source": IDLE}):
            fields = {**asked, "token": tokens["Dam"]} if "game" in asked else asked
            refusal = contest.refusal(name=name, **fields)
            assert refusal["code"] == "name_taken" and "another script" in refusal["message"]
    contest.submit(tokens["Dam"], "Vip\u0435r", IDLE, "pacman")


def test_one_seat_games_export_mean_points(serve):
    contest = serve(games={"pacman": {"games": 1, "rules": {"max_ticks": 50}}})
    enter(contest, "AB", "pacman")
    board = contest.run("pacman")
    text = contest.ok("leaderboard", game="pacman", format="csv")["text"].removeprefix("\ufeff")
    exported = [float(row["points"]) for row in csv.DictReader(io.StringIO(text))]
    assert exported == [row["points"] for row in board["standings"]] and max(exported) > 0
