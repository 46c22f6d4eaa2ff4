"""Fixtures for the tests that drive the site in a real browser."""

import contextlib
import functools

import pytest

pytest.register_assert_rewrite("chromium", "visitor")

from chromium import Browser, start_chromium  # noqa: E402 (rewritten only after the line above)
from contest import JUMPER  # noqa: E402


@pytest.fixture(scope="session")
def start_driver():
    """A Chromium serves all the tests of a pytest worker, since it is slow to start."""
    with contextlib.ExitStack() as stack:
        yield functools.cache(lambda is_whole: stack.enter_context(start_chromium(is_whole)))


@pytest.fixture
def driver(start_driver, request):
    return start_driver(request.node.get_closest_marker("whole_browser") is not None)


@pytest.fixture
def browser(driver, serve):
    """Fails the test if the console shows an error. It needs `serve` so as to close before it."""
    tab = Browser(driver)
    tab.resize(1280, 900)
    yield tab
    assert tab.leave() == []


@pytest.fixture
def contest(serve):
    """A contest with one bot in it."""
    started = serve()
    started.submit(started.register("rival"), "Jumper", JUMPER)
    return started


@pytest.fixture
def token(contest, browser):
    """Ada's. The browser is signed in as her, and at the editor."""
    token = contest.register("ada")
    browser.sign_in(contest, "ada", token)
    browser.open(contest, "#/spacewar/write")
    browser.find(".CodeMirror")
    return token
