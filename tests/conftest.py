"""Fixtures that every end-to-end and browser test may use."""

import pytest

pytest.register_assert_rewrite("harness", "contest")

from contest import Contest  # noqa: E402 (its asserts are rewritten only after the line above)


@pytest.fixture(autouse=True)
def private_settings(tmp_path_factory, monkeypatch):
    """Keeps the tests from reading or changing the developer's own server and token."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
    monkeypatch.delenv("KOTH_SERVER", raising=False)
    monkeypatch.delenv("KOTH_TOKEN", raising=False)
    monkeypatch.delenv("KOTH_CA", raising=False)


@pytest.fixture
def write_bot(tmp_path):
    """Returns a function that saves source, as text or bytes, and gives the file's path."""

    def write(source, name="Bot.lua"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source.encode() if isinstance(source, str) else source)
        return path

    return write


@pytest.fixture
def serve(tmp_path):
    """Returns a function that starts a server, which must stop cleanly when the test ends."""
    contests = []

    def start(*flags, **config):
        contests.append(Contest(tmp_path / f"contest-{len(contests)}", *flags, **config))
        return contests[-1].start()

    yield start
    for contest in contests:
        contest.stop()
