"""A field of 30 bots against one of 300. The matches are real but short: see quitter()."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

from rig import KOTH, Figures, Server, enter_quietly, resident_mib

DRAW = "math.random(1 << 40)"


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


def scale() -> Figures:
    return measure(30) | measure(300)
