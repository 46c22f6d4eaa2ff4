"""The folder of koth tournament --out, as a plain file server shows it under a sub-path."""

import functools
import http.server
import json
import re
import threading
from urllib.parse import urlencode

import pytest
from archive import matches_in
from contest import IDLE, JUMPER, SPINNER
from harness import GAMES, koth, koth_json
from organising import read_csv
from own import says, shipped

OWN_PAGE = re.compile(r"#/([\w-]+/(leaderboard|matrix|matches|bracket|(match|bot)/[^/]+)(\?.*)?)?")


@pytest.fixture
def site(tmp_path):
    return tmp_path / "www/contests/spring 1"


@pytest.fixture
def visit(browser, tmp_path):
    """Returns a function that opens an address of the site."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        root = f"http://127.0.0.1:{server.server_port}/contests/spring%201/"
        yield lambda address="": browser.driver.get(root + address)
        browser.driver.get("about:blank")
        server.shutdown()


@pytest.fixture
def entries(write_bot, tmp_path):
    faulty = "function getActions(g) return g.frame == 9 and g.nope.x end"
    sources = {"alice/bot": JUMPER, "bob/Émile": SPINNER, "eve/Faulty": faulty, "zed/bot": JUMPER}
    for name, source in sources.items():
        write_bot(source, f"entries/{name}.lua")
    return tmp_path / "entries"


def assert_sound(browser, site):
    """Every link of the page leads to one of the archive's pages or files."""
    for link in browser.all("a[href]"):
        href = link.get_dom_attribute("href")
        assert OWN_PAGE.fullmatch(href) or href.startswith("blob:") or (site / href).is_file()
    assert not re.search("null|undefined|NaN", browser.find("body").text)
    assert not browser.all(".error")


def until_playing(browser):
    browser.until(lambda: int(browser.find(".timeline input").get_property("value")) > 0, "play")


def test_the_leaderboard_leads_to_a_playing_replay(browser, visit, entries, site):
    board = koth_json("tournament", "spacewar", entries, "Hyper", "--games", 1, "--out", site)
    browser.driver.get((site / "index.html").as_uri())
    assert browser.texts("td:nth-child(2)") == [row["name"] for row in board["standings"]]
    browser.driver.get_log("browser")  # from disk, its scripts are refused

    # Exact halves, which the CSV and the commands round to the even digit.
    contents = json.loads((site / "koth/contents.json").read_text())
    for row, rating in zip(contents["board"]["standings"], (2124.5, 2123.5, -0.5, 10.51)):
        row.update(rating=rating, mean=0.3125)
    (site / "koth/contents.json").write_text(json.dumps(contents))
    visit()
    browser.find(".leaderboard small", "eve")
    printed = koth("leaderboard", "spacewar", "--from", site, "--format", "csv").stdout
    rows = read_csv(printed)
    for figure in ("rating", "mean"):
        assert browser.texts(f"td.{figure}") == [row[figure] for row in rows]
    assert browser.texts(".leaderboard .bot a") == [row["name"] for row in board["standings"]]
    assert_sound(browser, site)

    browser.click(".leaderboard a", "Faulty")
    browser.find(".panel", "6 errors")
    assert_sound(browser, site)
    browser.click("a", "Head to head")
    browser.find(".readout", "against")
    assert_sound(browser, site)
    browser.click(".readout a", "Matches")
    browser.find(".match-list")
    assert_sound(browser, site)
    browser.click(".match-list a", "Watch")
    until_playing(browser)
    assert_sound(browser, site)


def test_a_match_with_no_film_offers_its_replay(browser, visit, site, tmp_path):
    field = "Hyper", "Kamikaze", "RandUmmm"
    koth("tournament", "spacewar", *field, "--games", 2, "--seed", 7, "--size", 1, "--out", site)
    visit("#/spacewar/matches")
    browser.find(".match-list")
    offers = browser.texts(".match-list td.watch")
    assert offers == sorted(offers, reverse=True) and {*offers} == {"Watch", "Details"}
    browser.click(".match-list a", "Details")
    browser.find(".excuse", "only some matches")
    saved = browser.download("a[download][href]", tmp_path)
    kept = koth_json("replay", "verify", saved.stem, "--from", site)
    assert koth_json("replay", "verify", saved) == kept


