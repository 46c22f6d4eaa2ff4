"""The replay viewer, on the site and as one file."""

import json
import re

import pytest
from contest import IDLE, JUMPER
from harness import koth, koth_json
from selenium.webdriver import ActionChains, Keys

MARKUP = "</script><img src=x onerror=alert(1)><b id=planted>"
STATUS = ".viewer [role=status]"


def step_of(browser):
    return int(browser.find(".timeline input").get_property("value"))


def picture(browser):
    return browser.run("return document.querySelector('canvas').toDataURL()")


def stored_match(serve, source=JUMPER, **config):
    """Ada's bot against an idle one. Gives the contest, her token and the match's address."""
    contest = serve(**config)
    token = contest.register("ada")
    contest.submit(token, "Mine", source)
    contest.submit(contest.admin, "Idle", IDLE)
    contest.run()
    return contest, token, f"#/spacewar/match/{next(contest.all_matches())['match']}"


def edit_film(path, edit):
    """Lets `edit` change the film that a stand-alone page holds."""
    page = path.read_text()
    text = re.search(r'id="film">(.*?)</script>', page)[1]
    film = json.loads(text)
    edit(film)
    path.write_text(page.replace(text, json.dumps(film)))


@pytest.fixture
def watch(browser, tmp_path):
    """Returns a function that plays a match, opens its file at a step, and gives the result."""

    def play(*words, step=0, edit=None):
        path = tmp_path / "match.html"
        result = koth_json("match", *words, "--html", path)
        if edit:
            edit_film(path, edit)
        browser.driver.get("about:blank")
        browser.driver.get(f"{path.as_uri()}#t={step}")
        browser.find(STATUS, f" {step}. ")
        return result

    return play


def test_a_replay_plays_steps_and_scrubs_by_key_and_its_address_holds_the_moment(serve, browser):
    contest, _, address = stored_match(serve)
    browser.open(contest, address)
    browser.until(lambda: "?t=" in browser.driver.current_url)  # while it plays
    browser.press(" ", Keys.HOME)
    browser.find(STATUS, "frame 0. ")
    start = picture(browser)
    browser.press(Keys.RIGHT * 3, Keys.LEFT)
    assert step_of(browser) == 2
    browser.press("l")
    assert step_of(browser) == 2 + round(5 / 0.03)
    browser.press("+")
    assert browser.find(".transport select").get_property("value") == "2"
    browser.find(".timeline input").send_keys(Keys.PAGE_UP)
    step, moment = step_of(browser), picture(browser)
    assert step > 200 and moment != start

    browser.until(lambda: browser.driver.current_url.endswith(f"{address}?t={step}"))
    assert browser.find(".moment").get_dom_attribute("href") == f"{address}?t={step}"
    browser.click("h1 a", "Mine")
    browser.find(".byline")
    browser.driver.back()
    browser.find(STATUS, f"frame {step}. ")
    browser.driver.refresh()
    browser.find(STATUS, f"frame {step}. ")
    browser.until(lambda: picture(browser) == moment)
    browser.press(Keys.END)
    browser.find(".glass .notice", browser.find(".verdict strong").text)
    assert browser.find("h1 a", "Mine").get_attribute("href").endswith("#/spacewar/bot/Mine")
    link = browser.find("a[download]").get_dom_attribute("href")
    assert contest.fetch(f"/{link}").body.startswith(b"\x89KOTH")


def test_only_its_owner_sees_a_log_which_keeps_step_and_stays_text(serve, browser):
    source = f"function getActions(g) if g.frame == 7 then print('{MARKUP}') end end"
    contest, token, address = stored_match(serve, source)
    browser.open(contest, f"{address}?t=7")
    browser.find(STATUS)
    assert not browser.all(".logbook")
    browser.sign_in(contest, "ada", token)
    browser.open(contest, f"{address}?t=6")
    browser.find(".logbook li:not([aria-current])")
    browser.press(Keys.RIGHT)
    assert browser.find(".logbook [aria-current] samp").text.strip() == MARKUP
    assert not browser.all("#planted")


def test_a_dropped_replay_is_explained_beside_its_result(serve, browser):
    contest, _, address = stored_match(serve, retention_mb=0)
    browser.open(contest, address)
    browser.find(".excuse", "dropped")
    assert browser.find(".verdict strong").text and not browser.all("a[download], canvas")


def test_markup_in_a_log_and_a_forfeit_stays_text_in_the_file(browser, watch, write_bot):
    watch("spacewar", write_bot(f"print('{MARKUP}') error('{MARKUP}')"), "Starter")
    assert browser.find(".verdict strong").text == "Starter wins by forfeit"
    assert MARKUP in browser.find(".forfeit").text and MARKUP in browser.find(".logbook").text
    assert not browser.all("#planted, img")


def test_each_death_has_a_mark_that_a_key_goes_to(browser, watch):
    result = watch("spacewar", "Kamikaze", "Hyper", "--seed", "7")
    deaths = [len(browser.all(f".mark.{side}")) for side in ("below", "above")]
    assert deaths == result["scores"]
    browser.press("n")
    assert "destroyed" in browser.find(STATUS).get_property("textContent")
    browser.press(Keys.LEFT)
    assert "destroyed" not in browser.find(STATUS).get_property("textContent")


