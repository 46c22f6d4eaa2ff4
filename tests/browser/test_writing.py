"""The editor, and trying and submitting what is in it."""

import re

import pytest
from contest import IDLE, JUMPER, SPINNER
from harness import ROOT, koth_json
from selenium.webdriver import ActionChains, Keys
from visitor import EDITOR

MARKUP = "<img src=x onerror=alert(1)><b id=injected>"
FAILING = "function getActions()\n  error('oops')\nend\n"
STARTER = (ROOT / "bots/spacewar/Starter.lua").read_text()


def marked_lines(browser):
    browser.find(".editor-remark")
    return [int(note.get_attribute("data-line")) for note in browser.all(".editor-remark")]


def with_control(browser, key):
    with browser.holding(Keys.CONTROL):
        browser.press(key)


def bot_of(contest, name):
    bot = contest.ok("bot", game="spacewar", name=name)
    return bot["version"], bot["status"]


def test_the_editor_colours_matches_searches_and_has_most_of_the_window(token, browser):
    browser.find(".cm-keyword", "function")
    size = browser.find(".editor").size
    assert size["width"] > 1280 / 2 and size["height"] > 900 * 2 / 3
    browser.paste("do")
    browser.press(Keys.ENTER, "a(", "1", Keys.END)
    browser.find(".CodeMirror-matchingbracket")
    browser.press(Keys.ENTER, "end")
    assert browser.source == "do\n  a(1)\nend"
    with_control(browser, "f")
    browser.press("a(", Keys.ENTER, Keys.ESCAPE)
    assert browser.run(f"return {EDITOR}.getSelection()") == "a("
    with_control(browser, "a")
    browser.press(Keys.TAB, Keys.ESCAPE, Keys.TAB)
    assert browser.source == "  do\n    a(1)\n  end"
    assert browser.driver.switch_to.active_element.get_attribute("name") == "opponent"


def test_the_games_fields_helpers_and_actions_are_completed(token, browser):
    def offers(before, typed):
        browser.paste(before)
        browser.press(typed)
        browser.find(".CodeMirror-hint")
        found = browser.texts(".CodeMirror-hint b")
        browser.press(Keys.ESCAPE)
        return found

    assert offers("x = gameInfo.sun", "_") == ["sun_x", "sun_y", "sun_r"]
    assert offers('x = gameInfo[me .. "_mi', "s") == ["_missileStock"]
    assert offers("x = getS", "h") == ["getShipCoords"]
    assert offers("simulate()", ":") == ["step", "copy", "reset", "isOver"]
    assert offers('return { "fir', "e") == ["fire engine", "fire missile"]
    assert offers("return ", '"')[0] == "turn left"
    browser.paste("local velocity = 1 -- gameInfo")
    browser.press(".", Keys.ENTER, "vel")
    with_control(browser, " ")
    browser.click(".CodeMirror-hint", "velocity")
    assert browser.source == "local velocity = 1 -- gameInfo.\nvelocity"
    browser.go("#/pacman/write")
    assert offers("x = wal", "k") == ["walkingDistance"]


def test_enter_takes_a_suggestion_only_once_it_is_chosen_and_then_replaces_the_word(token, browser):
    browser.paste("s.")
    browser.press("n")
    browser.find(".CodeMirror-hint", "numMissiles")
    browser.press(Keys.ENTER, 'f("fire misile', Keys.LEFT * 3, "s")
    browser.find(".CodeMirror-hint", "fire missile")
    browser.press(Keys.DOWN, Keys.ENTER)
    assert browser.source == 's.n\nf("fire missile")'


def test_a_syntax_error_marks_its_line_and_takes_the_caret(token, browser):
    broken = "function getActions()\n  local x\n  x = = 1\nend\n"
    browser.paste(broken)
    with_control(browser, Keys.ENTER)
    assert marked_lines(browser) == [3]
    browser.press("y")
    assert "  yx = = 1" in browser.source and not browser.all(".editor-remark")

    browser.paste("\n" + broken)
    browser.expect_refusal(422)
    browser.send(bot="Broken")
    assert marked_lines(browser) == [4]


