"""What a class gets with no setting: one bot a team, the order by rating, and copies found."""

import base64
import io
import json
import zipfile
from xml.etree import ElementTree

import pytest
from contest import IDLE, JUMPER, SPINNER
from entrants import gambler
from harness import ROOT, koth_json
from organising import (
    add_round,
    admin,
    catch_up,
    enrol,
    join,
    pass_a_moment,
    read_csv,
    reconfigure,
    refused,
    reschedule,
)

SPACEWAR = {"game": "spacewar"}
CLASS = "name,team,id\nOne,Reds,007\nZoë,Blues,=1+1\nThree,Greens,<r>x</r>\nFour,Idlers,1.50\n"
CLASSIC = ROOT / "bots/spacewar/classic"


@pytest.fixture
def contest(serve):
    contest = serve(games={"pacman": {"enabled": False}})
    contest.teams = {person["account"]: join(contest, person) for person in enrol(contest, CLASS)}
    for team, source in {"Reds": SPINNER, "Blues": IDLE, "Greens": JUMPER}.items():
        contest.submit(contest.teams[team], f"{team}Bot", source)
    return contest


def marks(contest, *columns, **fields):
    rows = admin(contest, "marks", **SPACEWAR, **fields)["marks"]
    return {row["account"]: tuple(row[column] for column in columns) for row in rows}


def test_a_team_has_its_last_choice_in_a_round_and_anybody_else_every_bot(contest):
    reds, stranger = contest.teams["Reds"], contest.register("ada")
    for name in ("A", "B"):
        contest.submit(stranger, f"Free{name}", gambler(f"free {name}"))
        assert contest.submit(reds, name, gambler(name))["in_rounds"] == name
    assert contest.ok("account", token=stranger)["in_rounds"] == {}
    choices = [
        ("B", lambda: None),
        ("A", lambda: contest.submit(reds, "A", gambler("A"))),
        (
            "RedsBot",
            lambda: contest.ok("revert", token=reds, name="RedsBot", version=1, **SPACEWAR),
        ),
        ("A", lambda: contest.ok("withdraw", token=reds, name="RedsBot", **SPACEWAR)),
        ("A", lambda: admin(contest, "disqualify", name="B", reason="a slip", **SPACEWAR)),
        ("A", lambda: admin(contest, "reinstate", name="B", **SPACEWAR)),
    ]
    for number, (bot, choose) in enumerate(choices):
        choose()
        assert contest.ok("account", token=reds)["in_rounds"] == {"spacewar": bot}
        add_round(contest, f"Week {number}")
        rows = marks(contest, "bots", "bot")
        assert (rows["Reds"], rows["ada"][0]) == ((1, bot), 2)
    assert "rounds and the final is A" in contest.client("status", env={"KOTH_TOKEN": reds}).stdout
    assert len(contest.run()["standings"]) == 6


def test_a_disqualified_bot_leaves_its_place_in_a_round_to_no_team_mate(contest):
    contest.submit(contest.teams["Reds"], "Cheat", gambler(1))
    add_round(contest, "Week 1")
    admin(contest, "disqualify", name="Cheat", reason="a copy", **SPACEWAR)
    for mark, wanted in ((None, 1), ("late", 2), (None, 2)):
        if mark:
            contest.submit(contest.teams["Blues"], "BluesBot", gambler(mark))
        admin(contest, "extend", name="Blues", round="Week 1", until=pass_a_moment())
        catch_up(contest)
        assert marks(contest, "tournament", "status")["Reds"] == (wanted, "disqualified")


def test_a_roster_makes_the_order_rating_unless_it_is_set(serve):
    contest = serve()
    for name in ("A", "B"):
        contest.submit(contest.admin, name, gambler(name))
    assert contest.run()["order"] == "contest"
    enrol(contest, CLASS)
    assert (contest.leaderboard()["order"], contest.run()["order"]) == ("contest", "rating")
    reconfigure(contest, order="contest")
    assert contest.run()["order"] == "contest"


def places_among(contest, teams, **fields):
    """Where each would stand on a board of only these. Seeds are fresh, so any two may tie."""
    rows = marks(contest, "place", **fields)
    places = [rows[team] for team in teams]
    return [1 + sum(other < place for other in places) for place in places]


