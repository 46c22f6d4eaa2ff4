"""Getting around: Back, links to pages and filters, pages that wait for results, and failures."""

import pytest
from contest import IDLE, quitter
from entrants import games
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

LONG = "W" * 32
NAMES = ["Ace", "Bee", "Élan", LONG]


@pytest.fixture
def entered(serve):
    """Four bots, each of which beats those after it, in 72 matches."""
    contest = serve(games=games(6))
    contest.token = contest.register(LONG)
    for index, name in enumerate(NAMES):
        contest.submit(contest.token, name, quitter(120 - index))
    return contest


@pytest.fixture
def ranked(entered):
    entered.run()
    return entered


def scrolled(browser):
    return browser.run("return scrollY")


def listed(browser, page):
    browser.find("nav", f"Page {page}")
    return [link.get_dom_attribute("href").split("/")[-1] for link in browser.all(".watch a")]


def test_a_page_of_matches_has_an_address_a_top_and_a_place_to_come_back_to(browser, ranked):
    matches = [row["match"] for row in ranked.all_matches()]
    browser.resize(1280, 500)
    browser.open(ranked, "#/spacewar/matches")
    browser.click("button", "Next")
    assert listed(browser, 2) == matches[25:50]
    browser.until(lambda: not browser.outside_window(".match-list thead"))
    browser.open(ranked, "#" + browser.driver.current_url.split("#")[1])
    assert listed(browser, 2) == matches[25:50]

    link = browser.all(".watch a")[20]
    browser.run("arguments[0].scrollIntoView()", link)
    place = scrolled(browser)
    link.click()
    browser.find("canvas")
    browser.driver.back()
    browser.until(lambda: scrolled(browser) == place > 500)
    browser.driver.refresh()
    browser.until(lambda: scrolled(browser) == place)

    browser.go("#/spacewar/matches?page=99")
    assert listed(browser, 3) == matches[50:]
    browser.click("button", "Previous")
    assert listed(browser, 2) == matches[25:50]


def test_a_filter_keeps_its_columns_in_any_case_and_in_another_tournament(browser, ranked):
    def column(number):
        browser.find(".match-page:not([aria-busy]) .match-list")
        return set(browser.texts(f".match-list td:nth-child({number}) a"))

    ranked.run()
    browser.open(ranked, "#/spacewar/matches?opponent=Bee")
    assert column(3) == {"Bee"}
    browser.go("#/spacewar/matches?bot=%C3%A9LAN&opponent=ace")
    assert (column(1), column(3)) == ({"Élan"}, {"Ace"})
    browser.click("summary", "All tournaments")
    browser.find(".archive a")
    browser.click("[name=opponent] option", "Bee")
    browser.until(lambda: column(3) == {"Bee"})
    browser.click(".archive a", "Tournament 1")
    browser.find(".tournament", "This is an earlier tournament")
    assert (column(1), column(3)) == ({"Élan"}, {"Bee"})


def test_back_and_a_copied_address_find_the_heat_maps_cursor_view_and_search(browser, ranked):
    browser.open(ranked, "#/spacewar/matrix")
    browser.find("input[type=search]").send_keys("e")
    Select(browser.find("[name=zoom]")).select_by_value("names")
    browser.find(".heat-map").send_keys(Keys.DOWN, Keys.RIGHT)
    browser.click(".readout a", "Élan")
    browser.find("h1", "Élan")
    browser.driver.back()
    browser.find(".readout", "Bee against Élan")
    browser.open(ranked, browser.run("return location.hash"))
    browser.find(".readout", "Bee against Élan")
    browser.find(".filter", "2 bots found")
    assert browser.value("zoom") == "names"


def test_the_pointer_reaches_the_readouts_link_and_a_phone_sees_the_column_names(browser, ranked):
    browser.open(ranked, "#/spacewar/matrix")
    canvas = browser.find(".heat-map canvas[style]")
    corner = canvas.size["width"] // 2 - 5
    pointer = ActionChains(browser.driver, duration=0)
    pointer.move_to_element_with_offset(canvas, corner, corner).click().perform()
    pointer.move_to_element_with_offset(canvas, corner, corner - 70).perform()
    browser.find(".heat-tip:not([hidden])", f"Élan against {LONG}: 12 wins")
    pointer.click(browser.find(".readout a", "Matches")).perform()
    assert browser.until(lambda: browser.value("bot")) == LONG

    browser.use_phone(375, 300)
    browser.go("#/spacewar/matrix")
    heat_map = browser.find(".heat-map:has(canvas[style])")
    browser.run("arguments[0].scrollIntoView()", heat_map)
    script = "return document.elementFromPoint(150, arguments[0].getBoundingClientRect().top + 9)"
    assert browser.run(script, heat_map).tag_name == "canvas"


