"""What koth offers to a shell. tests/install tries the shells themselves."""

import re
import subprocess

import pytest
from harness import GAMES, KOTH, ROOT, koth, listed_commands

PACMAN_BOTS = {path.stem for path in (ROOT / "bots" / "pacman").glob("*.lua")}

OFFERS = {
    "--": {"--help", "--version"},
    "replay ": {"verify", "html", "debug", "get"},
    "help replay ": {"verify", "html", "debug", "get"},
    "help match ": set(),
    "juggle ": set(),
    "match ": set(GAMES),
    "admin run --data here ": set(GAMES),
    "match --seed 7 pacman ": {*PACMAN_BOTS, "<bots>"},
    "match --seed=7 ": set(GAMES),
    "match chess ": {"<bots>"},
    "matches pacman ": PACMAN_BOTS,
    "tournament pacman a b c ": {*PACMAN_BOTS, "house", "<bots>", "<folders>"},
    "compare pacman --field ": {*PACMAN_BOTS, "house", "<bots>", "<folders>"},
    "replay get ": set(),
    "replay get 1-1-2-0 ": {"<files>"},
    "replay verify match.koth ": {"--from", "--trace", "--json", "--no-confinement", "--help"},
    "serve --data ": {"<folders>"},
    "serve --config=": {"<files>"},
    "match --seed ": set(),
    "leaderboard --format ": {"csv", "markdown"},
    "match spacewar --rule ": {"reload_frames=", "damaged_jump_risk="},
    "match pacman --rule motion=": {"tile", "pixel"},
    "match pacman --rule=arcade=t": {"true", "false"},
    "match pacman --limit fuel=": set(),
}


def offers(line):
    words = [KOTH, "--complete", *line.split(" ")]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    rows = [row.split("\t") for row in done.stdout.splitlines()]
    found = [row[1] if row[0] == "word" else f"<{row[0]}>" for row in rows]
    assert len(found) == len(set(found))
    return set(found)


@pytest.mark.parametrize("line", OFFERS)
def test_the_offers_fit_the_place(line):
    assert offers(line) == OFFERS[line]


def test_every_command_and_flag_of_the_help_is_offered():
    commands = listed_commands()
    assert offers("") == {command.split()[0] for command in commands}
    for command in commands:
        flags = re.findall(r"^  (--\S+)", koth(*command.split(), "--help").stdout, re.MULTILINE)
        assert offers(f"{command} -") == {*flags, "--help"}
