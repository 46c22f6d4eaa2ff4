"""koth tune."""

import json
import signal
import subprocess

import pytest
from contest import eventually
from harness import PATIENCE_SECONDS, command_line, koth, koth_json
from own import adder, crowd, says


def archery(seats=2, noise=0, **changes):
    """The best shot is {0.7, 13}, and the wind adds so much luck to a score."""
    miss = "((n[1] - 0.7) ^ 2 + ((n[2] - 13) / 20) ^ 2)"
    parts = {
        "table": f"seats = {seats}, options = {{ steps = 1 }}",
        "moves": None,
        "step": "s.left = 0 for p, n in pairs(actions) do "
        f"s.sums[p] = {noise} * math.random() - {miss} end",
    }
    return crowd(**{**parts, **changes})


ARCHER = "local AIM = 1.9 -- tune -1..2\nlocal PULL <const> = 2 --tune 0..20: whole\n" + says(
    "{AIM, PULL}"
)


@pytest.fixture
def tune(write_bot, tmp_path):
    def run(game, bot, *flags, out="Tuned.lua", run=koth_json, **options):
        words = [write_bot(game, "archery.lua"), write_bot(bot), "--out", tmp_path / out]
        return run("tune", *words, "--seed", 7, *flags, **options)

    return run


def values(tuned):
    return [constant["value"] for constant in tuned["constants"]]


def test_it_finds_the_best_values_in_noise_and_the_same_for_any_jobs(tune, tmp_path):
    game = archery(noise=0.1)
    tuned = tune(game, ARCHER, "--matches", 1500, "--jobs", 1)
    aim, pull = values(tuned)
    assert aim == pytest.approx(0.7, abs=0.06) and pull in (12, 13, 14) and type(pull) is int
    assert (tuned["gained"], tuned["comparison"]["verdict"]) == (True, "better")
    written = (tmp_path / "Tuned.lua").read_text()
    assert written == ARCHER.replace("1.9", str(aim)).replace("= 2 ", f"= {pull} ")
    assert (tmp_path / "Bot.lua").read_text() == ARCHER
    assert tune(game, ARCHER, "--matches", 1500, "--jobs", 5) == tuned


@pytest.mark.parametrize("seats", [1, 4])
def test_it_tunes_for_any_number_of_seats(tune, seats):
    game = archery(seats, table=f"seats = {seats}, bots = {{ Wild = [[{says('{9, 9}')}]] }}")
    bot = ARCHER.replace("1.9 -- tune -1..2", "0.7")
    assert values(tune(game.replace("options.steps", "1"), bot, "--matches", 300)) == [13]


def test_where_points_rank_it_seeks_points_and_not_wins(tune):
    """A gift costs 1 and is worth 3 to both, so whoever gives less wins."""
    game = adder(
        table='seats = 2, order = "points", options = { steps = 1 }',
        moves=None,
        step="s.left = 0 for p = 1, 2 do s.sums[p] = 2 * actions[p] + 3 * actions[3 - p] end",
    )
    tuned = tune(game, "GIFT = 1 -- tune 0..4\n" + says("GIFT"), "--matches", 200)
    assert (values(tuned), tuned["gained"]) == ([4], True)


def test_a_switch_that_decides_every_match_does_not_drown_out_the_rest(tune):
    bot = "AIM = 0.1 -- tune 0..1\nON = 1 -- tune 0..1\n" + says("{AIM, 13 * ON}")
    aim, on = values(tune(archery(1), bot, "--matches", 500))
    assert on == 1 and aim == pytest.approx(0.7, abs=0.02)


def test_it_says_when_nothing_was_gained(tune, tmp_path):
    bot = "local IDLE = 0.123456 -- tune 0..1\n" + says("{0.7, 13}")
    (tmp_path / "Tuned.lua").write_text("my work")
    assert "Nothing was gained" in tune(archery(), bot, "--matches", 40, run=koth).stdout
    assert (tmp_path / "Tuned.lua.~1~").read_text() == "my work"
    assert (tmp_path / "Tuned.lua").read_text() == bot


