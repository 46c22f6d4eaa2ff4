"""The pages of results: front page, leaderboard, head to head, matches and bots."""

import functools
import http.server
import threading

import pytest
from contest import IDLE, quitter
from entrants import ENDLESS, games, start
from runaways import STALL
from selenium.webdriver import ActionChains, Keys

MARKUP = '<img src="x" id="smuggled"><b>bold</b>'

# The first to forfeit loses, so each of these wins all four matches against those after it.
LADDER = {"Ace": IDLE, "Mid": quitter(120), "Low": quitter(110)}


def enter_ladder(contest):
    token = contest.register("ada")
    for name, source in LADDER.items():
        contest.submit(token, name, source)
    contest.settle()
    return token


@pytest.fixture
def ladder(serve):
    contest = serve()
    contest.token = enter_ladder(contest)
    contest.run()
    return contest


def texts(browser, selector):
    browser.find(selector)
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
    return browser.run(script, selector)


def test_the_front_page_leads_by_leaderboard_and_matrix_to_a_pairs_matches(browser, ladder):
    browser.open(ladder)
    assert texts(browser, ".top-ten .bot a") == ["Ace", "Mid", "Low"]
    assert texts(browser, ".top-ten td.band") == ["1", "2", "3"]
    assert texts(browser, ".top-ten td.deviation") == ["±0.000", "±2.400", "±0.000"]
    assert "lower deviation, goes first. Likely ranks are" in browser.find(".top-ten .key").text
    browser.click("a", "Full leaderboard")
    # A sweep of four gives the ratio 5, and being swept 1/5.
    assert texts(browser, ".leaderboard td.mean") == ["5.000", "2.600", "0.200"]
    assert texts(browser, "td.deviation") == ["±0.000", "±2.400", "±0.000"]
    assert texts(browser, "td.record") == ["8–0–0", "4–4–0", "0–8–0"]
    assert texts(browser, ".band") == ["Band 1", "Band 2", "Band 3"]
    assert texts(browser, "#top [aria-current=page]") == ["Leaderboard"]
    assert browser.run("return document.activeElement.id") == "page"
    export = browser.find("a[download]", "CSV").get_dom_attribute("href")
    assert b"Ace" in ladder.fetch(f"/{export}").body

    browser.click("#top a", "Head to head")
    browser.find(".readout", "Ace against Mid: 4 wins, 0 losses, 0 draws (100%)")
    browser.find(".heat-map").send_keys(Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.HOME)
    browser.find(".readout", "Low against Ace: 0 wins, 4 losses, 0 draws (0%)")
    browser.press(Keys.ENTER)
    assert texts(browser, ".match-list .side a") == ["Low", "Ace"] * 4
    replays = [link.get_dom_attribute("href") for link in browser.all(".watch a")]
    listed = ladder.all_matches(bot="Low", opponent="Ace")
    assert replays == [f"#/spacewar/match/{row['match']}" for row in listed]
    browser.click(".watch a")
    browser.find("#page canvas")
    browser.driver.back()
    browser.find(".match-list")
    browser.driver.back()
    browser.find(".readout", "Low against Ace")


def test_the_heat_map_finds_a_bot_and_opens_the_cell_under_the_pointer(browser, ladder):
    browser.open(ladder, "#/spacewar/matrix")
    browser.find("input[type=search]").send_keys("LO")
    browser.find(".filter", "1 bot found")
    browser.find(".readout", "Low against Mid")
    canvas = browser.find(".heat-map canvas[style]")
    corner = canvas.size["width"] // 2 - 5
    ActionChains(browser.driver).move_to_element_with_offset(canvas, corner, corner).perform()
    browser.find(".heat-tip", "Low against everybody: 0 wins, 8 losses")
    ActionChains(browser.driver).click().perform()
    browser.find(".readout", "Low against everybody: 0 wins, 8 losses")
    ActionChains(browser.driver).click().perform()
    assert texts(browser, ".match-list .side:first-child a") == ["Low"] * 8


def test_matches_come_in_pages_and_can_be_filtered(browser, serve):
    contest = serve(games=games(5))
    enter_ladder(contest)
    contest.run()
    browser.open(contest, "#/spacewar/matches")
    assert len(texts(browser, ".watch a")) == 25
    browser.click("button", "Next")
    browser.find("nav", "Page 2")
    browser.driver.refresh()
    assert len(texts(browser, ".watch a")) == 3 * 10 - 25
    browser.click("[name=bot] option", "Mid")
    browser.click("[name=outcome] option", "Won")
    browser.until(lambda: texts(browser, ".side a") == ["Mid", "Low"] * 10)
    browser.click("[name=opponent] option", "Ace")
    browser.find(".empty", "No match fits")


