"""koth-pacman, played on a real pseudo-terminal."""

import fcntl
import os
import re
import select
import signal
import subprocess
import termios
import time
from struct import pack

import pytest
from harness import KOTH, PATIENCE_SECONDS

GAME = KOTH.with_name("koth-pacman")
UP, DOWN, RIGHT, LEFT = "\033[A", "\033[B", "\033[C", "\033[D"
TOKEN = re.compile(r"\033\[([?\d;]*)([A-Za-z])|([^\033])")

# Blinky is 40 steps away, so nothing here is a race.
WINDING = """\
###############################################
#...P____________________________________1-234#
##.############################################
##o############################################
###############################################
"""
DEADLY = "##########\n#.P1-234##\n#_########\n#.########\n##########\n"


class Terminal:
    """The far side of a pty, and as much of a terminal as the game uses."""

    def __init__(self, args, columns, rows, env):
        self.master, self.slave = os.openpty()
        self.settings = termios.tcgetattr(self.slave)
        self.output = b""
        self.resize(columns, rows)
        self.process = subprocess.Popen(
            args,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={"TERM": "xterm", "LC_ALL": "C", "PATH": os.defpath, **env},
            start_new_session=True,
            preexec_fn=self.become_foreground_job,
        )

    @staticmethod
    def become_foreground_job():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTSTP):
            signal.signal(number, signal.SIG_DFL)

    def resize(self, columns, rows):
        self.columns, self.rows = columns, rows
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, pack("4H", rows, columns, 0, 0))

    def press(self, keys):
        os.write(self.master, keys.encode())

    def lines(self):
        lines, row = [""] * self.rows, None
        for argument, command, character in TOKEN.findall(self.output.decode(errors="ignore")):
            if command == "H":
                row = int(argument) - 1 if int(argument) <= self.rows else None
                if row is not None:
                    lines[row] = ""
            elif row is not None:
                lines[row] += character
        return lines

    def find(self, character):
        """Its column and row on the screen, among the maze's rows."""
        rows = list(enumerate(self.lines()))[1:-1]
        return next(((line.index(character), y) for y, line in rows if character in line), None)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.lines())
            if select.select([self.master], [], [], 0.05)[0]:
                self.output += os.read(self.master, 1 << 16)

    def see(self, pattern):
        self.until(lambda: re.search(pattern, "\n".join(self.lines())))

    def until_screen_is_returned(self):
        self.until(lambda: self.output.rfind(b"\033[?1049l") > self.output.rfind(b"\033[?1049h"))
        assert self.output.rfind(b"\033[?25h") > self.output.rfind(b"\033[?25l")

    def has_first_settings(self):
        return termios.tcgetattr(self.slave) == self.settings


@pytest.fixture
def play(tmp_path):
    """Returns a function that starts the game and waits until it is ready."""
    terminals = []

    def start(maze=None, *flags, size=(100, 24), through=(), **env):
        args = [*through, GAME, *flags]
        if maze:
            args.append(tmp_path / "maze.txt")
            args[-1].write_bytes(maze.encode())
        terminals.append(Terminal(args, *size, env))
        terminals[-1].see("READY!  Press an arrow key")
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.slave)
        if terminal.master is not None:
            os.close(terminal.master)


def run(*args):
    return subprocess.run(
        args, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )


def open_field(x, y):
    """100 x 80, with Pac-Man at (x, y) and its one energizer two tiles above or below him."""
    rows = [["."] * 100 for _ in range(80)]
    rows[20][20:25] = "1-234"
    rows[y][x] = "P"
    rows[y + 2 if y < 70 else y - 2][x] = "o"
    return "\n".join("".join(row) for row in rows)


def test_stripped_it_fits_in_24_kilobytes(tmp_path):
    subprocess.run(["strip", "-o", tmp_path / "stripped", GAME], check=True)
    assert (tmp_path / "stripped").stat().st_size <= 24576


def test_it_needs_only_libc():
    needed = re.findall(r"\(NEEDED\).*\[(.*)\]", run("readelf", "--dynamic", GAME).stdout)
    # On some processors libc keeps the stack protector's guard in its loader.
    assert [name for name in needed if not name.startswith("ld-linux")] == ["libc.so.6"]


def test_help_needs_no_terminal():
    done = run(GAME, "--help")
    assert done.returncode == 0 and "--arcade" in done.stdout


def test_an_unknown_flag_is_a_usage_error():
    done = run(GAME, "--fast")
    assert done.returncode == 2 and "'--fast'" in done.stderr


def test_it_refuses_to_play_without_a_terminal():
    done = run(GAME)
    assert (done.returncode, done.stdout) == (1, "") and "needs a terminal" in done.stderr


@pytest.mark.parametrize(
    "content, message",
    [
        (b"####\n#P?#\n", "row 2, column 3: '?' is not a tile"),
        (DEADLY.encode("utf-16"), "not UTF-8 text"),
        (None, "No such file"),
    ],
)
def test_a_bad_maze_file_is_refused_with_the_reason(tmp_path, content, message):
    path = tmp_path / "bad.txt"
    if content:
        path.write_bytes(content)
    done = run(GAME, path)
    assert done.returncode == 1 and f"{path}: " in done.stderr and message in done.stderr


@pytest.mark.parametrize("line_end", ["\r\n", "\r"], ids=["CRLF", "CR"])
def test_a_maze_file_may_have_other_line_ends_and_a_byte_order_mark(play, line_end):
    play("\ufeff" + WINDING.replace("\n", line_end)).see(r"DOTS 5\b")


