"""Fixtures for the tests that drive the site in a real browser."""

import pytest

pytest.register_assert_rewrite("chromium")

from chromium import Browser, start_chromium  # noqa: E402 (rewritten only after the line above)


@pytest.fixture(scope="session")
def driver():
    """One Chromium serves all the tests of a pytest worker, since it is slow to start."""
    with start_chromium() as started:
        yield started


@pytest.fixture
def browser(driver, serve):
    """Fails the test if the console shows an error. It needs `serve` so as to close before it."""
    tab = Browser(driver)
    tab.resize(1280, 900)
    yield tab
    assert tab.leave() == []
