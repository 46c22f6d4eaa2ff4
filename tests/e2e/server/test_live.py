"""Live games, tries and films, through the API that the site uses."""

import base64
import json
import os
import signal
import zlib

import pytest
from contest import IDLE, SPINNER, eventually, is_alive, quitter
from harness import GAMES, koth_json
from live import Game
from spacewar import traced_match

X, Y, ROT, SHAPE, STATUS, STOCK, BURNING = range(7)


def with_bot(serve, source=SPINNER, **config):
    contest = serve(**config)
    contest.submit(contest.register("ada"), "Bot", source)
    return contest


def test_a_person_steers_one_ship_and_the_bot_the_other_with_no_tournament_worker(serve):
    game = Game(with_bot(serve, jobs=0), opponent="Bot", seat=1)
    bot, mine = game.next()[1]["ships"]
    assert (bot[ROT], bot[BURNING], mine[ROT], mine[BURNING]) == (95, 1, -90, 0)
    game.steer("turn left", "nonsense")
    game.until(lambda scene: scene["ships"][1][ROT] == -105)


def test_a_tap_between_two_steps_is_not_lost(serve):
    game = Game(serve(), "pacman")
    game.next()
    game.steer("up")
    game.steer()
    game.until(lambda scene: scene["pacman"][2] == 0)


@pytest.mark.parametrize("motion", ["tile", "pixel"])
def test_with_assist_a_turn_waits_for_its_way_and_the_replay_has_what_was_played(serve, motion):
    # He starts at (9, 9), heading left. The first way down is at (5, 9), and it ends at (5, 11).
    contest, rules = serve(), {"maze": "small", "motion": motion, "max_ticks": 6}
    ends = {}
    for assist in (False, True):
        game = Game(contest, "pacman", rules=rules, assist=assist)
        game.steer("down", step=0)
        *_, (_, last), (_, ending) = game.to_the_end()
        assert contest.ok("film", replay=ending["replay"])["film"]["runs"][0]["scenes"][-1] == last
        ends[assist] = last["pacman"][:2]
    assert ends[True] == [5, 11] and ends[False][1] == 9


def test_a_game_ends_with_its_scores(serve):
    contest = serve(games={"pacman": {"rules": {"max_ticks": 1, "motion": "pixel"}}})
    game = Game(contest, "pacman")
    events = [game.next() for _ in range(16)]
    assert [name for name, _ in events] == ["scene"] * 15 + ["end"]
    assert events[-1][1].pop("replay")
    assert events[-1][1] == {
        "scores": [events[-2][1]["score"]],
        "tie_breaks": [[0, 3, 0]],
        "places": [1],
        "winner": None,
        "forfeit": None,
        "error": None,
    }
    assert game.stream.read() == b""


def test_a_bot_that_forfeits_ends_the_game(serve):
    game = Game(with_bot(serve, quitter(101)), opponent="Bot")
    ending = game.ending()
    assert ending["error"] is None and ending["forfeit"].startswith("it ran out of")
    assert ending["winner"] == 0


def test_a_game_ends_when_its_page_goes_away_and_frees_its_place(serve):
    contest = with_bot(serve, quotas={"live_games": 1})
    before = set(contest.workers())
    game = Game(contest, opponent="Bot")
    game.next()
    [worker] = set(contest.workers()) - before
    refusal = contest.refusal("play", game="pacman")
    assert refusal["code"] == "busy" and refusal["retry_after"] > 0
    assert contest.fetch(f"/api/v1/live/{game.opening['live']}").status == 409
    game.close()
    eventually(lambda: not is_alive(worker))
    assert game.steer()["error"]["code"] == "not_found"
    contest.ok("play", game="pacman")


def test_a_lost_worker_ends_the_game_with_a_reason(serve):
    contest = with_bot(serve)
    before = set(contest.workers())
    game = Game(contest, opponent="Bot")
    game.next()
    os.kill((set(contest.workers()) - before).pop(), signal.SIGKILL)
    assert "worker" in game.ending()["error"]


def test_the_server_stops_cleanly_in_mid_game(serve):
    contest = with_bot(serve)
    game = Game(contest, opponent="Bot")
    game.next()
    workers = contest.workers()
    contest.stop()
    eventually(lambda: not any(map(is_alive, workers)))


def test_a_game_needs_a_seat_and_an_opponent_in_play(serve):
    contest = with_bot(serve)
    assert "opponent" in contest.refusal("play", game="spacewar")["message"]
    assert "seat" in contest.refusal("play", game="pacman", seat=1)["message"]
    contest.ok("disqualify", token=contest.admin, game="spacewar", name="Bot", reason="why")
    assert contest.refusal("play", game="spacewar", opponent="Bot")["code"] == "not_found"


