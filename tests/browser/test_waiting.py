"""What the site shows while trials, provisional matches and tournaments are under way."""

from contextlib import ExitStack, contextmanager

from contest import IDLE, JUMPER, SPINNER, eventually
from entrants import ENDLESS, FEAST, enter, games, glutton, start


def submit(browser, contest, token, source):
    browser.sign_in(contest, "ada", token)
    browser.open(contest, "#/spacewar/write")
    browser.paste(source)
    browser.send(bot="Viper")


def test_a_submission_is_said_to_be_received_and_is_listed_after_leaving(browser, serve):
    contest = serve(limits=FEAST)
    submit(browser, contest, contest.register("ada"), glutton(1))
    browser.find(".write-result", "Received, and waiting for its trial")
    browser.open(contest, "#/account")
    assert browser.find(".submission", "Viper").text.endswith("is waiting.")


@contextmanager
def crowded(contest):
    """Holds unfinished requests, which leave a bound of 8 MiB no room for a bot of 300 KiB."""
    size = 2000 << 10
    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(contest.connect()).send(b"{".ljust(size))
        eventually(lambda: contest.metric("in_flight_bytes") >= 3 * size)
        yield


def test_a_busy_server_is_tried_again_but_not_with_what_a_newer_bot_has_replaced(browser, serve):
    contest = serve(quotas={"in_flight_mb": 8})
    token = contest.register("ada")
    browser.expect_refusal(503)
    submit(browser, contest, token, IDLE)
    browser.find(".receipt", "as version 1")

    older, newer = (f"{source}\n{'-' * (300 << 10)}\n" for source in (SPINNER, JUMPER))
    with crowded(contest):
        for source in older, newer:
            browser.paste(source)
            browser.click("button", "Submit")
            browser.find(".write-result", "too busy to take it")
    browser.find(".receipt", "as version 2")
    browser.driver.execute_async_script("setTimeout(arguments[0], 1100)")  # the older one's pause
    eventually(lambda: contest.ok("status")["submissions"] == 0)
    in_play = contest.ok("source", token=token, game="spacewar", name="Viper")
    assert (in_play["version"], in_play["source"] == newer) == (2, True)


def test_an_estimate_moves_on_and_a_rank_cut_short_is_called_one(browser, serve):
    contest = serve()
    token = enter(contest, "ABC")
    submit(browser, contest.restart(games=games(ENDLESS)), token, SPINNER)
    first = browser.find(".estimate p", "of 4").text
    browser.until(lambda: browser.find(".estimate p").text != first)
    browser.open(contest, "#/spacewar/bot/Viper")
    browser.find(".provisional .estimate p", "of 4")
    browser.find(".provisional .run", " left")

    browser.driver.get("about:blank")
    contest.restart(provisional_seconds=1).settle()
    browser.open(contest, "#/spacewar/bot/Viper")
    rank = contest.ok("provisional", game="spacewar", name="Viper")["estimate"]["rank"]
    browser.find(".provisional", "This rank is an estimate")
    browser.find(".provisional .estimate", f"About #{rank} of 4")


def test_a_tournament_shows_its_time_left_and_standings_marked_as_so_far(browser, serve):
    contest = serve()
    token = contest.register("ada")
    contest.submit(token, "Jumper", JUMPER)
    contest.submit(token, "Spinner", SPINNER)
    contest.settle()
    number = start(contest.restart(games=games(ENDLESS)))
    browser.open(contest, "#/spacewar/leaderboard")
    browser.find(".run", " left")
    first = browser.find(".so-far summary", "of 100,000 rounds").text
    browser.find(".so-far .king", "Spinner")
    browser.find(".empty", "No Spacewar tournament has finished yet")
    browser.until(lambda: browser.find(".so-far summary").text != first)
    contest.ok("cancel", token=contest.admin, tournament=number)
    browser.find(".so-far[hidden]")


def test_the_organisers_account_page_has_each_bots_cost(browser, serve):
    contest = serve()
    contest.submit(enter(contest, "A"), "Idle", IDLE)
    browser.sign_in(contest, "organiser", contest.admin)
    browser.open(contest, "#/account")
    browser.find(".costs", "A tournament takes about")
    browser.find(".costs tbody", "Idle")
