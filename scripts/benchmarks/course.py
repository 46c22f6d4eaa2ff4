"""The benchmarks of the organiser's work on a large class."""

import base64
import random
import tempfile
import time
from pathlib import Path
from typing import Any

from rig import CLASSIC, ROOT, Figures, Server

ENTRIES, PEOPLE, TEAM_SIZE, PARTS = 200, 5000, 3, 3


def entry(number: int, texts: list[str]) -> str:
    """A bot that forfeits soon after its trial, and holds some house bots' code that it never runs."""
    parts = random.Random(number).sample(texts, PARTS)
    unused = "".join(f"local function unused(...)\n{text}\nend\n" for text in parts)
    return f"""{unused}local steps = 0
function getActions()
  steps = steps + 1
  print("entry {number}")
  if steps > 100 then string.rep("x", 1 << 21) end
end
"""


def seconds_for(server: Server, op: str, **fields: Any) -> float:
    started = time.monotonic()
    server.ask(op, **fields)
    return time.monotonic() - started


def course() -> Figures:
    texts = [bot.read_text() for bot in (*CLASSIC, *(ROOT / "bots" / "pacman").glob("*.lua"))]
    rows = (f"Person {number},Team {number // TEAM_SIZE},{number:06}" for number in range(PEOPLE))
    roster = base64.b64encode("\n".join(["name,team,id", *rows]).encode()).decode()
    config = {"games": {"spacewar": {"games": 1}}, "provisional_seconds": 1}
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), **config) as server:
        for number in range(ENTRIES):
            name = f"entry{number}"
            server.ask("enter", owner=name, name=name, source=entry(number, texts))
        server.ask("run")
        server.settle()
        figures = {
            "similar, 200 submissions, s": seconds_for(server, "similar"),
            "renaming one of those bots, s": seconds_for(server, "rename", name="entry0", to="z"),
            "erasing its account, s": seconds_for(server, "erase", name="entry0"),
            "importing 5,000 people, s": seconds_for(server, "import", roster=roster),
            "listing them, s": seconds_for(server, "accounts"),
        }
        server.ask("run")  # the earlier one's marks have none of these people
        server.settle()
        return figures | {"their marks, s": seconds_for(server, "marks", format="csv")}
