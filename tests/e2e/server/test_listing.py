"""Finding a server's matches, and exporting its leaderboard."""

import csv
import io
import itertools
import json

import pytest
from contest import IDLE, JUMPER, SPINNER, Contest, quitter
from harness import ROOT, koth, koth_json

GAMES = 3
NAMES = ("A", "B", "Copy", "C", "D")
EATER = (ROOT / "bots" / "pacman" / "Starter.lua").read_text()
SOURCES = {
    "spacewar": (SPINNER, quitter(101), quitter(101), quitter(101) + " _ = 1", JUMPER),
    "pacman": (EATER, IDLE, IDLE, IDLE + " _ = 1", 'function getActions() return "right" end'),
}
RELEASED_COLUMNS = (
    "rank name owner version mean stddev wins losses draws share rating rating_low rating_high"
).split()
each_game = pytest.mark.parametrize("game", SOURCES)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    games = {"spacewar": {"games": GAMES}, "pacman": {"games": GAMES, "rules": {"max_ticks": 200}}}
    contest = Contest(tmp_path_factory.mktemp("listing"), games=games).start()
    try:
        token = contest.register("ada")
        for game, sources in SOURCES.items():
            for name, source in zip(NAMES, sources):
                contest.submit(token, name, source, game)
            contest.run(game)
        yield contest
    finally:
        contest.stop()


def winner_of(match):
    return None if match["winner"] is None else match["bots"][match["winner"]]


@each_game
def test_pages_of_any_size_hold_every_match_once(played, game):
    whole = played.ok("matches", game=game, limit=500)
    ids = {match["match"] for match in whole["matches"]}
    assert whole["cursor"] is None
    assert len(ids) == len(whole["matches"]) == 6 * 2 * GAMES == played.leaderboard(game)["matches"]
    for limit in (1, GAMES, 7):
        assert len(played.ok("matches", game=game, limit=limit)["matches"]) == limit
        assert list(played.all_matches(game, limit=limit)) == whole["matches"]


@each_game
def test_matches_by_bot_opponent_and_outcome_agree_with_the_pairs(played, game):
    records = {}
    for pair in played.leaderboard(game, pairs=True)["pairs"]:
        records[pair["a"], pair["b"]] = (pair["wins"], pair["losses"], pair["draws"])
        records[pair["b"], pair["a"]] = (pair["losses"], pair["wins"], pair["draws"])
    assert all(any(column) for column in zip(*records.values()))
    for bot, opponent in itertools.permutations(NAMES, 2):
        winners = {"win": bot, "loss": opponent, "draw": None}
        for (outcome, winner), count in zip(winners.items(), records[bot, opponent]):
            found = played.all_matches(game, bot=bot, opponent=opponent, outcome=outcome, limit=4)
            described = [(set(match["bots"]), winner_of(match)) for match in found]
            assert described == [({bot, opponent}, winner)] * count


@each_game
def test_a_bots_matches_agree_with_its_standing(played, game):
    for row in played.leaderboard(game)["standings"]:
        for outcome, key in (("win", "wins"), ("loss", "losses"), ("draw", "draws")):
            assert len(list(played.all_matches(game, bot=row["name"], outcome=outcome))) == row[key]


@each_game
def test_provisional_matches_are_listed_apart(played, game):
    provisional = list(played.all_matches(game, bot="D", provisional=True))
    assert len(provisional) == 3 * 2 * GAMES and all("D" in match["bots"] for match in provisional)
    assert not {m["match"] for m in provisional} & {m["match"] for m in played.all_matches(game)}


@pytest.mark.parametrize(
    "query, status, words",
    [
        ("outcome=win", 400, '"bot"'),
        ("bot=A&outcome=won", 400, "win, loss or draw"),
        ("bot=A&opponent=a", 400, "does not play itself"),
        ("bot=%FF", 400, "name"),
        ("bot=Nobody", 404, "Nobody"),
        ("provisional=1", 400, '"bot"'),
        ("cursor=-1", 400, "whole number"),
        ("tournament=2", 404, "no spacewar tournament 2"),
    ],
)
def test_a_filter_that_makes_no_sense_is_refused(played, query, status, words):
    response = played.fetch(f"/api/v1/games/spacewar/matches?{query}")
    assert response.status == status and words in json.loads(response.body)["error"]["message"]


