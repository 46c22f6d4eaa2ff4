"""Devinette's page and replay."""

import re

import pytest
from harness import koth, koth_json
from selenium.webdriver import ActionChains, Keys

FIELD = ".guess .entry input"
STATUS = ".viewer [role=status]"
ORANGE, GREEN, RED = "rgba(184, 82, 0, 1)", "rgba(20, 117, 47, 1)", "rgba(192, 24, 36, 1)"


@pytest.fixture
def contest(serve, browser):
    """A server, with the game's page open."""
    started = serve()
    browser.open(started, "#/guess/play")
    return started


def attempt(browser, number, count):
    """Makes the round's attempt number `count`, and gives the message that follows."""
    browser.find(FIELD).send_keys(str(number), Keys.ENTER)
    browser.find(".guess .count", f"Tentatives : {count}")
    return browser.find(".message").text


def colour(browser):
    return browser.find(".message").value_of_css_property("color")


def win(browser):
    """Halves the range until the secret is found, and gives the guesses."""
    lowest, highest, guesses = 1, 100, []
    while True:
        guesses.append((lowest + highest) // 2)
        message = attempt(browser, guesses[-1], len(guesses))
        if message.startswith("Bravo"):
            return guesses
        hint, left = message.split("\n")
        assert left == f"Tentatives restantes : {10 - len(guesses)}" and colour(browser) == ORANGE
        below, above = (lowest, guesses[-1] - 1), (guesses[-1] + 1, highest)
        lowest, highest = {"Trop haut !": below, "Trop bas !": above}[hint]


def miss(browser):
    """Starts a round with 1 as a wrong guess. One round in a hundred has to be started again."""
    while attempt(browser, 1, 1).startswith("Bravo"):
        browser.click(".again:not([hidden])")


def assert_round_is_over(browser):
    browser.find(".message:focus")
    assert not browser.find(FIELD).is_enabled()
    assert not browser.find(".guess button", "Soumettre").is_enabled()


WIN_AT_ONCE = """return import("./games/guess/words.js").then(({ describeScene }) =>
    describeScene({ attempts: 10 }, { guesses: [50], hint: "right" }).lines)"""


def test_a_round_is_won_saved_watched_again_and_kept_as_the_best(contest, browser, tmp_path):
    assert browser.find(".guess[lang=fr] h2").text == "Devinette : Trouvez le nombre (1-100)"
    browser.find(".guess p", "Vous avez 10 tentatives.")
    guesses = win(browser)
    count, secret = len(guesses), guesses[-1]
    message = browser.find(".message").text
    plural = "s" if count > 1 else ""
    assert message == f"Bravo ! Vous avez trouvé le nombre en {count} tentative{plural} !"
    misses = [f"{guess} trop {'haut' if guess > secret else 'bas'}" for guess in guesses[:-1]]
    assert browser.texts(".past li") == [*misses, f"{secret} trouvé"]
    assert browser.run(WIN_AT_ONCE) == ["Bravo ! Vous avez trouvé le nombre en 1 tentative !"]
    assert colour(browser) == GREEN
    assert_round_is_over(browser)
    saved = browser.download(".results a", tmp_path)
    assert koth_json("replay", "verify", saved)["scores"] == [11 - count]

    browser.click(".watch")
    browser.find(".viewer canvas")
    ActionChains(browser.driver).send_keys(Keys.END).perform()
    browser.find(STATUS, f"secret {secret}: {secret} is right")
    browser.open(contest, "#/arcade")
    assert f"Your best: a win in {count} attempt" in browser.find(".arcade li", "Devinette").text


def test_the_tenth_miss_tells_the_secret_and_a_new_round_is_offered(contest, browser):
    miss(browser)
    best = browser.find(".best").text
    messages = [attempt(browser, 1, count) for count in range(2, 11)]
    assert messages[-2] == "Trop bas !\nTentatives restantes : 1"
    told = re.fullmatch(r"Désolé ! Le nombre secret était (\d+)\. Essayez encore !", messages[-1])
    assert 1 < int(told[1]) <= 100 and colour(browser) == RED
    assert_round_is_over(browser)
    assert browser.find(".best").text == best
    ActionChains(browser.driver).send_keys(Keys.ENTER, Keys.TAB, Keys.ENTER).perform()
    browser.find(".guess .count", "Tentatives : 0")
    browser.find(f"{FIELD}:focus")
    assert not browser.all(".past li") and browser.find(".watch").is_enabled()
    miss(browser)
    assert not browser.find(".watch").is_enabled()


@pytest.mark.whole_browser
def test_refused_entries_a_double_submit_and_looking_away_cost_nothing(contest, browser):
    miss(browser)
    for entry in ("", "0", "101", "-3", "2.5", "5,5", "5 5", "1e1", "e"):
        browser.run("arguments[0].replaceChildren()", browser.find(".problem"))
        browser.find(FIELD).clear()
        browser.find(FIELD).send_keys(entry, Keys.ENTER)
        assert browser.find(".problem").text == "Entrez un nombre entier de 1 à 100."
    browser.find(FIELD).clear()
    browser.find(FIELD).send_keys("1")
    ActionChains(browser.driver).double_click(browser.find(".guess [type=submit]")).perform()
    browser.find(".guess .count", "Tentatives : 2")
    assert browser.find(".problem").text == ""
    browser.look_away()
    browser.find(FIELD).send_keys("1", Keys.ENTER, Keys.ENTER)
    browser.find(".guess .count", "Tentatives : 3")
    assert attempt(browser, 1, 4) == "Trop bas !\nTentatives restantes : 6"


def test_a_round_that_cannot_start_says_why_and_keeps_the_entry(serve, browser):
    contest = serve(quotas={"live_games": 1})
    browser.open(contest, "#/guess/play")
    browser.find(FIELD)
    contest.ok("play", game="guess")
    browser.expect_refusal(503)
    browser.find(FIELD).send_keys("50", Keys.ENTER)
    browser.find(".problem", "Toutes les places sont prises")
    assert browser.find(FIELD).get_property("value") == "50"


def test_an_attempt_makes_a_sound_until_it_is_muted_which_is_remembered(serve, browser):
    contest = serve()
    browser.record_tones()
    browser.open(contest, "#/guess/play")
    attempt(browser, 50, 1)
    assert browser.run("return tones.length") > 0
    browser.click(".sound-switch")
    browser.open(contest, "#/guess/play")
    attempt(browser, 50, 1)
    assert browser.run("return tones.length") == 0


def test_it_plays_on_a_phone_with_no_audio_and_no_storage(serve, browser):
    browser.before_each_page(
        "delete window.AudioContext;"
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"
    )
    browser.resize(320, 600)
    browser.open(serve(), "#/guess/play")
    browser.find(".best", "No best yet")
    count = len(win(browser))
    browser.find(".best", f"Your best: a win in {count} attempt")
    assert browser.run("return document.documentElement.scrollWidth") <= 320


def test_the_page_loads_no_other_games_code_and_takes_its_style_away(contest, browser):
    browser.find(FIELD)
    loaded = browser.run("return performance.getEntriesByType('resource').map((e) => e.name)")
    assert set(re.findall(r"/games/(\w+)/", " ".join(loaded))) == {"guess"}
    assert browser.all("link[href*='games/']") and not browser.all(".site-tabs")
    browser.click("#top a", "Arcade")
    browser.find(".arcade")
    assert not browser.all("link[href*='games/']")


def test_a_stand_alone_replay_closes_in_and_holds_only_this_games_replay_code(browser, tmp_path):
    path = tmp_path / "match.html"
    koth("match", "guess", "Champion", "--seed", "1", "--html", path)
    modules = re.findall(r'^"server/web/(\S+?)":"data:', path.read_text(), re.M)
    others = {name for name in modules if not name.startswith("viewer/")}
    assert others == {"games/guess/replay.js", "games/guess/round.js"}
    browser.driver.get(f"{path.as_uri()}#t=1")
    said = browser.find(STATUS, "attempt 1. ").get_property("textContent")
    pattern = r"secret (\d+): (\d+) is too \w+, which leaves (\d+) to (\d+)"
    secret, first, lowest, highest = map(int, re.search(pattern, said).groups())
    assert (lowest, highest) == ((1, first - 1) if first > secret else (first + 1, 100))


MAGENTA_BOX = """const canvas = document.querySelector("canvas");
const { width, height } = canvas;
const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
const [xs, ys] = [[], []];
for (let at = 0; at < width * height; at++) {
  if (data[4 * at] < 150 || data[4 * at + 1] > 40 || data[4 * at + 2] < 150) continue;
  xs.push(at % width);
  ys.push(Math.floor(at / width));
}
return [xs, ys].map((all) => [Math.min(...all), Math.max(...all)]);"""


def test_a_bot_draws_by_number_and_attempt(browser, tmp_path, write_bot):
    bot = write_bot(
        """function getActions(g)
          if g.attempts == 0 then drawLine(1, 0, 100, 10, "magenta") end
          if g.attempts == 1 then drawCircle(50.5, 5, 9.9, "magenta") end
          return 0
        end"""
    )
    path = tmp_path / "match.html"
    koth("match", "guess", bot, "--rule", "rounds=1", "--html", path)
    browser.driver.get(f"{path.as_uri()}#t=0")
    browser.find(STATUS, "attempt 0. ")
    ActionChains(browser.driver).send_keys(Keys.HOME).perform()
    (left, right), (top, bottom) = browser.run(MAGENTA_BOX)
    size = browser.find("canvas").size
    assert right - left > 0.8 * size["width"] and bottom - top > 0.8 * size["height"]
    ActionChains(browser.driver).send_keys(Keys.RIGHT).perform()
    across, down = browser.run(MAGENTA_BOX)
    radius = (right - left) / 10
    for ends, centre in ((across, (left + right) / 2), (down, (top + bottom) / 2)):
        assert ends == pytest.approx([centre - radius, centre + radius], abs=3)
