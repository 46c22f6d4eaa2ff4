"""The big screen, the countdown and the notice."""

from datetime import datetime, timedelta, timezone

from contest import IDLE, JUMPER, SPINNER, eventually
from entrants import stamp
from organising import catch_up, reschedule

BRIEF = {"spacewar": {"games": 1}}

FITS = """const { scrollWidth, scrollHeight } = document.documentElement;
const boxes = [...document.querySelectorAll(".ladder li, .glass")];
return scrollWidth <= innerWidth && scrollHeight <= innerHeight && boxes.every((box) => {
    const { right, bottom } = box.getBoundingClientRect();
    return right <= innerWidth && bottom <= innerHeight;
})"""

# Has the server's address answer nothing for as long as `away` is set, and counts such requests.
UNRELIABLE = """const { fetch: send } = window;
window.missed = 0;
window.fetch = (...given) =>
    window.away ? (missed++, Promise.reject(new TypeError("away"))) : send(...given)"""


# For as long as `restless` is set, each leaderboard is a new one.
RESTLESS = """const { json } = Response.prototype;
Response.prototype.json = async function () {
    const reply = await json.call(this);
    return window.restless && reply.standings ? { ...reply, finished_at: ++restless } : reply;
}"""


def in_hours(hours):
    return stamp(datetime.now(timezone.utc) + timedelta(hours=hours))


def enter_three(contest):
    token = contest.register("ada")
    for name, source in (("Idle", IDLE), ("Jumper", JUMPER), ("Spinner", SPINNER)):
        contest.submit(token, name, source)
    return token


def ranked(board):
    return [standing["name"] for standing in board["standings"]]


def on_screen(browser):
    return browser.texts(".ladder span > bdi")


def test_the_screen_picks_up_tournaments_and_plays_on_after_the_server_was_away(serve, browser):
    contest = serve(games=BRIEF)
    token = enter_three(contest)
    browser.hurry()
    browser.before_each_page(UNRELIABLE)
    browser.before_each_page(RESTLESS)
    browser.open(contest, "#/screen")
    browser.find(".interlude", "after the first tournament")
    assert not browser.find(".countdown").is_displayed()

    board = contest.run()
    browser.find(".stage canvas")
    assert on_screen(browser) == ranked(board)
    for size in ((1920, 1080), (1280, 720)):
        browser.resize(*size)
        assert browser.run(FITS)
    pairs = set()
    browser.until(lambda: pairs.add(frozenset(browser.texts(".stage h2 bdi"))) or len(pairs) > 1)
    browser.run("restless = 1")
    pairs.clear()
    browser.until(lambda: pairs.add(frozenset(browser.texts(".stage h2 bdi"))) or len(pairs) > 2)
    browser.run("restless = 0")

    browser.run("away = true")
    browser.find(".room footer", "not answering")
    browser.until(lambda: browser.run("return missed") > 10)
    contest.ok("withdraw", token=token, game="spacewar", name="Idle")
    board = contest.run()
    browser.run("away = false")
    browser.until(lambda: on_screen(browser) == ranked(board))
    browser.until(lambda: sorted(browser.texts(".stage h2 bdi")) == ["Jumper", "Spinner"])


def test_the_screen_keeps_its_standings_when_replays_have_been_dropped(serve, browser):
    contest = serve(games=BRIEF, retention_mb=0)
    enter_three(contest)
    board = contest.run()
    browser.expect_refusal(410)
    browser.open(contest, "#/screen/spacewar")
    browser.find(".interlude", "no replay")
    assert on_screen(browser) == ranked(board)


