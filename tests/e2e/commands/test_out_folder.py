"""koth tournament --out: what is kept, what is played again, and whose folder it is."""

import functools
import json
import re
import resource
import shutil
import signal
import subprocess

import pytest
from archive import everything_in, files_of, matches_in, outcome
from contest import JUMPER, SPINNER, eventually
from harness import ROOT, command_line, koth, koth_json
from runaways import STALL
from spacewar import BROKEN, IDLE, acting

SOURCES = {"Idle": IDLE, "Jumper": JUMPER, "Spinner": SPINNER, "Gunner": acting('"fire missile"')}
RUNS_A_PAIR = 4
QUICK = "--games", 2, "--size", 0


@pytest.fixture
def field(tmp_path, write_bot):
    for name, source in SOURCES.items():
        write_bot(source, f"field/{name}.lua")
    return tmp_path / "field"


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def play(field, site):
    return lambda *flags, **options: koth_json(
        "tournament", "spacewar", field, *QUICK, "--out", site, *flags, **options
    )


def afresh(field, board, *flags):
    return koth_json("tournament", "spacewar", field, "--games", 2, "--seed", board["seed"], *flags)


def test_a_second_run_remembers_the_seed_and_plays_nothing(play, field, site):
    first = play()
    before = files_of(site)
    second = play()
    assert (first["reused"], second["reused"], second["runs"]) == (0, 24, 24)
    assert outcome(first) == outcome(second) == outcome(afresh(field, first))
    assert {name for name, _ in files_of(site).items() ^ before.items()} <= {"koth/contents.json"}


@pytest.mark.parametrize(
    "change, pairs_reused, pairs",
    [
        (lambda field: (field / "Idle.lua").write_text(acting('"fire engine"')), 3, 6),
        (lambda field: (field / "New.lua").write_text(acting('"fire engine"')), 6, 10),
        (lambda field: (field / "Idle.lua").unlink(), 3, 3),
        (lambda field: (field / "Idle.lua").rename(field / "Zzz.lua"), 6, 6),
    ],
    ids=["changed", "added", "removed", "renamed"],
)
def test_one_bot_costs_only_its_pairings(play, field, site, tmp_path, change, pairs_reused, pairs):
    play("--seed", 7)
    change(field)
    board = play("--seed", 7)
    assert (board["reused"], board["runs"]) == (pairs_reused * RUNS_A_PAIR, pairs * RUNS_A_PAIR)
    assert outcome(board) == outcome(play("--seed", 7, "--out", tmp_path / "fresh"))
    kept, fresh = files_of(site), files_of(tmp_path / "fresh")
    assert {name for name, _ in kept.items() ^ fresh.items()} <= {"koth/contents.json"}


def test_a_changed_pacman_bot_plays_only_its_own_runs(write_bot, site):
    words = "tournament", "pacman", write_bot(acting('"up"')), "Glutton", "Wanderer", "--games", 2
    koth(*words, "--seed", 7, "--out", site)
    write_bot(acting('"left"'))
    board = koth_json(*words, "--seed", 7, "--out", site)
    assert (board["reused"], board["runs"]) == (8, 12)
    assert outcome(board) == outcome(koth_json(*words, "--seed", 7))


def seeds_in(site, game="spacewar"):
    """Each match's, by its id."""
    ids = [match["match"] for match in matches_in(site, game)]
    return {each: koth_json("replay", "verify", each, "--from", site)["seed"] for each in ids}


@pytest.mark.parametrize("flags", [[], ["--seed", 7]])
def test_a_changed_bot_plays_its_pairings_on_seeds_that_the_site_could_not_tell(
    play, field, site, tmp_path, flags
):
    play = functools.partial(play, "--games", 1)
    shown = [play(*flags)["seed"]]
    after = seeds_in(site)
    for name in ("Idle", "Jumper"):
        (field / f"{name}.lua").write_text(acting('"fire engine"') + f" _ = '{name}'")
        board = play()
        assert (board["reused"], board["runs"]) == (6, 12) and board["seed"] not in shown
        before, after = after, seeds_in(site)
        assert all(after[match] == before[match] for match in after if name not in match)
        for seed in shown:
            play("--seed", seed, "--out", tmp_path / "guess")
            guessed = set(seeds_in(tmp_path / "guess").values())
            assert not guessed & {after[match] for match in after if name in match}
        shown.append(board["seed"])
    assert outcome(play()) == outcome(board) and seeds_in(site) == after


