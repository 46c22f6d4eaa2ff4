"""Looks into the folders of koth tournament --out and koth admin archive."""

import zlib

from harness import koth_json


def files_of(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def everything_in(folder):
    """All its bytes, with the compressed files unpacked."""
    return b"".join(
        zlib.decompress(data) if name.startswith(("koth/matches/", "koth/films/")) else data
        for name, data in files_of(folder).items()
    )


def outcome(board):
    """All of a leaderboard that does not depend on what was kept."""
    return {key: value for key, value in board.items() if key not in ("finished_at", "reused")}


def matches_in(folder, game, *words):
    cursor = 0
    while cursor is not None:
        page = koth_json("matches", game, *words, "--from", folder, "--cursor", cursor)
        yield from page["matches"]
        cursor = page["cursor"]
