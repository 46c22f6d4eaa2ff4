"""Signing up, in and out: in two tabs, after a reload, and with a token that has been reset."""

import pytest
from contest import IDLE

SECRET = "swordfish"


def test_a_token_that_was_not_copied_cannot_be_lost_by_signing_out(contest, browser):
    browser.open(contest)
    browser.click("#top a", "Sign up")
    browser.send(account="ada")
    token = browser.value("new-token")
    browser.driver.refresh()
    browser.find(".own-token:not([open]) [name=new-token]")
    browser.click("summary", "Show my token")
    browser.find(".token pre", f"koth login --server {contest.server} {token}")
    browser.click("button", "Sign out")
    assert browser.find(".leaving [name=new-token]").get_property("value") == token
    (person,) = contest.ok("add", token=contest.admin, name="Bo")["people"]
    browser.go(f"#/join/{person['code']}")
    browser.click(".unsaved-token button", "Copy")
    browser.find(".unsaved-token", "Copied")
    browser.go("#/account")
    browser.click("button", "Sign out")

    browser.click("#top a", "Sign in")
    browser.until(lambda: browser.driver.switch_to.active_element.get_attribute("name") == "token")
    browser.expect_refusal(401)
    browser.send(token="koth_wrong")
    browser.find("[role=alert]")
    browser.send(token=token)
    browser.find("h1", "Signed in as ada")


def test_signing_up_follows_the_registration_setting(serve, browser):
    contest = serve(registration="invitation")
    used, code = contest.ok("invite", token=contest.admin, count=2)["invitations"]
    contest.ok("register", name="bo", invitation=used)
    browser.open(contest, "#/account")
    browser.expect_refusal(403)
    browser.send(account="ada", invitation=code[:-1])
    browser.find("[role=alert]", "no such invitation")
    browser.send(invitation=used)
    browser.find("[role=alert]", "has been used")
    browser.send(invitation=code)
    browser.find("h1", "Signed in as ada")

    browser.open(serve(registration="closed"), "#/account")
    browser.find(".joining", "Registration is closed")
    assert not browser.all("[name=account]") and "Sign up" not in browser.texts("#top a")


@pytest.mark.whole_browser
def test_another_tabs_new_account_sees_nothing_of_the_old_one(contest, token, browser):
    contest.submit(token, "Talker", f"print('{SECRET}') {IDLE}")
    browser.open(contest, "#/spacewar/write?bot=Talker")
    browser.click("button", "Try it")
    browser.find(".logbook", SECRET)
    with browser.another_tab():
        browser.open(contest, "#/account")
        browser.click("button", "Sign out")
        browser.click("button", "Keep them")
        browser.send(account="bo")
        browser.find("h1", "Signed in as bo")
    browser.find("#session-news", "Another tab has signed in as bo")
    browser.find("#top a", "bo")
    assert SECRET not in browser.source + browser.find("body").text
    assert browser.texts("[name=draft] option") == ["Untitled", "A new bot, from the starter"]


def test_a_reset_token_leaves_a_visitor_who_can_watch_and_sign_in_again(contest, token, browser):
    contest.submit(token, "Talker", f"print('{SECRET}') {IDLE}")
    contest.run()
    browser.paste("-- unsent")
    browser.go("#/spacewar/matches")
    browser.find(".watch a")
    renewed = contest.ok("reset_token", token=contest.admin, name="ada")["token"]
    browser.expect_refusal(401)
    browser.click(".watch a")
    browser.find("#session-news", "has reset your token")
    browser.find("canvas")
    assert not browser.all(".logbook")
    browser.click("#session-news a", "Sign in")
    browser.send(token=renewed)
    browser.click("a.button", "Write a bot")
    assert browser.source == "-- unsent"
