"""The configuration file. tests/unit/test_config.c holds the example to the defaults."""

import json

import pytest
from harness import GAMES, ROOT, koth

EXAMPLE_PATH = ROOT / "config" / "koth.json"
EXAMPLE = json.loads(EXAMPLE_PATH.read_text())
SECTIONS = ["", "tls", "schedule", "quotas", *(f"games.{game}" for game in EXAMPLE["games"])]


def nest(place, value):
    for key in reversed(place.split(".")):
        value = {key: value}
    return value


def section(place):
    found = EXAMPLE
    for key in filter(None, place.split(".")):
        found = found[key]
    return found


@pytest.fixture
def check(tmp_path):
    """Returns a function that checks a configuration, and gives what was said against it."""

    def run(content, expect=1):
        path = tmp_path / "koth.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return koth("serve", "--check", "--config", path, expect=expect, cwd=tmp_path).stderr

    return run


def test_the_example_is_valid_and_checking_starts_nothing(tmp_path):
    assert "valid" in koth("serve", "--check", "--config", EXAMPLE_PATH, cwd=tmp_path).stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("place", SECTIONS)
def test_the_example_and_the_manual_have_every_key(check, place):
    said = check(nest(f"{place}.zzzzzzzz".lstrip("."), 1))
    keys = said.strip().split("the keys here are ")[1].split(", ")
    assert list(section(place)) == keys
    manual = (ROOT / "docs" / "configuration.md").read_text()
    assert [key for key in keys if f"| `{key}` |" not in manual] == []


def test_the_example_has_every_game_rule_and_limit_at_its_default(serve):
    offered = serve(games={"spacewar": {}, "pacman": {}}).ok("games")
    games = offered["games"]
    assert EXAMPLE["games"] == {
        game["name"]: dict(
            file=None,
            game=None,
            order=None,
            enabled=True,
            opens_at=None,
            closes_at=None,
            games=game["games"],
            matches_per_bot=None,
            seats=None,
            limits={},
            rules=game["rules"],
        )
        for game in games
    }
    # A limit on which the games differ is null, or it would replace each one's own.
    limits = [game["limits"] for game in offered["arcade"]]
    values = {name: {each[name] for each in limits} for name in limits[0]}
    usual = {name: each.pop() if len(each) == 1 else None for name, each in values.items()}
    assert EXAMPLE["limits"] == usual


@pytest.mark.parametrize(
    "place, value, words",
    [
        ("titel", "x", 'did you mean "title"'),
        ("limits.fule", None, 'there is no limit "fule"'),
        ("quotas.conections", None, 'did you mean "connections"'),
        ("games.chess", {}, "spacewar"),
        ("games.pacman.rules.speed", 1, "max_ticks"),
        ("limits.petrol", 1, "fuel"),
        ("version", 2, "found 2"),
        ("title", "", "text in quotes"),
        ("tcp", "1962", "HOST:PORT"),
        ("hosts", "koth.example", "a list"),
        ("hosts", ["koth.example:1980"], "no scheme or port"),
        ("jobs", "4", 'found "4"'),
        ("jobs", 1.5, "whole number"),
        ("house_bots", "yes", "true or false"),
        ("registration", "shut", '"open" or "invitation" or "closed"'),
        ("schedule", [], "an object"),
        ("schedule.time", "25:00", "24-hour"),
        ("schedule.zone", "Europe/Atlantis", "Europe/Berlin"),
        ("schedule.closes_at", "2027-03-01T18:00", "offset"),
        ("schedule.closes_at", "2027-02-30T18:00Z", "a date"),
        ("quotas.connections", 0, "from 1 to"),
        ("limits.fuel", -1, "fuel"),
        ("games.spacewar.games", 0, "from 1 to"),
        ("games.spacewar.rules.reload_frames", "soon", "soon"),
        ("games.pacman.rules.maze", "nowhere.txt", "neither a file"),
        ("tls", {"key": "key.pem"}, "both"),
        ("data", "~/contest", "home folder written out"),
        ("tls.key", "~/key.pem", "home folder written out"),
        ("games", {game: {"enabled": False} for game in EXAMPLE["games"]}, "at least one"),
    ],
)
def test_an_unknown_key_or_bad_value_is_named_with_its_place(check, place, value, words):
    said = check(nest(place, value))
    assert f"koth.json: {place}: " in said and words in said


