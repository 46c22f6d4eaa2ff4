"""Live games, played on the site."""

import re
import signal
from contextlib import ExitStack, contextmanager

import pytest
from contest import IDLE, eventually, is_alive, quitter
from selenium.webdriver import ActionChains, Keys


def described(browser, pattern):
    """Waits until the picture's description matches."""
    script = "return document.querySelector('canvas')?.ariaLabel ?? ''"
    return browser.until(lambda: re.search(pattern, browser.run(script)), pattern)


def start(browser, contest, address):
    browser.open(contest, address)
    browser.click(".start")
    browser.find("canvas")


@contextmanager
def stalled(contest):
    contest.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        contest.process.send_signal(signal.SIGCONT)


def test_a_ship_is_steered_by_key_and_by_button_until_the_page_is_left(serve, browser):
    contest = serve()
    for name in ("Another", "Idle"):
        contest.submit(contest.admin, name, IDLE)
    contest.settle()
    before = set(contest.workers())
    start(browser, contest, "#/spacewar/play?opponent=Idle")
    described(browser, r"You \(red\).* 20 missiles.* heading 90°\. Idle \(blue\)")
    [worker] = set(contest.workers()) - before

    ActionChains(browser.driver).key_down("a").perform()
    described(browser, r"heading [1-8]\d°\. Idle")
    ActionChains(browser.driver).key_up("a").send_keys(" ").perform()
    described(browser, r"You [^.]* 1\d missiles")
    browser.click(".pad button", "Jump")
    described(browser, r"You [^.]* in hyperspace")
    browser.run("location.hash = '#/account'")
    eventually(lambda: not is_alive(worker))


SLOW_LINE = """const { fetch } = window;
window.fetch = (address, request) => String(address).endsWith("/steer")
  ? new Promise((wake) => setTimeout(wake, 400)).then(() => fetch(address, request))
  : fetch(address, request)"""


@pytest.mark.parametrize("motion", ["tile", "pixel"])
def test_pacman_takes_a_turn_that_was_pressed_early_even_on_a_slow_line(serve, browser, motion):
    browser.before_each_page(SLOW_LINE)
    # He starts at (9, 9), heading left. The first way down is at (5, 9), and it ends at (5, 11).
    contest = serve(games={"pacman": {"rules": {"maze": "small", "motion": motion}}})
    start(browser, contest, "#/pacman/play")
    ActionChains(browser.driver).send_keys(Keys.DOWN).perform()
    described(browser, "Pac-Man at 5, 11, heading down")


def test_a_game_ends_with_its_result_and_can_be_played_again(serve, browser):
    contest = serve(games={"pacman": {"rules": {"maze": "small", "max_ticks": 2}}})
    start(browser, contest, "#/pacman/play")
    browser.find(".gauges", "Time0:01")
    browser.find(".glass .notice", "Time is up: you score 20")
    browser.find(".gauges", "Time0:00")
    assert not browser.find(".pause").is_enabled()
    browser.press(Keys.LEFT, Keys.ENTER)
    described(browser, "score 0")


def test_a_bot_that_forfeits_loses_and_the_game_can_be_watched_again(serve, browser):
    contest = serve()
    contest.submit(contest.admin, "Quitter", quitter(101))
    contest.settle()
    start(browser, contest, "#/spacewar/play?opponent=Quitter")
    browser.find(".glass .notice", "You win! Quitter forfeits")
    browser.press(" ", Keys.DOWN, " ")
    assert "You win!" in browser.find(".glass .notice").text
    browser.click(".watch")
    browser.find(".verdict .forfeit", "Quitter forfeited")


def test_a_stalled_server_is_pointed_out_and_at_last_given_up(serve, browser):
    browser.before_each_page(
        """const { setTimeout: after } = window;
        window.setTimeout = (wake, delay) => after(wake, window.isImpatient ? delay / 20 : delay)"""
    )
    contest = serve()
    start(browser, contest, "#/pacman/play")
    described(browser, "score [1-9]")
    with stalled(contest):
        assert browser.find(".silence", "Waiting for the server").is_displayed()
    browser.until(lambda: not browser.all(".silence"))
    browser.run("window.isImpatient = true")
    browser.find(".silence")  # a step of this game is longer than a twentieth of the patience
    with stalled(contest):
        browser.find(".glass .notice", "the server stopped answering")
        browser.click(".start")
        browser.find(".lobby [role=alert]", "the server stopped answering")


@pytest.mark.whole_browser
def test_a_two_seat_game_stops_when_its_page_is_hidden(serve, browser):
    start(browser, serve(), "#/spacewar/play")
    described(browser, r"1:2\d left")
    assert not browser.all(".pause")
    browser.look_away()
    browser.find(".glass .notice", "out of view")
    assert not browser.all(".watch") and browser.find(".best").text == "No best yet"


@pytest.mark.whole_browser
def test_a_one_seat_game_pauses_by_key_by_button_and_when_its_page_is_hidden(serve, browser):
    start(browser, serve(), "#/pacman/play")
    described(browser, "score [1-9]")
    ActionChains(browser.driver).send_keys(Keys.ESCAPE).perform()
    browser.find(".glass .notice", "Paused")
    browser.click(".pause", "Resume")
    browser.find(".glass .notice:empty")
    browser.look_away()
    browser.find(".glass .notice", "Paused")
    ActionChains(browser.driver).send_keys(Keys.ESCAPE, Keys.RIGHT).perform()
    described(browser, "heading right")
    browser.go("#/arcade")
    assert re.search(r"Your best: \d+ points", browser.find(".arcade li", "Pac-Man").text)


