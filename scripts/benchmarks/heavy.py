"""Bots that use their budget: newcomers among them, a rush at the close, and a large field."""

import json
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

import growth
from local import cpu_of_children
from rig import CLASSIC, KOTH, ROOT, Figures, Server, cpu_seconds, enter_quietly

SEARCHER = """local moves = {{"turn left", "fire engine"}, {"turn right", "fire engine"}, {}}
function setup(team) return {alive = team .. "_alive"} end
function getActions(_, vars)
  local future, floor, best, choice = simulate(), fuel() - 800000, -1, {}
  while fuel() > floor do
    local move = moves[math.random(#moves)]
    future:reset():step(move, {}, 60)
    local score = (future[vars.alive] and 1 or 0) + math.random()
    if score > best then best, choice = score, move end
  end
  return choice
end"""
THINKER = """function getActions()
  local sum, floor = 0, fuel() - 950000
  while fuel() > floor do for i = 1, 500 do sum = sum + math.sin(i) end end
  return {"turn left", "fire engine"}
end"""
CLASS, LEAD_SECONDS, LARGE_FIELD = 60, 20, 1000


def heavy_bot(number: int) -> str:
    return f"{(THINKER, SEARCHER)[number % 2]} _ = '{number}'"


def match_seconds(folder: Path, source: str) -> float:
    (folder / "Bot.lua").write_text(source)
    before = cpu_of_children()
    words = [str(KOTH), "match", "spacewar", str(folder / "Bot.lua"), "Hyper", "--seed", "1"]
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
    return cpu_of_children() - before


def enter(server: Server, name: str, source: str) -> None:
    server.ask("submit", token=server.ask("register", name=name)["token"], name=name, source=source)


def time_first_estimate(server: Server, name: str, source: str) -> float:
    started = time.monotonic()
    enter(server, name, source)
    while not server.ask("provisional", name=name)["estimate"]:
        time.sleep(0.02)
    return time.monotonic() - started


def newcomers(folder: Path) -> Figures:
    """Both workers are in long matches throughout: the five are still playing for their ranks."""
    enter_quietly(folder, ((bot.stem, bot.read_text()) for bot in CLASSIC))
    with Server(folder, jobs=2) as server:
        server.ask("run")
        server.settle()
        for number in range(5):
            enter(server, f"Heavy{number}", heavy_bot(number))
        light = (ROOT / "bots" / "spacewar" / "Starter.lua").read_text()
        return {
            "a light newcomer's first estimate, s": time_first_estimate(server, "Light", light),
            "a heavy newcomer's first estimate, s": time_first_estimate(
                server, "Late", heavy_bot(6)
            ),
        }


def rush(folder: Path) -> Figures:
    close = int(time.time()) + LEAD_SECONDS + 3
    closes_at = datetime.fromtimestamp(close, timezone.utc).isoformat()
    with Server(folder, jobs=2, schedule={"nightly": False, "closes_at": closes_at}) as server:
        tokens = [server.ask("register", name=f"pupil{n}")["token"] for n in range(CLASS)]

        def submit(number: int) -> Any:
            bot = {"game": "spacewar", "name": f"Bot{number}", "source": heavy_bot(number)}
            with server.connect() as line, line.makefile("rwb") as file:
                file.write(json.dumps({"op": "submit", "token": tokens[number], **bot}).encode())
                file.write(b"\n")
                file.flush()
                return json.loads(file.readline())["ok"]

        time.sleep(close - LEAD_SECONDS - time.time())
        with ThreadPoolExecutor(CLASS) as pupils:
            accepted = sum(pupils.map(submit, range(CLASS)))
        while not server.ask("status")["running"]:
            time.sleep(0.02)
        late = time.time() - close
        [final] = server.ask("tournaments")["tournaments"]
        return {
            f"the rush: accepted, of {CLASS}": accepted,
            "the rush: in the final": final["entrants"],
            "the rush: from the close to the final's start, s": late,
        }


def placing_cost(folder: Path, games: int, source: str) -> float:
    with Server(folder, jobs=2, games={"spacewar": {"games": games}}) as server:
        before = cpu_seconds(server.process.pid)
        enter(server, f"New{games}", source)
        server.settle(pause=0.25)
        return cpu_seconds(server.process.pid) - before


def large_field(folder: Path) -> Figures:
    growth.enter_quitters(folder, LARGE_FIELD)
    with Server(folder, jobs=2, games={"spacewar": {"games": 1}}) as server:
        server.ask("run")
        server.settle(pause=0.25)
    draws = growth.trial_draws(folder)
    return {
        f"a rank among {LARGE_FIELD:,}, games {games}: server's CPU, s": placing_cost(
            folder, games, growth.quitter(-games, draws)
        )
        for games in (1, 10)
    }


def heavy() -> Figures:
    with tempfile.TemporaryDirectory() as name:
        figures = {
            "a searching bot's match, CPU s": match_seconds(Path(name), SEARCHER),
            "a calculating bot's match, CPU s": match_seconds(Path(name), THINKER),
        }
    for measure in (newcomers, rush, large_field):
        with tempfile.TemporaryDirectory() as name:
            figures |= measure(Path(name))
    return figures