@pytest.mark.parametrize(
    "text, words",
    [
        (b'{\n  "jobs": 1,\n}', "koth.json:3:1: this is not JSON: the last item may have no comma"),
        (
            b'{\n  // two cores\n  "jobs": 2}',
            "koth.json:2:3: this is not JSON: it may have no comments",
        ),
        (b'{"title": "\\u0000"}', "may not hold"),
        (b'{"jobs": 1,\n "jobs": 2}', "duplicate"),
        ("{“jobs”: 1}".encode(), "koth.json:1:2: this is not JSON: it has a curly quote"),
        ('{\n\u00a0 "jobs": 1}'.encode(), "no-break space"),
        ('{"title" "é"}'.encode(), "':' expected"),
        (b'{"data": "C:\\Users"}', "a \\ must be written \\\\"),
        (b"{\\rtf1\\ansi \\{\\}}", "save it as plain text"),
        (b"", "the file is empty"),
        (b"[]", "an object"),
    ],
)
def test_a_file_that_is_not_a_json_object_is_refused(check, text, words):
    assert words in check(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(check, encoding):
    text = '{\r\n"registration": "Zoë’s"\r\n}\r\n'
    assert 'found "Zoë’s"' in check(text.encode(encoding))
    check(EXAMPLE_PATH.read_text().replace("\n", "\r\n").encode(encoding), expect=0)


def test_a_file_in_another_encoding_is_refused_with_its_line(check):
    said = check('{\n"title": "Zoë’s"}'.encode("cp1252"))
    assert "line 2 holds bytes that are not UTF-8 text; save it as UTF-8" in said


@pytest.mark.parametrize(
    "place, value, words",
    [
        ("schedule.closes_at", "2020-03-01T18:00Z", "will be closed"),
        ("nats.credentials", "nats.credentials", "nats.url is not set"),
        ("jobs", 0, "no bot will be ranked"),
    ],
)
def test_checking_warns_of_a_likely_slip(check, place, value, words):
    assert words in check(nest(place, value), expect=0)


def test_a_server_logs_each_warning_that_checking_gives(serve):
    slips = {"visibility": "members", "registration": "open", "nats": {"credentials": "none"}}
    contest = serve(jobs=0, schedule={"closes_at": "2020-03-01T18:00Z"}, **slips)
    checked = koth("serve", "--check", "--config", contest.folder / "koth.json").stderr
    warnings = [line.replace("warning:", "warning") for line in checked.splitlines()]
    contest.ok("reload", token=contest.admin)
    assert [contest.log.count(warning) for warning in warnings] == [2] * 6


def test_a_contest_for_members_takes_no_stranger_unless_the_file_says_so(serve):
    example = {key: EXAMPLE[key] for key in ("registration", "visibility")}
    assert serve(**example).ok("about")["registration"] == "open"
    contest = serve(**example | {"visibility": "members"})
    assert contest.ok("about")["registration"] == "closed"
    assert not contest.ask("register", name="stranger")["ok"]
    assert contest.restart(registration="open").register("stranger")


def test_an_old_name_of_a_zone_that_is_missing_names_its_package(check, monkeypatch, tmp_path):
    monkeypatch.setenv("TZDIR", str(tmp_path))
    assert "tzdata-legacy" in check({"schedule": {"zone": "US/Eastern"}})


def test_checking_a_sound_file_warns_of_nothing(check):
    sound = {
        "jobs": 0,
        "nats": {"url": "127.0.0.1"},
        "schedule": {"closes_at": "2999-01-01T00:00Z"},
    }
    assert check(sound, expect=0) == check(EXAMPLE, expect=0) == ""


def test_a_space_may_part_the_date_from_the_time(serve):
    contest = serve(schedule={"closes_at": "2020-03-01 18:00:00+01:00"})
    assert contest.ok("status")["closes_at"] == "2020-03-01T17:00:00Z"


def test_flags_override_the_file(serve):
    config = {"jobs": 5, "house_bots": True, "limits": {"fuel": 5000, "log": 100}, "data": "unused"}
    contest = serve("--jobs", 1, "--no-house-bots", "--limit", "fuel=7000", title="Zoë's", **config)
    status, limits = contest.ok("status"), contest.ok("games")["games"][0]["limits"]
    assert (status["title"], status["local_workers"]) == ("Zoë's", 1)
    assert (limits["fuel"], limits["log"]) == (7000, 100)
    assert contest.ok("bots", game="spacewar")["bots"] == []
    assert not (contest.folder / "unused").exists()


def test_a_relative_path_is_taken_from_the_files_folder(tmp_path):
    path = tmp_path / "etc" / "koth.json"
    path.parent.mkdir()
    path.write_text(json.dumps({"tls": {"certificate": "a.pem", "key": "b.pem"}}))
    said = koth("serve", "--check", "--config", "etc/koth.json", cwd=tmp_path, expect=1).stderr
    assert "cannot read etc/a.pem" in said


def test_a_game_that_is_not_enabled_takes_no_bots(serve):
    contest = serve(games={"pacman": {"enabled": False}})
    assert [game["name"] for game in contest.ok("games")["games"]] == ["spacewar"]
    bot = {"game": "pacman", "name": "A", "source": "function getActions() end"}
    assert contest.refusal("submit", token=contest.register("ada"), **bot)["code"] == "closed"


def contests(contest):
    return [game["name"] for game in contest.ok("games")["games"]]


def test_a_contest_plays_the_first_releases_games_unless_told_otherwise(serve):
    assert contests(serve()) == ["spacewar", "pacman"]
    assert contests(serve(games={GAMES[-1]: {"enabled": True}})) == [*GAMES[:2], GAMES[-1]]


def test_the_flag_names_the_set_of_games_and_wins_over_the_file(serve):
    off = {"pacman": {"enabled": False}}
    assert contests(serve("--game", GAMES[-1], "--game=pacman", games=off)) == ["pacman", GAMES[-1]]
    assert contests(serve("--game", "all", games=off)) == GAMES
    assert "the games are spacewar" in koth("serve", "--game", "chess", expect=2).stderr
