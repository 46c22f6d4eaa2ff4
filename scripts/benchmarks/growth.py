"""How the server grows with its field. The matches are real but short: see quitter()."""

import contextlib
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from own import GAMES
from rig import KOTH, Figures, Server, cpu_seconds, enter_quietly, resident_mib
from seats import PICKER

DRAW = "math.random(1 << 40)"
FIELDS = (125, 250, 500, 1000, 2000)
PAIRED_FIELD = 1000
READERS = 20


def trial_draws(folder: Path) -> list[int]:
    """Each seat's first random number under the seed of a trial."""
    probe = folder / "probe.lua"
    probe.write_text(f"print({DRAW}) function getActions() end")
    played = subprocess.check_output(
        [KOTH, "match", "spacewar", probe, probe, "--seed", "trial", "--json"]
    )
    return [int(bot["log"]) for bot in json.loads(played)["bots"]]


def quitter(number: int, draws: list[int]) -> str:
    """It knows its trial and sits through it. In any other match it forfeits within ten frames."""
    return f"""local _ = {number}
        local draw = {DRAW}
        local last = (draw == {draws[0]} or draw == {draws[1]}) and 3000 or draw % 10
        function getActions(gameInfo) if gameInfo.frame == last then ("x"):rep(1 << 30) end end"""


def enter_quitters(folder: Path, count: int) -> None:
    draws = trial_draws(folder)
    enter_quietly(folder, ((f"Bot{number}", quitter(number, draws)) for number in range(count)))


def visit_pages(server: Server) -> None:
    """Every request that the site makes for the results."""
    match = server.ask("matches", bot="Bot7", outcome="draw")["matches"][0]["match"]
    for request in (
        "leaderboard?",
        "leaderboard?pairs=1&",
        "leaderboard?format=csv&",
        "bots?",
        "tournaments?",
        "bot?name=Bot7&",
        "matches?limit=500&",
        f"film?match={match}&",
    ):
        server.get(f"/api/v1/{request}game=spacewar")
    server.ask("leaderboard", pairs=True)


def measure(count: int) -> Figures:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        enter_quitters(folder, count)
        with Server(folder, jobs=2) as server:
            started = time.monotonic()
            server.ask("run")
            server.settle()
            seconds = time.monotonic() - started
            played = resident_mib(server.process.pid)
            matches = server.ask("leaderboard")["leaderboard"]["matches"]
            visit_pages(server)
            return {
                f"{count} bots: matches": matches,
                f"{count} bots: a short match, microseconds": 1e6 * seconds / matches,
                f"{count} bots: server's peak memory, MiB": played,
                f"{count} bots: the same after serving every page, MiB": resident_mib(
                    server.process.pid
                ),
                f"{count} bots: longest turn of the loop, ms": 1000
                * server.metric("loop_delay_max_seconds"),
            }


def entering(game: str, settings: dict[str, Any]) -> Figures:
    """Each bot has an account of its own, and they come far faster than they can be ranked."""
    quotas = {"registrations_per_hour": FIELDS[-1]}
    figures = {}
    with tempfile.TemporaryDirectory() as name:
        draws = trial_draws(Path(name))
        with Server(Path(name), jobs=1, quotas=quotas, games={game: settings}) as server:
            for count in range(1, FIELDS[-1] + 1):
                token = server.ask("register", name=f"pupil{count}")["token"]
                source = f"{PICKER} _ = {count}" if "seats" in settings else quitter(count, draws)
                server.ask("submit", token=token, game=game, name=f"Bot{count}", source=source)
                if count in FIELDS:
                    label = f"entering {count:,} in {game}: server's peak, MiB"
                    figures[label] = resident_mib(server.process.pid)
    return figures


def read_pairs(server: Server) -> float:
    """The server's CPU seconds for a crowd that all ask at once, and then read in turn."""
    before = cpu_seconds(server.process.pid)
    with contextlib.ExitStack() as stack:
        lines = [stack.enter_context(server.connect()) for _ in range(READERS)]
        for line in lines:
            line.sendall(b'{"op": "leaderboard", "game": "spacewar", "pairs": true}\n')
        for line in lines:
            with line.makefile("rb") as replies:
                assert replies.readline().count(b'{"a":') == PAIRED_FIELD * (PAIRED_FIELD - 1) // 2
    return cpu_seconds(server.process.pid) - before


def serve_pairs(folder: Path) -> Figures:
    with Server(folder) as server:
        idle = resident_mib(server.process.pid)
        label = f"pairs of {PAIRED_FIELD:,}, {READERS} readers"
        return {
            f"{label}: server's CPU, s": read_pairs(server),
            f"{label}: the same again": read_pairs(server),
            f"{label}: rise in its peak, MiB": resident_mib(server.process.pid) - idle,
        }


def pairs() -> Figures:
    """A sample is quicker to play, and lists every pair all the same."""
    with tempfile.TemporaryDirectory() as name:
        enter_quitters(Path(name), PAIRED_FIELD)
        with Server(Path(name), jobs=2, games={"spacewar": {"matches_per_bot": 100}}) as server:
            server.ask("run")
            server.settle(pause=0.25)
        return serve_pairs(Path(name))


def scale() -> Figures:
    lowest_alone = {"file": str(GAMES / "lowest-alone.lua"), "seats": 4}
    return (
        measure(30)
        | measure(300)
        | entering("spacewar", {})
        | entering("pacman", {})
        | entering("lowest-alone", lowest_alone)
        | pairs()
    )
