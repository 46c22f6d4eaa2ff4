"""Class lists and hand-ins as course sites give them. Everybody in rosters/ is invented."""

import json
import shutil
from pathlib import Path

import pytest
from entrants import gambler
from organising import admin, enrol, join, refused, roster

ROSTERS = Path(__file__).parent / "rosters"
NIA, TOR = "Nia Okoro", "Tor Vik"
ALONE = "Nia Okoro,Tor Vik,Ines Paz,Uwe Roth,Ada Lind,Bo Chen,Cy Abe,Di Fox".split(",")
# Each team's people, and under None those who have an account of their own.
CLASSES = {
    "blackboard.xls": {None: [NIA, TOR]},
    "canvas-gradebook.csv": {None: ["Okoro, Nia", "Vik, Tor"]},
    "canvas-groups.csv": {"Comets": ["Okoro, Nia", "Vik, Tor"], "Otters": ["Paz, Ines"]},
    "classroom-blank-name.csv": {None: [NIA, TOR, "Ines Paz"]},
    "classroom-groups.csv": {"comets": [NIA, TOR]},
    "excel-1250.csv": {"Orły": ["Łukasz Żółć", "Jiří Dvořák"]},
    "excel-de.csv": {"Kometen": ["Jörg Weiß", "Änne Müller"], "Otter": ["Uwe Müller"]},
    "excel-fr.csv": {"Comètes": ["Zoé Lefèvre", "Noël Cœur"]},
    "forms-answered-twice.csv": {"Comets": [TOR], "Otters": [NIA]},
    "forms-full-name.csv": {"Comets": [NIA, TOR]},
    "moodle-de.csv": {"Kometen": ["Jörg Weiß", "Änne Roth"]},
    "moodle-en.csv": {"Comets": [NIA, TOR]},
    "name-surname-team-name.csv": {"Comets": [NIA, TOR], "Otters": ["Nia Paz"]},
    "no-team-words.csv": {None: ALONE},
}
ENCODINGS = {"excel-1250.csv": "windows-1250", "excel-de.csv": "cp1252", "excel-fr.csv": "cp1252"}


@pytest.fixture
def contest(serve):
    return serve(jobs=0)


def command(contest, *words, **options):
    return contest.client("admin", *words, "--data", contest.data, **options)


def teams(contest):
    found = {}
    for account in admin(contest, "accounts")["accounts"]:
        is_own = account["name"].startswith("entrant-")
        assert not is_own or len(account["members"]) == 1
        names = [member["name"] for member in account["members"]]
        found.setdefault(None if is_own else account["name"], []).extend(names)
    return found


def changes(contest, text, **fields):
    people = admin(contest, "import", roster=roster(text), **fields)["people"]
    return [row["change"] for row in people]


@pytest.mark.parametrize("name", sorted(path.name for path in ROSTERS.iterdir()))
def test_a_course_sites_list_gives_its_people_and_teams(contest, name):
    words = ["import", ROSTERS / name]
    if name in ENCODINGS:
        assert "not UTF-8" in command(contest, *words, expect=1).stderr
        words += ["--encoding", ENCODINGS[name]]
    tried = command(contest, *words, "--dry-run")
    assert "Nothing has changed" in tried.stderr and "join_" not in tried.stdout
    assert teams(contest) == {}
    assert "Names are from" in command(contest, *words).stderr
    assert teams(contest) == CLASSES[name]
    assert "0 added, 0 changed" in command(contest, *words).stderr


def test_an_import_says_what_it_made_of_the_file(contest):
    said = command(contest, "import", ROSTERS / "canvas-gradebook.csv").stderr
    assert 'from "Student", teams from no column, and ids from "SIS User ID"' in said
    assert "passed over: 2, 3, 6." in said
    # Another site has the same people, by another heading for their numbers.
    said = command(contest, "import", ROSTERS / "name-surname-team-name.csv").stderr
    assert "Nia Okoro is the new name of Okoro, Nia" in said and "1 added, 2 changed" in said
    said = command(contest, "import", ROSTERS / "forms-answered-twice.csv").stderr
    assert "Nia Okoro is listed more than once. Row 4 counts, and not 2." in said
    assert teams(contest) == {"Comets": [TOR], "Otters": [NIA, "Nia Paz"]}


