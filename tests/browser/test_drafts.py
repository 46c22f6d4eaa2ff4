"""Drafts: no click, tab or upload loses what has been written."""

import pytest
from contest import IDLE, JUMPER, SPINNER
from harness import ROOT

STARTER = (ROOT / "bots/spacewar/Starter.lua").read_text()
PLAN = "-- Zoë’s #1 plan, 100%\n" + IDLE


def is_open(browser, name, source):
    return browser.until(lambda: (browser.value("bot"), browser.source) == (name, source), name)


def restore(browser, label):
    browser.click("button", "History")
    browser.find(".draft-history li", label).find_element("css selector", "button").click()


def upload(browser, path):
    browser.find("[type=file]").send_keys(str(path))
    browser.find(".write-notice", path.name)


def test_each_bot_has_a_draft_that_edit_and_the_menu_leave_alone(contest, token, browser):
    contest.submit(token, "Viper", SPINNER)
    browser.paste(PLAN)
    browser.go("#/account")
    browser.click(".own-bots a", "Edit")
    assert is_open(browser, "Viper", SPINNER)
    browser.paste(JUMPER)
    browser.click("[name=draft] option", "A new bot")
    assert is_open(browser, "", STARTER)
    browser.click("[name=draft] option:not(:first-child)", "Untitled")
    browser.driver.refresh()
    assert is_open(browser, "", PLAN)

    browser.go("#/account")
    browser.click(".own-bots a", "Edit")
    assert is_open(browser, "Viper", JUMPER)
    browser.double_click("button", "Load version 1")
    assert is_open(browser, "Viper", SPINNER)
    restore(browser, "Before loading version 1")
    assert is_open(browser, "Viper", JUMPER)
    restore(browser, "Before restoring")
    assert is_open(browser, "Viper", SPINNER)

    browser.click("button", "History")
    browser.click("button", "Delete this draft")
    browser.click("dialog button.danger")
    assert is_open(browser, "", PLAN)


@pytest.mark.whole_browser
def test_two_tabs_share_a_draft_and_keep_different_ones_apart(contest, token, browser):
    browser.paste(PLAN)
    with browser.another_tab():
        browser.open(contest, "#/spacewar/write")
        assert is_open(browser, "", PLAN)
        browser.paste(PLAN + "-- more")
        browser.click("[name=draft] option", "A new bot")
        browser.paste(SPINNER)
    assert is_open(browser, "", PLAN + "-- more")
    browser.driver.refresh()
    assert is_open(browser, "", PLAN + "-- more")

    # A tab hears nothing of its own writes, so this is an edit elsewhere that it has missed.
    script = """const key = `koth.draft.v2.${location.hash.split("=")[1]}`;
        const draft = JSON.parse(localStorage[key]);
        localStorage[key] = JSON.stringify({ ...draft, source: "-- missed" })"""
    browser.run(script)
    browser.paste(JUMPER)
    restore(browser, "From another tab")
    assert is_open(browser, "", "-- missed")


def test_a_newer_version_on_the_server_is_pointed_out(contest, token, browser):
    contest.submit(token, "Viper", SPINNER)
    browser.hurry()
    browser.open(contest, "#/spacewar/write?bot=Viper")
    browser.find(".draft-standing", "This is version 1, which is in play")
    browser.paste(PLAN)
    browser.find(".draft-standing", "Changed since version 1")
    contest.submit(token, "Viper", JUMPER)
    browser.find(".newer", "The server has a newer version, 2")
    assert browser.source == PLAN
    browser.click("button", "Keep my draft")
    browser.find(".draft-standing", "Changed since version 2")


def test_an_upload_goes_to_its_bot_however_it_was_saved(contest, token, browser, write_bot):
    contest.submit(token, "Chomp", SPINNER)
    browser.open(contest, "#/spacewar/write?bot=Chomp")
    files = {
        "Chomp.lua.txt": "utf-8",
        "Chomp (1).lua": "utf-8-sig",
        "chomp(2).LUA.txt": "utf-16",
        "Chomp - Copy (2).lua": "utf-16",
        "Chomp copy.lua": "utf-32",
        "bot_Chomp.txt": "utf-8",
    }
    for name, encoding in files.items():
        source = f"-- Zoë’s café, {name} in {encoding}\n{IDLE}"
        upload(browser, write_bot(source.replace("\n", "\r\n").encode(encoding), name))
        assert (browser.value("bot"), browser.source) == ("Chomp", source)
    browser.find(".draft-standing", "Changed since version 1")
    upload(browser, write_bot(JUMPER, "Bot².lua"))
    assert browser.value("bot") == "Bot_"
    upload(browser, write_bot(JUMPER, "Jumper.lua"))
    assert browser.value("bot") == "Jumper-ada"
    upload(browser, write_bot(JUMPER, "Chomp-2.lua"))
    browser.find(".draft-standing", "it would be a new bot")

    browser.expect_refusal(422)
    upload(browser, write_bot(b"\x1bLua\x54\x00\x19", "Compiled.lua"))
    assert "compiled" in browser.find("[role=alert]").text and is_open(browser, "Chomp-2", JUMPER)
    browser.go("#/spacewar/write?bot=Chomp")
    restore(browser, "Before uploading Chomp (1).lua")
    assert "in utf-8\n" in browser.source


