"""An installed koth does its whole job with the checkout gone."""

import json
import re
import shlex

import pytest

DEADLINE = "2037-03-01T18:00Z"


def examples(user):
    """Each command's name, and the example in its help."""
    names = user.commands()
    return {name: user.run(f"koth {name} --help").split("Example:")[1].strip() for name in names}


def test_a_contest_runs_from_an_empty_folder(each_user):
    user = each_user
    assert user.run("id -u") != "0\n" and user.run("ls -A") == ""
    assert user.run("command -v koth") == f"{user.prefix}/bin/koth\n"
    user.configure_briefly()
    user.serve("koth serve --config koth.json")
    user.run("koth register ada")
    for game, rival in ("spacewar", "classic/Hyper"), ("pacman", "Glutton"):
        user.submit_installed(f"{game}/{rival}")
        user.run(f"koth new {game} My-{game}.lua")
        user.run(f"koth submit {game} My-{game}.lua --wait")
        user.run(f"koth admin run {game} --wait")
        table = user.run(f"koth leaderboard {game}")
        assert f"My-{game}" in table and rival.split("/")[-1] in table
        assert f'"My-{game}"' in json.dumps(
            json.loads(user.fetch(f"/api/v1/games/{game}/leaderboard"))
        )

    parts = re.findall(r'(?:src|href)="([\w./-]+\.(?:js|css|svg))"', user.fetch("/"))
    assert parts and all(user.fetch(f"/{part}") for part in parts)
    manual = user.prefix / "share/doc/koth/docs"
    assert user.fetch("/docs/contest.md") == (manual / "contest.md").read_text()
    page = user.fetch("/docs/contest.html")
    assert page.startswith("<h1>Running a contest</h1>") and "<table>" in page


def test_the_files_that_the_manual_names_are_installed(each_user):
    manual = each_user.prefix / "share/doc/koth"
    pages = [manual / "README.md", *(manual / "docs").glob("*.md")]
    named = set()
    for page in pages:
        text = page.read_text()
        named |= set(
            re.findall(r"\b(?:config|bots)/[a-z][\w/-]*(?:\.(?:json|conf|service|lua))?", text)
        )
        for link in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
    assert "config/nats-server.conf" in named
    assert {
        name for name in named if not (each_user.prefix / "share/koth" / name).exists()
    } == set()


def test_the_example_of_every_command_works(user):
    todo = examples(user)

    def show(*names):
        for name in names:
            user.run(todo.pop(name))

    show("new", "check", "match", "compare", "replay verify", "replay html", "replay debug")
    user.run("echo 'LEAD = 0.5 -- tune 0..2' >>MyBot.lua")
    todo["tune"] += " --matches 20"
    show("tune")
    user.run("mkdir my-bots && cp MyBot.lua my-bots")
    show("tournament", "game new", "game check")

    # The last value of a flag counts, so these move the examples to ports of their own.
    user.start(f"{todo.pop('worker')} --nats {user.start_broker()}", "broker-connected")
    user.configure_briefly(house_bots=True, rounds=[{"name": "Week 1", "deadline": DEADLINE}])
    user.serve(f"{todo.pop('serve')} --config koth.json --data koth-data")
    todo["register"] += " --server $KOTH_SERVER"
    show(
        "register", "login", "submit", "status", "admin run", "leaderboard", "matches", "replay get"
    )
    show("admin archive", "game get", "admin faults")
    user.run("echo '-- again' >>MyBot.lua && koth submit spacewar MyBot.lua")
    show("whoami", "bots", "tournaments", "challenge")
    show("versions", "source", "revert", "admin disqualify", "admin reinstate", "withdraw")
    show("admin recount", "admin costs", "admin invite", "admin backup", "admin reset-token")
    user.run("echo Welcome >notice.md && mkdir -p entries/bo && cp MyBot.lua entries/bo/bot.lua")
    user.run("printf 'name\\nA Student\\n' >roster.csv")
    show("admin import", "admin add", "admin accounts", "admin extend", "admin suspend")
    show("admin rename", "admin erase", "admin enter", "admin house", "admin notice")
    show("admin marks", "admin export", "admin similar", "admin reveal", "admin reload")
    (person,) = json.loads(user.run("koth admin import roster.csv --json"))["people"]
    user.env["CODE"] = person["code"]
    todo["join"] += " --server $KOTH_SERVER"
    show("join")

    # With no jobs of its own and no worker, a tournament waits to be cancelled.
    user.stop_all()
    nats = f"--nats {user.start_broker()} --nats-credentials nats.credentials"
    user.serve(f"koth serve --config koth.json --jobs 0 {nats}")
    wanted = int(shlex.split(todo["admin cancel"])[-1])
    while (number := json.loads(user.run("koth admin run spacewar --json"))["tournament"]) < wanted:
        user.run(f"koth admin cancel {number}")
    show("admin cancel")
    assert todo == {}


def test_the_source_archive_builds_a_koth_that_plays(built, user_of):
    user = user_of(built / "archive")
    match = "koth match spacewar Hyper Kamikaze --seed 7 --json"
    result = json.loads(user.run(match))
    assert result == json.loads(user_of(built / "package").run(match))


@pytest.mark.parametrize("command", ["worker", "serve --check", "tournament spacewar house"])
def test_a_build_without_libnats_says_so(built, user_of, command):
    user = user_of(built / "archive")
    assert "libnats" not in user.run('ldd "$(command -v koth)"')
    assert "built without libnats" in user.run(
        f"koth {command} --nats nats://127.0.0.1:0", expect=1
    )