def test_other_columns_can_be_chosen(contest, write_bot):
    path = write_bot("Cognome,Nome,Squadra,Matricola,Group\nRossi,Ugo,Lupi,7,A\n", "it.csv")
    assert "--name" in command(contest, "import", path, expect=1).stderr
    words = ["import", path, "--name", "nome", "--name", "Cognome", "--id", "Matricola"]
    assert "Cognome, Nome" in command(contest, *words, "--team", "Crew", expect=1).stderr
    command(contest, *words, "--team", "none")
    assert teams(contest) == {None: ["Ugo Rossi"]}
    path.write_text(path.read_text().replace("Rossi,Ugo", "Russo,Udo"))
    command(contest, *words, "--team", "Squadra")
    assert teams(contest) == {"Lupi": ["Udo Russo"]}


@pytest.mark.parametrize("heading", ["name,surname", "name,first name", "name,vorname,nachname"])
def test_a_whole_name_beside_a_part_is_not_doubled(contest, heading):
    cells = {"name": NIA, "surname": "Okoro", "nachname": "Okoro"}
    row = ",".join(cells.get(column, "Nia") for column in heading.split(","))
    assert enrol(contest, f"{heading}\n{row}\n")[0]["name"] == NIA


def test_an_id_tells_a_namesake_from_a_corrected_name(contest):
    (first,) = enrol(contest, "name,student id,team\nNia Okoro,00731,Comets\n")
    (second,) = enrol(contest, "name,student id,team\nNia Okoro,00990,Comets\n")
    assert second["has_namesake"] and second["code"] != first["code"]
    (again,) = enrol(contest, "Full name,Matrikelnummer\nNia Okoro-Paz,731\n")
    assert (again["member"], again["renamed_from"]) == (first["member"], NIA)


@pytest.mark.parametrize(
    "text, said",
    [
        (
            "name,email\nAda Lind,t@x.org\nBo Chen,T@x.org\n",
            "row 3: Bo Chen has the id of Ada Lind",
        ),
        ("id,name\n1,Bo Chen\n", "only numbers the rows"),
    ],
)
def test_a_column_that_is_no_id_takes_nobodys_place(contest, text, said):
    enrol(contest, "id,name\n1,Nia Okoro\n")
    assert said in refused(contest, "import", roster=roster(text))["message"]
    assert set(changes(contest, text, columns={"id": ""})) == {"added"}


@pytest.mark.parametrize(
    "text, same, new",
    [
        ("name,team\nNia Okoro,Otters\nBo Chen,Otters\n", 4, 5),
        ("name\nNia Okoro\nBo Chen\nCy Abe\n", 5, 6),
        ("name,team\nNia Okorro,Comets\nTor Vik,Comets\nAda Lind,Larks\n", 3, 4),
        ("Timestamp,Name,Team\n9:14,Bo Chen,Comets\n9:20,bo chen,Otters\n", 4, 5),
    ],
)
@pytest.mark.parametrize("answer", ["same", "new"])
def test_with_no_id_it_asks(contest, write_bot, text, same, new, answer):
    enrol(contest, "name,team\nNia Okoro,Comets\nTor Vik,Comets\nAda Lind,Larks\n")
    before, path = teams(contest), write_bot(text, "second.csv")
    assert "--namesakes same" in command(contest, "import", path, expect=1).stderr
    assert teams(contest) == before
    command(contest, "import", path, "--namesakes", answer)
    assert sum(map(len, teams(contest).values())) == {"same": same, "new": new}[answer]


def test_adding_a_namesake_asks_and_never_gives_away_the_first_link(contest):
    (first,) = enrol(contest, 'name,team\n"Okoro, Nia",Comets\n')
    assert refused(contest, "add", name=NIA, team="Comets")["code"] == "namesake"
    (second,) = admin(contest, "add", name=NIA, team="Comets", namesakes="new")["people"]
    assert second["code"] != first["code"]
    assert "any of 2" in refused(contest, "add", name=NIA, namesakes="same")["message"]