@pytest.mark.parametrize("button", ["Try it", "Submit"])
def test_the_advice_of_check_is_given_at_its_lines(token, browser, write_bot, button):
    source = """function getActions(gameInfo)
      if gameInfo.frame < 200 or gameInfo.red_z then return end
      return { "fire misile" } -- after the trial
    end"""
    browser.paste(source)
    browser.fill(bot="Bot")
    browser.click("button", button)
    assert marked_lines(browser) == [2, 3]
    advice = koth_json("check", "spacewar", "Bot.lua", cwd=write_bot(source).parent)["warnings"]
    assert len(advice) == 3 and browser.texts(".finding.warning pre") == advice
    assert "Nothing is wrong" not in browser.find(".usage", "Fuel to load").text


def test_markup_in_an_error_or_a_log_stays_text(token, browser):
    browser.paste(f'print("log{MARKUP}")\nfunction getActions() error("{MARKUP}") end')
    browser.click("button", "Try it")
    browser.find(".finding", f"Draft.lua:2: {MARKUP}")
    browser.find(".editor-remark", MARKUP)
    browser.find(".logbook", f"log{MARKUP}")
    assert not browser.all("#injected, #page img")

    browser.send(bot="Marked")
    assert MARKUP in browser.find(".finding", "In a match").text
    assert not browser.all("#injected, #page img")


def test_a_faulty_version_replaces_a_working_one_only_when_asked_and_can_be_undone(
    contest, token, browser
):
    contest.submit(token, "Viper", SPINNER)
    browser.open(contest, "#/spacewar/write?bot=viper")
    browser.expect_refusal(422)
    browser.paste("x = = 1")
    browser.click("button", "Submit")
    browser.find(".write-entry", "It was not entered")
    browser.find(".stays", "Version 1 of Viper still plays")

    browser.paste(FAILING)
    browser.click("button", "Submit")
    assert browser.find(".finding", "Should it replace").text.count("Viper.lua:2: oops") == 1
    assert bot_of(contest, "Viper") == (1, "active")
    browser.paste(FAILING + "-- changed")
    assert not browser.all(".choices")
    browser.paste(FAILING)
    browser.click("button", "Submit")
    browser.click("button", "Submit it anyway")
    browser.find(".receipt", "Viper is in, as version 2")
    browser.find(".receipt .entry-rank")
    browser.find(".receipt .usage")
    browser.click("button", "Go back to version 1")
    browser.click("dialog button", "Put it in play")
    browser.find(".write-entry", "back at version 1")
    assert bot_of(contest, "Viper") == (1, "active") and browser.source == FAILING


def test_a_name_that_would_be_refused_or_was_entered_a_moment_ago_is_noticed(
    contest, token, browser
):
    contest.submit(token, "Bot2", IDLE)
    contest.submit(contest.register("bo"), "Ace", IDLE)
    browser.paste(FAILING)
    for name in ("jumper", "My Bot", "Bot²", "Асе"):  # the last is Cyrillic
        browser.fill(bot=name)
        refusal = contest.refusal("submit", token=token, game="spacewar", name=name, source=IDLE)
        browser.find(".draft-standing", refusal["message"])
    contest.submit(token, "Viper", SPINNER)
    browser.expect_refusal(422)
    browser.send(bot="Viper")
    browser.find(".finding", "Should it replace")


def test_a_fault_that_only_the_try_showed_is_asked_about(contest, token, browser):
    contest.submit(token, "Viper", SPINNER)
    browser.open(contest, "#/spacewar/write")
    assert browser.source == SPINNER  # though this browser has no draft
    browser.paste(
        """function getActions(g) -- against itself, neither ship ever jumps
      if g.blue_inHyperspace or g.red_inHyperspace then return "hyperspaec" end
    end"""
    )
    browser.click("button", "Try it")
    browser.find(".write-try .finding", "hyperspaec")
    browser.click("button", "Submit")
    assert "hyperspaec" in browser.find(".finding", "Should it replace").text
    assert bot_of(contest, "Viper") == (1, "active")
    browser.click("button", "Submit it anyway")
    browser.find(".receipt", "Viper is in, as version 2")


