"""What people do at a contest. Each deed checks what the server answers."""

import json
import random
import uuid
from typing import Any

import entries
from entries import GAMES
from ledger import Ledger, check_forfeits
from rig import ROOT
from visitor import Visitor, wait_until

AUTHOR = "ada"
WEB = ROOT / "server" / "web"
FILES = {
    **{f"/{path.relative_to(WEB)}": path for path in WEB.rglob("*.*")},
    **{f"/docs/{path.name}": path for path in (ROOT / "docs").glob("*.md")},
}


class Users:
    def __init__(self, visitor: Visitor, ledger: Ledger) -> None:
        """Opens the contest with one tournament of each game, so that there is much to look at."""
        self.visitor = visitor
        self.ledger = ledger
        self.token = ledger.tokens[AUTHOR] = visitor.ok("register", name=AUTHOR)["token"]
        for game in GAMES:
            for name in entries.GOOD_NAMES:
                self.submit(game, name, entries.good(game))
            for name, source in entries.LATE_RUNAWAYS.items():
                self.submit(game, name, source)
            self.run_tournament(game)

    def register(self) -> None:
        name = uuid.uuid4().hex
        self.ledger.tokens[name] = self.visitor.ok("register", name=name)["token"]

    def submit(self, game: str, name: str, source: str) -> None:
        receipt = self.visitor.ok("submit", token=self.token, game=game, name=name, source=source)
        self.ledger.note_submission(game, source, receipt)

    def submit_good(self) -> None:
        game = random.choice(GAMES)
        self.submit(game, random.choice(entries.GOOD_NAMES), entries.good(game))

    def submit_late_runaway(self) -> None:
        name, source = random.choice(list(entries.LATE_RUNAWAYS.items()))
        self.submit(random.choice(GAMES), name, entries.fresh(source))

    def be_refused(self, source: str, *codes: str) -> None:
        bot = {"game": random.choice(GAMES), "name": random.choice(entries.GOOD_NAMES)}
        reply = self.visitor.ask("submit", token=self.token, source=source, **bot)
        assert not reply["ok"] and reply["error"]["code"] in codes, f"{source[:80]}: {reply}"

    def submit_broken(self) -> None:
        self.be_refused(random.choice(entries.BROKEN), "bot_rejected", "bad_source", "too_large")

    def submit_runaway(self) -> None:
        # A long trial may lose three workers to the killer, which is "busy".
        self.be_refused(random.choice(entries.RUNAWAYS), "bot_rejected", "busy")

    def try_a_draft(self) -> None:
        game = random.choice(GAMES)
        draft = {"game": game, "source": entries.good(game), "opponent": entries.GOOD_NAMES[0]}
        film = self.visitor.ok("try", token=self.token, **draft)["film"]
        assert not any(bot["forfeit"] for bot in film["bots"]), f"unearned: {film['bots']}"

    def run_tournament(self, game: str) -> None:
        number = self.visitor.ok("run", token=self.visitor.server.token, game=game)["tournament"]

        def board() -> Any:
            return self.visitor.ok("leaderboard", game=game)["leaderboard"]

        wait_until(lambda: board()["tournament"] == number, f"tournament {number} had finished")
        self.ledger.boards.append(board())

    def load_files(self) -> None:
        assert b"<title>" in self.visitor.get("/")
        for address, path in random.sample(list(FILES.items()), 10):
            assert self.visitor.get(address) == path.read_bytes(), f"{address} is not its file"

    def load_standings(self) -> None:
        game, name = random.choice(GAMES), random.choice(entries.GOOD_NAMES[:2])
        for op in ["leaderboard?pairs=1", "tournaments", "bots", f"bot?name={name}"]:
            assert json.loads(self.visitor.get(f"/api/v1/games/{game}/{op}"))
        assert name.encode() in self.visitor.get(f"/api/v1/games/{game}/leaderboard?format=csv")
        self.visitor.get("/healthz")
        for match in self.visitor.ok("matches", game=game, bot=name, provisional=True)["matches"]:
            check_forfeits(match)

    def watch_a_replay(self) -> None:
        match = random.choice(self.visitor.ok("matches", game=random.choice(GAMES))["matches"])
        assert self.visitor.ok("match", match=match["match"])["match"]["scores"] == match["scores"]
        assert self.visitor.get(f"/api/v1/replay?match={match['match']}")
        assert self.visitor.get(
            f"/api/v1/film?match={match['match']}", **{"Accept-Encoding": "deflate"}
        )

    def play_live(self, game: str) -> bool:
        """Steers for a second or two, and closes the page. False if the game ended before that."""
        live = self.visitor.open_game(game, entries.GOOD_NAMES[0])
        if not live:
            return False
        with self.visitor.request(f"/api/v1/live/{live}") as stream:
            if stream.status == 404:
                return False  # its worker was killed already
            for _ in range(random.randrange(5, 40)):
                self.visitor.ask("steer", live=live, actions=[random.randint(1, 100)])
                event = b"event: idle\n"
                while event == b"event: idle\n":
                    event, data, _ = (stream.readline() for _ in range(3))
                if event == b"event: end\n":
                    assert not json.loads(data.removeprefix(b"data: "))["forfeit"], data
                    return False
                assert event in (b"event: scene\n", b"event: stage\n"), event
        return True