def test_a_hidden_round_is_under_wraps_on_every_page_until_it_is_revealed(serve, browser):
    contest = serve(games=BRIEF)
    enter_three(contest)
    rounds = [{"name": "Week 1", "deadline": in_hours(1 / 3600), "hidden": True}]
    contest.restart(schedule={"nightly": False, "rounds": rounds})
    (listed,) = eventually(lambda: contest.ok("tournaments", game="spacewar")["tournaments"])
    contest.settle()

    browser.expect_refusal(403)
    browser.open(contest, f"#/spacewar/leaderboard?tournament={listed['tournament']}")
    browser.find("[role=alert]", "under wraps")
    browser.open(contest)
    browser.find(".cabinet .wraps", "Week 1 are under wraps")

    # The room's computer may well be the organiser's.
    browser.sign_in(contest, "organiser", contest.admin)
    browser.hurry()
    browser.open(contest, "#/screen")
    browser.find(".wraps", "Week 1 are under wraps")
    browser.find(".interlude", "once they are revealed")
    assert on_screen(browser) == []
    contest.ok("reveal", token=contest.admin)
    browser.find(".stage canvas")
    browser.find(".ladder", "Week 1, 3 bots")
    assert not browser.find(".wraps").is_displayed()


def test_the_countdown_follows_the_servers_clock_and_the_readers_extension(serve, browser):
    rounds = [{"name": "Week 1", "deadline": in_hours(2.5)}]
    contest = serve(schedule={"nightly": False, "rounds": rounds, "closes_at": in_hours(100)})
    browser.before_each_page("const { now } = Date; Date.now = () => now() + 7 * 86400e3")
    browser.open(contest)
    browser.find(".countdown", "Week 1 closes in")
    assert browser.find(".countdown b").text.startswith("02:")

    browser.sign_in(contest, "ada", contest.register("ada"))
    until = in_hours(29.5)
    contest.ok("extend", token=contest.admin, name="ada", round="Week 1", until=until)
    browser.open(contest, "#/spacewar/leaderboard")
    browser.find(".countdown", "with your extension")
    assert browser.find(".countdown b").text.startswith("1 day 05:")
    browser.click("#top a", "ada")
    browser.find(".extension", "Week 1")

    reschedule(contest, rounds=[{"name": "Week 1", "deadline": in_hours(-1)}])
    catch_up(contest)
    assert f"Week 1 waits for an extension, until {until}" in contest.client("status").stdout
    for address, place in (("#/", ".schedule"), ("#/screen", ".room footer")):
        browser.go(address)
        browser.find(place, "Week 1 waits for an extension")
        assert browser.find(f"{place} time").get_dom_attribute("datetime") == until


def test_an_extension_lets_its_account_submit_after_the_close(serve, browser):
    contest = serve(schedule={"nightly": False, "closes_at": in_hours(0.5)})
    token = contest.register("ada")
    contest.ok("extend", token=contest.admin, name="ada", until=in_hours(1))
    contest.restart(schedule={"nightly": False, "closes_at": in_hours(-1)})
    browser.open(contest, "#/spacewar/write")
    assert not browser.find("button", "Submit").is_enabled()

    browser.sign_in(contest, "ada", token)
    browser.open(contest, "#/spacewar/write")
    browser.find(".countdown", "with your extension")
    browser.fill(bot="Late")
    browser.click("button", "Submit")
    browser.find(".write-result", "Late is in")
    browser.go("#/spacewar/leaderboard")
    assert "closed" not in browser.find(".schedule", "The final waits for an extension").text
    assert "The final of spacewar waits for an extension" in contest.client("status").stdout


def test_the_notice_is_previewed_and_published_with_no_markup_or_script(serve, browser):
    contest = serve()
    browser.sign_in(contest, "organiser", contest.admin)
    browser.open(contest, "#/organiser/room")
    links = "[a](javascript:alert(1)) [b](data:text/html,x) [menu](https://example.org/)"
    browser.fill(notice=f"**Pizza** <b id=planted>at 7</b> {links}")
    browser.find(".bulletin strong", "Pizza")
    assert contest.ok("notice")["notice"] is None
    browser.click("button", "Publish")
    browser.find("[role=status]", "on the front page")

    browser.open(contest)
    browser.find(".bulletin", "Pizza <b id=planted>at 7</b>")
    assert browser.texts(".bulletin a") == ["menu"]
