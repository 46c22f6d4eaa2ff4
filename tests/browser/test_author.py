"""Signing up and writing a bot, in a browser."""

import pytest
from contest import IDLE, JUMPER, SPINNER
from selenium.webdriver.common.keys import Keys

MARKUP = "<img src=x onerror=alert(1)><b id=injected>"


@pytest.fixture
def contest(serve):
    """A contest with one bot in it."""
    started = serve()
    started.submit(started.register("rival"), "Jumper", JUMPER)
    return started


@pytest.fixture
def token(contest, browser):
    """The browser is signed in, and at the editor."""
    token = contest.register("ada")
    browser.sign_in(contest, "ada", token)
    browser.open(contest, "#/spacewar/write")
    return token


def paste(browser, source):
    browser.find("textarea").send_keys(Keys.CONTROL, "a")
    browser.driver.execute_cdp_cmd("Input.insertText", {"text": source})


def value(browser, name):
    return browser.find(f"[name={name}]").get_property("value")


def send(browser, **fields):
    """Fills in a form's fields, and sends it with the Enter key."""
    for name, text in fields.items():
        field = browser.find(f"input[name={name}]")
        field.clear()
        field.send_keys(text)
    field.send_keys(Keys.ENTER)


def marked_line(browser):
    return int(browser.find(".editor-mark:not([hidden])").get_attribute("data-line"))


def test_a_visitor_goes_from_a_pasted_bot_to_its_replay(contest, browser):
    browser.open(contest, "#/spacewar/write")
    paste(browser, SPINNER)
    browser.click("button", "Try it")
    send(browser, account="ada")
    assert contest.ok("account", token=value(browser, "new-token"))["name"] == "ada"
    browser.find(".write-result", "Jumper")
    browser.find(".write-result canvas")
    assert value(browser, "source") == SPINNER

    send(browser, bot="Spinner")
    shown = browser.find(".entry-rank").text
    standing = contest.ok("provisional", game="spacewar", name="Spinner")["standing"]
    assert shown == f"#{standing['rank']} of 2"
    record = "Jumper {wins} {losses} {draws}".format(**standing)
    assert browser.find(".entry-record tbody tr").text == record
    browser.find("[name=origin] option", "Spinner")

    contest.run()
    browser.click(".write-result a", "leaderboard")
    browser.click("#page table a", "Spinner")
    browser.click("#page a[href*='/matches?']")
    browser.click("#page a[href*='/match/']")
    browser.find("#page canvas")
    browser.find("#page h1", "Spinner")


def test_a_token_is_shown_once_and_signs_in_again(contest, browser):
    browser.open(contest, "#/account")
    send(browser, account="ada")
    token = value(browser, "new-token")
    assert token in browser.find(".token pre", "koth login").text
    browser.click("button", "Copy")
    browser.find(".token", "Copied")
    contest.submit(token, "Idle", IDLE)
    browser.click("button", "Sign out")
    assert not browser.all(".token")

    browser.expect_refusal(401)
    send(browser, token="koth_wrong")
    browser.find("[role=alert]")
    send(browser, token=token)
    browser.click(".own-bots a", "Edit")
    assert (value(browser, "source"), value(browser, "bot")) == (IDLE, "Idle")


def test_signing_up_follows_the_registration_setting(serve, browser):
    contest = serve(registration="invitation")
    (code,) = contest.ok("invite", token=contest.admin)["invitations"]
    browser.open(contest, "#/account")
    send(browser, account="ada", invitation=code)
    browser.find("h1", "Signed in as ada")

    browser.open(serve(registration="closed"), "#/account")
    browser.find(".joining", "Registration is closed")
    assert not browser.all("[name=account]")


def test_a_syntax_error_marks_its_line_and_takes_the_caret(token, browser):
    before = "function getActions()\n  local x\n  "
    paste(browser, before + "x = = 1\nend\n")
    browser.click("button", "Try it")
    assert marked_line(browser) == 3
    assert browser.run("return document.activeElement.selectionStart") == len(before)

    paste(browser, "\n" + before + "x = = 1\nend\n")
    assert not browser.find(".editor-mark").is_displayed()
    browser.expect_refusal(422)
    send(browser, bot="Broken")
    assert marked_line(browser) == 4


def test_markup_in_an_error_or_a_log_stays_text(token, browser):
    paste(browser, f'print("log{MARKUP}")\nfunction getActions() error("{MARKUP}") end')
    browser.click("button", "Try it")
    browser.find(".fault", f"Draft.lua:2: {MARKUP}")
    browser.find(".write-result", f"log{MARKUP}")
    assert not browser.all("#injected, #page img")

    send(browser, bot="Marked")
    browser.find(".entry-rank")
    assert MARKUP in browser.find(".fault", "In a match").text
    assert not browser.all("#injected, #page img")


def test_tab_indents_until_escape_and_the_draft_outlasts_a_reload(token, browser):
    paste(browser, "do")
    area = browser.find("textarea")
    area.send_keys(Keys.ENTER, Keys.TAB, "a()", Keys.ENTER, "end", Keys.SHIFT, Keys.TAB)
    assert value(browser, "source") == "do\n  a()\nend"
    area.send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.TAB, Keys.ESCAPE, Keys.TAB)
    assert browser.driver.switch_to.active_element.get_attribute("name") == "opponent"
    browser.driver.refresh()
    assert value(browser, "source") == "  do\n    a()\n  end"
    assert browser.find(".editor-numbers").text == "1\n2\n3"


def downloaded(browser, path):
    """Presses Download, which must save this file."""
    saving = {"behavior": "allow", "downloadPath": str(path.parent)}
    browser.driver.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
    browser.click("button", "Download")
    return browser.until(lambda: path.exists() and path.read_text(encoding="utf-8"), path.name)


def test_signing_out_asks_what_becomes_of_a_draft(token, browser, tmp_path):
    starter, work = value(browser, "source"), "-- Zoë’s #1 plan, 100%\n" + IDLE

    def sign_out(*answers):
        browser.run("location.hash = '#/account'")
        for label in ("Sign out", *answers):
            browser.click("button", label)

    def draft_on_return():
        send(browser, token=token)
        browser.click("a.button", "Write a bot")
        return value(browser, "bot"), value(browser, "source")

    sign_out()
    assert draft_on_return() == ("", starter)
    paste(browser, work)
    assert downloaded(browser, tmp_path / "Draft.lua") == work
    browser.find("[name=bot]").send_keys("Plan")
    sign_out("Cancel", "Sign out", "Keep them")
    assert draft_on_return() == ("Plan", work)
    sign_out()
    assert downloaded(browser, tmp_path / "Plan.lua") == work
    browser.click("button", "Delete them")
    assert draft_on_return() == ("", starter)


def test_an_upload_is_decoded_and_can_be_undone(token, browser, write_bot):
    source = "-- Zoë’s café\n" + IDLE
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
        path = write_bot(source.replace("\n", "\r\n").encode(encoding), f"bot_{encoding}.lua")
        paste(browser, "-- mine")
        browser.find("[type=file]").send_keys(str(path))
        browser.find(".write-notice", path.name)
        assert (value(browser, "source"), value(browser, "bot")) == (source, encoding)
    browser.click("button", "Undo")
    assert value(browser, "source") == "-- mine"

    browser.find("[type=file]").send_keys(str(write_bot(b"\x1bLua\x54\x00\x19", "Compiled.lua")))
    browser.find("[role=alert]", "Compiled.lua is not")
    assert value(browser, "source") == "-- mine"
