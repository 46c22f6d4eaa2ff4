"""Cyber Sprint's page and replay."""

import pytest
from harness import koth, koth_json
from selenium.webdriver import Keys


@pytest.fixture
def contest(serve, browser):
    browser.resize(640, 560)
    browser.record_scenes()
    browser.record_tones()
    return serve()


def await_phase(browser, phase):
    return browser.find(f".sprint-game[data-phase={phase}] .notice")


def gauges(browser):
    script = "return [...document.querySelectorAll('.gauges :is(span, b)')].map((e) => e.innerText)"
    texts = browser.run(script)
    return dict(zip(texts[::2], map(int, texts[1::2])))


def run_again(browser, press):
    """A result cannot be dismissed at once."""
    browser.until(lambda: press() or not browser.all("[data-phase=over]"), "a new run")
    await_phase(browser, "playing")


def comes_in_time(browser, condition):
    """Whether it holds before the first obstacle ends the run, which a busy machine may miss."""
    script = f"return ({condition}) ? 'yes' : scenes.some((s) => s.crashed) && 'no'"
    return browser.until(lambda: browser.run(script)) == "yes"


def takes_pose(browser, pose):
    return comes_in_time(browser, f"scenes.some((s) => s.pose === '{pose}')")


def in_a_first_run(browser, contest, make_moves):
    """Starts as a new player, and again for as long as the moves come too late."""

    def attempt():
        browser.open(contest, "#/sprint/play")
        if make_moves():
            return True
        await_phase(browser, "over")
        browser.run("localStorage.clear()")

    browser.until(attempt, "a run with the moves in it")


def test_by_key_from_the_title_to_the_end_and_again(contest, browser, tmp_path):
    def slide_and_jump():
        assert "CYBER SPRINT" in await_phase(browser, "title").text
        assert gauges(browser) == {"Distance": 0, "Score": 0, "Best": 0}
        browser.press(" ")
        await_phase(browser, "playing")
        browser.press("s")
        return (
            takes_pose(browser, "sliding")
            and not browser.press(" ")
            and takes_pose(browser, "jumping")
        )

    in_a_first_run(browser, contest, slide_and_jump)
    await_phase(browser, "over")
    last = browser.until_scene("s.crashed")
    score = last["score"]
    assert gauges(browser) == {"Distance": int(last["x"]), "Score": score, "Best": score}
    browser.find(".notice .score", str(score))
    assert browser.run("return tones.length") >= 3
    saved = browser.download(".results a", tmp_path)
    assert koth_json("replay", "verify", saved)["scores"] == [score]

    browser.click(".notice .score")
    run_again(browser, lambda: browser.press(Keys.ENTER))
    assert gauges(browser)["Best"] >= score
    await_phase(browser, "over")
    browser.click(".watch")
    browser.find(".viewer .verdict", "scores")


def test_a_player_who_goes_on_pressing_does_not_dismiss_the_result_at_once(contest, browser):
    browser.before_each_page("window.clock = 0; performance.now = () => clock")
    browser.open(contest, "#/sprint/play")
    await_phase(browser, "title")
    browser.press(" ")
    await_phase(browser, "over")
    for _ in range(4):
        browser.run("clock += 400")
        browser.press(" ")
    assert browser.all("[data-phase=over]")
    browser.run("clock += 401")
    browser.press(" ")
    await_phase(browser, "playing")


# Keeps the words that are sent. A finger has rested only when the test calls its timer, in `rests`.
WATCH_FINGERS = """Object.assign(window, { words: [], rests: [] });
const { fetch, setTimeout } = window;
window.fetch = (address, request) => {
  words.push(...(JSON.parse(request.body ?? "{}").actions ?? []));
  return fetch(address, request);
};
window.setTimeout = (wake, delay) =>
  window.event?.type === "pointerdown" ? void rests.push(wake) : setTimeout(wake, delay)"""


@pytest.mark.parametrize("size", [(320, 568), (667, 320)])
def test_by_touch_from_the_title_to_the_end_and_again(contest, browser, size):
    browser.use_phone(*size)

    def swipe_and_tap():
        browser.run("arguments[0].scrollIntoView()", await_phase(browser, "title"))
        browser.tap("button", "Run")
        await_phase(browser, "playing")
        browser.run(WATCH_FINGERS)
        x, y = browser.middle(".glass")
        browser.touch("Start", (x, y))
        browser.touch("Move", (x, y + 40))
        browser.touch("End")
        if not takes_pose(browser, "sliding"):
            return False
        assert browser.run("return words") == ["slide"]
        if size[0] < size[1]:
            browser.tap(".glass")
        else:
            browser.touch("Start", (x, y))
            if comes_in_time(browser, "rests.length === 2"):
                browser.run("rests[1]()")
            browser.touch("End")
        return comes_in_time(browser, "/g,jump/.test(scenes.map((s) => s.pose))")

    in_a_first_run(browser, contest, swipe_and_tap)
    await_phase(browser, "over")
    assert browser.run("return document.documentElement.scrollWidth") <= size[0]
    run_again(browser, lambda: browser.tap("button", "Run again"))


@pytest.mark.whole_browser
def test_escape_or_looking_away_pauses_it_and_the_menu_resumes_restarts_or_quits(contest, browser):
    browser.open(contest, "#/sprint/play")
    browser.click("button", "Run")
    await_phase(browser, "playing")
    browser.press(Keys.ESCAPE)
    assert await_phase(browser, "paused").text.split() == ["PAUSED", "Resume", "Restart", "Quit"]
    browser.click("button", "Restart")
    await_phase(browser, "playing")
    browser.look_away()
    await_phase(browser, "paused")

    paused_at = browser.run("return scenes.length")
    browser.click("button", "Resume")
    await_phase(browser, "playing")
    browser.press(" ")
    browser.until_scene(f"s.step > {paused_at} && s.pose === 'jumping'")
    browser.until(lambda: gauges(browser)["Score"] > 0)
    browser.press(Keys.ESCAPE)
    await_phase(browser, "paused")
    assert browser.run("return scenes.every((s, index) => s.step === index + 1)")
    shown = gauges(browser)["Best"]
    browser.click("button", "Quit")
    await_phase(browser, "title")
    browser.until(lambda: gauges(browser)["Score"] == 0)
    kept = gauges(browser)["Best"]
    assert kept >= shown > 0 and f"best: {kept} point" in browser.find(".best").text
    browser.until(lambda: browser.run("return stream.readyState === stream.CLOSED"))


def test_a_stand_alone_replay_shows_two_runs_and_marks_a_crash(browser, tmp_path, write_bot):
    path = tmp_path / "match.html"
    idle = write_bot("function getActions() end")
    koth("match", "sprint", idle, "Champion", "--rule", "max_seconds=9", "--html", path)
    browser.driver.get(f"{path.as_uri()}#t=500")
    said = browser.find(".viewer [role=status]", "Champion: distance 4")
    assert "The runner is stopped by a" in said.get_property("textContent")
    assert len(browser.all("canvas")) == 2 and len(browser.all(".mark")) == 1