@pytest.mark.whole_browser
def test_games_out_of_view_hold_no_connection_and_closing_them_frees_their_places(serve, browser):
    contest = serve()
    browser.resize(400, 600)
    others = set(contest.workers())

    def begin():
        """Makes a wrong guess. One round in a hundred has to be started again."""
        browser.open(contest, "#/guess/play")
        browser.find(".entry input").send_keys("1", Keys.ENTER)
        if "trouvé" in browser.find(".past li").text:
            begin()

    begin()
    with ExitStack() as tabs:
        for _ in range(6):
            tabs.enter_context(browser.another_tab())
            begin()
        eventually(lambda: len(set(contest.workers()) - others) == 7)
    eventually(lambda: len(set(contest.workers()) - others) == 1)
    browser.find(".entry input").send_keys("1", Keys.ENTER)
    browser.find(".guess .count", "Tentatives : 2")


LATE_TURN = """
const { createHost } = await import("./live/host.js");
const { act } = await import("./api.js");
const page = { language: "en", onStart() {} };
const host = createHost({ game: "pacman", seat: 0 }, page, new AbortController().signal);
const live = await host.start({ maze: "small", motion: "pixel", max_ticks: 12 });
const firstSeen = [live.run.scenes[0]];
const { replay } = await live.begin(({ step, scene }) => {
  firstSeen[step] ??= scene;
  if (step === 10 && firstSeen.length === 11) live.steer(["right"], 7);
});
const { film } = await act("film", { replay });
return [firstSeen, live.run.scenes, film.runs[0].scenes];
"""


def run_async(browser, script, *arguments):
    return browser.run(f"return (async () => {{ {script} }})()", *arguments)


def test_a_late_turn_rewinds_the_run_to_what_the_replay_holds(serve, browser):
    browser.open(serve(), "#/arcade")
    first_seen, kept, filmed = run_async(browser, LATE_TURN)
    assert kept == filmed
    assert kept != first_seen and kept[:8] == first_seen[:8]


REPAINT = """
const { createScreen } = await import("./games/pacman/replay.js");
const { momentAt } = await import("./viewer/film.js");
const [withdrawn, corrected] = arguments;
const show = (screen, run) => {
  document.body.replaceChildren(screen.element);
  screen.show(momentAt(run, Infinity));
  return [screen.element.querySelector("canvas").toDataURL(), screen.markers()];
};
const screen = createScreen(withdrawn, ["You"]);
const before = show(screen, withdrawn);
withdrawn.scenes.splice(1, Infinity, ...corrected.scenes.slice(1));
return [before, show(screen, withdrawn), show(createScreen(corrected, ["You"]), corrected)];
"""


def test_withdrawn_scenes_leave_nothing_in_the_picture_or_the_marks(serve, browser):
    contest = serve(games={"pacman": {"rules": {"maze": "small"}}})
    token = contest.register("ada")
    sources = [f'function getActions() return {{"{way}"}} end' for way in ("left", "right")]
    films = [contest.ok("try", token=token, game="pacman", source=s)["film"] for s in sources]
    withdrawn, corrected = (film["runs"][0] for film in films)
    del corrected["scenes"][4:]
    browser.open(contest, "#/arcade")
    browser.find(".arcade")
    before, rewound, fresh = run_async(browser, REPAINT, withdrawn, corrected)
    assert before[1] and before[0] != fresh[0]
    assert rewound == fresh


def test_input_that_waits_is_sent_once_with_its_taps_and_their_step(serve, browser):
    script = """
    const { createSteering } = await import("./live/steering.js");
    const sent = [];
    const steer = createSteering(async (actions, step) => void sent.push([actions, step]));
    const done = steer([1, 1], 1);
    steer([2, 2, "jump"], 2);
    steer([3, 3], 3);
    await done;
    await steer([3, 3], 4);
    return sent;
    """
    browser.open(serve(), "#/arcade")
    assert run_async(browser, script) == [[[1, 1], 1], [[3, 3, "jump"], 2], [[3, 3], 3]]


def test_a_tap_is_sent_again_if_it_is_repeated_while_the_first_is_on_its_way(serve, browser):
    script = """
    const { createSteering } = await import("./live/steering.js");
    const sent = [];
    const steer = createSteering(async (actions, step) => void sent.push([actions, step]));
    await Promise.all([steer(["jump"], 1), steer([], 1), steer(["jump"], 9), steer([], 9)]);
    return sent;
    """
    browser.open(serve(), "#/arcade")
    assert run_async(browser, script) == [[["jump"], 1], [["jump"], 9], [[], 9]]


def test_the_page_says_why_there_can_be_no_game(serve, browser):
    contest = serve(arcade=False, quotas={"live_games": 1})
    browser.open(contest, "#/spacewar/play")
    browser.find(".empty", "no bot")
    contest.ok("play", game="pacman")
    browser.expect_refusal(503)
    browser.open(contest, "#/pacman/play")
    browser.click(".start")
    browser.find(".lobby [role=alert]", "taken")
