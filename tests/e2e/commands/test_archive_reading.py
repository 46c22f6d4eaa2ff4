"""The commands that read a folder with --from, and the folder that a server gives."""

import re
import subprocess

import pytest
from archive import everything_in, files_of, matches_in
from contest import IDLE, JUMPER, SPINNER, quitter
from harness import ROOT, koth, koth_json

FIELD = {"Idle": IDLE, "Twin": IDLE, "Jumper": JUMPER, "Spinner": SPINNER, "Émile": quitter(150)}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The folder of the bots, that of their site, and the leaderboard."""
    bots = tmp_path_factory.mktemp("bots")
    for name, source in FIELD.items():
        (bots / f"{name}.lua").write_text(source)
    flags = "--games", 5, "--seed", 7, "--size", 0, "--out", bots / "site"
    return bots, bots / "site", koth_json("tournament", "spacewar", bots, *flags)


def test_the_matches_add_up_to_the_leaderboard(played):
    _, site, board = played
    ids = [match["match"] for match in matches_in(site, "spacewar")]
    assert len(ids) == len(set(ids)) == board["matches"] == 60
    for row in board["standings"]:
        for outcome, key in ("win", "wins"), ("loss", "losses"), ("draw", "draws"):
            listed = matches_in(site, "spacewar", row["name"].upper(), "--outcome", outcome)
            assert len(list(listed)) == row[key]
    listed = list(matches_in(site, "spacewar", "Jumper", "--opponent", "Twin"))
    assert [sorted(match["bots"]) for match in listed] == [["Jumper", "Twin"]] * 10


def test_a_replay_is_the_one_that_koth_match_writes(played, tmp_path):
    bots, site, _ = played
    match = koth_json("replay", "get", "Spinner.Jumper.3", tmp_path / "got", "--from", site)
    words = bots / "Spinner.lua", bots / "Jumper.lua", "--seed", match["seed"]
    koth("match", "spacewar", *words, "--replay", tmp_path / "played")
    assert (tmp_path / "got").read_bytes() == (tmp_path / "played").read_bytes()
    assert koth_json("replay", "verify", match["match"], "--from", site)["hash"] == match["hash"]


def test_two_commands_say_which_were_lost_and_why(played):
    bots, site, _ = played
    listed = koth("matches", "spacewar", "Émile", "--outcome", "loss", "--from", site).stdout
    match, *_, why = listed.splitlines()[1].split()
    shown = koth("replay", "debug", match, bots / "Émile.lua", "--from", site).stdout
    assert why == "memory" and "Émile forfeits: " in shown and "Émile.lua:1:" in shown


@pytest.mark.parametrize("format", ["csv", "markdown"])
def test_the_exports_are_the_same_from_the_tournament_and_its_folder(played, format):
    bots, site, _ = played
    done = koth("tournament", "spacewar", bots, "--games", 5, "--seed", 7, "--format", format)
    assert done.stdout == koth("leaderboard", "spacewar", "--format", format, "--from", site).stdout
    assert "Spinner" in done.stdout and "Forfeits: 30" in done.stderr


@pytest.mark.parametrize(
    "words, cause",
    [
        (["matches", "pacman"], "holds only spacewar"),
        (["matches", "spacewar", "--tournament", 2], "holds only spacewar tournament 1"),
        (["matches", "spacewar", "Jumpr"], "did you mean Jumper?"),
        (["matches", "spacewar", "--outcome", "loss"], "name a bot"),
        (["matches", "spacewar", "Idle", "--outcome", "lost"], "win, loss or draw"),
        (["matches", "spacewar", "Idle", "--opponent", "Idle"], "does not play itself"),
        (["replay", "verify", "Idle.Jumper.6"], "has no match"),
        (["replay", "verify", "../../etc"], "has no match"),
        (["leaderboard", "spacewar", "--from", "."], "holds no tournament"),
    ],
)
def test_a_question_with_no_answer_says_why(played, words, cause):
    assert cause in koth(*words[:2], "--from", played[1], *words[2:], expect=1).stderr


@pytest.mark.parametrize("game", ["spacewar", "pacman"])
def test_a_servers_archive_has_its_board_matches_and_replays(serve, tmp_path, game):
    contest, site = serve(title="Spring"), tmp_path / "site"
    token = contest.register("ada")
    loud = 'function getActions() print("s3cret") error("s3cret") end'
    for name, source in {"Loud": loud, "Copy": loud, "Left": IDLE, "Quitter": quitter(102)}.items():
        contest.submit(token, name, source, game)
    contest.submit(contest.admin, "Own", loud + " -- the organiser's", game)
    board = contest.run(game, pairs=True)
    contest.ok("withdraw", token=token, game=game, name="Left")
    contest.run(game)
    words = "admin", "archive", game, site, "--data", contest.data, "--size", 1
    contest.client(*words, "--tournament", board["tournament"])

    def told(matches):
        return sorted(str({**match, "match": None}) for match in matches)

    served = list(contest.all_matches(game, tournament=board["tournament"]))
    assert told(matches_in(site, game)) == told(served)
    assert koth_json("leaderboard", game, "--pairs", "--from", site) == contest.leaderboard(
        game, tournament=board["tournament"], pairs=True
    )
    contest.client("replay", "get", served[0]["match"], tmp_path / "served")
    koth("replay", "get", ".".join([*served[0]["bots"], "1"]), tmp_path / "kept", "--from", site)
    assert (tmp_path / "served").read_bytes() == (tmp_path / "kept").read_bytes()
    assert b"Spring" in everything_in(site) and b"s3cret" not in everything_in(site)

    before = files_of(site)
    assert "a server's" in koth("tournament", game, "house", "--out", site, expect=1).stderr
    assert files_of(site) == before
    contest.client(*words, "--with-source")
    assert loud.encode() in everything_in(site)
    contest.ok("erase", token=contest.admin, name="ada")
    contest.client(*words, "--with-source")
    assert len(list(site.glob("koth/source/*"))) == 1 and b"Quitter" not in everything_in(site)


def test_an_archive_keeps_the_results_of_dropped_replays(serve, tmp_path):
    contest, site = serve(retention_mb=0), tmp_path / "site"
    words = "admin", "archive", "spacewar", site, "--data", contest.data
    assert "has finished yet" in contest.client(*words, expect=1).stderr and not site.exists()
    contest.submit(contest.admin, "Idle", IDLE)
    contest.submit(contest.admin, "Jumper", JUMPER)
    contest.run()
    assert "replays of 0 of its 4 matches" in contest.client(*words).stdout
    assert "no replay" in koth("replay", "verify", "Idle.Jumper.1", "--from", site, expect=1).stderr


def test_the_manuals_recipe_does_what_its_comments_say(tmp_path):
    page = (ROOT / "docs/no-server.md").read_text()
    lines = "".join(re.findall(r"^```sh\n(.*?)^```", page, re.MULTILINE | re.DOTALL)).splitlines()
    for line in lines:
        command, _, promised = line.partition("#")
        if command.startswith("koth "):
            assert promised.strip() in koth(*command.split()[1:], cwd=tmp_path).stdout, line
        else:
            subprocess.run(command, shell=True, check=True, cwd=tmp_path)
    assert (tmp_path / "site/index.html").exists() and (tmp_path / "loss.html").exists()