def test_a_changed_bot_that_plays_alone_gives_everybody_fresh_seeds(write_bot, site):
    words = "tournament", "pacman", write_bot(acting('"up"')), "Wanderer", "--games", 1
    koth(*words, "--out", site)
    assert koth_json(*words, "--out", site)["reused"] == 4
    before = set(seeds_in(site, "pacman").values())
    write_bot(acting('"left"'))
    assert koth_json(*words, "--out", site)["reused"] == 0
    assert not before & set(seeds_in(site, "pacman").values())


@pytest.mark.parametrize(
    "flags, reused",
    [
        (["--seed", "8"], 0),
        (["--rule", "reload_frames=1"], 0),
        (["--limit", "fuel=900000"], 0),
        (["--games", 3], 24),
        (["--order", "rating"], 24),
    ],
)
def test_a_result_is_reused_only_if_all_that_decided_it_is_the_same(play, flags, reused):
    play("--seed", 7)
    assert play(*flags)["reused"] == reused


def test_a_watchdog_forfeit_is_listed_and_never_reused(write_bot, site):
    hog = write_bot(f"function getActions() {STALL} end", "Hog.lua")
    flags = "--games", 3, "--limit", "watchdog_ms=50", "--jobs", 1, "--out", site
    koth("tournament", "spacewar", hog, "Hyper", *flags)
    board = koth_json("tournament", "spacewar", hog, "Hyper", *flags)
    assert board["reused"] == 0 and "CPU time" in board["standings"][1]["first_error"]
    matches = list(matches_in(site, "spacewar", "Hog", "--outcome", "loss"))
    assert [match["reason"] for match in matches] == ["benched"] * 6
    assert {match["played"] for match in matches} == {True, False}


def test_a_killed_run_resumes_and_a_second_at_once_is_refused(write_bot, field, site):
    write_bot("function getActions() for _ = 1, 2000 do end end", "field/Slow.lua")
    words = ["tournament", "spacewar", field, "--size", 0, "--out", site]
    with subprocess.Popen(command_line(*words, "--games", 1000, "--jobs", 1)) as endless:
        try:
            eventually(lambda: sum(p.stat().st_size for p in site.glob("koth/replays/*")) > 4000)
            assert "another koth is writing" in koth(*words, expect=1).stderr
        finally:
            endless.kill()
    assert "has not finished" in koth("matches", "spacewar", "--from", site, expect=1).stderr
    (journal,) = site.glob("koth/replays/*")
    journal.write_bytes(journal.read_bytes()[:-5])
    board = koth_json(*words, "--games", 2)
    assert board["reused"] > 0
    assert outcome(board) == outcome(afresh(field, board))


def test_a_full_disk_is_an_error_that_leaves_the_old_site_and_loses_nothing(play, field, site):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    play("--seed", 7)
    words = command_line("tournament", "spacewar", field, "--games", 3, "--out", site)
    done = subprocess.run(words, preexec_fn=limit_files, capture_output=True, text=True)
    assert done.returncode == 1 and "cannot write" in done.stderr
    assert len(koth_json("matches", "spacewar", "--from", site)["matches"]) == 24
    assert play("--games", 3)["reused"] > 24


def test_damaged_results_are_played_again(play, site):
    first = play()
    pack = next(site.glob("koth/replays/*"))
    whole = pack.read_bytes()
    pack.write_bytes(whole[:-20] + bytes(20))
    second = play()
    assert (second["reused"], outcome(second), pack.read_bytes()) == (23, outcome(first), whole)


