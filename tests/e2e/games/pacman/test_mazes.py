"""An organiser's maze file, from the command line and from a server's configuration."""

import pytest
from contest import IDLE
from harness import koth, koth_json

ROWS = [
    "###########",
    "#o  1  ..P#",
    "#.###-###.#",
    "_.##234##._",
    "#.#######.#",
    "#.........#",
    "###########",
]
CLEAN = "".join(row + "\n" for row in ROWS)


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def match(maze, *flags, bot="Starter", expect=0):
    words = ["match", "pacman", bot, bot, "--seed", "1", "--rule", f"maze={maze}"]
    return koth_json(*words, *flags, expect=expect)


def changed(row, column, tile):
    """The clean maze with one tile replaced. Both numbers count from 1."""
    rows = list(ROWS)
    rows[row - 1] = rows[row - 1][: column - 1] + tile + rows[row - 1][column:]
    return "\n".join(rows) + "\n"


@pytest.fixture(scope="module")
def clean_hash(tmp_path_factory):
    return match(save(tmp_path_factory.mktemp("maze") / "clean.txt", CLEAN))["hash"]


def test_the_match_is_played_in_the_maze_of_the_file(tmp_path, write_bot):
    maze = save(tmp_path / "maze.txt", CLEAN)
    result = match(maze, "--rule", "max_ticks=2", bot=write_bot(IDLE))
    assert result["scores"] == [20, 20]  # with no command he keeps heading left, over two dots


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(CLEAN.replace("\n", "\r\n"), id="crlf"),
        pytest.param(CLEAN.replace("\n", "\r"), id="cr"),
        pytest.param("\ufeff" + CLEAN, id="byte-order mark"),
        pytest.param("\n \n" + CLEAN + "\t\n\n", id="blank lines"),
        pytest.param(CLEAN.replace("\n", "  \n"), id="padded"),
        pytest.param(CLEAN.replace("\n", "\t\r\n"), id="padded with tabs"),
        pytest.param(CLEAN.replace("\n", " \n", 2), id="some rows padded"),
        pytest.param(CLEAN[:-1], id="no last newline"),
        pytest.param("\ufeff\r\n" + "\r\n".join(ROWS), id="all four"),
        pytest.param(CLEAN.encode("utf-16"), id="utf-16"),
        pytest.param(CLEAN.replace(" ", "."), id="dots for spaces"),
    ],
)
def test_how_the_file_was_saved_does_not_change_the_match(tmp_path, clean_hash, content):
    assert match(save(tmp_path / "saved.txt", content))["hash"] == clean_hash


def test_one_dot_fewer_changes_the_match(tmp_path, clean_hash):
    assert match(save(tmp_path / "other.txt", changed(2, 9, "_")))["hash"] != clean_hash


@pytest.mark.parametrize(
    "content, place, reason",
    [
        (changed(5, 11, ""), "row 5, column 11", "this row has 10 tiles"),
        (changed(6, 4, "x"), "row 6, column 4", "'x' is not a tile"),
        (changed(6, 3, "P"), "row 6, column 3", "a second start for Pac-Man"),
        (changed(4, 6, "="), "rows 1 to 7", "no start for Inky"),
        (changed(4, 4, "."), "row 4, column 4", "cannot reach this dot"),
        (changed(3, 6, "#"), "row 4, column 5", "no way out"),
        ("".join(f" {row}\n" for row in ROWS), "row 1, column 1", "every row has a space"),
        ("\ufeff\r\n\r\n" + changed(1, 2, "?"), "row 3, column 2", "'?' is not a tile"),
        (changed(2, 3, "\u00a0"), "row 2, column 3", "a no-break space is not a tile"),
    ],
    ids="ragged unknown doubled missing unreachable shut-in indented offset no-break".split(),
)
def test_a_refusal_names_the_file_the_row_and_the_column(tmp_path, content, place, reason):
    reply = match(save(tmp_path / "flawed.txt", content), expect=1)
    message = reply["error"]["message"]
    assert f"flawed.txt: {place}" in message and reason in message


def test_a_replay_carries_its_maze(tmp_path):
    maze = save(tmp_path / "maze.txt", CLEAN)
    result = match(maze, "--replay", tmp_path / "match.koth")
    maze.unlink()
    verified = koth_json("replay", "verify", tmp_path / "match.koth")
    assert verified["ok"] is True and verified["hash"] == result["hash"]


def test_a_mistyped_name_is_answered_with_the_built_in_ones():
    done = koth("match", "pacman", "Starter", "Starter", "--rule", "maze=smal", expect=1)
    assert '"smal"' in done.stderr and "crossroads" in done.stderr


def test_a_file_that_cannot_be_reached_is_not_said_to_be_missing(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "symbolic links" in match(tmp_path / "loop" / "maze.txt", expect=1)["error"]["message"]


def test_a_configuration_names_a_maze_relative_to_itself(tmp_path, serve):
    save(tmp_path / "contest-0" / "mazes" / "ours.txt", CLEAN)
    rules = {"maze": "mazes/ours.txt", "max_ticks": 2}
    contest = serve(games={"pacman": {"games": 1, "rules": rules}})
    for name in ["first", "second"]:
        contest.submit(contest.register(name), name, f"{IDLE} _ = '{name}'", game="pacman")
    contest.run("pacman")
    played = list(contest.all_matches("pacman"))
    assert played and all(each["scores"] == [20, 20] for each in played)
    [game] = [game for game in contest.ok("games")["games"] if game["name"] == "pacman"]
    assert game["rules"]["maze"] == CLEAN.replace(" ", ".")