@each_game
def test_the_client_lists_a_match_and_fetches_its_replay(played, game, tmp_path):
    words = ["matches", game, "B", "--opponent", "A", "--outcome", "loss"]
    match = koth_json(*words, "--server", played.server)["matches"][0]
    assert winner_of(match) == "A"
    assert played.client(*words).stdout.splitlines()[1].split()[:3] == [
        match["match"],
        *match["bots"],
    ]

    path = tmp_path / "match.koth"
    fetched = koth_json("replay", "get", match["match"], path, "--server", played.server)
    assert fetched["scores"] == match["scores"]
    assert koth_json("replay", "verify", path)["hash"] == fetched["hash"]
    assert played.fetch(f"/api/v1/replay?match={match['match']}").body == path.read_bytes()


def test_a_match_that_never_was_leaves_no_file(played, tmp_path):
    for match in ("nonsense", "1-2-3", "999-1-2-0", "1-1-2-99999999999999999999"):
        done = koth("replay", "get", match, tmp_path / "x", "--server", played.server, expect=1)
        assert "there is no match" in done.stderr and not (tmp_path / "x").exists()


def test_csv_and_markdown_hold_the_standings(played):
    standings = played.leaderboard()["standings"]
    text = played.client("leaderboard", "spacewar", "--format", "csv").stdout
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    for row, standing in zip(rows, standings, strict=True):
        assert row["notes"] == " ".join(standing["notes"])
        for key in row.keys() - {"notes"}:
            wanted = standing.get(key)
            if isinstance(wanted, (int, float)):
                precision = 0.5 if key.startswith("rating") else 0.0005
                assert float(row[key]) == pytest.approx(wanted, abs=precision * 1.01), key
            else:
                assert row[key] == (wanted or ""), key
    assert list(rows[0])[:13] == RELEASED_COLUMNS

    markdown = played.client("leaderboard", "spacewar", "--format", "markdown").stdout
    table = [[cell.strip() for cell in line.split("|")[1:-1]] for line in markdown.splitlines()]
    assert table.pop(1) == ["--:", "---", "---"] + ["--:"] * 16 + ["---"] * 3
    assert table == list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def test_exported_names_stay_text(serve):
    guarded = ["-A1", "007", "1e5", "Mar-1", "sept2", "TRUE"]
    plain = ["Marvin2", "Decoy-1", "May", "Гадюка", "_x_"]
    contest = serve(games={"spacewar": {"games": 1}})
    token = contest.register("-SUM")
    for name in guarded + plain:
        contest.submit(token, name, JUMPER)
    contest.run()
    response = contest.fetch("/api/v1/games/spacewar/leaderboard?format=csv")
    assert response.headers.get_content_type() == "text/csv"
    assert response.body.startswith("\ufeffrank,".encode())
    rows = list(csv.DictReader(io.StringIO(response.body.decode("utf-8-sig"))))
    assert {row["name"] for row in rows} == {"'" + name for name in guarded} | set(plain)
    assert {row["owner"] for row in rows} == {"'-SUM"}
    assert r"| \_x\_ |" in contest.ok("leaderboard", game="spacewar", format="markdown")["text"]


def test_the_organiser_may_order_by_rating(serve):
    """Whoever forfeits first loses both matches of a pair, so the ratios are 3 and 1/3.

    The means are 3, 2.11, 1.22 and 0.33, and in the second band the last has less deviation.
    """
    contest = serve(games={"spacewar": {"games": 1}})
    token = contest.register("ada")
    for name, step in zip("ABCD", (104, 103, 102, 101)):
        contest.submit(token, name, quitter(step))
    board = contest.run()
    assert (board["order"], [row["name"] for row in board["standings"]]) == (
        "contest",
        list("ABDC"),
    )
    board = contest.restart(order="rating").run()
    assert (board["order"], [row["name"] for row in board["standings"]]) == ("rating", list("ABCD"))