def test_a_generated_maze_has_four_ghosts_and_four_energizers(play):
    maze = "".join(play(size=(80, 33)).lines()[1:-1])
    assert [maze.count(character) for character in "@Mo"] == [1, 4, 4]


def test_a_turn_pressed_early_is_taken_when_the_way_opens(play):
    terminal = play(WINDING)
    terminal.press(DOWN)
    terminal.see(r"SCORE 80\b")  # two dots to the left, then a dot and the energizer below
    terminal.see(r"\bw\b")


@pytest.mark.parametrize("key, dot", [(UP, 1), (LEFT, 3), ("\033OC", 5), (DOWN, 7)])
def test_each_arrow_steers_its_own_way(play, key, dot):
    cross = list("#_#_P_#_#")
    cross[dot] = "."
    top, middle, bottom = ("".join(cross[i : i + 3]) for i in (0, 3, 6))
    rows = ["#" * 12, f"#{top}########", f"#{middle}__1-234#", f"#{bottom}########", "#" * 12]
    terminal = play("\n".join(rows))
    terminal.press(key)
    terminal.see(r"(?s)SCORE 10\b.*CLEARED")


def test_pause_holds_the_game_until_it_is_pressed_again(play):
    terminal = play(WINDING)
    terminal.press(LEFT + "p")
    terminal.see(r"(?s)SCORE 10\b.*PAUSED")
    terminal.press("p")
    terminal.see(r"SCORE 30\b")


def test_each_life_waits_for_a_key_and_enter_plays_again(play):
    terminal = play(DEADLY)
    for lives, hint in ((2, "READY"), (1, "READY"), (0, "GAME OVER")):
        terminal.press(RIGHT)
        terminal.see(f"(?s)LIVES {lives}.*{hint}")
    terminal.press("\r")
    terminal.see("(?s)LIVES 3.*READY")


@pytest.mark.parametrize("flags, climbs", [((), True), (("--arcade",), False)])
def test_arcade_keeps_a_ghost_from_turning_up(play, flags, climbs):
    # From the ^, one tile to Blinky's left, up is the way both to his corner and to Pac-Man.
    shaft = ["############_######"] * 10
    rows = ["#" * 19, "############P######", *shaft, "#___________^1-234#", "#" * 19]
    terminal = play("\n".join(rows), *flags)
    x, y = terminal.find("M")
    terminal.press(LEFT)
    terminal.until(lambda: (spot := terminal.find("M")) and (spot[0] < x - 2 or spot[1] < y))
    assert (terminal.find("M")[1] < y) == climbs


# 42 x 13 characters show 21 x 11 tiles, two columns each, below the score.
@pytest.mark.parametrize(
    "tile, shown",
    [((50, 40), (10, 5)), ((3, 1), (3, 1)), ((98, 77), (19, 8)), ((0, 40), (0, 5))],
)
def test_the_camera_centres_on_pacman_and_stops_at_the_edges(play, tile, shown):
    terminal = play(open_field(*tile), size=(42, 13))
    x, y = shown
    assert terminal.find("@") == (2 * x, 1 + y)
    assert terminal.find("o") == (2 * x, 1 + y + (2 if tile[1] < 70 else -2))
    assert max(map(len, terminal.lines())) == 42


def test_the_camera_follows_pacman_and_a_resize(play):
    terminal = play(open_field(50, 40), size=(42, 13))
    terminal.press(LEFT + "p")
    terminal.see("PAUSED")
    assert (terminal.find(">"), terminal.find("o")) == ((20, 6), (22, 8))
    terminal.resize(62, 23)
    terminal.until(lambda: (terminal.find(">"), terminal.find("o")) == ((30, 11), (32, 13)))


def test_no_color_turns_colour_off(play):
    colour = re.compile(rb"\033\[[\d;]+m")
    assert colour.search(play(WINDING).output)
    assert not colour.search(play(WINDING, NO_COLOR="1").output)


def test_lines_are_drawn_only_in_a_utf8_locale(play):
    assert play(WINDING).output.isascii()
    assert "─".encode() in play(WINDING, LC_ALL="C.UTF-8").output


@pytest.mark.parametrize(
    "ending, status",
    [
        ("q", 0),
        ("\x04", 0),
        ("\x03", -signal.SIGINT),
        (signal.SIGTERM, -signal.SIGTERM),
        (signal.SIGHUP, -signal.SIGHUP),
    ],
)
def test_every_exit_restores_the_terminal(play, ending, status):
    terminal = play()
    assert not terminal.has_first_settings()
    if isinstance(ending, str):
        terminal.press(ending)
    else:
        terminal.process.send_signal(ending)
    terminal.until_screen_is_returned()
    assert terminal.process.wait(PATIENCE_SECONDS) == status
    assert terminal.has_first_settings()


def test_it_ends_when_its_terminal_closes(play):
    terminal = play()
    os.close(terminal.master)
    terminal.master = None
    assert terminal.process.wait(PATIENCE_SECONDS) in (0, -signal.SIGHUP)


def test_ctrl_z_restores_the_terminal_and_fg_comes_back_paused(play):
    shell = ["sh", "-mc", '"$@"; echo stopped; read line; fg', "sh"]
    terminal = play(WINDING, through=shell)
    terminal.press(LEFT)
    terminal.see("arrows steer")
    terminal.press("\x1a")
    terminal.until(lambda: b"stopped" in terminal.output)
    terminal.until_screen_is_returned()
    assert terminal.has_first_settings()
    terminal.press("\n")
    terminal.see("PAUSED")
    assert not terminal.has_first_settings()
