"""Stickman Fight's page and replay."""

import math

import pytest
from harness import ROOT, koth, koth_json
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

ORANGE = "r > 180 && g > 90 && g < 190 && b < 60"
BLUE = "b > 140 && r < 60 && g < 60"
DARK_RED = "r > 40 && r < 150 && g === 0 && b === 0"

# Makes a bot lie still until its opponent has been dragged to the middle.
WAIT_FOR_THE_FINGER = """
local fight, hasBegun = getActions, false
function getActions(g, botVars)
  local torso = g.orange.torso
  hasBegun = hasBegun or (torso.x - 8) ^ 2 + (torso.y - 4.7) ^ 2 < 0.8
  return hasBegun and fight(g, botVars) or nil
end"""

# Each fight is cut short by its stream, and the clock is moved past the wait before a restart.
# Each screen still draws its first picture, which is what makes its buffers.
RESTART = """const [times, done] = arguments;
    window.requestAnimationFrame = () => {};
    const phase = async (name) => {
      while (!document.querySelector(`[data-phase=${name}]`)) await new Promise(setTimeout);
    };
    for (let time = 0; time < times; time++) {
      stream.dispatchEvent(new Event("error"));
      await phase("failed");
      const now = performance.now.bind(performance);
      performance.now = () => now() + 1000;
      document.querySelector(".notice button").click();
      await phase("playing");
    }
    done([contexts, buffers])"""

# The stream brings the rest of the minute at once.
RUN_OUT_OF_TIME = """const bring = (type, data) =>
      stream.dispatchEvent(new MessageEvent(type, { data: JSON.stringify(data) }));
    const fighters = [80, 35].map((health, seat) => ({ ...scenes[0].fighters[seat], health }));
    while (scenes.length < 3600) bring("scene", { step: scenes.length + 1, fighters, impacts: [] });
    bring("end", { error: null, replay: "" })"""


@pytest.fixture
def contest(serve, browser):
    browser.record_scenes()
    browser.record_webgl()
    browser.draw_seldom()
    return serve()


def await_phase(browser, phase):
    return browser.find(f".stickman-game[data-phase={phase}]")


def assert_fighters_are_drawn(browser):
    browser.until(lambda: all(browser.count_pixels(c) > 100 for c in (ORANGE, BLUE, DARK_RED)))


def test_by_touch_through_a_fight_and_into_the_next(serve, browser):
    contest = serve("--game", "stickman")
    champion = (ROOT / "bots" / "stickman" / "Champion.lua").read_text()
    contest.submit(contest.admin, "Patient", champion + WAIT_FOR_THE_FINGER, "stickman")
    browser.record_scenes()
    browser.record_webgl()
    browser.draw_seldom()
    browser.record_tones()
    browser.record_vibrations()
    browser.use_phone(667, 320)
    browser.open(contest, "#/stickman/play?opponent=Patient")
    browser.run("arguments[0].scrollIntoView()", await_phase(browser, "title"))
    assert not browser.find(".hold-landscape").is_displayed()
    browser.tap("button", "Combattre")
    await_phase(browser, "playing")
    browser.until(lambda: browser.run("return document.fullscreenElement"))
    assert not browser.all(".stickman-game button")
    assert_fighters_are_drawn(browser)

    x, y = browser.middle(".glass")
    browser.touch("Start", (x - 100, y))
    browser.touch("Move", (x, y - 20))
    torso = "s.fighters[0].joints[2] - 8, s.fighters[0].joints[3] - 4.7"
    browser.until_scene(f"Math.hypot({torso}) < 1")
    await_phase(browser, "over")
    browser.touch("End")

    last = browser.run("return scenes.at(-1)")["fighters"][0]
    assert last["health"] == 0
    felled_at = browser.until_scene("s.fighters[0].health === 0")["step"]
    clock = f"0:{math.ceil(60 - felled_at / 60):02}"
    assert browser.texts(".gauges b") == [f"Pièces : {last['coins']}", clock]
    assert browser.find(".notice h2").is_displayed()
    assert browser.texts(".notice h2") == ["Défaite"] and browser.find(".notice p", "K.-O.")
    assert browser.find(".best").get_property("textContent") == "No best yet"
    heavy = "return scenes.filter((s) => s.impacts.some((i) => i.damage >= 12)).length"
    assert browser.run("return vibrations") == [50] * browser.run(heavy)
    assert browser.run("return tones.length") > 50
    button = browser.find("button", "Redémarrer")
    assert min(button.size.values()) >= 60
    assert browser.middle("button", "Redémarrer") == pytest.approx([x, y], abs=2)

    def restart():
        browser.touch("Start", (x, y))
        browser.touch("End")
        return not browser.all("[data-phase=over]")

    browser.until(restart, "a new fight")
    await_phase(browser, "playing")
    assert not browser.all(".stickman-game button")
    assert not browser.outside_window(":fullscreen .exit")
    browser.tap(".exit")
    browser.until(lambda: not browser.all(":fullscreen"))