def test_a_place_in_the_class_leaves_out_the_house_and_the_disqualified(contest):
    contest.restart(house_bots=True, games={"spacewar": {"games": 2}, "pacman": {"enabled": False}})
    admin(contest, "cancel", tournament=1)
    admin(contest, "house", names=["Hyper"], **SPACEWAR)
    contest.submit(contest.teams["Reds"], "RedsBot", (CLASSIC / "Hyper.lua").read_text() + "\n--!")
    add_round(contest, "Week 1")
    assert marks(contest, "copy_of")["Reds"] == ("Hyper",)
    first = marks(contest, "class_place", "rank", "status")
    teams = ["Reds", "Blues", "Greens"]
    assert [first[team][0] for team in teams] == places_among(contest, teams)
    assert max(first[team][1] for team in teams) == 4
    assert first["Idlers"] == (None, None, "entered nothing")

    admin(contest, "disqualify", name="RedsBot", reason="a copy", **SPACEWAR)
    add_round(contest, "final")
    contest.submit(contest.teams["Idlers"], "Late", gambler(1))
    admin(contest, "disqualify", name="Late", reason="a copy", **SPACEWAR)
    admin(
        contest,
        "recount",
        tournament=admin(contest, "marks", round="Week 1", **SPACEWAR)["tournament"],
    )
    admin(contest, "reinstate", name="RedsBot", **SPACEWAR)
    reschedule(contest, closes_at=pass_a_moment())
    catch_up(contest)
    printed = contest.client("admin", "marks", "spacewar", "--all", "--data", contest.data).stdout
    rows = {row["account"]: list(row.values())[3:] for row in read_csv(printed)}
    assert list(read_csv(printed)[0]) == [
        "name",
        "account",
        "id",
        "Week 1",
        "final",
        "final (the close)",
    ]
    assert rows["Reds"][:2] == ["disqualified", "disqualified"] and rows["Reds"][2].isdigit()
    assert rows["Idlers"] == ["entered nothing", "entered nothing", "disqualified"]
    left = teams[1:]
    assert [int(rows[team][0]) for team in left] == places_among(contest, left, round="Week 1")


def cells_of(workbook):
    """Its rows, each as a dictionary from a column's letters to a text or a number."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        strings, sheet = (
            ElementTree.fromstring(archive.read(f"xl/{part}.xml"))
            for part in ("sharedStrings", "worksheets/sheet1")
        )
    texts = ["".join(item.itertext()) for item in strings]
    assert sheet.findall(".//{*}f") == []
    return [
        {
            cell.get("r").rstrip("0123456789"): (
                texts[int(cell[0].text)] if cell.get("t") == "s" else float(cell[0].text)
            )
            for cell in row
        }
        for row in sheet.findall(".//{*}row")
    ]


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(contest):
    add_round(contest, "Week 1")
    reply = admin(contest, "marks", format="xlsx", **SPACEWAR)
    headings, *rows = cells_of(base64.b64decode(reply["xlsx"]))
    found = [{headings[letters]: cell for letters, cell in row.items()} for row in rows]
    for row, mark in zip(found, admin(contest, "marks", **SPACEWAR)["marks"], strict=True):
        mark |= mark.pop("details")
        del mark["member"]
        assert row == pytest.approx({key: cell for key, cell in mark.items() if cell is not None})
    assert "json, csv or xlsx" in refused(contest, "marks", format="ods", **SPACEWAR)["message"]


RELAID = "--[==[ mine ]==] function  getActions ( )\n\treturn { 'a -- b' }\nend -- really\n"


def test_sources_that_differ_only_in_comments_and_layout_are_copies(write_bot):
    sources = {
        "First": "function getActions() return {'a -- b'} end",
        "Relaid": RELAID,
        "InText": "function getActions() return {'a -- c'} end",
        "Skips": "function getActions() return {'\\z\n -- d'} end",
        "SkipsToo": "function getActions() return {'\\z\n -- e'} end",
    }
    bots = [write_bot(source, f"{name}.lua") for name, source in sources.items()]
    rows = koth_json("tournament", "spacewar", *bots, "--games", 1)["standings"]
    assert {row["name"]: row["copy_of"] for row in rows if row["copy_of"]} == {"Relaid": "First"}


def test_an_original_stays_so_when_its_author_adds_a_comment(contest, tmp_path):
    contest.submit(contest.teams["Reds"], "RedsBot", gambler(1))
    pass_a_moment()
    contest.submit(contest.teams["Blues"], "BluesBot", "-- mine\n" + gambler(1))
    pass_a_moment()
    contest.submit(contest.teams["Reds"], "RedsBot", "-- tidied\n" + gambler(1))
    add_round(contest, "Week 1")
    before = marks(contest, "copy_of", "wins", "losses", "draws")
    assert before["Blues"] == ("RedsBot", *before["Reds"][1:]) and before["Reds"][0] is None
    match = next(contest.all_matches(bot="BluesBot"))["match"]
    contest.client("replay", "get", match, tmp_path / "match.koth")
    assert koth_json("replay", "verify", tmp_path / "match.koth")["ok"]

    admin(contest, "disqualify", name="RedsBot", reason="late", **SPACEWAR)
    admin(contest, "recount", tournament=1)
    assert marks(contest, "copy_of", "wins", "losses", "draws")["Blues"] == before["Reds"]
    again = {"token": contest.teams["Idlers"], "name": "Again", "source": gambler(1) + "--"}
    assert contest.refusal("submit", **again, **SPACEWAR)["code"] == "disqualified"


def test_code_that_was_handed_out_can_be_ignored(contest, write_bot):
    handed_out, copied = (ROOT / f"bots/pacman/{name}.lua" for name in ("Champion", "Hunter"))
    for team, path in zip(contest.teams, (handed_out, handed_out, copied, copied)):
        source = f"local function unused()\n{path.read_text()}\nend {gambler(team)}"
        contest.submit(contest.teams[team], f"{team}Bot", source)

    def first_pair(*flags):
        words = "admin", "similar", "spacewar", "--data", contest.data, "--json", *flags
        pair = json.loads(contest.client(*words).stdout)["pairs"][0]
        return {pair[side]["owner"] for side in "ab"}

    assert first_pair() == {"Reds", "Blues"}
    assert first_pair("--ignore", handed_out) == {"Greens", "Idlers"}