def test_a_module_with_marks_is_joined_to_the_result_and_others_are_not(tune, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "bow.lua").write_text("return {\n  pull = 2, -- tune 0..20\n}\n")
    (tmp_path / "aim.lua").write_text("return 0.7\n")
    bot = says('{require "aim", require("lib.bow").pull}')
    tuned = tune(archery(), bot, "--matches", 300)
    [constant] = tuned["constants"]
    assert (constant["file"], constant["line"]) == (str(tmp_path / "lib" / "bow.lua"), 2)
    joined = bot + "\n==> lib/bow.lua <==\nreturn {\n  pull = 13, -- tune 0..20\n}\n"
    assert (tmp_path / "Tuned.lua").read_text() == joined
    done = koth("match", "archery.lua", "Tuned.lua", "Bot.lua", "--json", cwd=tmp_path)
    assert "Tuned.lua has its own lib/bow.lua" in done.stderr
    played = json.loads(done.stdout)
    assert (played["scores"][0], played["winner"]) == (0, 0)


@pytest.mark.parametrize("out", ["Bot.lua", "Link.lua", "aim.lua", "archery.lua", "Rival.lua"])
def test_it_writes_over_nothing_that_it_reads(tune, write_bot, tmp_path, out):
    (tmp_path / "Link.lua").symlink_to("Bot.lua")
    write_bot("return 1", "aim.lua")
    bot, rival = 'require "aim"\n' + ARCHER, write_bot(ARCHER, "Rival.lua")
    refusal = tune(archery(), bot, "--field", rival, out=out, expect=2)
    assert "give another" in refusal["error"]["message"]
    assert (tmp_path / "Bot.lua").read_text() == bot


@pytest.mark.parametrize(
    "line, cause",
    [
        ("local A = 1 -- tune this later", "Bot.lua has nothing to tune"),
        ('local A = "-- tune 0..2"', "Bot.lua has nothing to tune"),
        ("local A = 1 -- tune 0-2", "Bot.lua:2: a range is two numbers"),
        ("local A = 1.0 -- tune 0..1,5", "Bot.lua:2: a range is two numbers"),
        ("local A = 1 -- tune 2..0", "Bot.lua:2: a range goes from the lower"),
        ("local A = -3 -- tune 0..2", "Bot.lua:2: A is -3, which is not in its range"),
        ("local A = 2 * 3 -- tune 0..9", "Bot.lua:2: only a plain number"),
        ("local A = 1.0 -- tune 0..2 * math.pi", "Bot.lua:2: a range is two numbers"),
        ("local A = 1 -- tune [0, 2]", "Bot.lua:2: a range is two numbers"),
        ("-- local A = 1 -- tune 0..2\nA = 1 -- TODO tune 2 more", "Bot.lua has nothing to tune"),
        ("A = 1\n-- tune 0..2\nB = 1", "Bot.lua:3: a mark goes on its constant's line"),
        ("local A = 1 -- tune 0.0..2.0", "write 1.0 to allow fractions"),
    ],
)
def test_a_mark_that_cannot_be_used_is_refused_with_its_line(write_bot, tmp_path, line, cause):
    bot = write_bot(f"\n{line}\n{says(1)}")
    assert cause in koth("tune", "guess", bot, "--out", tmp_path / "T.lua", expect=1).stderr
    assert not (tmp_path / "T.lua").exists()


def test_stopped_early_it_keeps_its_best(write_bot, tmp_path):
    out, bot = tmp_path / "Tuned.lua", write_bot(ARCHER)
    words = ["tune", write_bot(archery(), "archery.lua"), bot, "--out", out, "--jobs", 1, "--json"]
    with subprocess.Popen(
        command_line(*words, "--matches", 200000), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as tuning:
        eventually(lambda: out.exists() and out.read_text() not in ("", ARCHER))
        tuning.send_signal(signal.SIGINT)
        said, complaint = tuning.communicate(timeout=PATIENCE_SECONDS)
    assert tuning.returncode == 1 and b"has the best so far" in complaint
    stopped = json.loads(said)
    assert stopped["comparison"] is None and f"AIM = {values(stopped)[0]} " in out.read_text()