def test_an_upright_phone_is_asked_to_turn_and_fifty_restarts_leak_nothing(contest, browser):
    browser.use_phone(320, 568)
    browser.open(contest, "#/stickman/play?opponent=Starter")
    assert browser.find(".hold-landscape").is_displayed()
    assert browser.run("return document.documentElement.scrollWidth") <= 320
    browser.click("button", "Combattre")
    await_phase(browser, "playing")
    # The two weapons have different numbers of parts.
    counts = {
        tuple(browser.driver.execute_async_script(f"(async () => {{{RESTART}}})()", 5))
        for _ in range(10)
    }
    assert len(counts) <= 2 and all(contexts == 1 and buffers > 0 for contexts, buffers in counts)


@pytest.mark.whole_browser
def test_the_first_opponent_beats_an_idle_player_and_a_bout_on_time_has_a_winner(
    contest, browser, write_bot
):
    browser.resize(320, 480)
    browser.open(contest, "#/stickman/play")
    words = ["match", "stickman", write_bot("function getActions() end"), browser.value("opponent")]
    assert [koth_json(*words, "--seed", seed)["winner"] for seed in range(3)] == [1, 1, 1]
    Select(browser.find("[name=opponent]")).select_by_visible_text("Starter")  # who is in no hurry
    browser.click("button", "Combattre")
    browser.until_scene("true")
    browser.run(RUN_OUT_OF_TIME)
    await_phase(browser, "over")
    result = ["Victoire !", "Temps écoulé · Santé : 80 contre 35", "Redémarrer"]
    assert browser.texts(".notice > *") == result and browser.texts(".gauges b")[1] == "0:00"
    assert browser.find(".best").text == "Your best: 80 health left"

    browser.until(lambda: browser.press(Keys.ENTER) or not browser.all("[data-phase=over]"))
    await_phase(browser, "playing")
    browser.look_away()
    assert browser.find("[data-phase=failed] .notice p").text == "La page n’était plus affichée."


def test_without_webgl_the_page_says_so(serve, browser):
    browser.lack_webgl()
    browser.open(serve(), "#/stickman/play")
    browser.find("[role=alert]", "WebGL")
    assert not browser.all(".stickman-game")


def test_a_stand_alone_replay_draws_the_fight_and_marks_its_heavy_hits(browser, tmp_path):
    path = tmp_path / "fight.html"
    words = ["match", "stickman", "Windmill", "Starter", "--seed", "1"]
    koth(*words, "--html", path)
    health = koth_json(*words)["scores"]
    browser.record_webgl()
    browser.driver.get(f"{path.as_uri()}#t=3600")
    browser.find(".viewer [role=status]", f"Windmill: health {health[0]},")
    assert_fighters_are_drawn(browser)
    assert browser.all(".mark")
    assert browser.run("return performance.getEntriesByType('resource').length") == 0