@pytest.mark.parametrize(
    "page, result",
    [("matrix", ".heat-map"), ("matches", ".match-list"), ("bot/Ace", ".rank-chart")],
)
def test_a_page_opened_before_the_first_results_shows_them_when_they_come(
    browser, entered, page, result
):
    browser.hurry()
    browser.open(entered, f"#/spacewar/{page}")
    browser.find(".empty")
    entered.run()
    browser.find(result)


def test_new_results_do_not_interrupt_typing_or_the_arrow_keys(browser, ranked):
    browser.hurry()
    browser.open(ranked, "#/spacewar/matrix")
    browser.find("[name=find]").send_keys("Be", Keys.LEFT)
    ranked.run()
    browser.find(".tournament", "Tournament 2")
    browser.press("e")
    browser.find(".filter", "1 bot found")
    assert browser.value("find") == "Bee"

    browser.press(Keys.ENTER)
    ranked.run()
    browser.find(".tournament", "Tournament 3")
    browser.press(Keys.DOWN)
    browser.find(".readout", "Élan against")


def test_a_failed_request_is_explained_and_can_be_tried_again(browser, ranked):
    def fails_once(pattern, action, result):
        with browser.offline(pattern):
            action()
            assert "fetch" not in browser.find("[role=alert]", "The server is not answering").text
        browser.click("button", "Try again")
        browser.find(result)

    browser.sign_in(ranked, LONG, ranked.token)
    browser.open(ranked)
    browser.find(".hero")
    fails_once("*/api/*", lambda: browser.go("#/spacewar/leaderboard"), ".leaderboard")
    fails_once("*/matches.js", lambda: browser.go("#/spacewar/matches"), ".match-list")
    fails_once("*/api/*", lambda: browser.click("button", "Next"), ".match-list")
    fails_once("*/api/*", lambda: browser.click("summary", "All tournaments"), ".archive a")
    fails_once("*docs/*.html", lambda: browser.go("#/docs/bots"), ".prose")
    fails_once("*/lib/*", lambda: browser.go("#/spacewar/write"), ".CodeMirror")
    fails_once("*/try", lambda: browser.click("button", "Try it"), "canvas")
    fails_once("*/submit", lambda: browser.send(bot="Fresh"), ".receipt")


def test_a_bad_link_says_what_is_wrong(browser, serve):
    contest = serve()
    for name in ("Ace", "Gone"):
        contest.submit(contest.admin, name, IDLE)
    contest.ok("withdraw", token=contest.admin, game="spacewar", name="Gone")
    browser.expect_refusal(400)
    browser.open(contest, "#/spacewar/bot/100%")
    browser.find(".error", '"100%" is not a valid name')
    browser.go("#/%E0%A4%A/x")
    browser.find(".error", "There is no such page")
    browser.go("#/spacewar/play?opponent=Gone")
    browser.find("[role=alert]", "Gone is not in play")
    browser.go("#/spacewar/play?opponent=ACE")
    assert browser.value("opponent") == "Ace" and not browser.all("[role=alert]")


def test_the_longest_names_and_the_manuals_tables_fit_a_small_phone(browser, ranked):
    match = next(ranked.all_matches(bot=LONG))["match"]
    browser.sign_in(ranked, LONG, ranked.token)
    browser.use_phone(320, 568)
    browser.open(ranked, "#/arcade")
    pages = ["leaderboard", f"matrix?bot={LONG}", f"matches?bot={LONG}", f"match/{match}"]
    pages += [
        f"{page}{LONG}" for page in ("bot/", "play?opponent=", "play?opponent=X", "write?bot=")
    ]
    pages += [f"matches?provisional=1&bot={LONG}"]
    (person,) = ranked.ok("add", token=ranked.admin, name=LONG, team=LONG[1:])["people"]
    others = ["", "account", f"join/{person['code']}", "organiser"]
    for page in [*others, *(f"spacewar/{page}" for page in pages)]:
        browser.go(f"#/{page}")
        browser.find("#page h1")
        assert browser.run("return document.documentElement.scrollWidth") <= 320, page
    for page in ("bots", "protocol", "spacewar"):
        browser.go(f"#/docs/{page}")
        for table in browser.until(lambda: browser.all(".manual-table")):
            assert table.get_property("scrollWidth") <= table.get_property("clientWidth"), page