@pytest.mark.parametrize("rule", ["maze=small", "maze=city", "motion=pixel"])
def test_two_runs_show_together_and_the_shorter_rests(browser, watch, write_bot, rule):
    rules = ["--rule", rule, "--rule", "max_ticks=300"]
    result = watch("pacman", write_bot(IDLE), "Hunter", *rules, step=20)
    first, second = (canvas.rect for canvas in browser.all("canvas"))
    same, along, length = ("x", "y", "height") if rule == "maze=small" else ("y", "x", "width")
    assert first[same] == second[same] and first[along] + first[length] < second[along]
    plain = picture(browser)
    browser.press("t")
    assert picture(browser) != plain
    browser.press(Keys.END)
    assert step_of(browser) == max(bot["steps"] for bot in result["bots"])
    scores = browser.all(".gauges > :first-child b")
    assert [int(score.text) for score in scores] == result["scores"]


def test_a_bots_drawings_show_with_their_scene_alone(browser, watch):
    shapes = [["line", 0, 0, 90, 90, ""], ["circle", 9, 9, 30, "lime"], ["text", 50, 9, "a", "no"]]

    def add_drawings(film):
        film["bots"][1]["drawings"] = [[5, shapes]]

    watch("spacewar", "Starter", "Starter", step=4, edit=add_drawings)
    for step in (4, 5, 6):
        shown = picture(browser)
        browser.press("d")
        assert (picture(browser) != shown) == (step == 5)
        browser.press("d", Keys.RIGHT)


def test_a_new_stage_shows_from_its_step_on(browser, watch):
    def move_the_sun(film):
        [run] = film["runs"]
        run["stage_changes"] = [[5, {**run["stage"], "sun": [60, 60, 8]}]]

    def pictures(edit):
        watch("spacewar", "Starter", "Starter", "--seed", "7", step=6, edit=edit)
        for _ in (5, 4):
            browser.press(Keys.LEFT)
            yield picture(browser)

    plain, moved = list(pictures(None)), list(pictures(move_the_sun))
    assert plain[0] != moved[0] and plain[1] == moved[1]


def test_a_replay_file_becomes_a_page_that_plays(browser, tmp_path):
    koth("match", "pacman", "Starter", "--replay", tmp_path / "match.koth")
    koth("replay", "html", tmp_path / "match.koth", tmp_path / "match.html")
    browser.driver.get((tmp_path / "match.html").as_uri())
    browser.until(lambda: step_of(browser) > 0)
    browser.click(".moment")
    assert browser.driver.current_url.endswith(f"match.html#t={step_of(browser)}")


def test_the_keys_do_what_the_legend_says_after_a_click_on_any_control(browser, watch):
    watch("pacman", "Starter", "--seed", "1", step=5)
    for control in (".mark", ".transport button + button", ".switch input", "select", ".moment"):
        ActionChains(browser.driver).click(browser.find(control)).send_keys(Keys.ESCAPE).perform()
        settings = (
            browser.find(".switch input").is_selected(),
            browser.find("select").get_property("value"),
        )
        step = step_of(browser)
        browser.press(Keys.LEFT)
        assert step_of(browser) == step - 1, control
        ActionChains(browser.driver).click(browser.find(control)).send_keys(
            Keys.ESCAPE, " "
        ).perform()
        browser.find(".toggle", "Pause")
        browser.press(" ")
        browser.find(".toggle", "Play")
        assert browser.find("select").get_property("value") == settings[1]
        assert browser.find(".switch input").is_selected() == (
            settings[0] != (control == ".switch input")
        )

    # Whoever comes to a control by Tab can still work it.
    browser.find(".toggle").send_keys(Keys.TAB)
    step = step_of(browser)
    browser.press(" ")
    assert step_of(browser) == step - 1


def test_drawings_that_reach_their_limit_say_where(browser, watch, write_bot):
    bot = write_bot("function getActions(g) if g.frame >= 40 then drawLine(0, 0, 9, 9) end end")
    watch("spacewar", bot, "Starter", "--limit", "drawing=100")
    # Each frame's shape takes 24 bytes, so the fifth does not fit.
    assert "Bot's drawings stop at frame 44," in browser.find(".verdict .cut").text
    watch("spacewar", bot, "Starter")
    assert not browser.all(".cut")


def test_a_run_too_long_to_show_still_has_its_score(browser, tmp_path):
    rules = ["--rule", "maze=city", "--rule", "motion=pixel", "--rule", "max_ticks=6700"]
    path = tmp_path / "match.html"
    done = koth("match", "pacman", "Champion", *rules, "--seed", 1, "--json", "--html", path)
    assert "no picture" in done.stderr
    browser.driver.get(path.as_uri())
    browser.find(".verdict", f"Champion scores {json.loads(done.stdout)['scores'][0]}")
    browser.find(".excuse", "too long")
