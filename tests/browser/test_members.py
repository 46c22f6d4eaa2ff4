"""Joining by a link or a code, a contest for members, and suspension."""

from contest import IDLE, JUMPER
from selenium.webdriver import Keys


def add(contest, name, team):
    """Gives the person's join code."""
    return contest.ok("add", token=contest.admin, name=name, team=team)["people"][0]["code"]


def test_a_join_link_is_used_by_a_click_and_only_once(serve, browser):
    contest = serve(visibility="members", registration="closed")
    code = add(contest, "Zoë <i>Ng</i>", "Owls")
    browser.expect_refusal(401)
    browser.open(contest, f"#/join/{code}")
    browser.find("#page", "organiser can read the source")
    browser.find("#page", "This link is for Zoë <i>Ng</i>, in the account Owls.")
    (account,) = contest.ok("accounts", token=contest.admin)["accounts"]
    assert account["members"][0]["joined_at"] is None

    browser.double_click("button", "Join")
    browser.find(".greeting", "Welcome, Zoë <i>Ng</i>. Your account is Owls.")
    assert contest.ok("account", token=browser.value("new-token"))["name"] == "Owls"
    browser.click("a", "Go to the contest")
    browser.click("#top a", "Owls")
    browser.find(".member", "Zoë <i>Ng</i>")

    browser.go(f"#/join/{code}")
    assert "signed in as Owls" in browser.find(".doorway", "This link has been used").text
    assert not browser.all("#page button")
    assert "this join code has been used" in contest.refusal("join", code=code)["message"]
    for op in ("join", "join_code"):
        assert "no such join code" in contest.refusal(op, code=code[:-1])["message"]

    member = account["members"][0]["member"]
    contest.ok("erase", token=contest.admin, name="Owls", member=member)
    browser.click("a", "Go to the contest")
    browser.find("#session-news", "or removed you")


def test_a_stranger_signs_in_to_reach_the_page_and_its_downloads(serve, browser, tmp_path):
    contest = serve()
    token = contest.register("ada")
    contest.submit(token, "Idle", IDLE)
    contest.submit(token, "Jumper", JUMPER)
    contest.run()
    match = next(contest.all_matches())["match"]
    contest.restart(visibility="members", title="Robotics 101")
    browser.expect_refusal(401)
    browser.open(contest, "#/spacewar/leaderboard")
    browser.find(".gate h1", "Robotics 101")
    assert browser.texts("#top a") == ["Robotics 101"]

    browser.fill(token=add(contest, "Bo", "Owls") + Keys.ENTER)
    browser.click("button", "Continue")
    assert b"Jumper" in browser.download("a[download]", tmp_path, "CSV").read_bytes()
    browser.open(contest, f"#/spacewar/match/{match}")
    assert browser.download("a[download]", tmp_path).read_bytes().startswith(b"\x89KOTH")

    browser.click("#top a", "Owls")
    browser.click("button", "Sign out")
    browser.click("button", "I have saved it")
    browser.find(".gate")
    assert browser.texts("#top a") == ["Robotics 101"]
    browser.fill(token=token + Keys.ENTER)
    browser.find("h1", "Signed in as ada")


def test_a_suspended_account_is_told_so_and_can_sign_out(serve, browser):
    contest = serve()
    browser.sign_in(contest, "ada", contest.register("ada"))
    contest.ok("suspend", token=contest.admin, name="ada")
    browser.expect_refusal(403)
    browser.open(contest)
    browser.find("h1", "suspended")
    browser.click("button", "Sign out")
    browser.find(".hero")
