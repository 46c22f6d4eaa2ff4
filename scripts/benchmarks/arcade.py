"""The Arcade's real-time games as a person plays them, in headless Chromium."""

import asyncio
import base64
import contextlib
import http.client
import importlib
import json
import statistics
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any, Iterator
from urllib.parse import urlsplit

from rig import KOTH, Figures, Server

PLAY_SECONDS = 60
PLAYER = Path(__file__).with_name("player.js").read_text().replace("export ", "")


@contextlib.contextmanager
def delayed(site: str, seconds: float) -> Iterator[str]:
    """Another address for a site on loopback, which adds this much to each round trip."""
    loop = asyncio.new_event_loop()

    def deliver(data: bytes, target: asyncio.StreamWriter) -> None:
        if not target.is_closing():
            target.write(data)

    async def copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        with contextlib.suppress(ConnectionError):
            while data := await source.read(1 << 16):
                loop.call_later(seconds / 2, deliver, data, target)
        loop.call_later(seconds / 2, target.close)

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, asks = await asyncio.open_connection("127.0.0.1", urlsplit(site).port)
        await asyncio.gather(copy(reader, asks), copy(answers, writer))

    listener = loop.run_until_complete(asyncio.start_server(relay, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(listener.close)


def play(driver: Any, site: str, game: str, spare_steps: int) -> Any:
    driver.get("about:blank")
    driver.get(f"{site}/#/{game}/play")
    script = PLAYER + "play(arguments[0], arguments[1]).then(arguments[2]);"
    return driver.execute_async_script(script, PLAY_SECONDS, spare_steps)


def watch(driver: Any, site: str, game: str) -> Any:
    driver.get("about:blank")
    driver.get(f"{site}/#/{game}/play")
    return driver.execute_async_script(PLAYER + "watch(arguments[0]).then(arguments[1]);", 15)


def film_megabytes(server: Server, game: str) -> float:
    """The size as sent of the film of a run of the game's champion."""
    replay = server.folder / f"{game}.koth"
    bots = ["Champion"] * (2 if game == "stickman" else 1)
    words = ["match", game, *bots, "--seed", "final0", "--replay", str(replay)]
    subprocess.run([KOTH, *words], check=True, capture_output=True)
    asked = json.dumps({"replay": base64.b64encode(replay.read_bytes()).decode()}).encode()
    with contextlib.closing(http.client.HTTPConnection(urlsplit(server.site).netloc)) as link:
        link.request("POST", "/api/v1/film", asked, {"Accept-Encoding": "gzip"})
        response = link.getresponse()
        assert response.status == 200
        return len(response.read()) / 1e6


def arcade() -> Figures:
    figures = {}
    chromium = importlib.import_module("chromium")  # the tests' own, which needs Selenium
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        chromium.start_chromium(is_whole=True) as driver,
    ):
        driver.set_window_size(1280, 1000)
        driver.set_script_timeout(2 * PLAY_SECONDS)
        for game in ("echo", "sprint"):
            seen = play(driver, server.site, game, spare_steps=4)
            figures[f"{game}: pictures a second"] = 1000 / statistics.mean(seen["gaps"])
            figures[f"{game}: presses"] = len(seen["waits"])
            figures[f"{game}: from a press to its picture, ms"] = statistics.median(seen["waits"])
            figures[f"{game}: the slowest of those, ms"] = max(seen["waits"])
            figures[f"{game}: the champion's film as sent, MB"] = film_megabytes(server, game)
        for game in ("stickman", "smash"):
            seen = watch(driver, server.site, game)
            figures[f"{game}: pictures a second"] = 1000 / statistics.mean(seen["gaps"])
            figures[f"{game}: script for a picture, ms"] = statistics.mean(seen["costs"])
            figures[f"{game}: the champion's film as sent, MB"] = film_megabytes(server, game)
        with delayed(server.site, 0.1) as far_site:
            seen = play(driver, far_site, "sprint", spare_steps=0)
        figures["jumps at the last step that would do, with 100 ms added"] = seen["jumps"]
        figures["those that did not clear"] = seen["failedJumps"]
    return figures