def test_a_draft_is_found_as_it_was_left_and_has_its_own_results(contest, token, browser):
    def editor(asked):
        return browser.run(f"return {EDITOR}.{asked}")

    contest.submit(contest.register("bo"), "Zed", IDLE)
    browser.open(contest, "#/spacewar/write")
    source = FAILING + "--\n" * 200
    browser.paste(source)
    browser.send(bot="Viper")
    browser.find(".receipt .usage")
    browser.click("[name=opponent] option", "Zed")
    browser.click("button", "Try it")
    browser.click(".transport button", "+1")
    moment = browser.find(".counter").text
    editor("focus()")
    editor("setCursor(150, 2)")
    browser.press("x")

    browser.click("#top a", "Leaderboard")
    browser.find("#page h1", "eaderboard")
    browser.driver.back()
    browser.find(".receipt", "Viper is in, as version 1")
    browser.find(".write-try .gauges", "Zed")
    assert (browser.value("opponent"), browser.find(".counter").text) == ("Zed", moment)
    browser.until(lambda: editor("hasFocus()") and editor("getScrollInfo().top") > 2000)
    browser.press("y")
    assert editor("getLine(150)") == "--xy"

    browser.click("[name=draft] option", "A new bot")
    browser.find(".write-try .empty")
    assert not browser.all(".receipt, .finding")
    browser.click("[name=draft] option", "Viper")
    browser.click(".receipt button", "Go to line 2")
    assert editor("getCursor().line") == 1
    with_control(browser, "zz")
    assert browser.source == source


def test_a_tried_match_fits_beside_the_editor_and_leaves_the_menu_its_keys(token, browser):
    browser.resize(1366, 768)
    browser.click("button", "Try it")
    browser.until(lambda: not browser.outside_window(".stage"))
    ActionChains(browser.driver).click(browser.find("[name=opponent]")).perform()
    browser.press(Keys.ESCAPE, "f")
    assert browser.driver.switch_to.active_element.get_attribute("name") == "opponent"


def test_an_owner_withdraws_and_reverts_on_the_account_page_and_the_bots(contest, token, browser):
    for source in (SPINNER, IDLE, SPINNER, JUMPER):
        contest.submit(token, "Viper", source)
        if source == IDLE:  # the page follows what comes after
            browser.go("#/account")
            browser.find(".own-bots", "version 2, active")
    browser.find(".own-bots li", "version 3, activeEditGo back to version 1")
    browser.double_click("button", "Withdraw")
    assert bot_of(contest, "Viper") == (3, "active")
    browser.click("dialog button", "Withdraw it")
    browser.click("button", "Bring back")
    browser.click("dialog button", "Put it in play")
    browser.find(".own-bots", "version 3, active")

    browser.click(".own-bots a", "Viper")
    browser.click(".version-list li:last-child button", "Put in play")
    browser.click("dialog button", "Put it in play")
    browser.find(".byline", "at version 1")
    browser.click("button", "Withdraw")
    browser.click("dialog button", "Withdraw it")
    browser.find(".byline", "withdrawn")
    browser.go("#/spacewar/bot/Jumper")
    browser.find(".version-list")
    assert not browser.all("#page button")


def test_a_double_click_submits_once_and_a_try_keeps_the_confirmation(contest, token, browser):
    browser.fill(bot="Viper")
    submit, attempt = browser.find("button", "Submit"), browser.find("button", "Try it")
    ActionChains(browser.driver).double_click(submit).click(attempt).perform()
    browser.find(".write-try canvas")
    assert "before" not in browser.find(".receipt", "Viper is in, as version 1").text
    assert browser.find(".receipt h2").is_displayed()
    assert contest.log.count(" submitted ") == 2  # with the rival's


def test_the_tutorial_can_be_followed_in_the_browser_alone(contest, token, browser):
    contest.submit(contest.admin, "Starter", STARTER)
    browser.go("#/docs/tutorial")
    browser.find(".prose", "In a browser")
    steps = [code for code in browser.texts(".code-block code") if "function getActions" in code]
    browser.click(".code-block [aria-label=Copy]")
    browser.find(".code-block [aria-label=Copied]")
    browser.click("#top a", "Spacewar")
    browser.click("#top a", "Write")
    assert len(steps) == 3 and browser.source == STARTER
    browser.click("[name=opponent] option", "Starter")
    for step in steps:
        browser.paste(
            re.sub(r"(?m)^(--.*\n)*function getActions(?s:.*)", "", browser.source) + step
        )
        browser.click("button", "Try it")
        browser.find(".usage", "Nothing is wrong")
    browser.send(bot="MyBot")
    browser.find(".entry-rank", "of 3")
