"""What the server has acknowledged, and the audit that holds it to its word."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from entries import GAMES, LATE_RUNAWAYS
from visitor import Visitor


@dataclass
class Ledger:
    tokens: dict[str, str] = field(default_factory=dict)
    # The hash of each version's source, by its game and name, and then by its number.
    versions: dict[tuple[str, str], dict[int, str]] = field(default_factory=dict)
    boards: list[Any] = field(default_factory=list)

    def note_submission(self, game: str, source: str, receipt: Any) -> None:
        versions = self.versions.setdefault((game, receipt["name"]), {})
        assert receipt["version"] not in versions, f"a version was given twice: {receipt}"
        assert receipt["hash"] == hash_of(source), f"the wrong hash: {receipt}"
        versions[receipt["version"]] = receipt["hash"]

    def audit(self, visitor: Visitor, author: str) -> str:
        """Fails unless everything is there, and says how much that was."""
        for name, token in self.tokens.items():
            assert visitor.ok("account", token=token)["name"] == name, f"{name} is lost"
        for (game, name), versions in self.versions.items():
            audit_bot(visitor, self.tokens[author], game, name, versions)
        matches = sum(audit_tournament(visitor, board) for board in self.boards)
        return (
            f"{len(self.tokens)} accounts, {sum(map(len, self.versions.values()))} versions, "
            f"{len(self.boards)} tournaments with {matches} matches"
        )


def hash_of(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()


def audit_bot(visitor: Visitor, token: str, game: str, name: str, versions: dict[int, str]) -> None:
    for version, wanted in versions.items():
        kept = visitor.ok("source", token=token, game=game, name=name, version=version)
        assert hash_of(kept["source"]) == wanted, f"{game} {name} {version} has other source"
    bot = visitor.ok("bot", game=game, name=name)
    assert (bot["version"], bot["provisional"]) == (max(versions), "finished"), bot


def audit_tournament(visitor: Visitor, board: Any) -> int:
    which = {"game": board["game"], "tournament": board["tournament"]}
    now = visitor.ok("leaderboard", **which)["leaderboard"]
    assert without_statuses(now) == without_statuses(board), f"{which} has changed"
    matches = list(visitor.all_matches(**which))
    assert len(matches) == board["matches"], f"{which} has lost matches"
    for match in matches:
        check_forfeits(match)
    return len(matches)


def without_statuses(board: Any) -> Any:
    """A row's status is its bot's at present. All else on a board is fixed."""
    return {**board, "standings": [{**row, "status": None} for row in board["standings"]]}


def check_forfeits(match: Any) -> None:
    """Only a runaway may forfeit, and only for its own offence: never for a killed worker."""
    for name, forfeit in zip(match["bots"], match["forfeits"], strict=True):
        assert not forfeit or (name in LATE_RUNAWAYS and forfeit == name), f"unearned: {match}"


def check_play(visitor: Visitor) -> str:
    """The same of every run since the start, provisional ones too."""
    assert visitor.total("voided_total") == 0, "a match was given up"
    earned = [
        visitor.total("forfeits_total", game=game, cause=cause)
        for game in GAMES
        for cause in LATE_RUNAWAYS
    ]
    assert all(earned), "a runaway never ran away"
    unearned = visitor.total("forfeits_total") - sum(earned)
    assert unearned == 0, f"{unearned} forfeits were for something that no bot here does"
    return f"{visitor.total('matches_total')} runs, none void, and no forfeit but the runaways'"