@pytest.mark.parametrize(
    "query, words",
    [
        ("", []),
        ("bot=zed", ["zed"]),
        ("opponent=Faulty", ["--opponent", "Faulty"]),
        ("bot=alice&outcome=loss", ["alice", "--outcome", "loss"]),
    ],
)
def test_the_lists_are_those_of_koth_matches(browser, visit, entries, site, query, words):
    koth("tournament", "spacewar", entries, "--games", 7, "--seed", 7, "--size", 0, "--out", site)
    visit(f"#/spacewar/matches?{query}")
    browser.find(".match-list")
    script = "return [...document.querySelectorAll('.watch a')].map((a) => decodeURI(a.hash))"
    shown = browser.run(script)
    if browser.find("button", "Next").is_enabled():
        browser.click("button", "Next")
        browser.find("nav", "Page 2")
        shown += browser.run(script)
    listed = [match["match"] for match in matches_in(site, "spacewar", *words)]
    assert [address.removeprefix("#/spacewar/match/") for address in shown] == listed != []


@pytest.mark.parametrize("game", GAMES)
def test_each_games_viewer_has_all_its_files(browser, visit, site, game, write_bot):
    koth("tournament", game, "Starter", write_bot(IDLE), "--games", 1, "--out", site)
    visit(f"#/{game}/match/Bot.Starter.1?t=0")
    assert "seed" in browser.find(".viewer:has(.timeline) .verdict").get_property("textContent")


def test_a_servers_archive_shows_versions_and_source(browser, visit, site, serve, tmp_path):
    contest = serve(title="Spring")
    contest.submit(contest.register("ada"), "Jumper", JUMPER)
    contest.submit(contest.admin, "Idle", IDLE)
    contest.run()
    contest.client("admin", "archive", "spacewar", site, "--data", contest.data, "--with-source")
    table = contest.fetch("/api/v1/games/spacewar/leaderboard?format=csv").body
    contest.stop()
    visit()
    browser.find(".site-title", "Spring")
    assert browser.download("a[download$=csv]", tmp_path).read_bytes() == table
    browser.click(".leaderboard a", "Jumper")
    browser.find(".byline", "by ada, at version 1")
    assert browser.find("pre.listing").text == JUMPER.strip()
    assert_sound(browser, site)
    browser.click("a", "All its matches")
    browser.click(".match-list a", "Watch")
    until_playing(browser)


@pytest.mark.parametrize(
    "game, flags",
    [
        ("lowest-alone", ["--seats", 4, "--games", 1, "--rule", "rounds=3"]),
        ("dilemma", ["--matches-per-bot", 3]),
    ],
)
def test_a_dealt_folder_lists_what_koth_matches_does(browser, visit, write_bot, site, game, flags):
    moves = "gameInfo.moves[math.random(2)]"
    sources = {name: says(f"'{name}' and {moves}") for name in ("A", "B", "C", "D", "E")}
    bots = [write_bot(source, f"{name}.lua") for name, source in sources.items()]
    bots.append(write_bot(sources["A"], "Twin.lua"))
    board = koth_json("tournament", shipped(game), *bots, *flags, "--seed", 1, "--out", site)
    (copy,) = [row["name"] for row in board["standings"] if row.get("copy_of")]

    def listed(**wanted):
        browser.go(f"#/{game}/matches?{urlencode(wanted)}")
        browser.find(".match-page > *")
        links = [link.get_dom_attribute("href") for link in browser.all(".watch a")]
        return sorted(re.search(r"match/([^?]+)", link)[1] for link in links)

    visit()
    browser.find(".leaderboard")
    named = [{"bot": "B"}, {"bot": copy}, {"bot": "B", "opponent": copy}]
    outcomes = [{**each, "outcome": word} for each in named for word in ("win", "loss", "draw")]
    for wanted in [{}, {"outcome": "draw"}, {"opponent": copy}, *outcomes, {"bot": copy}]:
        words = [value if key == "bot" else f"--{key}={value}" for key, value in wanted.items()]
        expected = sorted(match["match"] for match in matches_in(site, game, *words))
        assert listed(**wanted) == expected, wanted
    assert browser.texts(".match-list bdi").count(copy) == len(expected) > 0
    browser.click(".watch a")
    browser.find(".verdict")
    assert len(browser.all(".verdict .places li i")) == (4 if board["seats"] > 2 else 0)
    assert_sound(browser, site)


def test_a_knockout_has_a_bracket_whose_ties_lead_to_replays(browser, visit, entries, site):
    words = ["tournament", "spacewar", entries, "--games", 1, "--knockout", 3, "--out", site]
    first, final = koth_json(*words)["bracket"]
    visit()
    browser.click(".site-tabs a", "Bracket")
    browser.find(".champion", final["winner"])
    assert browser.texts(".tie bdi") == first["bots"] + final["bots"]
    assert_sound(browser, site)
    browser.click("[data-tie='2']")
    browser.find(".tournament", f"Final: {final['winner']} beats")
    links = [link.get_dom_attribute("href") for link in browser.all(".watch a")]
    assert [link.split("/")[-1] for link in links] == final["matches"]
    assert_sound(browser, site)
    browser.click(".watch a")
    until_playing(browser)