def test_a_team_does_not_join_a_strangers_account_unasked(contest, write_bot):
    contest.register("comets")
    enrol(contest, "name\nLone Wolf\n")
    path = write_bot("name,team\nNia,Otters\nTor,Comets\nAda,entrant-2\n", "class.csv")
    said = command(contest, "import", path, expect=1).stderr
    assert "comets (row 3), entrant-2 (row 4)" in said and "--join" in said
    assert teams(contest) == {"comets": [], None: ["Lone Wolf"]}
    path.write_text("name,team\nTor,Comets\n")
    command(contest, "import", path, "--join")
    assert teams(contest)["comets"] == ["Tor"]


CLASS = (
    "First name,Last name,Username,canvas_user_id,github_username,Team\n"
    "Zoë,O'Neil,zoneil,5101,zoe-x,Red Team\n"
    "Tor,Vik,tvik,5102,tvik,Blues\nTor,Vik,tvik2,5103,,Larks\n"
)


@pytest.mark.parametrize(
    "path, bot",
    [
        ("Zoë O'Neil_48211_assignsubmission_file/MyBot.lua", "MyBot"),
        ("O'Neil Zoe_48211_assignsubmission_file_/bot.lua", "Red_Team"),
        ("Zoë ONeil_48211_assignsubmission_file_MyBot.lua", "MyBot"),
        ("Red Team-Zoë O'Neil_48211_assignsubmission_file/zoe_v2.lua", "Red_Team"),
        ("oneilzoe_LATE_5101_98765_MyBot.lua", "MyBot"),
        ("redteam_77777_98765_zoneil.lua", "Red_Team"),
        ("Week 1_zoneil_attempt_2026-09-01-10-02-11_MyBot.lua", "MyBot"),
        ("MyBot - Zoë O'Neil.lua", "MyBot"),
        ("week-1-zoe-x/MyBot.lua", "MyBot"),
        ("week-1-red-team/MyBot.lua", "MyBot"),
        ("Zoë O'Neil.lua", "Red_Team"),
    ],
)
def test_a_hand_in_goes_to_its_authors_account_and_shows_no_real_name(contest, path, bot):
    enrol(contest, CLASS)
    entered = admin(contest, "enter", game="spacewar", path=path, source=gambler(1))
    assert (entered["owner"], entered["name"]) == ("Red_Team", bot)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_download_leaves_no_account_for_what_is_refused(contest, write_bot, tmp_path, is_zipped):
    enrol(contest, CLASS)
    for author in ("Zoë O'Neil", "Tor Vik", "Ada Lind"):
        write_bot(gambler(author), f"got/{author}_48211_assignsubmission_file/MyBot.lua")
    write_bot("function (", "got/mentor/Broken.lua")
    got = tmp_path / "got"
    got = shutil.make_archive(got, "zip", got) if is_zipped else got
    printed = command(contest, "enter", "spacewar", got, "--json", expect=1).stdout
    said = sorted(
        row.get("error", {"code": "ok"})["code"] for row in json.loads(printed)["entries"]
    )
    assert said == ["bot_rejected", "conflict", "not_found", "ok"]
    assert set(teams(contest)) == {"Red_Team", "Blues", "Larks"}
    assert "Lind" not in contest.log and contest.register("mentor")


def test_a_files_name_that_is_taken_gets_the_accounts_and_keeps_it(contest, write_bot):
    people = enrol(contest, "name,team\nA,Reds\nB,Blues\nC," + "Ü" * 32 + "\n")
    tokens = [join(contest, person) for person in people]

    def submit(token, mark, *flags, expect=0):
        words = "submit", "spacewar", write_bot(gambler(mark), "MyBot.lua"), "--json", *flags
        return json.loads(contest.client(*words, env={"KOTH_TOKEN": token}, expect=expect).stdout)

    names = [submit(token, 1)["name"] for token in tokens]
    assert names == ["MyBot", "MyBot-Blues", "MyBot-" + "Ü" * 16]
    assert submit(tokens[1], 2, "--name", "MyBot", expect=1)["error"]["code"] == "name_taken"
    admin(contest, "rename", name="Blues", to="Larks")
    admin(contest, "erase", name="Reds")
    contest.restart()
    again = submit(tokens[1], 2)
    assert (again["name"], again["version"]) == ("MyBot-Blues", 2)
    entered = admin(contest, "enter", game="spacewar", path="Larks/MyBot.lua", source=gambler(3))
    assert (entered["name"], entered["version"]) == ("MyBot-Blues", 3)