def test_a_bot_of_several_files_shows_each_and_loses_none(contest, token, browser, write_bot):
    main = 'local aim = require "lib.aim"\nfunction getActions() return aim() end\n'
    aim = 'require "lib.maths"\nreturn function()\n  return nothing.x\nend\n'
    files = [write_bot(aim, "aim.lua"), write_bot(main, "Viper.lua"), write_bot("", "maths.lua")]
    browser.find("[type=file]").send_keys("\n".join(map(str, files)))
    whole = f"{main}\n==> lib/aim.lua <==\n{aim}\n==> lib/maths.lua <==\n"
    assert is_open(browser, "Viper", whole)
    browser.find(".editor-files button", "lib/maths.lua")

    browser.click("button", "Try it")
    browser.click(".finding button", "Go to line 3 of lib/aim.lua")
    marked = browser.find(".has-error").find_element("xpath", "..")
    assert marked.text.split()[:3] == ["3", "return", "nothing.x"]

    for name, old, new in ("aim.lua", aim, aim.replace("nothing.x", "{}")), (
        "Viper.lua",
        main,
        main + "--",
    ):
        upload(browser, write_bot(new, name))
        whole = whole.replace(old, new)
        assert is_open(browser, "Viper", whole)
    contest.submit(token, "Viper", whole)
    browser.go("#/spacewar/bot/Viper")
    browser.click("summary", "Version 1")
    assert "return {}" in browser.find("h4 + .listing", "lib.maths").text


def test_the_editor_and_the_server_take_the_same_lines_for_headings(contest, token, browser):
    """A heading cuts a comment in two, so that the main file does not compile."""
    split = "return import('./source_files.js').then((m) => m.splitFiles(arguments[0]))"
    sound = ["a/b", "é" * 24]
    for name in [*sound, "é" * 24 + "x", "/a", "a/", "a//b", "a--b", "a.b", "a\u202eb", "a:b"]:
        source = f"{IDLE} --[[\n==> {name}.lua <==\n--]]"
        reply = contest.ask("submit", token=token, game="spacewar", name="Viper", source=source)
        paths = [file["path"] for file in browser.run(split, source)]
        expected = (["", f"{name}.lua"], False) if name in sound else ([""], True)
        assert (paths, reply["ok"]) == expected


def test_signing_out_asks_what_becomes_of_the_drafts(token, browser, tmp_path):
    def sign_out(*answers):
        browser.go("#/account")
        for label in ("Sign out", *answers):
            browser.click("button", label)

    def come_back():
        browser.send(token=token)
        browser.click("a.button", "Write a bot")

    sign_out()
    come_back()
    browser.paste(PLAN)
    assert browser.download("button", tmp_path, "Download", "Draft.lua").read_text() == PLAN
    browser.fill(bot="Plan")
    sign_out("Cancel", "Sign out", "Keep them")
    come_back()
    assert is_open(browser, "Plan", PLAN)
    sign_out()
    assert browser.download("button", tmp_path, "Download", "Plan.lua").read_text() == PLAN
    browser.click("button", "Delete them")
    come_back()
    assert is_open(browser, "", STARTER)
    assert "plan" not in browser.run("return JSON.stringify(localStorage)")


def test_a_draft_outlasts_a_new_name_for_its_account(contest, token, browser):
    browser.fill(bot="Plan")
    browser.paste(PLAN)
    contest.ok("rename", token=contest.admin, name="ada", to="lovelace")
    browser.open(contest, "#/spacewar/write")
    assert is_open(browser, "Plan", PLAN)


def test_a_full_browser_gives_up_old_history_first_and_then_says_so(token, browser):
    for number in range(4):
        browser.paste(f"-- {number}\n" * 4000)
    fill_up = """for (let size = 1 << 22, n = 0; size > 0; size >>= 1) {
          try { for (;;) localStorage.setItem(`filler ${n++}`, "x".repeat(size)); } catch {}
        }"""
    browser.run(fill_up)
    browser.paste("-- 4\n" * 6000)
    browser.driver.refresh()
    assert browser.source == "-- 4\n" * 6000
    browser.paste("-- 5\n" * 40000)
    assert browser.find("[role=alert]", "no room").is_displayed()
    browser.paste(IDLE)
    assert browser.find("[role=alert]", "no room").is_displayed()  # for the source before
    browser.run("for (const key in localStorage) if (/^filler/.test(key)) delete localStorage[key]")
    browser.paste(JUMPER)
    assert not browser.find("[role=alert]", "no room").is_displayed()