def test_the_leaderboard_refreshes_with_movement_and_keeps_earlier_ones(browser, serve):
    ladder = serve(games=games(10))  # fewer would leave the move within luck
    ladder.token = enter_ladder(ladder)
    ladder.run()
    browser.open(ladder, "#/spacewar/leaderboard")
    browser.find(".tournament", "Tournament 1")
    ladder.submit(ladder.token, "Low", quitter(130))
    ladder.submit(ladder.token, "Newt", quitter(105))
    ladder.run()
    browser.find(".tournament", "Tournament 2")
    assert texts(browser, ".bot a") == ["Ace", "Low", "Mid", "Newt"]
    assert texts(browser, "td.move") == ["=", "▲1", "▼1", "new"]
    assert "= none, and ≈" in browser.find(".key").text
    browser.click("summary", "All tournaments")
    browser.click(".archive a", "Tournament 1")
    browser.find(".tournament", "This is an earlier tournament")
    assert texts(browser, ".bot a") == ["Ace", "Mid", "Low"]


def test_a_running_tournament_shows_its_progress_until_it_ends(browser, serve):
    contest = serve(jobs=1)
    enter_ladder(contest)
    number = start(contest.restart(games=games(ENDLESS)))
    browser.open(contest)
    bar = browser.find(".run progress")
    assert int(bar.get_dom_attribute("max")) == 3 * 2 * ENDLESS
    done = int(bar.get_dom_attribute("value"))
    browser.until(lambda: int(browser.find("progress").get_dom_attribute("value")) > done)
    contest.ok("cancel", token=contest.admin, tournament=number)
    browser.until(lambda: not browser.all("progress"))


def test_a_bots_page_shows_its_rivals_to_all_and_its_source_to_its_owner(browser, ladder):
    likely = "{rank_low}–{rank_high}".format(**ladder.run()["standings"][1])
    browser.open(ladder, "#/spacewar/bot/Mid")
    assert texts(browser, ".figures dd")[:4] == ["2 of 3", likely, "2.600 ±2.400", "4–4–0"]
    assert texts(browser, ".best tbody a")[:2] == ["Low", "4–0–0"]
    assert texts(browser, ".worst tbody a")[:2] == ["Ace", "0–4–0"]
    assert len(browser.all(".rank-chart circle")) == 2
    play = browser.find("a", "Play against it")
    assert play.get_dom_attribute("href") == "#/spacewar/play?opponent=Mid"
    assert not browser.all(".version-list details, .problems, a[href*='write?bot']")
    browser.click(".worst td a")
    assert texts(browser, ".match-list .side a") == ["Mid", "Ace"] * 4

    browser.sign_in(ladder, "ada", ladder.token)
    browser.open(ladder, "#/spacewar/bot/Mid")
    browser.find("#top a", "ada")
    browser.find("a[href='#/spacewar/write?bot=Mid']", "Edit")
    browser.find(".problems", "Mid.lua:1")
    browser.click(".version-list summary")
    assert texts(browser, ".listing") == [LADDER["Mid"]]


def test_before_any_tournament_pages_say_so_and_a_bot_has_a_provisional_rank(browser, serve):
    contest = serve()
    enter_ladder(contest)
    browser.open(contest, "#/nowhere")
    browser.find(".error", "There is no such page")
    for page in ("", "spacewar/leaderboard", "spacewar/matrix", "spacewar/matches"):
        browser.go(f"#/{page}")
        browser.find(".empty", "No Spacewar tournament has finished yet")
    browser.go("#/spacewar/bot/Low")
    browser.find(".empty", "not been in a tournament")
    browser.find(".provisional dd", "3 of 3")
    browser.click("a", "Provisional matches")
    assert len(texts(browser, ".watch a")) == 8
    browser.expect_refusal(404)
    browser.go("#/spacewar/bot/Nobody")
    browser.find(".error", "Nobody")


def test_markup_in_the_title_and_in_a_disqualification_stays_text(browser, serve):
    contest = serve(title=MARKUP)
    enter_ladder(contest)
    contest.ok("disqualify", token=contest.admin, game="spacewar", name="Low", reason=MARKUP)
    browser.open(contest)
    assert texts(browser, "h1") == texts(browser, ".site-title") == [MARKUP]
    assert not browser.all("#smuggled, b")
    browser.go("#/spacewar/bot/Low")
    assert texts(browser, ".reason") == [f"Disqualified: {MARKUP}"]
    assert not browser.all("#smuggled, b, a[href*='play?opponent']")


def test_pages_fit_a_phone_and_the_first_tab_stop_skips_the_header(browser, ladder):
    browser.resize(375, 700)
    browser.open(ladder, "#/spacewar")
    browser.find("h1")
    browser.press(Keys.TAB, Keys.ENTER)
    assert browser.run("return document.activeElement.id + location.hash") == "page#/spacewar"
    for page in ("", "leaderboard", "matrix", "matches", "bot/Mid"):
        browser.go(f"#/spacewar/{page}" if page else "#/")
        browser.find("h1")
        assert browser.run("return document.documentElement.scrollWidth") <= 375, page