@pytest.mark.parametrize("theirs", ["index.html", ".profile", "koth/notes.txt"])
def test_a_folder_that_is_not_its_own_is_refused_and_untouched(play, site, write_bot, theirs):
    write_bot("mine", f"site/{theirs}")
    assert "not a folder that koth made" in play(expect=1)["error"]["message"]
    assert files_of(site) == {theirs: b"mine"}


def test_another_games_folder_or_a_newer_format_is_refused(play, site):
    play()
    before = files_of(site)
    assert "spacewar" in koth("tournament", "pacman", "house", "--out", site, expect=1).stderr
    assert files_of(site) == before
    (site / "koth-archive.json").write_text('{"version": 2}')
    assert "upgrade koth" in play(expect=1)["error"]["message"]


def test_it_removes_its_own_stale_files_and_no_others(play, site, write_bot, tmp_path):
    write_bot("ref", "site/.git/HEAD")
    play("--with-source", "--size", 1)
    theirs = [write_bot("mine", name) for name in ("site/CNAME", "site/a/b.html", "elsewhere/c")]
    write_bot("old", "site/koth/web/retired/page.js")
    (site / "koth/link").symlink_to(tmp_path / "elsewhere")
    play("--out", f"{site}/")
    assert (site / "koth/contents.json").exists()
    assert all(path.exists() for path in [*theirs, site / ".git/HEAD"])
    left = {path.name for path in [*(site / "koth").iterdir(), *(site / "koth/web").iterdir()]}
    assert not left & {"source", "films", "retired", "link"}


def test_nothing_that_a_bot_wrote_is_published_unless_asked(play, field, site, write_bot):
    write_bot('function getActions() print("s3cret") error("s3cret") end', "field/Loud.lua")
    write_bot('error("s3cret load")', "field/Bad.lua")
    write_bot(BROKEN, "field/Broken.lua")
    assert json.dumps(play("--size", 1, "--games", 1)).count("s3cret") == 2
    assert b"s3cret" not in everything_in(site) and bytes(field) not in everything_in(site)
    assert "Bad is left out" in koth("leaderboard", "spacewar", "--from", site).stdout
    play("--with-source", "--games", 1)
    assert (field / "Loud.lua").read_bytes() in everything_in(site)


def test_films_are_added_until_the_site_has_its_size(play, site):
    play("--size", 2, "--seed", 7)
    assert 2_000_000 <= sum(map(len, files_of(site).values())) < 2_500_000


def test_the_flags_of_the_site_need_a_folder():
    assert "--out" in koth("tournament", "spacewar", "house", "--with-source", expect=2).stderr


def has_our_engine(fixture):
    engine = re.search(r"sandbox \d+, Lua [\d.]+, SLEEF [\d.]+", koth("--version").stdout)[0]
    return engine.encode() in everything_in(fixture)


def test_a_folder_of_the_first_format_is_read_and_reused(site):
    """The fixture is a folder less its pages, with the two bots that played in `entries`."""
    fixture = ROOT / "tests/fixtures/archive-1"
    shutil.copytree(fixture, site)
    loss = next(matches_in(site, "pacman", "Left", "--outcome", "loss"))
    assert koth_json("replay", "verify", loss["match"], "--from", site)["scores"] == loss["scores"]
    old = koth_json("leaderboard", "pacman", "--pairs", "--from", site)
    words = "tournament", "pacman", site / "entries", "--games", 1, "--seed", old["seed"]
    new = koth_json(*words, "--out", site)
    assert (new["pairs"], new["reused"]) == (old["pairs"], 4 if has_our_engine(fixture) else 0)


def test_a_folder_that_lists_no_sources_keeps_its_results_and_shows_a_newcomer_no_seed(site):
    fixture = ROOT / "tests/fixtures/archive-1-duel"
    shutil.copytree(fixture, site)
    old = koth_json("leaderboard", "spacewar", "--from", site)
    before = seeds_in(site)
    new = koth_json("tournament", "spacewar", site / "entries", "Hyper", *QUICK, "--out", site)
    assert new["seed"] != old["seed"]
    assert new["reused"] == (2 if has_our_engine(fixture) else 0)
    assert (before.items() <= seeds_in(site).items()) == has_our_engine(fixture)