def test_a_finished_game_gives_a_replay_that_verifies_and_can_be_filmed(serve, tmp_path):
    contest = serve()
    game = Game(contest, "pacman", rules={"max_ticks": 1, "motion": "pixel"})
    *scenes, ending = (data for _, data in game.to_the_end())
    (tmp_path / "mine.koth").write_bytes(base64.b64decode(ending["replay"]))
    verified = koth_json("replay", "verify", tmp_path / "mine.koth")
    assert verified["scores"] == ending["scores"]
    assert len(bytes.fromhex(verified["seed"])) * 8 == 128
    film = contest.ok("film", replay=ending["replay"])["film"]
    assert film["runs"][0]["scenes"] == game.opening["run"]["scenes"] + scenes


@pytest.mark.parametrize(
    "fields, words",
    [
        ({}, '"match", or "replay"'),
        ({"replay": "not base64!"}, "base64"),
        ({"replay": ""}, "not a koth replay"),
        ({"replay": base64.b64encode(b"\x89KOTH\r\n\x1a\n\x01 cut short").decode()}, "damaged"),
    ],
)
def test_a_film_of_a_bad_file_is_refused_with_the_cause(serve, fields, words):
    refusal = serve().refusal("film", **fields)
    assert refusal["code"] == "bad_request" and words in refusal["message"]


def test_a_visitors_rules_are_checked_and_never_name_a_file(serve, tmp_path):
    contest = serve()
    (tmp_path / "maze.txt").write_text("#")
    for rules, words in [({"speed": 1}, "max_ticks"), ({"max_ticks": 0}, "from 1"), ([], "object")]:
        assert words in contest.refusal("play", game="pacman", rules=rules)["message"]
    there, absent = (
        contest.refusal("play", game="pacman", rules={"maze": str(tmp_path / name)})
        for name in ("maze.txt", "none.txt")
    )
    assert there == absent


def test_the_arcade_offers_other_games_and_their_house_bots_unless_it_is_off(serve):
    contest = serve("--game", "pacman")
    listed = contest.ok("games")
    assert [game["name"] for game in listed["games"]] == ["pacman"]
    assert [game["name"] for game in listed["arcade"]] == GAMES
    assert "Kamikaze" in listed["arcade"][0]["house_bots"]
    assert Game(contest, opponent="kamikaze").opening["opponent"] == "Kamikaze"

    contest.restart(arcade=False)
    assert [game["name"] for game in contest.ok("games")["arcade"]] == ["pacman"]
    assert contest.refusal("play", game="spacewar", opponent="Kamikaze")["code"] == "closed"


def test_a_try_is_the_match_that_the_command_line_plays(serve, write_bot, tmp_path):
    contest = with_bot(serve, 'function getActions() print("private") return "fire missile" end')
    token = contest.register("bo")
    source = 'function getActions(g) if g.frame == 7 then print("seven") end return "turn left" end'
    film = contest.ok("try", token=token, game="spacewar", source=source, opponent="Bot", seed="7")[
        "film"
    ]
    assert film["bots"][0]["log"] == [[7, "seven\n"]] and "private" not in json.dumps(film)
    assert [bot["name"] for bot in contest.ok("bots", game="spacewar")["bots"]] == ["Bot"]

    opponent = write_bot('function getActions() return "fire missile" end', "Other.lua")
    result, trace = traced_match(tmp_path, write_bot(source), opponent)
    assert film["hash"] == result["hash"]
    for scene, line in zip(film["runs"][0]["scenes"], trace, strict=True):
        assert abs(scene["ships"][1][X] - line["state"]["blue_x"]) <= 0.0051
        assert len(scene["missiles"]) == line["state"]["numMissiles"]


def test_a_try_of_a_broken_bot_says_where(serve):
    contest = serve()
    film = contest.ok("try", token=contest.admin, game="pacman", source="\n\nx = = 1")["film"]
    assert film["bots"][0]["forfeit"]["message"].startswith("Draft.lua:3:")


def test_a_film_is_deflated_for_those_who_take_it(serve):
    contest = with_bot(serve)
    contest.submit(contest.admin, "Idle", IDLE)
    contest.run()
    path = f"/api/v1/film?match={next(contest.all_matches())['match']}"
    plain, deflated = contest.fetch(path), contest.fetch(path, Accept_Encoding="gzip, deflate")
    assert zlib.decompress(deflated.body) == plain.body and len(deflated.body) < len(plain.body) / 3
    assert len(json.loads(plain.body)["runs"][0]["scenes"]) == 3001