def test_an_order_by_rating_is_explained_and_has_no_bands(browser, serve):
    contest = serve(order="rating")
    enter_ladder(contest)
    contest.run()
    browser.open(contest, "#/spacewar/leaderboard")
    browser.find(".explanation", "in order of rating")
    assert len(browser.all(".whisker")) == 3 and not browser.all(".band")
    browser.go("#/")
    browser.find(".top-ten .key", "in order of rating")
    assert browser.texts(".top-ten thead th")[-2:] == ["Bot", "Rating"]


def test_a_page_of_another_site_can_show_an_open_contests_leaderboard(browser, serve, tmp_path):
    contest = serve(hosts=["koth.example"])
    enter_ladder(contest)
    contest.run()
    (tmp_path / "index.html").write_text(
        """<!doctype html><link rel="icon" href="data:,"><script type="module">
        const address = "http://%s:%d/api/v1/games/spacewar/leaderboard";
        const first = await fetch(address);
        const headers = { "If-None-Match": first.headers.get("ETag") };
        const again = await fetch(address, { headers });
        document.title = `${(await first.json()).standings[0].name} ${again.status}`;
        </script>"""
        % contest.http
    )
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as club:
        threading.Thread(target=club.serve_forever, daemon=True).start()
        browser.driver.get(f"http://127.0.0.1:{club.server_port}/")
        title = browser.until(lambda: browser.run("return document.title"))
        club.shutdown()
    assert title == "Ace 304"


def test_ties_copies_removed_bots_and_the_bands_are_made_plain(browser, serve):
    contest = serve(games=games(1))
    for step in range(114, 100, -1):
        contest.submit(contest.admin, f"Q{step}", quitter(step))
    contest.submit(contest.admin, "Aardvark", quitter(114))
    rows = contest.run()["standings"]
    contest.ok("disqualify", token=contest.admin, game="spacewar", name="Q114", reason="no")
    browser.open(contest)
    assert texts(browser, ".top-ten .bot a") == [row["name"] for row in rows[:10]]
    assert texts(browser, ".top-ten .note") == [n for row in rows[:10] for n in row["notes"]]
    assert any("clearly stronger" in note for note in texts(browser, ".top-ten .note"))
    assert texts(browser, "td.rank")[:3] == ["=1", "=1", "3"]
    assert texts(browser, "td.luck")[2] == "{rank_low}–{rank_high}".format(**rows[2])
    assert texts(browser, ".king .bot a") == ["Aardvark"]
    assert texts(browser, ".barred .badge") == ["disqualified"]
    browser.find(".key", "with = before it is shared")
    browser.go("#/spacewar/bot/Aardvark")
    browser.find(".figures dd", "=1 of 15")
    browser.find(".key", "with = before it is shared")

    contest.ok("recount", token=contest.admin, tournament=1)
    browser.resize(320, 600)
    browser.go("#/spacewar/leaderboard")
    browser.find(".board-note", "without Q114")
    assert browser.run("return document.documentElement.scrollWidth") <= 320
    script = """return [...document.querySelector("tr.place").querySelectorAll("td:not(.rank)")]
        .map((cell) => JSON.parse(getComputedStyle(cell, "::before").content))"""
    assert browser.run(script) == browser.texts("thead th:not(.rank, .bot)")


def test_a_one_seat_game_shows_points_and_a_benched_bots_matches_say_why(browser, serve):
    rules = {"max_ticks": 150, "maze": "generated"}
    contest = serve(limits={"watchdog_ms": 100}, games={"pacman": {"games": 3, "rules": rules}})
    contest.submit(contest.admin, "Idle", IDLE, "pacman")
    staller = f"function getActions() if fuel() > 7000000 then {STALL} end end"
    contest.submit(contest.admin, "Staller", staller, "pacman")
    contest.settle()
    rows = contest.restart(limits={"watchdog_ms": 100, "fuel": 9000000}, jobs=1).run("pacman")
    browser.open(contest, "#/pacman/leaderboard")
    assert texts(browser, "td.points") == [f"{row['points']:.1f}" for row in rows["standings"]]
    browser.go("#/pacman/matches?bot=Staller&opponent=Idle")
    assert texts(browser, ".score small") == ["counts as a forfeit"] * 6
    assert 3 <= len(browser.all(".watch a")) < 6
    browser.click(".watch a")
    browser.find(".benching", "counts as a win for Idle")


def test_after_a_revert_the_new_provisional_rank_is_the_news(browser, ladder):
    ladder.submit(ladder.token, "Mid", quitter(125))
    ladder.ok("revert", token=ladder.token, game="spacewar", name="Mid", version=1)
    ladder.settle()
    browser.open(ladder, "#/spacewar/bot/Mid")
    assert texts(browser, ".panel h2")[0] == "Provisional standing"
    assert not browser.all("details .provisional")
    ladder.run()
    browser.open(ladder, "#/spacewar/bot/Mid")
    browser.find("summary", "How it stood before")
