"""One visit from signing up to a replay and a live game: in Chromium, over TLS, and in Firefox."""

import re
import ssl

from contest import JUMPER, SPINNER
from firefox import start_firefox
from selenium.webdriver import Keys
from visitor import Visitor


def visit(browser, contest):
    contest.submit(contest.register("rival"), "Jumper", JUMPER)
    browser.open(contest, "#/spacewar/write")
    browser.paste(SPINNER.replace("fire engine", "fire engin"))
    browser.click("button", "Try it")
    browser.send(account="ada")
    token = browser.value("new-token")
    assert contest.ok("account", token=token)["name"] == "ada"
    site = browser.run("return location.origin")
    server = site if site.startswith("https://") else contest.server
    browser.find(".token pre", f"koth login --server {server} {token}")
    browser.find(".write-try canvas")
    browser.find(".editor-remark", 'did you mean "fire engine"')

    browser.paste('function getActions() return {"turn right", ')
    browser.press('"fire e')
    browser.find(".CodeMirror-hint", "fire engine")
    browser.press(Keys.TAB, Keys.END, "} end", Keys.ENTER)
    assert browser.source == SPINNER
    browser.send(bot="Spinner")
    shown = browser.find(".entry-rank").text
    standing = contest.ok("provisional", game="spacewar", name="Spinner")["standing"]
    assert shown == f"#{standing['rank']} of 2"
    record = "Jumper {wins} {losses} {draws}".format(**standing)
    assert browser.find(".receipt > div > .entry-record tbody tr").text == record

    contest.run()
    browser.click(".receipt a", "leaderboard")
    browser.click("#page table a", "Spinner")
    browser.click("#page a[href*='/matches?']")
    browser.click("#page a[href*='/match/']")
    browser.find("#page h1", "Spinner")
    browser.click(".transport button", "+1")
    paused_at = int(browser.find(".timeline input").get_property("value"))
    browser.press(" ")
    browser.until(
        lambda: int(browser.find(".timeline input").get_property("value")) > paused_at + 5
    )

    browser.click("#top a", "Play")
    browser.click(".start")
    browser.find(".glass .notice:empty")
    browser.press(" ")
    picture = browser.find("canvas")
    browser.until(lambda: re.search(r"You [^.]* 1\d missiles", picture.get_attribute("aria-label")))


def test_in_chromium(serve, browser):
    visit(browser, serve())


def test_over_tls(serve, browser, certify):
    tls = certify("server")
    contest = serve(tls=tls)
    trust = ssl.create_default_context(cafile=tls["certificate"])
    contest.wrap = lambda plain: trust.wrap_socket(plain, server_hostname="127.0.0.1")
    visit(browser, contest)
    assert browser.driver.current_url.startswith("https://")


def test_in_firefox(serve):
    with start_firefox() as driver:
        visit(Visitor(driver), serve())
